// Encounters that are saved by name, and how they are stored. The manual's interface page has the format.

import { find, newId } from "../characters/roster.js";
import { device, isTexts, keep } from "../storage.js";
import { parsed } from "./packed.js";

const KIND = "encounter:";
const FORMAT = 1;

/**
 * A saved encounter. `foes` is empty if `text` cannot be read.
 * @typedef {{ key: string, text: string, name: string, foes: Entrant[] }} Encounter
 */

/** @param {any} foe */
const isEntrant = (foe) => isTexts(foe?.card) && typeof foe.source === "string" && typeof foe.count === "string";

/** @param {string} name @param {Entrant[]} foes */
export const encounterText = (name, foes) => JSON.stringify({ format: FORMAT, name, foes });

/**
 * Read an encounter from its text. A foe from a saved card is as that card is now.
 * @param {string} text
 * @returns {Encounter}
 */
export function readEncounter(text, key = "") {
  const { format, name, foes } = parsed(text) ?? {};
  const isSound = format === FORMAT && typeof name === "string" && Array.isArray(foes) && foes.every(isEntrant);
  if (!isSound) return { key, text, name: "An encounter that cannot be read", foes: [] };
  /** @param {Entrant} foe */
  const asNow = (foe) => {
    const saved = find(foe.source);
    return saved && !saved.problem ? { ...foe, card: saved.inputs } : { ...foe, source: "" };
  };
  return { key, text, name, foes: foes.map(asNow) };
}

export const savedEncounters = () =>
  (device.names(KIND) ?? [])
    .map((key) => readEncounter(device.text(key) ?? "", key))
    .sort((one, other) => one.name.localeCompare(other.name, [], { numeric: true }));

/**
 * Save an encounter, unless the same one is saved already.
 * @param {string} text
 * @param {string} [key] that of the encounter which it replaces
 * @returns whether there was room
 */
export const saveEncounter = (text, key = "") =>
  (!key && savedEncounters().some((each) => each.text === text)) || keep(key || KIND + newId(), text);
