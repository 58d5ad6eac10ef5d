// A calculator's fields together: which apply, and what they ask.

import { all, setText } from "../dom.js";
import { ruleSet } from "../rule-set.js";
import { Field } from "./field.js";

export class Form {
  /**
   * @param {HTMLElement} element
   * @param {() => void} onEdit
   */
  constructor(element, onEdit) {
    this.element = element;
    this.fields = all(element, "[data-field]").map((field) => new Field(field, onEdit));
    element.addEventListener("submit", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (key === "Enter" && target instanceof HTMLInputElement && target.type === "text") target.blur();
      // The theme would take a stray letter as an order to leave the page.
      if (key.length === 1) event.stopPropagation();
    });
  }

  /**
   * @param {Texts} inputs by key, as a link gives them
   * @param {Texts} [traits] for the fields that the link leaves out
   */
  load(inputs, traits = {}) {
    for (const field of this.fields) {
      const { key, trait = "" } = field.spec;
      field.linked = Object.hasOwn(inputs, key);
      field.set(field.linked ? inputs[key] : (traits[trait] ?? field.spec.default));
      field.report();
    }
    this.update();
  }

  /**
   * Set every field that `covers` picks to its trait, or else its default. A die that was rolled was someone else's.
   * @param {Texts} traits
   * @param {(trait: string) => boolean} covers
   */
  fill(traits, covers) {
    for (const field of this.fields) {
      const { trait } = field.spec;
      if (field.isDie) field.set("");
      if (!trait || !covers(trait)) continue;
      field.linked = false;
      field.set(traits[trait] ?? field.spec.default);
    }
  }

  /** Once the player has taken over, a field that stops applying is no longer part of the question. */
  takeOver() {
    const inUse = new Set(this.fields.filter((field) => field.applies).map((field) => field.spec.key));
    for (const field of this.fields) {
      if (!field.linked || !inUse.has(field.spec.key)) continue;
      field.linked = false;
      if (!field.applies) field.set(field.spec.default);
    }
  }

  /** Show the fields that apply. This follows `read_inputs` in Python, where two fields may share a key. */
  update() {
    /** @type {Texts} */
    const texts = { rules: ruleSet() };
    for (const field of this.fields) {
      field.update(texts);
      if (field.applies) texts[field.spec.key] = field.value;
      else texts[field.spec.key] ??= field.spec.default;
    }
    for (const group of all(this.element, ".group")) {
      const shown = this.fields.filter((field) => group.contains(field.element) && !field.element.hidden);
      const set = shown.filter((field) => field.isSet).length;
      group.hidden = !shown.length;
      setText(group.querySelector(".count"), set ? `${set} on` : "");
    }
  }

  /**
   * What has been set, by key.
   * @param {boolean} [spelledOut] also the defaults of the main fields, so that a link does not rest on them
   * @returns {Texts}
   */
  inputs(spelledOut = false) {
    const applying = this.fields.filter((field) => field.applies);
    const stray = this.fields.filter(
      (field) => field.linked && !applying.some(({ spec }) => spec.key === field.spec.key),
    );
    /** @param {Field} field */
    const wanted = (field) => field.isSet || (spelledOut && field.applies && !field.isFolded && field.value);
    return Object.fromEntries([...applying, ...stray].filter(wanted).map((field) => [field.spec.key, field.value]));
  }

  /** @param {Reply} reply */
  report({ errors, read }) {
    for (const field of this.fields) {
      const { key } = field.spec;
      const twinInUse = !field.applies && this.fields.some((other) => other.applies && other.spec.key === key);
      if (field.applies || (field.linked && !twinInUse)) field.report(errors[key], read[key]);
      else field.report();
    }
    this.update();
  }
}
