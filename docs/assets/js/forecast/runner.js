// Running a forecast. It is asked for a slice at a time, so it stops when nobody asks.

import { patch } from "../calculator/patch.js";
import { make } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { current } from "../state/store.js";

const REDRAW_MS = 200;

export class Runner {
  #run = 0;

  /** @param {HTMLElement} element where the forecast is shown */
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
    let drawn = 0;
    /** @param {object} [question] @returns {Promise<Foreseen | undefined>} */
    const ask = (question) => {
      const draw = performance.now() - drawn > REDRAW_MS;
      /** @type {Promise<Foreseen>} */
      const asking = pageInterpreter().askQuietly({ service: "foresee", ...question, draw }, "fight", "forecast");
      return asking.catch(() => undefined);
    };
    for (let next = ask({ rules: current().rules, ...subject }), done = false; !done; ) {
      const reply = await next;
      if (run !== this.#run || !element.isConnected) return;
      if (!reply) return patch(figures, "<p>The forecast could not be run. Close it and try again.</p>");
      done = reply.done;
      const isNews = reply.html && (reply.fights || done);
      if (isNews) drawn = performance.now();
      // First, so that Python works while the page is drawn.
      if (!done) next = ask();
      if (reply.controls) patch(controls, reply.controls);
      if (!isNews) continue;
      patch(figures, reply.html);
      Object.assign(element.dataset, { wins: reply.wins ?? "", fights: reply.fights });
    }
  }
}
