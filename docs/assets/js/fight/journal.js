// The fight as it is stored: its state, and each step that led there. The manual's interface page has the format.

import { PREFIX } from "../site.js";
import { device, keep } from "../storage.js";

const FORMAT = 1;
const HEAD = "fight";
const STEP = "fight-step:";
const KEPT = "fight-kept:";

/** @typedef {Record<string, unknown>} State */
/** @typedef {{ changes: Record<string, [unknown, unknown]>, log: string[] }} Step */
/** Steps `first` to `at` have been taken, and those on to `last` undone. `ended` is where the last fight did. */
/** @typedef {{ format: number, state: State, first: number, at: number, last: number, ended: number }} Head */
/** The stored texts, by name. @typedef {Texts} Packed */

/** @returns {Head} */
const blank = () => ({ format: FORMAT, state: {}, first: 1, at: 0, last: 0, ended: 0 });

/** @param {any} head */
const isHead = (head) =>
  head?.format === FORMAT &&
  head.state?.constructor === Object &&
  ["first", "at", "last", "ended"].every((key) => Number.isInteger(head[key]));

/** @param {string | null | undefined} text @returns {any} */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {State} state @param {Step} step @param {0 | 1} side 0 for the values before the step, 1 for after */
function applied(state, { changes }, side) {
  const entries = Object.entries(changes).map(([key, values]) => [key, values[side]]);
  return Object.fromEntries(
    Object.entries({ ...state, ...Object.fromEntries(entries) }).filter(([, is]) => is !== null),
  );
}

class Journal {
  head = blank();
  /** Why what is stored cannot be played, if it cannot. */
  problem = "";
  /** The head as this tab last read or wrote it. @type {string | null} */
  #seen = null;
  /** What storage has not taken. Null is a removal. @type {Map<string, string | null>} */
  #unsaved = new Map();

  get isSaved() {
    return !this.#unsaved.size;
  }

  /** Take up whatever another tab has stored, unless this one holds steps that are nowhere else. */
  catchUp() {
    const text = device.text(HEAD);
    if (text === this.#seen || !this.isSaved) return false;
    const head = text === null ? blank() : parsed(text);
    this.#seen = text;
    this.head = isHead(head) ? head : blank();
    this.problem = isHead(head)
      ? ""
      : head?.format > FORMAT
        ? "was saved by a newer version of this site"
        : "is damaged";
    return true;
  }

  /** @param {number} number @returns {Step | undefined} */
  step(number) {
    const step = parsed(this.#text(STEP + number));
    const whole = Array.isArray(step?.log) && step.changes && Object.values(step.changes).every(Array.isArray);
    return whole && this.head.first <= number && number <= this.head.last ? step : undefined;
  }

  /** @param {Step} step @param {boolean} ends whether it ends a fight, so that the one before can be forgotten */
  add(step, ends) {
    const { state, first, at, last, ended } = this.head;
    const from = ends && ended <= at ? Math.max(first, ended + 1) : first;
    for (let number = first; number < from; number++) this.#unsaved.set(STEP + number, null);
    for (let number = at + 2; number <= last; number++) this.#unsaved.set(STEP + number, null);
    this.#unsaved.set(STEP + (at + 1), JSON.stringify(step));
    const before = ended > at ? 0 : ended;
    this.#write({
      state: applied(state, step, 1),
      first: from,
      at: at + 1,
      last: at + 1,
      ended: ends ? at + 1 : before,
    });
  }

  /** @param {-1 | 1} way back or forward @returns the step that was undone or redone */
  travel(way) {
    const { state, at } = this.head;
    const step = this.step(way < 0 ? at : at + 1);
    if (step) this.#write({ state: applied(state, step, way < 0 ? 0 : 1), at: at + way });
    return step;
  }

  /** The fight for an export, whether or not it can be read. @returns {Packed} */
  packed() {
    const names = new Set([HEAD, ...(device.names(STEP) ?? []), ...this.#unsaved.keys()]);
    return Object.fromEntries([...names].map((name) => [name, this.#text(name)]).filter(([, text]) => text !== null));
  }

  /** Fights that made way for another. @returns {Packed[]} */
  setAside() {
    return (device.names(KEPT) ?? []).map((name) => device.value(name));
  }

  /** @param {Packed} fight @returns whether there was room */
  putAside(fight) {
    const text = JSON.stringify(fight);
    const known = this.setAside().some((each) => JSON.stringify(each) === text);
    return known || keep(`${KEPT}${Date.now()}-${this.setAside().length}`, text);
  }

  /** Put another fight, or none, in this one's place, and keep this one aside. @param {Packed} fight */
  replace(fight) {
    const old = this.packed();
    if (old[HEAD] && !this.putAside(old)) return false;
    this.#unsaved.clear();
    for (const name of Object.keys(old)) device.put(name, null);
    const ours = Object.entries(fight).filter(([name]) => name === HEAD || name.startsWith(STEP));
    const whole = ours.every(([name, text]) => keep(name, text));
    this.#seen = "";
    this.catchUp();
    return whole;
  }

  /** @param {string} name */
  #text(name) {
    return this.#unsaved.has(name) ? (this.#unsaved.get(name) ?? null) : device.text(name);
  }

  /** The head goes last, so that it never names a step that is not there. @param {Partial<Head>} changes */
  #write(changes) {
    this.head = { ...this.head, ...changes };
    this.#unsaved.delete(HEAD);
    this.#unsaved.set(HEAD, JSON.stringify(this.head));
    // Another tab has played on since storage filled up here.
    if (device.text(HEAD) !== this.#seen) return;
    for (const [name, text] of this.#unsaved) {
      if (!keep(name, text)) return;
      this.#unsaved.delete(name);
      if (name === HEAD) this.#seen = text;
    }
  }
}

/** It outlives the page, so that a fight that cannot be stored survives a look at a rule. */
export const journal = new Journal();

/** @param {StorageEvent} event */
export const isAboutTheFight = ({ key }) => key === null || key === PREFIX + HEAD;
