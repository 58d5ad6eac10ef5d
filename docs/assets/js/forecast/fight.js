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
      const [groupId, count] = /** @type {HTMLElement} */ (target).dataset.count?.split(" ") ?? [];
      if (!groupId) return;
      this.#counts[groupId] = Number(count);
      this.#start();
    });
  }

  /** @param {object | undefined} fight what to forecast, or nothing to stop */
  show(fight) {
    const shown = fight ? JSON.stringify([fight, current().rules]) : "";
    if (shown === this.#shown) return;
    this.#shown = shown;
    [this.#fight, this.#counts] = [fight ?? {}, {}];
    if (fight) this.#start();
    else this.runner.stop();
  }

  #start() {
    this.runner.start({ fight: { ...this.#fight, counts: this.#counts } });
  }
}
