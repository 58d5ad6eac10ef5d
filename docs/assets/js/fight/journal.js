// The fight as it is stored: its state, and each step that led there. The manual's interface page has the format.

import { PREFIX } from "../site.js";
import { device, keep } from "../storage.js";
import { discard, findKept, putAside } from "./kept.js";
import { HEAD, parsed, STEP, textsOf } from "./packed.js";

const FORMAT = 1;

/** @typedef {Record<string, unknown>} State */
/**
 * One step of the fight. `card` is the id of the saved card that it was taken on, if any.
 * @typedef {{ changes: Record<string, [unknown, unknown]>, log: string[], brief?: number, card?: string }} Step
 */
/** Steps `first` to `at` have been taken, and those on to `last` undone. The last fight ended at step `ended`. */
/** @typedef {{ format: number, state: State, first: number, at: number, last: number, ended: number }} Head */
/** @typedef {import("./packed.js").Packed} Packed */

/** @returns {Head} */
const blank = () => ({ format: FORMAT, state: {}, first: 1, at: 0, last: 0, ended: 0 });

/** @param {any} head */
const isHead = (head) =>
  head?.format === FORMAT &&
  head.state?.constructor === Object &&
  ["first", "at", "last", "ended"].every((key) => Number.isInteger(head[key]));

/** Return why a stored fight cannot be played, or blank if it can. @param {any} head */
export function problemOf(head) {
  if (isHead(head)) return "";
  return head?.format > FORMAT ? "was saved by a newer version of this site" : "is damaged";
}

/** @param {Packed} fight @returns whether there was room for it all; if not, none of it is stored */
function unpack(fight) {
  const clear = () => {
    for (const name of [HEAD, ...(device.names(STEP) ?? [])]) device.put(name, null);
  };
  clear();
  const whole = textsOf(fight).every(([name, text]) => keep(name, text));
  if (!whole) clear();
  return whole;
}

/** @param {State} state @param {Step} step @param {0 | 1} side 0 for the values before the step, 1 for after */
function applied(state, { changes }, side) {
  const entries = Object.entries(changes).map(([key, values]) => [key, values[side]]);
  return Object.fromEntries(
    Object.entries({ ...state, ...Object.fromEntries(entries) }).filter(([, is]) => is !== null),
  );
}

/** Return the changes that take these back. @param {Step["changes"]} changes @returns {Step["changes"]} */
export const reversed = (changes) =>
  Object.fromEntries(Object.entries(changes).map(([key, [before, after]]) => [key, [after, before]]));

