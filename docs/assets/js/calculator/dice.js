// A calculator's dice: what is due, the pad, and the button that rolls all that is left.

import { one, setText } from "../dom.js";
import { setFact, startAgain, throwNext } from "../state/actions.js";
import { act } from "../state/store.js";
import { Pad, rollDice } from "./pad.js";

export class Dice {
  /** @type {Due | null} */
  #due = null;
  #rollingAll = false;

  /**
   * @param {HTMLElement} element
   * @param {string} page
   * @param {import("./field.js").Field[]} fields
   * @param {() => boolean} isLive whether the answer on show is for the present inputs
   */
  constructor(element, page, fields, isLive) {
    this.element = element;
    this.page = page;
    this.fields = fields.filter(({ owner }) => owner === "dice");
    this.prompt = one(element, ".prompt");
    /**
     * Enter a total. A later throw is ignored until Python has said what it is for.
     * @param {number | string} total
     * @param {Due} due
     */
    const enter = (total, due) => (due.key !== "then" || isLive()) && this.#throw(total, due);
    this.pad = new Pad(one(element, ".pad"), enter);
    this.rollAll = one(element, "[data-roll-all]");
    this.rollAll.addEventListener("click", () => {
      this.#rollingAll = true;
      if (this.#due && isLive()) this.#throw(rollDice(this.#due), this.#due);
    });
  }

  /** @param {Due | null} due */
  draw(due) {
    this.#due = due;
    if (this.element.hidden !== !due) this.element.hidden = !due;
    if (!due) return;
    if (this.rollAll.hidden === due.more) this.rollAll.hidden = !due.more;
    setText(this.prompt, due.prompt);
    this.pad.draw(due);
    for (const { key, element } of this.fields) element.classList.toggle("due", key === due.key && key !== "then");
  }

  /** @param {Reply} reply */
  show({ pad, summary }) {
    // A mistake in another field leaves the pad where it is.
    if (summary) this.draw(pad);
  }

  /** Throw the next die, if all are being rolled. @param {Reply} reply */
  rollOn({ pad }) {
    this.#rollingAll &&= pad?.rolled === null;
    if (this.#rollingAll && pad) this.#throw(rollDice(pad), pad);
  }

  /** @param {number | string} total @param {Due} due */
  #throw(total, { key, kind, rolled }) {
    if (rolled !== null) act(startAgain, this.page, { [key]: String(total) });
    else if (key === "then") act(throwNext, this.page, total, typeof total === "string" ? "verdict" : kind);
    else act(setFact, { page: this.page, owner: "dice", trait: key }, String(total));
  }
}
