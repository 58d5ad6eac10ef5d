// The list of saved characters, party apart from foes, with deletion that can be undone.

import { button, make, setText } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { current } from "../state/store.js";
import { toast } from "../toast.js";
import { everyone, find, newId, remove, STORAGE_FAULT, store } from "./roster.js";
import { standingOf } from "./standing.js";
import { briefly, isFoe, matching } from "./summary.js";

/** Python is asked for the figures of this many at a time, so that the card being edited never waits long. */
const BATCH = 25;
const FILTER_FROM = 7;

/** @typedef {import("./roster.js").Character} Character */

/** The deleted cards, which can be restored until the site is closed or reloaded. @type {Map<string, Character>} */
const deleted = new Map();
/** What Python has said of each card, by what it was asked. @type {Map<string, string>} */
const known = new Map();

/** @param {string} id */
export function deleteCharacter(id) {
  const latest = find(id);
  if (latest && remove(id)) deleted.set(id, latest);
}

/** Keep a card that has been replaced, so that it can be restored as a deleted one can. @param {Character} earlier */
export const setAside = (earlier) => {
  const id = newId();
  deleted.set(id, { ...earlier, id });
};

/** @param {Character} character */
function sideOf({ id, inputs }) {
  return { card: inputs, stored: standingOf(id) };
}

/** @param {Character} character */
const keyOf = (character) => JSON.stringify([current().rules, sideOf(character)]);

/** @param {Character} character */
const figures = (character) => [briefly(character.inputs), known.get(keyOf(character))].filter(Boolean).join(" · ");

export class List {
  /** @type {[Character, HTMLElement][]} */
  #waiting = [];

  /**
   * @param {HTMLElement} element
   * @param {HTMLInputElement} filter
   * @param {{ view(character: Character): void, edit(character: Character): void, samples(): HTMLElement[] }} page
   */
  constructor(element, filter, page) {
    this.element = element;
    this.filter = filter;
    this.page = page;
    filter.addEventListener("input", () => this.draw());
  }

  draw() {
    const saved = everyone();
    for (const { id } of saved ?? []) deleted.delete(id);
    this.filter.hidden = (saved?.length ?? 0) < FILTER_FROM && !this.filter.value;
    this.#waiting = [];
    const found = matching(saved ?? [], this.filter.value);
    const readable = found.filter(({ problem }) => !problem);
    /** @type {[string, HTMLElement[]][]} */
    const sections = [
      ["Just deleted", [...deleted.values()].map((each) => this.#deletedRow(each))],
      ["Party", readable.filter(({ inputs }) => !isFoe(inputs)).map((each) => this.#row(each))],
      ["Foes", readable.filter(({ inputs }) => isFoe(inputs)).map((each) => this.#row(each))],
      ["Unreadable", found.filter(({ problem }) => problem).map((each) => this.#problemRow(each))],
    ];
    /** @type {HTMLElement[]} */
    const shown = sections.flatMap(([title, rows]) =>
      rows.length ? [make("h2", {}, title), make("ul", {}, ...rows)] : [],
    );
    if (!saved) shown.push(make("p", {}, `${STORAGE_FAULT}. The calculators still work.`));
    else if (!saved.length) {
      shown.push(make("p", {}, "Nobody is saved yet. Fill in the card below, or try a sample."));
      shown.push(make("p", { className: "button-row" }, ...this.page.samples()));
    } else if (!found.length) shown.push(make("p", {}, "Nobody matches."));
    this.element.replaceChildren(...shown);
    // Without Python the list only lacks its figures, and the card says why.
    this.#fillFigures().catch(() => {});
  }

  /** @param {Character} character */
  #row(character) {
    const details = make("small", {}, figures(character));
    if (!known.has(keyOf(character))) this.#waiting.push([character, details]);
    const { count } = character.inputs;
    const view = button("", () => this.page.view(character), `Open the card of ${character.name}`);
    view.append(make("b", {}, character.name + (count ? ` ×${count}` : "")), details);
    return make(
      "li",
      {},
      view,
      button("Edit", () => this.page.edit(character), `Edit ${character.name}`),
    );
  }

  /** @param {Character} character */
  #problemRow({ id, name, problem }) {
    const forget = () => {
      deleteCharacter(id);
      this.draw();
    };
    const report = make("p", {}, `${name} ${problem}. It is kept as it is, and goes into an export.`);
    return make("li", { className: "problem" }, report, button("Delete", forget, `Delete ${name}`));
  }

  /** @param {Character} character */
  #deletedRow({ id, text, name }) {
    const restore = () => {
      if (find(id) || store(id, text)) deleted.delete(id);
      else toast("characters", `${STORAGE_FAULT}, so ${name} could not be restored.`);
      this.draw();
    };
    return make("li", {}, make("p", {}, `Deleted ${name}.`), button("Undo", restore, `Undo deleting ${name}`));
  }

  async #fillFigures() {
    const waiting = this.#waiting;
    while (waiting.length && waiting === this.#waiting && this.element.isConnected) {
      const batch = waiting.splice(0, BATCH);
      /** @type {string[]} */
      const found = await pageInterpreter().ask({
        service: "listed_figures",
        rules: current().rules,
        sides: batch.map(([character]) => sideOf(character)),
      });
      batch.forEach(([character, details], index) => {
        known.set(keyOf(character), found[index]);
        setText(details, figures(character));
      });
    }
  }
}
