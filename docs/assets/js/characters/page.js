// The characters page: the list, with the editor below it while a card is being filled in, or one saved card.

import { noteAddress, readQuery, writeQuery } from "../address.js";
import { whileBusy } from "../busy.js";
import { Panel } from "../calculator/panel.js";
import { all, button, goTo, one, setText } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { shareCards } from "../share.js";
import { ROOT } from "../site.js";
import { asOnTheCard, choose } from "../state/actions.js";
import { act, current, storeEvents } from "../state/store.js";
import { dismiss, toast } from "../toast.js";
import { becomeSaved, chooseSaved } from "./chooser.js";
import { Editor } from "./editor.js";
import { deleteCharacter, List, setAside } from "./list.js";
import { Paste } from "./paste.js";
import { CardInPlay } from "./play.js";
import { bringWounds, offersAfter } from "./replacing.js";
import {
  everyone,
  FORMAT,
  find,
  fromFormat1,
  isAboutCharacters,
  isAnyoneSaved,
  newId,
  STORAGE_FAULT,
  serialise,
  store,
} from "./roster.js";
import { isAboutStandings } from "./standing.js";
import { isFoe } from "./summary.js";
import { exportAll, importFile } from "./transfer.js";

/** @typedef {import("./roster.js").Character} Character */

/** @param {Texts[]} cards */
const linkTo = ([inputs]) =>
  new URL(`characters/?${new URLSearchParams({ format: String(FORMAT), ...inputs })}`, ROOT).href;

class CharactersPage {
  /** The id of the saved card that has the screen to itself. */
  #viewing = "";
  /** Whether a blank card has been asked for. */
  #isNew = false;
  /** The creature that was "you" until this card was opened. @type {Choice | undefined} */
  #earlier;

  /** @param {AbortSignal} signal aborts when the page is left */
  constructor(signal) {
    this.path = location.pathname;
    this.root = one(document, "[data-script]");
    this.element = one(this.root, "[data-calculator]");
    this.message = one(this.root, "[data-characters-message]");
    this.editor = new Editor(
      this.element,
      () => this.#changed(),
      () => this.#open({ texts: {} }, "The card has been cleared."),
    );
    const play = one(this.root, "[data-play]");
    one(this.element, "[data-answer]").after(play);
    one(this.element, "[data-answer]").append(one(this.root, ".card-bar"));
    this.play = new CardInPlay(play, () => this.panel.refresh());
    this.panel = new Panel(this.element, this, {}, signal);
    this.list = new List(
      one(this.root, "[data-characters]"),
      /** @type {HTMLInputElement} */ (one(this.root, "[data-filter]")),
      this,
    );
    this.paste = new Paste(one(this.root, "[data-paste]"), (cards) => this.#keep(cards));
    this.#wireButtons();
    signal.addEventListener("abort", () => ["characters", "draft"].forEach(dismiss));
    addEventListener("storage", (event) => (isAboutCharacters(event) || isAboutStandings(event)) && this.#redraw(), {
      signal,
    });
    storeEvents.addEventListener("change", () => this.panel.refresh(), { signal });
  }

