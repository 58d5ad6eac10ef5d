// Naming monsters or pasting stat blocks: what was read is shown, to be corrected, before anything is kept.

import { patch } from "../calculator/patch.js";
import { one } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { isTexts, visit } from "../storage.js";

export class Paste {
  /** Each field of the preview that has been changed, by its name. @type {Texts} */
  answers = {};
  /** @type {Texts[]} */
  cards = [];
  #asked = 0;
  #isAnswered = false;
  /** The storage name under which this page's text is kept over a change of tab. */
  #draft = `pasting:${location.pathname}`;

  /**
   * @param {HTMLElement} element
   * @param {(cards: Texts[]) => void} onAccept
   */
  constructor(element, onAccept) {
    this.text = /** @type {HTMLTextAreaElement} */ (one(element, "textarea"));
    this.preview = one(element, ".preview");
    this.accept = /** @type {HTMLButtonElement} */ (one(element, "[data-accept]"));
    this.text.addEventListener("input", () => this.read(this.text.value));
    this.preview.addEventListener("input", ({ target }) => this.#answer(/** @type {HTMLInputElement} */ (target)));
    this.preview.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if ("retry" in target.dataset) return this.retry();
      if ("rewords" in target.dataset) return this.#reword(target.value);
      const box = one(this.preview, `[name="${target.dataset.fills}"]`);
      this.#answer(Object.assign(/** @type {HTMLInputElement} */ (box), { value: target.value }));
    });
    // The theme would take a stray letter as an order to leave the page.
    this.preview.addEventListener("keydown", (event) => event.key.length === 1 && event.stopPropagation());
    this.accept.addEventListener("click", () => onAccept(this.cards));
    one(element, "[data-quick]").addEventListener("click", () => this.#quickFoe());
    const draft = visit.value(this.#draft, { text: "", answers: isTexts });
    if (draft) {
      element.setAttribute("open", "");
      this.read(draft.text, draft.answers);
    }
  }

  /**
   * Read new text, and drop the earlier answers, which were about the old text.
   * @param {string} text
   * @param {Texts} [answers]
   */
  read(text, answers = {}) {
    if (this.text.value !== text) this.text.value = text;
    this.answers = answers;
    // The boxes go, or they would keep what was typed in them. Anything else stays, so that typing does not flicker.
    if (this.#isAnswered || this.isEmpty) patch(this.preview, "");
    this.#isAnswered = false;
    this.#ask();
  }

  get isEmpty() {
    return !(this.text.value.trim() || this.answers.quick);
  }

  /** Read the text again, if the reader did not come the last time. */
  retry() {
    if (this.preview.querySelector("[data-retry]")) this.#ask();
  }

  /** Put a chosen name into the text, and leave the cursor ready for the next. @param {string} text */
  #reword(text) {
    this.read(text);
    this.text.focus();
  }

  async #quickFoe() {
    this.answers.quick = "1";
    await this.#ask();
    this.preview.querySelector(".stat-block:last-child")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLInputElement} control */
  #answer({ name, type, checked, value }) {
    this.#isAnswered = true;
    this.answers[name] = type === "checkbox" && !checked ? "" : value;
    this.#ask();
  }

  async #ask() {
    const asked = ++this.#asked;
    const pasted = { text: this.text.value, answers: this.answers };
    visit.put(this.#draft, this.isEmpty ? null : JSON.stringify(pasted));
    this.accept.disabled = true;
    if (this.isEmpty) return;
    /** @type {Promise<{ html: string, cards: Texts[] }>} */
    const reading = pageInterpreter().ask({ service: "preview", ...pasted }, "reader");
    const { html, cards } = await reading.catch(() => ({
      html: '<p>The reader could not be loaded. Check your signal. <button type="button" data-retry>Retry</button></p>',
      cards: [],
    }));
    if (asked !== this.#asked) return;
    patch(this.preview, html);
    this.cards = cards;
    this.accept.disabled = !cards.length;
    if (this.text === document.activeElement) this.text.scrollIntoView({ block: "nearest" });
  }
}
