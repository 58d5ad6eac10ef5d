// Which action an edit, a link or an example comes to.

import { ruleSetNamed } from "../rule-set.js";
import {
  boost,
  isSide,
  keepCreatures,
  own,
  reset,
  setClass,
  setDefence,
  setFact,
  startAgain,
  switchRules,
  wield,
} from "../state/actions.js";
import { act, follow } from "../state/store.js";
import { withShares } from "./shares.js";

/** @typedef {import("./filled.js").Filled} Filled */
/** @typedef {import("./field.js").Field} Field */

/** @param {Field} field @param {string} text */
const isThrown = (field, text) => field.trait === "damage" && /^ *[0-9]+ *$/.test(text);

/** @param {Filled} filled @param {Field} field @param {string} text @returns {Place} */
const placeFor = (filled, field, text) =>
  isThrown(field, text) ? { page: filled.page, owner: "dice", trait: field.key } : filled.placeOf(field);

/**
 * @param {Filled} filled
 * @param {Traits} traits
 * @param {Field} field
 * @param {string | undefined} text none goes back to the saved card, or to the default
 */
export function edit(filled, traits, field, text) {
  const { owner, trait } = field;
  const place = filled.placeOf(field);
  if (!isSide(owner)) return act(setFact, place, text);
  const { character, description } = filled.sides[owner];
  const card = (character && description?.card) || {};
  // A change back to the card's own figure is no change, and must not hide a later edit of the card.
  const change =
    character && text === (card[trait] ?? (trait === traits.naming[0] && field.spec.default)) ? undefined : text;
  if (trait === traits.naming[0]) return act(setClass, owner, change, card);
  act((state) => {
    own(state, owner, trait);
    if (text !== undefined && trait === traits.ofWeaponInHand[0]) {
      const hadNone = filled.inForce.some((row) => row.field === field && !row.value);
      return wield(state, owner, traits, text, hadNone);
    }
    if (character && description && traits.bonuses.includes(trait) && /^ *[+-]?[0-9]{1,2} *$/.test(text ?? "0")) {
      const usual = Number(description.derived[trait] ?? card[trait] ?? 0);
      return boost(state, owner, trait, text === undefined ? 0 : Number(text) - usual);
    }
    if ([...traits.armourClasses, ...traits.defences].includes(trait) && text !== undefined) {
      const shown = filled.factsOf(owner, (each) => traits.armourClasses.includes(each.trait));
      const asOnCard = character && Object.entries(shown).every(([ac, value]) => ac === "armour" && value === card[ac]);
      return setDefence(state, place, traits, change, asOnCard ? {} : shown);
    }
    setFact(state, { page: filled.page, owner: "dice", trait: field.key }, undefined);
    setFact(state, placeFor(filled, field, text ?? ""), change);
  });
}

/** The owners whose facts a form holds. @param {Field[]} fields */
export const ownersOf = (fields) => [...new Set(fields.map(({ owner }) => owner))];

/**
 * Take in the inputs of an address.
 * @param {Filled} filled
 * @param {Traits} traits
 * @param {"outside" | "link" | "example"} from
 * @param {Texts} linked with no blanks
 * @param {string} rules for a query that names none
 */
export function open(filled, traits, from, linked, rules) {
  const { form, page } = filled;
  const named = ruleSetNamed(linked.rules) ?? rules;
  const asked = form.withControls(linked);
  const rows = form.settle(named, ({ key }) => asked[key]);
  const query = withShares(asked, rows, -1);
  const used = rows.filter(
    (row) => row.applies || !rows.some(({ field, applies }) => applies && field.key === row.field.key),
  );
  const given = used.map(({ field }) => field).filter(({ key, spec }) => key in query && !spec.follows);
  /** @type {[Place, string][]} */
  const facts = given.map((field) => [placeFor(filled, field, query[field.key]), query[field.key]]);
  if (from === "link") {
    return follow((state) => {
      switchRules(state, named);
      startAgain(state, page);
      keepCreatures(state);
      for (const [place, text] of facts) setFact(state, place, text);
    });
  }
  // An example leaves alone a creature that it says nothing lasting of.
  const owners = ownersOf(form.fields).filter(
    (owner) =>
      from === "outside" ||
      !isSide(owner) ||
      ownersOf(given.filter(({ trait }) => !traits.conditions.includes(trait))).includes(owner),
  );
  // What a link leaves out has its default, even where it could be worked out.
  for (const { field, applies, usual } of used) {
    const derived = applies && owners.includes(field.owner) && traits.derived.includes(field.trait);
    if (derived && !given.includes(field)) facts.push([filled.placeOf(field), usual]);
  }
  act((state) => {
    switchRules(state, named);
    return reset(state, page, owners, facts, from === "outside");
  });
}
