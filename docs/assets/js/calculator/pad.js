// The faces of the dice that are due, to tap or to roll.

import { button } from "../dom.js";

/** More totals than this are reached in two taps: the tens, then the number. */
const MOST_FACES = 34;

/** Roll a fair die with the browser's cryptographic generator. @param {number} sides */
function rollDie(sides) {
  const fair = 2 ** 32 - (2 ** 32 % sides);
  for (;;) {
    const [number] = crypto.getRandomValues(new Uint32Array(1));
    if (number < fair) return (number % sides) + 1;
  }
}

/** @param {Pick<Due, "dice" | "sides">} due */
export const rollDice = ({ dice, sides }) =>
  Array.from({ length: dice }, () => rollDie(sides)).reduce((sum, face) => sum + face, 0);

export class Pad {
  /** @type {Due | undefined} */
  #due;
  #range = "";
  /** @type {{ key: HTMLButtonElement, low: number, high: number }[]} */
  #keys = [];

  /**
   * @param {HTMLElement} element
   * @param {(total: number | string, due: Due) => void} onThrow
   */
  constructor(element, onThrow) {
    this.element = element;
    this.onThrow = onThrow;
    this.roll = Object.assign(
      button("Roll", () => this.#due && onThrow(rollDice(this.#due), this.#due)),
      { className: "roll" },
    );
  }

  /** @param {Due} due */
  draw(due) {
    this.#due = due;
    this.#offer(due, due.dice, due.dice * due.sides);
    this.roll.hidden = due.is_a_total;
  }

  /** @param {Due} due @param {number} low @param {number} high */
  #offer(due, low, high) {
    const range = `${low}-${high} ${due.choices}`;
    if (this.#range !== range) this.#lay(due, low, high);
    this.#range = range;
    for (const { key, low, high } of this.#keys) {
      const good = due.faces.filter((face) => low <= face && face <= high).length;
      const className = good > high - low ? "good" : good ? "partly" : "";
      if (key.className !== className) key.className = className;
    }
  }

  /** @param {Due} due @param {number} low @param {number} high */
  #lay({ dice, sides, choices }, low, high) {
    const narrowed = high - low < dice * (sides - 1);
    let width = 1;
    while (high - low >= (width > 1 ? 14 : MOST_FACES) * width) width *= 10;
    this.#keys = [];
    for (let start = low - (low % width); start <= high; start += width) {
      const [first, last] = [Math.max(start, low), Math.min(start + width - 1, high)];
      const tap = () =>
        this.#due && (first < last ? this.#offer(this.#due, first, last) : this.onThrow(first, this.#due));
      this.#keys.push({ key: button(first < last ? `${first}–${last}` : String(first), tap), low: first, high: last });
    }
    const back = narrowed ? [button("Back", () => this.#due && this.draw(this.#due))] : [];
    this.element.classList.toggle("wide", width > 1);
    this.element.classList.toggle("full", this.#keys.length > 14);
    this.element.classList.toggle("long", this.#keys.length > (width > 1 ? 11 : 20));
    const words = choices.map(([label, word]) =>
      Object.assign(
        button(label, () => this.#due && this.onThrow(word, this.#due)),
        { className: "word" },
      ),
    );
    this.element.replaceChildren(...this.#keys.map(({ key }) => key), ...back, ...words, this.roll);
  }
}
