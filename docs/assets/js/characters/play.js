// A saved card in play. Python draws it and takes its taps; its wounds, effects and counts are kept with the fight.

import { Pad } from "../calculator/pad.js";
import { patch } from "../calculator/patch.js";
import { all, one } from "../dom.js";
import { journal, reversed } from "../fight/journal.js";
import { later } from "../later.js";
import { current } from "../state/store.js";
import { recordOf, visit } from "../storage.js";
import { toast } from "../toast.js";
import { STORAGE_FAULT, serialise, store } from "./roster.js";

const MOST_UNDONE = 40;
const PROGRESS = { basis: "", doing: {}, taken: [{ doing: {}, changes: recordOf(Array.isArray) }] };

/** @typedef {import("./roster.js").Character} Character */
/** @typedef {{ doing: object, changes: FightScreen["changes"] }} Taken what was open before a tap, and what it changed */
/** @typedef {{ basis: string, doing: object, taken: Taken[] }} Progress `basis` is the card and the rule set */

export class CardInPlay {
  /** @type {Character | undefined} */
  #card;
  /** It outlasts the page and a reload, so that a look at a rule does not lose an attack. @type {Progress} */
  #progress = visit.value("card", PROGRESS) ?? { basis: "", doing: {}, taken: [] };
  /** The taps that Python has yet to take. @type {string[]} */
  #taps = [];
  #wasTapped = false;

  /** @param {HTMLElement} element @param {() => void} onChange */
  constructor(element, onChange) {
    this.onChange = onChange;
    this.parts = all(element, "[data-part]");
    this.stage = one(element, ".stage");
    this.undo = one(element, "[data-undo]");
    this.pad = new Pad(one(element, ".pad"), (total) => this.#tap(`throw ${total}`));
    this.undo.onclick = () => this.#takeBack();
    element.addEventListener("click", ({ target }) => {
      const tap = /** @type {Element} */ (target).closest("button")?.dataset.do;
      if (tap) this.#tap(tap);
    });
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      const box = /** @type {HTMLInputElement} */ (one(element, "form input"));
      this.#tap(`throw ${box.value}`);
    });
  }

  /** @param {Character} card */
  question(card) {
    const { rules } = current();
    const basis = [rules, card.id, card.text].join();
    if (basis !== this.#progress.basis) this.#progress = { basis, doing: {}, taken: [] };
    if (card.id !== this.#card?.id) this.#taps = [];
    this.#card = card;
    journal.catchUp();
    const { id: source, inputs } = card;
    const fight = { stored: journal.head.state, problem: journal.problem };
    return {
      service: "play_card",
      rules,
      source,
      card: inputs,
      ...fight,
      doing: this.#progress.doing,
      taps: this.#taps,
    };
  }

  /** Store what the taps have changed, and return whether the reply still stands. @param {CardReply} reply */
  hear({ doing, changes, log, sets }) {
    const card = this.#card;
    this.#wasTapped = this.#taps.length > 0;
    this.#taps = [];
    if (!(card && doing && this.#wasTapped)) return true;
    const taken = [...this.#progress.taken, { doing: this.#progress.doing, changes }].slice(-MOST_UNDONE);
    this.#store({ ...this.#progress, doing, taken }, changes, log);
    if (!Object.keys(sets).length) return true;
    if (!store(card.id, serialise({ ...card.inputs, ...sets }))) toast("characters", `${STORAGE_FAULT}.`);
    return false;
  }

  /** @param {CardReply} reply */
  show({ parts, pad }) {
    for (const part of this.parts) patch(part, parts?.[part.dataset.part ?? ""] ?? "");
    if (pad) this.pad.draw(pad);
    this.pad.element.hidden = !pad;
    this.undo.hidden = !this.#lastTap;
    this.stage.classList.toggle("silent", !parts?.words);
    const isChoosing = this.stage.classList.toggle("choosing", Boolean(parts?.controls) && !parts?.words);
    if (this.#wasTapped && !isChoosing) requestAnimationFrame(() => this.stage.scrollIntoView({ block: "nearest" }));
    this.#wasTapped = false;
  }

  /** @param {string} tap */
  #tap(tap) {
    this.#taps = [...this.#taps, tap];
    this.onChange();
  }

  /** Return the last tap, unless something else has since changed what it did. */
  get #lastTap() {
    const last = this.#progress.taken.at(-1);
    return last && journal.holds(last.changes) ? last : undefined;
  }

  #takeBack() {
    journal.catchUp();
    const last = this.#lastTap;
    const { basis, taken } = this.#progress;
    if (last) this.#store({ basis, doing: last.doing, taken: taken.slice(0, -1) }, reversed(last.changes), []);
    this.onChange();
  }

  /** @param {Progress} progress @param {FightScreen["changes"]} changes @param {string[]} log */
  #store(progress, changes, log) {
    this.#progress = progress;
    later("card", () => visit.put("card", JSON.stringify(this.#progress)));
    if (Object.keys(changes).length) journal.addFromCard({ changes, log, card: this.#card?.id });
    if (!journal.isSaved) toast("characters", `${STORAGE_FAULT}, so a reload would lose this.`);
  }
}