  /** @param {Arrival} arrival @param {boolean} isOwnAddress if so, it may lag behind the card being edited */
  arrive(arrival, isOwnAddress) {
    const { card = "", format, rules, ...query } = readQuery();
    const linked = Number(format) === 1 ? fromFormat1(query) : query;
    const hasInputs = this.editor.form.fields.some(({ key }) => key in linked);
    const own = (isOwnAddress && this.editor.isUnsaved) || serialise(linked) === serialise(this.editor.inputs);
    this.#viewing = find(card)?.problem === undefined && find(card) ? card : "";
    this.#isNew = false;
    if (this.#viewing) ["characters", "draft"].forEach(dismiss);
    if (arrival !== "history") this.#become(find(this.#viewing));
    this.#say(
      Number(format) > FORMAT
        ? "This link is from a newer version of this site, so part of it may be missing. Keep the link."
        : "",
    );
    if (hasInputs && !own && arrival !== "history") this.#receive(linked);
    else this.editor.take(own || this.editor.isUnsaved ? this.editor.draft : { texts: {} });
    this.element.classList.add("mounted");
    if (!this.#viewing) this.list.draw();
    if (hasInputs && arrival !== "history" && !this.message.textContent) this.#toEditor();
    else if (this.#viewing) scrollTo(0, 0);
  }

  question() {
    const saved = find(this.#viewing);
    return saved
      ? this.play.question(saved)
      : { service: "show_card", rules: current().rules, card: this.editor.inputs };
  }

  /** @returns {Extra[]} */
  get extras() {
    return this.#viewing ? ["fight"] : [];
  }

  /** @param {Reply} reply */
  hear(reply) {
    if (this.#viewing) return this.play.hear(/** @type {CardReply} */ (reply));
    this.editor.respell(reply.read);
    return true;
  }

  /** @param {Reply} reply */
  show(reply) {
    if (this.#viewing) this.play.show(/** @type {CardReply} */ (reply));
    else this.editor.show(reply);
    this.#writeAddress();
  }

  /** @param {Character} character */
  view({ id }) {
    goTo(`?card=${encodeURIComponent(id)}`);
  }

  /** @param {Character} [character] none for a blank card */
  edit(character) {
    const { draft, isUnsaved } = this.editor;
    const resumes = character && isUnsaved && draft.opened?.text === character.text;
    this.#open(resumes ? draft : { texts: character?.inputs ?? {}, opened: character });
    this.#toEditor();
  }

  samples() {
    return all(this.element, "[data-example]").map((link) => {
      const inputs = Object.fromEntries(new URL(/** @type {HTMLAnchorElement} */ (link).href).searchParams);
      return button(link.textContent ?? "", () => this.#keep([inputs]), `Add a sample: ${link.textContent}`);
    });
  }

  /**
   * Make a character "you" on every calculator, just as its card has it. That happens when its card is opened or saved.
   * @param {Character} [character]
   */
  #become(character) {
    if (!character || isFoe(character.inputs)) return;
    if (current().you.saved?.id !== character.id) this.#earlier = current().you.saved;
    becomeSaved(character.id);
    act(asOnTheCard);
  }

  #toEditor() {
    requestAnimationFrame(() => one(this.root, ".editor").scrollIntoView());
  }

  /** @param {import("./editor.js").Draft} next @param {string} [said] with an Undo, even if nothing was unsaved */
  #open(next, said) {
    const { draft, isUnsaved } = this.editor;
    if (this.#viewing) {
      // The card keeps its entry in the history, so that Back returns to it.
      history.pushState(null, "");
      noteAddress();
      // The list is not drawn while a card has the screen.
      this.list.draw();
    }
    this.#viewing = "";
    this.#isNew = true;
    this.editor.take(next);
    if (next === draft || !(isUnsaved || (said && draft.opened))) return;
    const back = () => {
      dismiss("draft");
      this.editor.take(draft);
    };
    toast(
      "draft",
      said ?? "A card that was not saved has been put aside.",
      button("Undo", back),
      button("OK", () => dismiss("draft")),
    );
  }

  /**
   * Open the card from a link as a new character, unless it is exactly the same as a saved one.
   * @param {Texts} inputs
   */
  #receive(inputs) {
    const saved = (everyone() ?? []).filter(({ problem }) => !problem);
    const twin = saved.find((each) => serialise(each.inputs) === serialise(inputs));
    const earlier = twin ? undefined : saved.find(({ name }) => name === inputs.name?.trim());
    this.#open({ texts: inputs, opened: twin });
    if (!earlier) return;
    const replace = () => this.#save(earlier);
    this.#say(
      `You have another ${earlier.name} saved. Replace it with the card below, or tap Save to keep both.`,
      button(`Replace ${earlier.name}`, replace),
    );
    requestAnimationFrame(() => this.message.scrollIntoView({ block: "center" }));
  }

  #changed() {
    this.panel.refresh();
    this.root.classList.toggle("viewing", Boolean(this.#viewing));
    const isWanted = this.#isNew || this.#viewing || this.editor.isUnsaved || this.editor.editing;
    this.root.classList.toggle("listed", !isWanted && isAnyoneSaved());
    setText(one(this.root, "[data-action=save]"), this.editor.editing ? "Save changes" : "Save");
    // Once Python is running the answer is a moment away, and goes first.
    if (!pageInterpreter().started) this.#writeAddress();
  }

  #writeAddress() {
    const { inputs } = this.editor;
    const filled = Object.keys(inputs).length ? { format: String(FORMAT), ...inputs } : {};
    setTimeout(() => writeQuery(this.#viewing ? { card: this.#viewing } : filled, this.path));
  }

  #redraw() {
    if (!find(this.#viewing)) this.#viewing = "";
    this.list.draw();
    this.#changed();
  }

  /** @param {string} text @param {HTMLElement[]} buttons */
  #say(text, ...buttons) {
    this.message.replaceChildren(text, ...buttons);
  }

  /** @param {Character} [replacing] */
  async #save(replacing) {
    toast("characters", "Saving…");
    try {
      const was = this.editor.editing;
      const said = await this.editor.save(replacing);
      const keepBoth = () => was && this.#keep([was.inputs]);
      const offer = [button("Keep both", keepBoth), button("OK", () => dismiss("characters"))];
      const saved = this.editor.editing;
      const open = button("Open the card", () => saved && this.view(saved));
      toast("characters", said, ...(said.startsWith("Renamed") ? offer : [open, offer[1]]));
      if (replacing) setAside(replacing);
      this.#become(this.editor.editing);
      this.#say("");
    } catch (error) {
      toast("characters", `Not saved. ${error instanceof Error ? error.message : error}`);
    }
    this.list.draw();
  }

  /** Save cards that need no editing. @param {Texts[]} cards */
  #keep(cards) {
    const known = new Set(everyone()?.map(({ inputs }) => this.editor.essence(inputs)));
    const texts = new Set(cards.map((inputs) => this.editor.essence(inputs)));
    const refused = [...texts].filter((text) => !known.has(text) && !store(newId(), text));
    if (!refused.length) this.paste.read("");
    const names = cards.length > 3 ? `${cards.length} cards` : cards.map(({ name }) => name).join(", ");
    toast(
      "characters",
      refused.length ? `${STORAGE_FAULT}, so ${refused.length} could not be saved.` : `Saved ${names}.`,
    );
    if (cards.length === 1) this.#become(everyone()?.find(({ inputs }) => texts.has(this.editor.essence(inputs))));
    this.#redraw();
    this.list.element.lastElementChild?.scrollIntoView({ block: "center" });
  }

  /** @param {File} file */
  async #import(file) {
    const imported = await importFile(file, ({ problem, text, inputs }) =>
      problem ? text : this.editor.essence(inputs),
    );
    /** @param {string} text @param {HTMLElement[]} buttons */
    const report = (text, ...buttons) => {
      this.#say(text, ...buttons);
      this.#redraw();
      this.message.scrollIntoView({ block: "center" });
    };
    report(imported.report, ...offersAfter(imported, report));
    // The cards are in already, and the file can be imported again.
    await bringWounds(imported.state, imported.wounded).then(
      () => this.#redraw(),
      ({ message }) => report(`${imported.report} ${message} Their wounds were left out.`),
    );
  }