class Journal {
  head = blank();
  /** Why what is stored cannot be played, if it cannot. */
  problem = "";
  /** The head as this tab last read or wrote it. @type {string | null | undefined} */
  #seen = null;
  /** The writes that storage has not yet taken, by name. Null is a removal. @type {Map<string, string | null>} */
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
    this.problem = problemOf(head);
    return true;
  }

  /** @param {number} number @returns {Step | undefined} */
  step(number) {
    const step = parsed(this.#text(STEP + number));
    const whole = Array.isArray(step?.log) && step.changes && Object.values(step.changes).every(Array.isArray);
    return whole && this.head.first <= number && number <= this.head.last ? step : undefined;
  }

  /**
   * @param {Step} step
   * @param {boolean} ends whether it ends a fight, so that the one before can be forgotten
   * @returns whether more was forgotten than that, for want of room
   */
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
    return this.#makeRoom();
  }

  /**
   * Add a step that was taken on a saved card. A run of those that have no line in the log is kept as one step, so that
   * a player's evenings do not fill the storage.
   * @param {Step} step
   */
  addFromCard(step) {
    const last = this.step(this.head.at);
    if (step.log.length || !last?.card || last.log.length) return this.add(step, false);
    const changes = { ...last.changes };
    for (const [key, [before, after]] of Object.entries(step.changes))
      changes[key] = [key in changes ? changes[key][0] : before, after];
    this.head = { ...this.head, state: applied(this.head.state, last, 0), at: this.head.at - 1 };
    return this.add({ ...step, changes }, false);
  }

  /** Return whether the fight still has every value that these changes gave it. @param {Step["changes"]} changes */
  holds(changes) {
    const { state } = this.head;
    return Object.entries(changes).every(
      ([key, [, after]]) => JSON.stringify(state[key] ?? null) === JSON.stringify(after),
    );
  }

  /**
   * Return the state before the latest step that has a line in the log, and how many steps back that is.
   * @returns {[State, number]}
   */
  get beforeLastLogged() {
    let [state, back] = [this.head.state, 0];
    for (let step = this.step(this.head.at); step; step = this.step(this.head.at - back)) {
      [state, back] = [applied(state, step, 0), back + 1];
      if (step.log.length) break;
    }
    return [state, back];
  }

  /** Undo or redo one step. @param {-1 | 1} direction back or forward @returns the step that was undone or redone */
  travel(direction) {
    const { state, at } = this.head;
    const step = this.step(direction < 0 ? at : at + 1);
    if (step) this.#write({ state: applied(state, step, direction < 0 ? 0 : 1), at: at + direction });
    return step;
  }

  /** Return the fight for an export, whether or not it can be read. @returns {Packed} */
  packed() {
    const names = new Set([HEAD, ...(device.names(STEP) ?? []), ...this.#unsaved.keys()]);
    return Object.fromEntries([...names].map((name) => [name, this.#text(name)]).filter(([, text]) => text !== null));
  }

  /**
   * Put another fight, or none, in this one's place, and keep this one aside. Each is whole somewhere at every moment.
   * @param {Packed} fight
   * @returns whether there was room
   */
  replace(fight) {
    const old = this.packed();
    if (HEAD in old && !putAside(old)) return false;
    this.#unsaved.clear();
    const opened = [fight, old].find(unpack);
    if (opened && HEAD in opened) discard(findKept(opened));
    this.#seen = undefined;
    this.catchUp();
    return opened === fight;
  }

  /**
   * Free full storage by forgetting the steps of fights that have ended, and last of all the End fight just taken.
   * Return whether any were forgotten.
   */
  #makeRoom() {
    const { first, at, ended } = this.head;
    if (this.isSaved || ended < first || this.#isOvertaken || !device.names(STEP)) return false;
    this.#forgetBefore(ended === at ? at : ended + 1);
    if (!this.isSaved && ended === at) {
      const ending = this.#text(STEP + at);
      this.#forgetBefore(at + 1);
      // That did not help, so it may as well be there to undo.
      if (!this.isSaved) {
        this.#unsaved.set(STEP + at, ending);
        this.#write({ first: at });
      }
    }
    return this.head.first > first;
  }

  /** @param {number} first */
  #forgetBefore(first) {
    for (let number = this.head.first; number < first; number++) this.#unsaved.set(STEP + number, null);
    this.#write({ first });
  }

  /** Return whether another tab has played on since storage filled up here. */
  get #isOvertaken() {
    return device.text(HEAD) !== this.#seen;
  }

  /** @param {string} name */
  #text(name) {
    return this.#unsaved.has(name) ? (this.#unsaved.get(name) ?? null) : device.text(name);
  }

  /**
   * Change the head, and store all that is unsaved. Removals go first, to make room, and the head last, so that it
   * never names a step that is not there.
   * @param {Partial<Head>} changes
   */
  #write(changes) {
    this.head = { ...this.head, ...changes };
    this.#unsaved.delete(HEAD);
    this.#unsaved.set(HEAD, JSON.stringify(this.head));
    if (this.#isOvertaken) return;
    const pending = [...this.#unsaved].sort(([, one], [, other]) => Number(one !== null) - Number(other !== null));
    for (const [name, text] of pending) {
      if (!keep(name, text)) return;
      this.#unsaved.delete(name);
      if (name === HEAD) this.#seen = text;
    }
  }
}

/** The one journal. It outlives the page, so that a fight that cannot be stored survives a look at a rule. */
export const journal = new Journal();

/** @param {StorageEvent} event */
export const isAboutTheFight = ({ key }) => key === null || key === PREFIX + HEAD;
