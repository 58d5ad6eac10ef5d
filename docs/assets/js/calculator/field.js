// One field of a form: its text, and the control that shows it.

import { all, one } from "../dom.js";

const HOLD_MS = 450;
const REPEAT_MS = 110;

/**
 * @param {Clause[] | undefined} clauses
 * @param {Texts} texts
 */
export const holds = (clauses, texts) =>
  (clauses ?? []).every((clause) =>
    Object.entries(clause).some(([key, values]) => values.includes(texts[key]) || (values.includes("*") && texts[key])),
  );

/** A fair die from the browser's cryptographic generator. @param {number} sides */
function rollDie(sides) {
  const fair = 2 ** 32 - (2 ** 32 % sides);
  for (;;) {
    const [number] = crypto.getRandomValues(new Uint32Array(1));
    if (number < fair) return (number % sides) + 1;
  }
}

export class Field {
  applies = true;
  /** Its text came in a link, so it is sent to Python even while the field does not apply. */
  linked = false;

  /**
   * @param {HTMLElement} element
   * @param {() => void} onEdit
   */
  constructor(element, onEdit) {
    this.element = element;
    /** @type {FieldSpec} */
    this.spec = JSON.parse(element.dataset.field ?? "");
    this.text = this.spec.default;
    this.controls = /** @type {HTMLInputElement[]} */ (all(element, "input, select"));
    this.note = one(element, ".note");
    this.isTyped = this.controls[0].type === "text";
    this.isDie = Boolean(element.querySelector("[data-roll]"));
    this.isFolded = Boolean(element.closest("details"));

    element.addEventListener("input", ({ target }) => {
      const control = /** @type {HTMLInputElement} */ (target);
      this.text = control.type === "checkbox" && !control.checked ? "" : control.value;
      onEdit();
    });
    /** @param {string} text */
    const enter = (text) => {
      this.set(text);
      onEdit();
    };
    for (const stepper of all(element, "[data-step]")) {
      repeatWhileHeld(stepper, () => enter(this.#stepped(Number(stepper.dataset.step))));
    }
    element.addEventListener("keydown", (event) => {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!step || !element.querySelector("[data-step]")) return;
      event.preventDefault();
      enter(this.#stepped(step));
    });
    element.querySelector("[data-roll]")?.addEventListener("click", () => enter(String(rollDie(this.spec.high ?? 1))));
  }

  /** The text, with a blank standing for the default. */
  get value() {
    return this.text.trim() ? this.text : this.spec.default;
  }

  get isSet() {
    return this.value !== this.spec.default;
  }

  /** @param {string} text kept as it is, even if no option matches: Python may still be able to read it */
  set(text) {
    this.text = text;
    for (const control of this.controls) {
      if (control.type === "radio" || control.type === "checkbox") control.checked = control.value === this.value;
      else control.value = this.isTyped ? text : this.value;
    }
  }

  /** @param {Texts} texts the values of the fields before it */
  update(texts) {
    this.applies = holds(this.spec.when, texts);
    this.element.hidden = !this.applies && !this.element.classList.contains("invalid");
    for (const option of all(this.element, "[data-when]")) {
      option.hidden = !holds(JSON.parse(option.dataset.when ?? ""), texts) && !option.querySelector(":checked");
    }
  }

  /**
   * @param {string} [error]
   * @param {string} [read] how Python read the text, if not as written
   */
  report(error, read) {
    if (read !== undefined && !this.isTyped) this.set(read);
    const reading = this.isTyped && read && read !== this.text.trim() ? `Read as ${read}` : "";
    if (this.note.textContent === (error ?? reading)) return;
    this.note.textContent = error ?? reading;
    this.note.hidden = !this.note.textContent;
    this.element.classList.toggle("invalid", Boolean(error));
    for (const control of this.controls) {
      if (error) control.setAttribute("aria-invalid", "true");
      else control.removeAttribute("aria-invalid");
    }
    if (error) this.element.closest("details")?.setAttribute("open", "");
  }

  /** The text one step along. A field that may be blank becomes so below its lowest value. @param {number} step */
  #stepped(step) {
    const { ladder, low = 0, high = 0, start, default: usual } = this.spec;
    const text = this.value.trim().replace(/^[−–]/, "-");
    if (ladder) {
      const exact = ladder.indexOf(text);
      const near = ladder.indexOf(text.replace(/ *[+-].*/, ""));
      if (exact < 0 && near < 0) return ladder[0];
      return ladder[exact >= 0 ? exact + step : near + Math.max(step, 0)] ?? (step < 0 && !usual ? "" : text);
    }
    const number = Number.parseInt(text, 10);
    if (Number.isNaN(number)) return String(start ?? usual);
    if (number + step < low && !usual) return "";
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
