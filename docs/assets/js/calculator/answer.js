// The answer card and the working. Their markup comes from Python, which escapes all text.

import { all, one } from "../dom.js";

/** A table with more columns than this may scroll, so its cell is brought into view. */
const WIDE_COLUMNS = 7;

export class AnswerView {
  /**
   * @param {HTMLElement} calculator
   * @param {() => void} onRetry
   */
  constructor(calculator, onRetry) {
    this.calculator = calculator;
    this.card = one(calculator, "[data-answer]");
    this.summary = one(calculator, ".summary");
    this.working = one(calculator, ".working");
    this.notice = one(calculator, ".notice");
    this.retry = one(this.notice, "button");
    this.bar = /** @type {HTMLProgressElement} */ (one(calculator, "progress"));
    this.retry.addEventListener("click", onRetry);
  }

  /** @param {boolean} matches whether what is on show was worked out for the present inputs */
  waiting(matches) {
    this.#enter("loading", matches);
  }

  /** @param {number} share how much of Python has arrived */
  starting(share) {
    this.bar.value = share;
    this.calculator.classList.add("starting");
    if (this.calculator.classList.contains("outdated")) {
      this.calculator.classList.add("reserved");
      this.#say(share < 1 ? `Loading the calculator… ${Math.floor(share * 20) * 5}%` : "Starting the calculator…");
    }
  }

  /** @param {Pick<Reply, "summary" | "working">} reply */
  fill({ summary, working }) {
    this.summary.innerHTML = summary;
    this.working.innerHTML = working;
  }

  /** @param {Reply} reply */
  show(reply) {
    const errors = Object.values(reply.errors);
    this.fill(reply);
    this.#enter(errors.length ? "invalid" : "live", true);
    if (errors.length) this.#say(errors[0] + (errors.length > 1 ? ` And ${errors.length - 1} more below.` : ""));
    pickOut(reply.consulted);
  }

  /** @param {string} reason */
  failed(reason) {
    this.fill({ summary: "", working: "" });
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
    this.card.dataset.state = state;
    this.calculator.classList.toggle("outdated", !matches);
    this.calculator.classList.remove("starting");
    this.notice.hidden = this.retry.hidden = true;
  }

  /** @param {string} text */
  #say(text) {
    const line = one(this.notice, "p");
    if (line.textContent !== text) line.textContent = text;
    this.notice.hidden = false;
  }
}

/** Mark the cells of the page's tables that an answer used, with their rows and columns. @param {string[]} paths */
function pickOut(paths) {
  for (const marked of all(document, ".rule-table :is(.in-use, .in-line)"))
    marked.classList.remove("in-use", "in-line");
  for (const path of paths) {
    for (const cell of all(document, `.rule-table [data-path="${CSS.escape(path)}"]`)) {
      const column = /** @type {HTMLTableCellElement} */ (cell).cellIndex;
      const rows = [...(cell.closest("table")?.rows ?? [])];
      const frame = cell.closest(".rule-table");
      cell.classList.add("in-use");
      if (frame && rows[0].cells.length > WIDE_COLUMNS) frame.scrollLeft = cell.offsetLeft - frame.clientWidth / 2;
      cell.parentElement?.classList.add("in-line");
      if (rows[0].cells.length > 2) for (const row of rows) row.cells[column].classList.add("in-line");
    }
  }
}
