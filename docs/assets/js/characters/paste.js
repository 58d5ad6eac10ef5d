// Pasting stat blocks: what was read is shown, with its questions, before anything is kept.

import { patch } from "../calculator/patch.js";
import { all, one } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { visit } from "../storage.js";

export class Paste {
  /** @type {Texts[]} */
  #cards = [];
  #asked = 0;
  /** Where this page's text is kept over a change of tab. */
  #draft = `pasted:${location.pathname}`;

  /**
   * @param {HTMLElement} element
   * @param {(cards: Texts[]) => void} onAccept
   */
  constructor(element, onAccept) {
    this.text = /** @type {HTMLTextAreaElement} */ (one(element, "textarea"));
    this.preview = one(element, ".preview");
    this.accept = /** @type {HTMLButtonElement} */ (one(element, "[data-accept]"));
    this.text.addEventListener("input", () => this.read(this.text.value));
    this.preview.addEventListener("input", () => this.#ask());
    this.accept.addEventListener("click", () => onAccept(this.#cards));
    const draft = visit.text(this.#draft);
    if (draft) {
      element.setAttribute("open", "");
      this.read(draft);
    }
  }

  /** Answers were to the text as it was, so they go. @param {string} text */
  read(text) {
    if (this.text.value !== text) this.text.value = text;
    visit.put(this.#draft, text || null);
    patch(this.preview, "");
    this.#ask();
  }

  async #ask() {
    const asked = ++this.#asked;
    const controls = /** @type {HTMLInputElement[]} */ (all(this.preview, "[name]"));
    const answers = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
    this.accept.disabled = true;
    if (!this.text.value.trim()) return;
    /** @type {Promise<{ html: string, cards: Texts[] }>} */
    const reading = pageInterpreter().ask({ service: "preview", text: this.text.value, answers }, true);
    const { html, cards } = await reading.catch(() => ({
      html: "<p>The reader could not be loaded. Change the text to try again.</p>",
      cards: [],
    }));
    if (asked !== this.#asked) return;
    patch(this.preview, html);
    this.#cards = cards;
    this.accept.disabled = !cards.length;
  }
}
