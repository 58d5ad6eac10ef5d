// Running a forecast. It is asked for a slice at a time, so it stops when nobody asks.

import { patch } from "../calculator/patch.js";
import { make } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { current } from "../state/store.js";

const REDRAW_MS = 250;

export class Runner {
  #run = 0;

  /** @param {HTMLElement} element is filled with it */
  constructor(element) {
    this.element = element;
    this.controls = make("div");
    this.figures = make("div");
  }

  stop() {
    this.#run++;
    this.element.replaceChildren();
    for (const key of ["forecast", "wins", "fights"]) delete this.element.dataset[key];
  }

  /** @param {{ fight: object } | { duel: object }} subject */
  async start(subject) {
    const run = ++this.#run;
    const { element, controls, figures } = this;
    if (!figures.isConnected) {
      patch(controls, "");
      patch(figures, "<p>Playing…</p>");
      element.replaceChildren(controls, figures);
    }
    Object.assign(element.dataset, { forecast: "", fights: "0" });
    /** @type {object} */
    let question = { rules: current().rules, ...subject };
    for (let drawn = 0, done = false; !done && element.isConnected; ) {
      const draw = performance.now() - drawn > REDRAW_MS;
      /** @type {Promise<Foreseen>} */
      const asking = pageInterpreter().ask({ service: "foresee", ...question, draw }, "fight", "forecast");
      const reply = await asking.catch(() => undefined);
      if (run !== this.#run) return;
      if (!reply) return patch(figures, "<p>The forecast could not be run. Close it and try again.</p>");
      [question, done] = [{}, reply.done];
      if (reply.controls) patch(controls, reply.controls);
      if (!reply.html || !(reply.fights || done)) continue;
      patch(figures, reply.html);
      Object.assign(element.dataset, { wins: reply.wins ?? "", fights: reply.fights });
      drawn = performance.now();
    }
  }
}