  #wireButtons() {
    const chooser = /** @type {HTMLInputElement} */ (one(this.root, "[data-import]"));
    /** @type {Record<string, () => unknown>} */
    const actions = {
      new: () => this.edit(),
      save: () => this.#save(),
      share: () => shareCards([find(this.#viewing)?.inputs ?? this.editor.inputs], linkTo),
      print: () => print(),
      list: () => goTo("./"),
      edit: () => this.edit(find(this.#viewing)),
      copy: () => {
        const { inputs, name } = find(this.#viewing) ?? {};
        this.#open({ texts: { ...inputs, name: `${name} (copy)` } });
        this.#toEditor();
      },
      foe: () => {
        if (current().you.saved?.id === this.#viewing) act(choose, "you", this.#earlier);
        chooseSaved("foe", this.#viewing);
        goTo(one(this.root, "[data-action=foe]").dataset.leadsTo ?? "");
      },
      delete: () => {
        deleteCharacter(this.#viewing);
        this.#redraw();
        // Its Undo is at the head of the list.
        scrollTo(0, 0);
      },
      export: () => exportAll() || this.#say("There is nobody to export yet."),
      import: () => chooser.click(),
    };
    for (const control of all(this.root, "[data-action]")) {
      control.addEventListener("click", actions[control.dataset.action ?? ""]);
    }
    chooser.addEventListener("change", async () => {
      if (chooser.files?.[0]) await whileBusy(this.#import(chooser.files[0]));
      chooser.value = "";
    });
  }
}

/** @param {AbortSignal} signal */
export const mount = (signal) => new CharactersPage(signal);
