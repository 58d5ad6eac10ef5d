// A calculator's fields together: which apply, and what they ask.

import { all } from "../dom.js";
import { Field } from "./field.js";

/** @typedef {import("./field.js").Row} Row */

/** @param {Clause} clause @param {Texts} texts */
const holds = (clause, texts) =>
  Object.entries(clause).some(([key, values]) => values.includes(texts[key]) || (values.includes("*") && texts[key]));

/** @param {Row} row */
export const isSet = ({ value, usual }) => value !== usual;

/**
 * Return the inputs of some rows, by key. A flag that is usually on is turned off by 0.
 * @param {Row[]} rows
 * @returns {Texts}
 */
export const inputsOf = (rows) =>
  Object.fromEntries(rows.map(({ field, value }) => [field.key, field.isFlag ? value || "0" : value]));

export class Form {
  /**
   * @param {HTMLElement} element
   * @param {(field: Field, text: string) => void} onEdit
   * @param {() => void} onReset
   */
  constructor(element, onEdit, onReset) {
    this.element = element;
    this.fields = all(element, "[data-field]").map((field) => new Field(field, onEdit));
    this.groups = all(element, ".group").map((group) => ({
      group,
      fields: this.fields.filter((field) => group.contains(field.element)),
    }));
    element.addEventListener("submit", (event) => event.preventDefault());
    element.addEventListener("reset", (event) => {
      event.preventDefault();
      onReset();
    });
    element.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (key === "Enter" && target instanceof HTMLInputElement && target.type === "text") target.blur();
      // The theme would take a stray letter as an order to leave the page.
      if (key.length === 1) event.stopPropagation();
    });
  }

  /**
   * Decide in order which fields apply. This follows `settle` in Python, where two fields may have one key.
   * @param {string} rules
   * @param {(field: Field) => string | undefined} textOf undefined where nothing has been set
   * @returns {Row[]}
   */
  settle(rules, textOf) {
    const typed = this.fields.map((field) => (field.isFlag ? textOf(field)?.replace(/^0$/, "") : textOf(field)));
    /** @type {Texts} */
    const texts = { rules };
    this.fields.forEach(({ key, spec }, index) => {
      texts[key] = typed[index]?.trim() ? typed[index] : spec.default;
    });
    const applied = new Set();
    return this.fields.map((field, index) => {
      const { key, when = [[]], implied, offered_if = {} } = field.spec;
      const applies = !applied.has(key) && when.some((clauses) => clauses.every((clause) => holds(clause, texts)));
      const usual = implied && holds(implied[1], texts) ? implied[0] : field.spec.default;
      const withheld = Object.keys(offered_if).filter((option) => !holds(offered_if[option], texts));
      const text = typed[index] ?? usual;
      const value = (field.isFlag || text.trim()) && !withheld.includes(text) ? text : usual;
      if (!applied.has(key)) texts[key] = applies ? value : field.spec.default;
      if (applies) applied.add(key);
      return { field, text, value, usual, applies, withheld };
    });
  }

  /** @param {Row[]} rows */
  draw(rows) {
    for (const row of rows) row.field.draw(row);
    for (const { group, fields } of this.groups) {
      const hidden = fields.every(({ element }) => element.hidden);
      if (group.hidden !== hidden) group.hidden = hidden;
    }
  }

  /** @param {Row[]} rows @param {Pick<Reply, "errors" | "read" | "notes">} reply */
  report(rows, { errors, read, notes }) {
    // Of two fields with one key, the one that applies shows the message, or else the first.
    /** @type {Map<string, Field>} */
    const reporters = new Map();
    for (const { field, applies } of rows) if (applies || !reporters.has(field.key)) reporters.set(field.key, field);
    for (const { field } of rows) {
      if (field === reporters.get(field.key)) field.report(errors[field.key], read[field.key], notes?.[field.key]);
      else field.report();
    }
    this.draw(rows);
  }
}
