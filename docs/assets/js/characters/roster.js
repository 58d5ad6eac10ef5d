// The saved characters. Each has its own storage key, so two tabs never write over each other's.

import { PREFIX } from "../site.js";
import { device, isTexts, keep } from "../storage.js";

export const FORMAT = 2;
const KIND = "character:";

export const STORAGE_FAULT = "This browser's storage is full or blocked";

/**
 * A stored entry. One that cannot be read has a `problem`, and its text is kept as it is.
 * @typedef {{ id: string, text: string, name: string, inputs: Texts, problem?: string }} Character
 */

/**
 * Convert a card from format 1. That derived nothing, so whatever it left out is written in as the figure that it stood
 * for.
 * @param {Texts} inputs
 * @returns {Texts}
 */
export function fromFormat1(inputs) {
  /** @type {Texts} */
  const pinned = {};
  if (inputs.armour) pinned.ac = "10";
  if (inputs.dex) pinned.dex_adjustment = "0";
  if (inputs.str) pinned.strength_damage = "0";
  for (const slot of [1, 2, 3, 4].filter((each) => inputs[`weapon${each}`])) {
    pinned[`bonus${slot}`] = "0";
    if (inputs.strength_damage && !inputs[`damage${slot}`]) pinned[`damage_bonus${slot}`] = "0";
  }
  const filled = Object.entries(inputs).filter(([key, text]) => text.trim() || !(key in pinned));
  return { ...pinned, ...Object.fromEntries(filled) };
}

/**
 * @param {string} id
 * @param {string} text
 * @returns {Character}
 */
export function parse(id, text) {
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    record = null;
  }
  const name = typeof record?.inputs?.name === "string" && record.inputs.name.trim() ? record.inputs.name : "Unnamed";
  if (record?.format === 1 && isTexts(record.inputs)) return { id, text, name, inputs: fromFormat1(record.inputs) };
  if (record?.format === FORMAT && isTexts(record.inputs)) return { id, text, name, inputs: record.inputs };
  const problem = record?.format > FORMAT ? "was saved by a newer version of this site" : "is damaged";
  return { id, text, name, inputs: {}, problem };
}

/** Return a card's text for storage. The same inputs always give the same text. @param {Texts} inputs */
export function serialise(inputs) {
  const sorted = Object.entries(inputs).sort(([one], [other]) => (one < other ? -1 : 1));
  return JSON.stringify({ format: FORMAT, inputs: Object.fromEntries(sorted) });
}

/** @param {string} id */
export function find(id) {
  const text = device.text(KIND + id);
  return text === null ? undefined : parse(id, text);
}

/** Return every saved character in order of name, or null if storage is blocked. */
export function everyone() {
  const found = device.names(KIND)?.flatMap((name) => find(name.slice(KIND.length)) ?? []);
  return found?.sort((one, other) => one.name.localeCompare(other.name) || one.id.localeCompare(other.id)) ?? null;
}

export const isAnyoneSaved = () => Boolean(device.names(KIND)?.length);

export const newId = () => Date.now().toString(36) + crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/**
 * @param {string} id
 * @param {string} text
 * @returns whether it was stored
 */
export const store = (id, text) => keep(KIND + id, text);

/** Return whether a storage event is about the saved characters. @param {StorageEvent} event */
export const isAboutCharacters = ({ key }) => key === null || key.startsWith(PREFIX + KIND);

/** @param {string} id */
export const remove = (id) => device.put(KIND + id, null);
