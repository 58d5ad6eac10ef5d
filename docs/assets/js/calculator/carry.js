// The attacker, the foe and the scene, carried from one calculator to the next for as long as the visit lasts.

import { chosenLoadout, chosenTraits, rememberChoice, sideOf } from "../characters/loadouts.js";
import { isTexts, visit } from "../storage.js";

/** @type {Texts | undefined} also kept here, for when storage is blocked */
let carried;

/** A new visit starts from the characters that were last chosen. @param {Sheet} sheet */
export function carriedTraits(sheet) {
  if (!carried) {
    const stored = visit.value("carried");
    carried = isTexts(stored) ? stored : chosenTraits(sheet);
  }
  return carried;
}

/** @param {Texts} traits */
function keep(traits) {
  carried = traits;
  visit.put("carried", JSON.stringify(traits));
}

/**
 * @param {Sheet} sheet
 * @param {(side: string) => boolean} dropped
 */
const without = (sheet, dropped) =>
  Object.fromEntries(Object.entries(carriedTraits(sheet)).filter(([trait]) => !dropped(sideOf(trait, sheet))));

/**
 * Take in the traits of a form. Where a telling one has changed, that side is someone else now, and nothing that was
 * known of the last one stays.
 * @param {Sheet} sheet
 * @param {import("./field.js").Field[]} fields
 * @param {(trait: string) => boolean} isTelling is given the trait without its side's prefix
 */
export function carry(sheet, fields, isTelling) {
  const before = carriedTraits(sheet);
  const inUse = fields.flatMap((field) =>
    field.applies && field.spec.trait ? { field, trait: field.spec.trait } : [],
  );
  const replaced = inUse
    .filter(({ field, trait }) => field.value !== (before[trait] ?? field.spec.default))
    .filter(({ trait }) => isTelling(trait.slice(sideOf(trait, sheet).length)))
    .map(({ trait }) => sideOf(trait, sheet));
  const after = without(sheet, (side) => replaced.includes(side));
  for (const { field, trait } of inUse) {
    if (field.isSet) after[trait] = field.value;
    else delete after[trait];
  }
  keep(after);
}

export const carryNothing = () => keep({});

/**
 * Make a loadout, or nobody, the one on a side: from now on, and at the next visit.
 * @param {Sheet} sheet
 * @param {string} prefix
 * @param {import("../characters/loadouts.js").Loadout} [loadout]
 */
export function takeSide(sheet, prefix, loadout) {
  keep({ ...without(sheet, (side) => side === prefix), ...loadout?.traits });
  rememberChoice(prefix, loadout);
}

/** It is the foe's turn. @param {Sheet} sheet */
export function swapSides(sheet) {
  const [one, other] = sheet.sides.map(({ prefix }) => prefix);
  const [first, second] = [one, other].map((prefix) => chosenLoadout(sheet, prefix));
  const opposite = { [one]: other, [other]: one };
  const swapped = Object.entries(carriedTraits(sheet)).map(([trait, text]) => {
    const side = sideOf(trait, sheet);
    return [(opposite[side] ?? side) + trait.slice(side.length), text];
  });
  keep(Object.fromEntries(swapped));
  rememberChoice(one, second);
  rememberChoice(other, first);
}
