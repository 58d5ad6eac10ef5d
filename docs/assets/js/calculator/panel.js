// Keeps a calculator's answer up to date with its question.

import { later } from "../later.js";
import { pageInterpreter } from "../python.js";
import { ROOT } from "../site.js";
import { device } from "../storage.js";
import { AnswerView } from "./answer.js";

const TOPICS = new URL("rules/", ROOT).pathname;

/**
 * @typedef {object} Asker
 * @property {() => { service: string }} question
 * @property {(reply: Reply) => boolean} hear takes in the reply to the present question, and says whether it still stands
 * @property {Extra[]} [extras] the parts of the Python that its question needs
 * @property {(reply: Reply, live: boolean) => void} show
 */

export class Panel {
  #asking = false;
  /** The question that the answer on show was worked out for. */
  #shownFor;

  /**
   * @param {HTMLElement} element
   * @param {Asker} asker
   * @param {object} builtFor the question of the answer that the page came with
   * @param {AbortSignal} signal
   */
  constructor(element, asker, builtFor, signal) {
    this.element = element;
    this.name = element.dataset.calculator ?? "";
    this.asker = asker;
    this.signal = signal;
    this.view = new AnswerView(element, () => this.refresh());
    this.#shownFor = JSON.stringify(builtFor);
  }

  get isLive() {
    return this.view.card.dataset.state === "live";
  }

  /** Ask Python the present question. One is out at a time, and a reply is shown only if the inputs still stand. */
  async refresh() {
    const python = pageInterpreter();
    const matches = () => this.#shownFor === this.#asked();
    const progress = () => this.view.starting(python.progress, matches());
    if (python.started) {
      this.view.waiting(!this.element.classList.contains("mounted") && !matches());
    } else {
      this.#recall(python.build);
      progress();
    }
    if (this.#asking) return;
    this.#asking = true;
    python.addEventListener("progress", progress);
    let reply;
    let asked = "";
    try {
      while (!reply && !this.signal.aborted) {
        asked = this.#asked();
        /** @type {Reply} */
        const heard = await python.ask({ ...JSON.parse(asked), topics: TOPICS }, ...(this.asker.extras ?? []));
        if (!this.signal.aborted && asked === this.#asked() && this.asker.hear(heard)) reply = heard;
      }
    } catch (error) {
      this.#shownFor = "";
      if (!this.signal.aborted) this.view.failed(error instanceof Error ? error.message : String(error));
    }
    this.#asking = false;
    python.removeEventListener("progress", progress);
    if (reply) this.#show(reply, asked, python.build);
  }

  #asked() {
    return JSON.stringify(this.asker.question());
  }

  /** @param {Reply} reply @param {string} asked the question as it was before Python read any link in it @param {string} build */
  #show(reply, asked, build) {
    this.view.show(reply);
    this.#shownFor = reply.summary ? this.#asked() : "";
    const last = { build, questions: [asked, this.#shownFor], reply };
    if (reply.summary) later(this.name, () => device.put(`answer:${this.name}`, JSON.stringify(last)));
    this.asker.show(reply, true);
  }

  /** While Python starts, show the last answer if it was for these inputs and this build. @param {string} build */
  #recall(build) {
    const last = device.value(`answer:${this.name}`, { questions: [""], reply: {} });
    const asked = this.#asked();
    if (last?.build !== build || !last.questions.includes(asked) || this.#shownFor === asked) return;
    this.view.fill(last.reply);
    this.asker.show(last.reply, false);
    this.#shownFor = asked;
  }
}
