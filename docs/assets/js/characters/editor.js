// The card that is being filled in. Only the character that was opened is ever written over.

import { Form, inputsOf, isSet } from "../calculator/form.js";
import { make, one } from "../dom.js";
import { later } from "../later.js";
import { pageInterpreter } from "../python.js";
import { current } from "../state/store.js";
import { isTexts, optional, visit } from "../storage.js";
import { everyone, find, newId, parse, STORAGE_FAULT, serialise, store } from "./roster.js";

/** @typedef {import("./roster.js").Character} Character */
/** @typedef {{ texts: Texts, opened?: Character }} Draft `opened` is as it was when it was opened */

const DRAFT = { texts: isTexts, opened: optional({ id: "", inputs: isTexts }) };

/** The card being edited. It outlasts the page, so that a half-filled card survives a change of tab. @type {Draft} */
let draft = visit.value("draft", DRAFT) ?? { texts: {} };

export class Editor {
  #usual;

  /** @param {HTMLElement} element @param {() => void} onChange @param {() => void} onReset */
  constructor(element, onChange, onReset) {
    this.onChange = onChange;
    this.form = new Form(
      one(element, "form"),
      ({ key }, text) => this.take({ ...draft, texts: { ...draft.texts, [key]: text } }),
      onReset,
    );
    this.rows = this.form.settle("", ({ key }) => draft.texts[key]);
    element.addEventListener("focusin", ({ target }) => {
      // Without its suggestions, a name can still be typed.
      if (target instanceof HTMLInputElement && target.list) this.#suggest(target.list).catch(() => {});
    });
    this.#usual = Object.fromEntries(this.form.fields.map(({ key, spec }) => [key, spec.default]));
  }

  get draft() {
    return draft;
  }

  get inputs() {
    return inputsOf(this.rows.filter((row) => row.applies && isSet(row)));
  }

  /** Return whether leaving the card would lose anything. */
  get isUnsaved() {
    const { inputs } = this;
    if (!Object.keys(inputs).length) return false;
    const saved = this.form
      .settle("", ({ key }) => draft.opened?.inputs[key])
      .filter((row) => row.applies && isSet(row));
    return serialise(inputs) !== serialise(inputsOf(saved));
  }

  /** Return the saved character that saving would change. */
  get editing() {
    return draft.opened;
  }

  /**
   * Return a text that is the same for two cards that differ only in spelling out default values.
   * @param {Texts} inputs
   */
  essence(inputs) {
    const usual = this.#usual;
    return serialise(Object.fromEntries(Object.entries(inputs).filter(([key, text]) => text !== usual[key])));
  }

  /** Fill the list of the names of spells and powers for this card's classes. @param {HTMLDataListElement} list */
  async #suggest(list) {
    const { group = "", group2 = "", group3 = "" } = this.inputs;
    const card = { group, group2, group3 };
    if (list.dataset.classes === JSON.stringify(card)) return;
    /** @type {string[]} */
    const names = await pageInterpreter().ask({ service: "power_names", card });
    list.replaceChildren(...names.map((value) => make("option", { value })));
    list.dataset.classes = JSON.stringify(card);
  }

  /** @param {Draft} next */
  take(next) {
    draft = next;
    later("draft", () => visit.put("draft", JSON.stringify(draft)));
    this.rows = this.form.settle("", ({ key }) => draft.texts[key]);
    this.onChange();
    this.form.draw(this.rows);
  }

  /** @param {Reply} reply */
  show(reply) {
    this.form.report(this.rows, reply);
    for (const { key, controls } of this.form.fields) {
      const label = reply.labels?.[key];
      if (label && controls[0] !== document.activeElement) controls[0].value = label;
    }
  }

  /** Change a link's own spelling of an option, such as `Thief`, to the form's. @param {Texts} read */
  respell(read) {
    const spellings = this.form.fields
      .filter(({ key, isTyped }) => key in read && !isTyped)
      .map(({ key }) => [key, read[key]]);
    if (spellings.length) this.take({ ...draft, texts: { ...draft.texts, ...Object.fromEntries(spellings) } });
  }

  /**
   * Save the card that is being edited.
   * @param {Character} [replacing] a saved character to write over, whichever was opened
   * @returns what happened, in a sentence or two. An Error says why nothing was saved.
   */
  async save(replacing) {
    // The player may open another card while Python is still starting.
    const editing = replacing ?? this.editing;
    const { opened } = draft;
    const before = draft;
    const text = serialise(await this.#checkedInputs(editing));
    const twin = everyone()?.find(({ inputs, problem }) => !problem && serialise(inputs) === text);
    const changedElsewhere = editing && (find(editing.id)?.text ?? editing.text) !== editing.text;
    const character = parse(twin?.id ?? (editing && !changedElsewhere ? editing.id : newId()), text);
    if (!store(character.id, text)) throw new Error(`${STORAGE_FAULT}. Share the link to keep this character.`);
    if (draft.opened === opened)
      this.take({ texts: draft === before ? character.inputs : draft.texts, opened: character });
    const isRenamed = character.id === editing?.id && character.name !== editing.name;
    const saved = isRenamed ? `Renamed ${editing.name} to ${character.name}.` : `Saved ${character.name}.`;
    if (twin || character.id === editing?.id) return saved;
    if (changedElsewhere) return `${saved} Another tab had changed it, so both versions are kept.`;
    const other = opened ?? everyone()?.find(({ id, name }) => name === character.name && id !== character.id);
    return other ? `${saved} The earlier ${other.name} is kept too.` : saved;
  }

  /**
   * Return the inputs as Python reads them, with any keys of the saved character that this form does not know.
   * @param {Character | undefined} editing
   */
  async #checkedInputs(editing) {
    const given = this.inputs;
    if (!given.name) throw new Error("Name takes at least one letter.");
    /** @type {Reply} */
    const { errors, read } = await pageInterpreter().ask({
      service: "show_card",
      rules: current().rules,
      card: given,
      topics: "",
    });
    if (Object.keys(errors).length) throw new Error(Object.values(errors)[0]);
    const known = new Set(this.form.fields.map(({ key }) => key));
    const foreign = Object.entries({ ...editing?.inputs, ...draft.texts }).filter(([key]) => !known.has(key));
    return { ...Object.fromEntries(foreign), ...given, ...read };
  }
}
