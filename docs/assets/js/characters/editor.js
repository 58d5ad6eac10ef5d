// Saving the card that is in the form. Only the character that was opened, under its own name, is ever written over.

import { readQuery, writeQuery } from "../address.js";
import { Form, inputsOf, isSet } from "../calculator/form.js";
import { Panel } from "../calculator/panel.js";
import { one } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { visit } from "../storage.js";
import { everyone, FORMAT, find, newId, parse, STORAGE_FAULT, serialise, store } from "./roster.js";

/** @typedef {import("./roster.js").Character} Character */

export class Editor {
  /** @type {Character | undefined} as it was when it was opened */
  #opened;

  /** @type {Texts} */
  #texts = {};

  /** @param {HTMLElement} element @param {() => void} onChange @param {AbortSignal} signal */
  constructor(element, onChange, signal) {
    this.element = element;
    this.onChange = onChange;
    this.form = new Form(
      one(element, "form"),
      ({ key }, text) => this.#fill({ ...this.#texts, [key]: text }),
      () => this.#fill({}),
    );
    this.panel = new Panel(element, this, {}, signal);
  }

  get #rows() {
    return this.form.settle("", ({ key }) => this.#texts[key]);
  }

  given() {
    return inputsOf(this.#rows.filter((row) => row.applies && isSet(row)));
  }

  question() {
    /** @param {Reply} reply */
    const hear = ({ read }) => {
      const respelled = this.form.fields.filter(({ key, isTyped }) => key in read && !isTyped);
      if (respelled.length)
        this.#fill({ ...this.#texts, ...Object.fromEntries(respelled.map(({ key }) => [key, read[key]])) });
      return true;
    };
    return { given: this.given(), hear };
  }

  /** @param {Reply} reply */
  show(reply) {
    this.form.report(this.#rows, reply);
  }

  /** @param {Texts} texts */
  #fill(texts) {
    this.#texts = texts;
    this.panel.refresh();
    this.form.draw(this.#rows);
    const { pathname } = location;
    setTimeout(() => writeQuery({ format: String(FORMAT), ...this.given() }, pathname));
    this.onChange();
  }

  /** The saved character that saving would change. Under another name, the card is someone new. */
  get editing() {
    return this.#opened?.name === this.given().name?.trim() ? this.#opened : undefined;
  }

  /** @param {Character} [character] none for a blank card */
  open(character) {
    this.#hold(character);
    this.#fill(character?.inputs ?? {});
  }

  /**
   * What an address brings is someone new, unless it is exactly someone saved, or an edit that was interrupted.
   * @param {boolean} returning by a reload, or by back or forward
   */
  recognise(returning) {
    this.#fill(readQuery());
    this.element.classList.add("mounted");
    const text = serialise(this.given());
    const interrupted = returning && visit.value("editing");
    this.#hold(
      everyone()?.find((each) => each.text === text) ??
        (interrupted ? parse(interrupted.id, interrupted.text) : undefined),
    );
  }

  /** @returns what happened, in a sentence or two. An Error says why nothing was saved. */
  async save() {
    // The player may open another card while Python is still starting.
    const { editing } = this;
    const opened = this.#opened;
    const text = serialise(await this.#checkedInputs(editing));
    const twin = everyone()?.find((other) => other.text === text);
    const changedElsewhere = editing && (find(editing.id)?.text ?? editing.text) !== editing.text;
    const character = twin ?? parse(editing && !changedElsewhere ? editing.id : newId(), text);
    if (!store(character.id, text)) throw new Error(`${STORAGE_FAULT}. Share the link to keep this character.`);
    if (this.#opened === opened) this.#hold(character);
    navigator.storage?.persist?.();
    const saved = `Saved ${character.name}.`;
    if (twin || character.id === editing?.id) return saved;
    if (changedElsewhere) return `${saved} Another tab had changed it, so both versions are kept.`;
    const other = opened ?? everyone()?.find(({ id, name }) => name === character.name && id !== character.id);
    return other ? `${saved} The earlier ${other.name} is kept too.` : saved;
  }

  /** @param {Character | undefined} character */
  #hold(character) {
    this.#opened = character;
    visit.put("editing", character ? JSON.stringify({ id: character.id, text: character.text }) : null);
  }

  /**
   * The form's inputs as Python reads them, with any keys of the saved character that this form does not know.
   * @param {Character | undefined} editing
   */
  async #checkedInputs(editing) {
    const { form } = this;
    const { name } = this.panel;
    const given = this.given();
    if (!given.name) throw new Error("Name takes at least one letter.");
    const { errors, read } = await pageInterpreter().ask({ name, given, topics: "" });
    if (Object.keys(errors).length) throw new Error(Object.values(errors)[0]);
    const known = new Set(form.fields.map(({ spec }) => spec.key));
    const foreign = Object.entries(editing?.inputs ?? {}).filter(([key]) => !known.has(key));
    return { ...Object.fromEntries(foreign), ...given, ...read };
  }
}
