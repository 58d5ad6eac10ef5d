// One field of a form: what is declared of it, and the control that shows it. It keeps no value of its own.

import { all } from "../dom.js";
import { offerPicks } from "./picks.js";

const HOLD_MS = 450;
const REPEAT_MS = 110;
const OWNERS = ["you", "foe", "scene", "attempt", "dice"];

/**
 * A field as it stands. `text` is as typed, and `value` is that or else `usual`.
 * @typedef {{ field: Field, text: string, value: string, usual: string, applies: boolean, withheld: string[] }} Row
 */

export class Field {
  /** @type {Row | undefined} */
  #drawn;
  #reported = false;

  /**
   * @param {HTMLElement} element
   * @param {(field: Field, text: string) => void} onEdit
   */
  constructor(element, onEdit) {
    this.element = element;
    /** @type {FieldSpec} */
    this.spec = JSON.parse(element.dataset.field ?? "");
    this.key = this.spec.key;
    const [owner, trait] = this.spec.trait?.split(".") ?? [];
    this.owner = /** @type {Owner} */ (OWNERS.includes(owner) ? owner : "page");
    this.trait = this.owner === "page" ? this.key : trait;
    this.controls = /** @type {HTMLInputElement[]} */ (all(element, "input, select"));
    this.note = /** @type {HTMLElement | null} */ (element.querySelector(".note"));
    this.isTyped = this.controls[0].type === "text";
    this.isFlag = this.controls[0].type === "checkbox";
    this.isFolded = Boolean(element.closest("details.group"));

    element.addEventListener("input", ({ target }) => {
      const control = /** @type {HTMLInputElement} */ (target);
      // The control is now ahead of what was last drawn.
      this.#drawn = undefined;
      onEdit(this, this.isFlag && !control.checked ? "" : control.value);
    });
    for (const stepper of all(element, "[data-step]")) {
      repeatWhileHeld(stepper, () => onEdit(this, this.#stepped(Number(stepper.dataset.step))));
    }
    const { picks, ladder } = this.spec;
    if (picks || ladder) offerPicks(this.controls[0], this.spec, (text) => onEdit(this, text));
    element.addEventListener("keydown", (event) => {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!step || !element.querySelector("[data-step]")) return;
      event.preventDefault();
      onEdit(this, this.#stepped(step));
    });
  }

  get isInvalid() {
    return this.element.classList.contains("invalid");
  }

  /** @param {Row} row */
  draw(row) {
    const { text, value, applies, withheld } = row;
    const hidden = !applies && !this.isInvalid;
    if (this.element.hidden !== hidden) this.element.hidden = hidden;
    const drawn = this.#drawn;
    this.#drawn = row;
    if (drawn?.text === text && drawn.value === value && drawn.withheld.length === withheld.length) return;
    for (const control of this.controls) {
      // A saved card may name a weapon that is no longer in the list.
      if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value))
        control.add(new Option(value));
      if (control.type === "radio" || this.isFlag) control.checked = control.value === value;
      else if (control.value !== (this.isTyped ? text : value)) control.value = this.isTyped ? text : value;
      if (this.spec.offered_if)
        /** @type {HTMLElement} */ (control.parentElement).hidden = withheld.includes(control.value);
    }
  }

  /**
   * @param {string} [error]
   * @param {string} [read] how Python read the text, if not as written
   * @param {string} [note] what to say in place of that
   */
  report(error, read, note) {
    if (!(error || read || note || this.#reported)) return;
    this.#reported = Boolean(error || read || note);
    const reading = note ?? (this.isTyped && read && read !== this.#drawn?.text.trim() ? `Read as ${read}` : "");
    if (this.note && this.note.textContent !== (error ?? reading)) {
      this.note.textContent = error ?? reading;
      this.note.hidden = !this.note.textContent;
    }
    if (this.isInvalid === Boolean(error)) return;
    this.element.classList.toggle("invalid", Boolean(error));
    for (const control of this.controls) control.ariaInvalid = error ? "true" : null;
    if (error) this.element.closest("details")?.setAttribute("open", "");
  }

  /**
   * Return the text one step up or down. A blank field that starts at its lowest value becomes blank again below it.
   * @param {number} step
   */
  #stepped(step) {
    const { ladder, low = 0, high = 0, start, default: usual } = this.spec;
    const text = (this.#drawn?.value ?? "").trim().replace(/^[−–]/, "-");
    if (ladder) {
      const exact = ladder.indexOf(text);
      const near = ladder.indexOf(text.replace(/ *[+-].*/, ""));
      if (exact < 0 && near < 0) return ladder[0];
      return ladder[exact >= 0 ? exact + step : near + Math.max(step, 0)] ?? (step < 0 && !usual ? "" : text);
    }
    const number = Number.parseInt(text, 10);
    if (Number.isNaN(number)) return String(start ?? usual);
    if (number + step < low && !usual && (start ?? low) === low) return "";
    return String(Math.min(Math.max(number + step, low), high));
  }
}

/**
 * @param {HTMLElement} button
 * @param {() => void} act
 */
function repeatWhileHeld(button, act) {
  let timer = 0;
  let repeated = false;
  const repeat = () => {
    if (!button.isConnected) return;
    repeated = true;
    act();
    timer = setTimeout(repeat, REPEAT_MS);
  };
  button.addEventListener("pointerdown", (event) => {
    repeated = false;
    clearTimeout(timer);
    if (event.button === 0) timer = setTimeout(repeat, HOLD_MS);
  });
  for (const end of ["pointerup", "pointerleave", "pointercancel"]) {
    button.addEventListener(end, () => clearTimeout(timer));
  }
  button.addEventListener("click", (event) => {
    const byKeyboard = event.detail === 0;
    if (!repeated || byKeyboard) act();
  });
}
