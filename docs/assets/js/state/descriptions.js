// What Python last made of each creature. It is only a cache: a saved card is always read afresh.

import { find } from "../characters/roster.js";
import { later } from "../later.js";
import { device } from "../storage.js";

const KEPT = 4;

/** @typedef {{ card: string, asked: string, description: Description }} Entry */

/** By serial. @type {Map<string, Entry>} */
const known = new Map(device.value("described") ?? []);

/** One side as it stands at this moment. */
export class SideView {
  /** @param {Fighter} fighter @param {string} build @param {string} rules */
  constructor(fighter, build, rules) {
    const character = fighter.saved && find(fighter.saved.id);
    this.fighter = fighter;
    this.character = character?.problem ? undefined : character;
    /** @type {SideQuestion} */
    this.question = {
      sheet: this.character?.inputs ?? {},
      slot: fighter.saved?.slot ?? "",
      changes: fighter.changes,
      rule_set: rules,
      brought: fighter.brought?.filter((trait) => trait in fighter.changes) ?? [],
    };
    this.card = JSON.stringify([build, this.character?.text, this.question.slot]);
    this.asked = JSON.stringify([fighter.changes, rules, this.question.brought]);
    const entry = known.get(fighter.serial);
    const blank = !this.character && !Object.keys(fighter.changes).length;
    /** It may be from before the last change. */
    this.description = entry?.card === this.card && !blank ? entry.description : undefined;
    this.isStale = !blank && !(this.description && entry?.asked === this.asked);
    /** Nothing can be said of it until Python has read its card. */
    this.isUnread = Boolean(this.character && !this.description);
    // A change that has just been taken back shows the card's figure at once.
    const changed = this.isStale && this.description ? Object.keys(JSON.parse(entry?.asked ?? "")[0]) : [];
    const restored = Object.entries(this.description?.card ?? {}).filter(([trait]) => changed.includes(trait));
    this.facts = { ...Object.fromEntries(restored), ...this.description?.derived, ...fighter.changes };
    for (const [trait, boost] of Object.entries(fighter.boosts)) {
      if (!(trait in fighter.changes)) this.facts[trait] = String(Number(this.facts[trait] ?? 0) + boost);
    }
  }

  /** @param {Description} description @returns the changes that lie over a figure which the card has since changed */
  learn(description) {
    const was = known.get(this.fighter.serial);
    const isEdited = was && this.character && JSON.parse(was.card)[1] !== this.character.text;
    const traits = isEdited ? Object.keys(this.fighter.changes) : [];
    known.delete(this.fighter.serial);
    known.set(this.fighter.serial, { card: this.card, asked: this.asked, description });
    for (const serial of [...known.keys()].slice(0, -KEPT)) known.delete(serial);
    later("described", () => device.put("described", JSON.stringify([...known])));
    return traits.filter((trait) => was?.description.card[trait] !== description.card[trait]);
  }
}
