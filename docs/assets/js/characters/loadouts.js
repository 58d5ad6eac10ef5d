// A saved character with one weapon in hand, as traits that can fill either side of a form.

import { device } from "../storage.js";
import { find } from "./roster.js";

/** @typedef {{ id: string, slot: number, name: string, weapon: string, traits: Texts }} Loadout */

/**
 * One for each weapon, or one with no weapon.
 * @param {import("./roster.js").Character} character
 * @param {Sheet} sheet
 * @param {string} prefix the side's
 * @returns {Loadout[]}
 */
export function loadoutsOf({ id, name, inputs }, sheet, prefix) {
  /** @param {Texts} keys */
  const traitsOf = (keys) =>
    Object.fromEntries(
      Object.entries(keys).flatMap(([key, trait]) => (inputs[key] ? [[prefix + trait, inputs[key]]] : [])),
    );
  const armed = sheet.slots.flatMap((keys, slot) => {
    const weapon = inputs[Object.keys(keys)[0]];
    const traits = traitsOf({ ...sheet.shared, ...keys });
    return weapon
      ? [{ id, slot, name, weapon: Object.hasOwn(sheet.weapons, weapon) ? sheet.weapons[weapon] : weapon, traits }]
      : [];
  });
  return armed.length ? armed : [{ id, slot: 0, name, weapon: "", traits: traitsOf(sheet.shared) }];
}

/**
 * The prefix of the side that a trait belongs to, or of the scene: the longest that fits.
 * @param {string} trait
 * @param {Sheet} sheet
 */
export const sideOf = (trait, sheet) =>
  [sheet.scene, ...sheet.sides.map(({ prefix }) => prefix)].reduce(
    (best, prefix) => (trait.startsWith(prefix) && prefix > best ? prefix : best),
    "",
  );

/**
 * @param {string} prefix
 * @param {Loadout} [loadout] none forgets the choice
 */
export function rememberChoice(prefix, loadout) {
  device.put(`chosen:${prefix}`, loadout ? JSON.stringify({ id: loadout.id, slot: loadout.slot }) : null);
}

/**
 * @param {Sheet} sheet
 * @param {string} prefix
 */
export function chosenLoadout(sheet, prefix) {
  const choice = device.value(`chosen:${prefix}`);
  const character = choice && find(choice.id);
  if (!character || character.problem) return undefined;
  const loadouts = loadoutsOf(character, sheet, prefix);
  return loadouts.find(({ slot }) => slot === choice.slot) ?? loadouts[0];
}

/**
 * @param {Sheet} sheet
 * @returns {Texts}
 */
export const chosenTraits = (sheet) =>
  Object.assign({}, ...sheet.sides.map(({ prefix }) => chosenLoadout(sheet, prefix)?.traits));
