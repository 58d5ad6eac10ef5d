// The "Who wins?" panel on the fight's page, with a stepper for each kind of foe.

import { current } from "../state/store.js";
import { Runner } from "./runner.js";

export class WhoWins {
  /** @type {Record<string, number>} */
  #counts = {};
  #fight = {};
  #shown = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.runner = new Runner(element);
    element.addEventListener("click", ({ target }) => {
      const { count, step } = /** @type {HTMLElement} */ (target).dataset;
      if (!count) return;
      // The count that is drawn may lag behind quick taps.
      const [place, drawn] = count.split(" ");
      this.#counts[place] = Math.max((this.#counts[place] ?? Number(drawn)) + Number(step), 0);
      this.#start();
    });
  }

  /** @param {object | undefined} fight what to forecast, or nothing to stop */
  show(fight) {
    const shown = fight ? JSON.stringify([fight, current().rules]) : "";
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (!fight) return this.runner.stop();
    // Numbers that were tried are still there when the same fight is opened again.
    if (JSON.stringify(fight) !== JSON.stringify(this.#fight)) this.#counts = {};
    this.#fight = fight;
    this.#start();
  }

  #start() {
    this.runner.start({ fight: { ...this.#fight, counts: this.#counts } });
  }
}
