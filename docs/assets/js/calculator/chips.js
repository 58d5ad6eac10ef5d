// Rows of chips on the card.

import { button, make } from "../dom.js";

/** Two to a line always fit, so the card's height follows from their number, before Python has worded them. */
const TO_A_LINE = 2;
const MOST_LINES = 2;

/** Chips that are drawn again only when they read differently, so that one keeps the focus. */
export class ChipRow {
  /** @type {Chip[]} */
  #chips = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Chip[]} chips */
  draw(chips) {
    const same = JSON.stringify(chips) === JSON.stringify(this.#chips);
    this.#chips = chips;
    if (same) return;
    const focused = [...this.element.children].findIndex((chip) => chip.matches(":focus"));
    const elements = chips.map(({ text, label, name, kind = "", pressed, tap }, index) => {
      const chip = tap ? button("", () => this.#chips[index].tap?.(), name) : make("span");
      chip.className = kind;
      if (pressed !== undefined) chip.ariaPressed = String(pressed);
      chip.append(...(label ? [make("small", {}, label)] : []), make("span", {}, text));
      return chip;
    });
    this.element.replaceChildren(...elements);
    if (focused >= 0) (elements[focused] ?? elements.at(-1))?.focus({ preventScroll: true });
  }
}

/** A row whose chips past two lines fold into a count, so that the die stays on the first screen. */
export class FoldingChips extends ChipRow {
  #unfolded = false;

  /** @param {Chip[]} chips @param {Chip[]} [always] those that follow, and never fold */
  draw(chips, always = []) {
    const room = TO_A_LINE * MOST_LINES - always.length;
    const tap = () => {
      this.#unfolded = !this.#unfolded;
      this.draw(chips, always);
    };
    const folds = chips.length > room;
    this.#unfolded &&= folds;
    const shown = folds && !this.#unfolded ? chips.slice(0, room - 1) : chips;
    const count = { text: this.#unfolded ? "Fewer" : `${chips.length - shown.length} more`, kind: "count", tap };
    // It never shrinks again, or the form would move under the player's finger.
    if (chips.length + always.length > TO_A_LINE) this.element.classList.add("tall");
    super.draw([...shown, ...(folds ? [count] : []), ...always]);
  }
}
