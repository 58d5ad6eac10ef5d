// The answer card and the working. Their markup comes from Python, which escapes all text.

import { button, make, one, setText } from "../dom.js";
import { patch, patchSections } from "./patch.js";
import { pickOut } from "./tables.js";

/** How long an old answer stays on show. Nearly every new one comes sooner, so hiding it would only flicker. */
const GRACE_MS = 120;

/** Make a button that scrolls to the page's table or rule, which on a slow line is quicker than waiting. */
function pointerToTheRule() {
  const table = document.querySelector("#thac0, #table") ?? document.querySelector(".rule-table");
  const rule = document.querySelector("main h1");
  const go = () => (table ?? rule)?.scrollIntoView();
  const pointer = button(table ? "Meanwhile, use the table below" : "Meanwhile, read the rule above", go);
  return make(
    "p",
    { className: "meanwhile", hidden: true },
    ...(table || document.querySelector(".house-rule") ? [pointer] : []),
  );
}

export class AnswerView {
  #hiding = 0;

  /**
   * @param {HTMLElement} calculator
   * @param {() => void} onRetry
   */
  constructor(calculator, onRetry) {
    this.calculator = calculator;
    this.card = one(calculator, "[data-answer]");
    this.summary = one(calculator, ".summary");
    this.unfolded = one(calculator, "[data-unfolded]");
    this.folded = one(calculator, "[data-folded]");
    this.notice = one(calculator, ".notice");
    this.retry = one(this.notice, "button");
    this.meanwhile = this.notice.appendChild(pointerToTheRule());
    this.bar = /** @type {HTMLProgressElement} */ (one(calculator, "progress"));
    this.retry.addEventListener("click", onRetry);
  }

  /**
   * Show that Python, already running, has been asked for an answer.
   * @param {boolean} atOnce whether to hide what is on show straight away
   */
  waiting(atOnce) {
    this.card.dataset.state = "loading";
    if (atOnce) this.calculator.classList.add("outdated");
    this.#hiding ||= setTimeout(() => this.calculator.classList.add("outdated"), GRACE_MS);
  }

  /**
   * Show how far Python has got with starting.
   * @param {number} loaded how much of Python has arrived, from 0 to 1
   * @param {boolean} matches whether what is on show was worked out for the present inputs
   */
  starting(loaded, matches) {
    this.#enter("loading", matches);
    this.bar.value = loaded;
    this.calculator.classList.add("starting");
    if (!matches) {
      this.calculator.classList.add("reserved");
      this.#say(loaded < 1 ? `Loading the calculator… ${Math.floor(loaded * 20) * 5}%` : "Starting the calculator…");
      this.meanwhile.hidden = false;
    }
  }

  /** @param {Pick<Reply, "summary" | "working" | "unfolded">} reply */
  fill({ summary, working, unfolded = 0 }) {
    patch(this.summary, summary);
    patchSections(this.unfolded, working.slice(0, unfolded));
    patchSections(this.folded, working.slice(unfolded));
  }

  /** @param {Reply} reply */
  show(reply) {
    const errors = Object.values(reply.errors);
    this.fill(reply);
    this.#enter(errors.length ? "invalid" : "live", true);
    if (errors.length) this.#say(errors[0] + (errors.length > 1 ? ` And ${errors.length - 1} more below.` : ""));
    // The tables are further down, and need not hold up the card's own frame.
    requestAnimationFrame(() => setTimeout(() => this.calculator.isConnected && pickOut(reply.consulted)));
  }

  /** @param {string} reason */
  failed(reason) {
    this.fill({ summary: "", working: [] });
    this.#enter("failed", true);
    this.#say(`${reason} The rules and tables on this page still work.`);
    this.retry.hidden = false;
    pickOut([]);
  }

  /**
   * @param {string} state
   * @param {boolean} matches
   */
  #enter(state, matches) {
    clearTimeout(this.#hiding);
    this.#hiding = 0;
    this.card.dataset.state = state;
    this.calculator.classList.toggle("outdated", !matches);
    if (matches) this.calculator.classList.remove("arriving");
    this.calculator.classList.toggle("mistaken", state === "invalid");
    this.calculator.classList.toggle("starting", false);
    this.notice.hidden = this.retry.hidden = this.meanwhile.hidden = true;
  }

  /** @param {string} text */
  #say(text) {
    setText(one(this.notice, "p"), text);
    this.notice.hidden = false;
  }
}
