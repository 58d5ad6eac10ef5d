// Choosing who joins: from the saved cards, or from pasted stat blocks.

import { readQuery, writeQuery } from "../address.js";
import { Paste } from "../characters/paste.js";
import { everyone } from "../characters/roster.js";
import { briefly, isFoe, matching } from "../characters/summary.js";
import { button, make, one } from "../dom.js";
import { shareLink } from "../share.js";
import { ROOT } from "../site.js";
import { current } from "../state/store.js";
import { toast } from "../toast.js";
import { encounterText } from "./encounters.js";

/** The most saved cards to list. The rest are found with the filter. */
const MOST_SHOWN = 30;

/** @typedef {import("../characters/roster.js").Character} Character */

export class Joining {
  /** The ids of the saved cards that are in the fight. @type {string[]} */
  #present = [];
  /** The saved encounter that is being edited. @type {import("./encounters.js").Encounter | undefined} */
  #edited;
  /** The foes that can be given a number in an encounter, each with its box. @type {[Entrant, HTMLInputElement][]} */
  #counted = [];

  /**
   * @param {HTMLElement} element
   * @param {(entrants: Entrant[]) => Promise<boolean>} join says whether they were let in
   * @param {(text: string, key?: string) => Promise<boolean>} save says whether the encounter was saved
   */
  constructor(element, join, save) {
    this.element = element;
    this.join = join;
    this.list = one(element, "[data-saved]");
    this.filter = /** @type {HTMLInputElement} */ (one(element, "[data-filter]"));
    this.paste = new Paste(one(element, "[data-paste]"), (cards) => this.#pasted(cards));
    this.filter.addEventListener("input", () => this.#draw());
    one(element, "[data-share]").addEventListener("click", () => this.#share());
    this.counts = one(element, "[data-counts]");
    this.name = /** @type {HTMLInputElement} */ (one(element, "[data-encounter-name]"));
    this.stopEditing = one(element, "[data-stop-editing]");
    this.stopEditing.addEventListener("click", () => this.edit(undefined));
    one(element, "[data-save]").addEventListener("click", () => this.#save(save));
  }

  /**
   * Show the encounter from a link, which then has the panel to itself.
   * @param {string} text
   * @param {Texts} [answers]
   */
  offer(text, answers) {
    const isOffered = Boolean(text || answers?.quick);
    this.element.classList.toggle("linked", isOffered);
    if (isOffered) this.paste.read(text, answers);
  }

  /** @param {boolean} open @param {string[]} present */
  show(open, present) {
    const changed = this.element.hidden || String(present) !== String(this.#present);
    this.element.hidden = !open;
    this.#present = present;
    if (open && changed) this.#draw();
    if (open) this.paste.retry();
    else this.offer("");
    if (!open && this.#edited) this.edit(undefined);
  }

  /** Put a saved encounter into the form, to be saved in its own place. @param {import("./encounters.js").Encounter | undefined} encounter */
  edit(encounter) {
    this.#edited = encounter;
    this.name.value = encounter?.name ?? "";
    this.stopEditing.hidden = !encounter;
    this.#draw();
    if (encounter) Object.assign(this.counts.closest("details") ?? {}, { open: true });
    if (encounter) this.name.scrollIntoView({ block: "center" });
  }

  /** @param {Texts[]} cards */
  async #pasted(cards) {
    this.paste.accept.disabled = true;
    if (!(await this.join(cards.map((card) => ({ card, source: "", count: "" }))))) {
      this.paste.accept.disabled = false;
      return;
    }
    this.paste.read("");
    this.offer("");
    scrollTo(0, 0);
    leaveTheAddress();
  }

  /**
   * Save as an encounter what is pasted, with the saved foes that have been given a number.
   * @param {(text: string, key?: string) => Promise<boolean>} save
   */
  async #save(save) {
    const counted = this.#counted.filter(([, { value }]) => !/^\s*0*\s*$/.test(value));
    const pasted = (this.paste.isEmpty ? [] : this.paste.cards).map((card) => ({ card, source: "", count: "" }));
    const foes = [...counted.map(([foe, box]) => ({ ...foe, count: box.value.trim() })), ...pasted];
    if (!this.paste.isEmpty && this.paste.accept.disabled) return toast("fight", "Settle what is asked above first.");
    if (!counted.every(([, { validity }]) => validity.valid)) return toast("fight", "How many is a whole number.");
    if (!foes.length) return toast("fight", "Name or paste the foes, or give a number of a saved one.");
    const name = this.name.value.trim() || (foes[0].card.name ?? "Unnamed");
    if (!(await save(encounterText(name, foes), this.#edited?.key))) return;
    if (this.#edited) this.edit(undefined);
    for (const box of [this.name, ...counted.map(([, each]) => each)]) box.value = "";
    this.paste.read("");
    this.offer("");
    scrollTo(0, 0);
  }

  #share() {
    const add = this.paste.text.value;
    if (this.paste.isEmpty) return toast("share", "Name or paste the foes first.");
    const encounter = new URLSearchParams({ add, ...this.paste.answers });
    return shareLink(new URL(`fight/?rules=${current().rules}#${encounter}`, ROOT).href);
  }

  #draw() {
    const saved = (everyone() ?? []).filter(({ problem }) => !problem);
    const found = matching(saved, this.filter.value);
    const party = found.filter(({ id, inputs }) => !isFoe(inputs) && !this.#present.includes(id));
    const shown = [...party, ...found.filter(({ inputs }) => isFoe(inputs))];
    const whole = button(`The whole party (${party.length})`, () => this.join(party.map((each) => entrant(each, ""))));
    const rest = shown.length > MOST_SHOWN ? `And ${shown.length - MOST_SHOWN} more: use the filter.` : "";
    this.filter.hidden = saved.length < 12;
    const own = (this.#edited?.foes ?? []).map((foe) => ({ ...foe, count: foe.count || foe.card.count || "1" }));
    const others = shown.filter(({ id, inputs }) => isFoe(inputs) && !own.some(({ source }) => source === id));
    this.#counted = [...own, ...others.slice(0, MOST_SHOWN).map((each) => entrant(each, ""))].map((foe) => [
      foe,
      make("input", { value: foe.count, placeholder: "0", inputMode: "numeric", pattern: "\\s*[0-9]*\\s*" }),
    ]);
    this.counts.replaceChildren(
      ...this.#counted.map(([{ card }, box]) => make("label", { className: "entry" }, card.name ?? "Unnamed", box)),
    );
    this.list.replaceChildren(
      ...(party.length > 1 ? [Object.assign(whole, { className: "primary" })] : []),
      ...shown.slice(0, MOST_SHOWN).map((each) => this.#row(each)),
      saved.length ? rest : "Those you save under Characters appear here.",
    );
  }

  /** @param {Character} character */
  #row(character) {
    const { name, inputs } = character;
    const count = make("input", { value: inputs.count ?? "1", inputMode: "numeric", ariaLabel: `How many: ${name}` });
    const pick = button(`+ ${name} `, () => this.join([entrant(character, count.value)]));
    count.onfocus = () => count.select();
    pick.append(make("small", {}, briefly(inputs)));
    return make("div", {}, pick, ...(isFoe(inputs) ? ["×", count] : []));
  }
}

/** Take an encounter that has begun out of the address, or a reload would offer it again. */
export function leaveTheAddress() {
  const { add: _, ...rest } = readQuery();
  history.replaceState(history.state, "", location.pathname + location.search);
  writeQuery(rest);
}

/** Return an entrant for every saved character who is not a foe. */
export const wholeParty = () =>
  (everyone() ?? []).filter(({ inputs, problem }) => !problem && !isFoe(inputs)).map((each) => entrant(each, ""));

/** @param {Character} character @param {string} count @returns {Entrant} */
const entrant = ({ id, inputs }, count) => ({ card: inputs, source: id, count });
