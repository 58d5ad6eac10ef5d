// The attacker and the foe, carried from one calculator to the next for as long as the visit lasts.

import { chosenTraits, rememberChoice, sideOf } from "../characters/loadouts.js";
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

/**
 * @param {Sheet} sheet
 * @param {Iterable<[string, string | null]>} traits null drops one
 */
export function carry(sheet, traits) {
  const kept = carriedTraits(sheet);
  for (const [trait, text] of traits) {
    if (text === null) delete kept[trait];
    else kept[trait] = text;
  }
  visit.put("carried", JSON.stringify(kept));
}

/**
 * Make a loadout, or nobody, the one on a side: from now on, and at the next visit.
 * @param {Sheet} sheet
 * @param {string} prefix
 * @param {import("../characters/loadouts.js").Loadout} [loadout]
 */
export function takeSide(sheet, prefix, loadout) {
  const before = Object.keys(carriedTraits(sheet)).filter((trait) => sideOf(trait, sheet) === prefix);
  carry(
    sheet,
    before.map((trait) => [trait, null]),
  );
  carry(sheet, Object.entries(loadout?.traits ?? {}));
  rememberChoice(prefix, loadout);
}
