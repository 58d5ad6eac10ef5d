// This site's part of the browser's storage, which may be blocked or full.

import { PREFIX } from "./site.js";

class Store {
  /** @param {() => Storage} open even asking for the storage throws where it is blocked */
  constructor(open) {
    this.open = open;
  }

  /** Return the names that start with `start`, or null if storage is blocked. @param {string} start */
  names(start) {
    try {
      const ours = Object.keys(this.open()).filter((name) => name.startsWith(PREFIX + start));
      return ours.map((name) => name.slice(PREFIX.length));
    } catch {
      return null;
    }
  }

  /** @param {string} name */
  text(name) {
    try {
      return this.open().getItem(PREFIX + name);
    } catch {
      return null;
    }
  }

  /**
   * Return what was stored as JSON, or null if it has another shape, as it may if another version stored it.
   * @param {string} name
   * @param {unknown} shape see `fits`
   */
  value(name, shape) {
    try {
      const value = JSON.parse(this.text(name) ?? "null");
      return fits(value, shape) ? value : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {string | null} text null removes it
   * @returns whether it worked
   */
  put(name, text) {
    try {
      if (text === null) this.open().removeItem(PREFIX + name);
      else this.open().setItem(PREFIX + name, text);
      return true;
    } catch {
      return false;
    }
  }
}

export const device = new Store(() => localStorage);
export const visit = new Store(() => sessionStorage);

/** Whether lasting storage has been asked for. Once is enough, as Firefox puts the question to the player. */
let askedToPersist = false;

/**
 * Store something that cannot be worked out again. Remembered answers can be, so they are deleted if room is short.
 * @param {string} name
 * @param {string | null} text
 * @returns whether it worked
 */
export function keep(name, text) {
  if (text !== null && !askedToPersist) {
    askedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
  if (device.put(name, text)) return true;
  for (const answer of device.names("answer:") ?? []) device.put(answer, null);
  return device.put(name, text);
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Return whether a value has a shape. A shape is a test, or else an example: `[{ id: "" }]` stands for any list of
 * objects that have a text as their id.
 * @param {unknown} value
 * @param {unknown} shape
 * @returns {boolean}
 */
function fits(value, shape) {
  if (typeof shape === "function") return shape(value);
  if (Array.isArray(shape)) return Array.isArray(value) && value.every((each) => fits(each, shape[0]));
  if (!isRecord(shape)) return typeof value === typeof shape;
  return isRecord(value) && Object.entries(shape).every(([key, part]) => fits(value[key], part));
}

/** Return the shape of something that may be left out. @param {unknown} shape */
export const optional = (shape) => (/** @type {unknown} */ value) => value === undefined || fits(value, shape);

/** Return the shape of an object that has any keys, and values of one shape. @param {unknown} shape */
export const recordOf = (shape) => (/** @type {unknown} */ value) =>
  isRecord(value) && fits(Object.values(value), [shape]);

/**
 * @param {unknown} value
 * @returns {value is Texts}
 */
export const isTexts = (value) => recordOf("")(value);
