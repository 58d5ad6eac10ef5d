// Which action an edit, a link or an example comes to.

import { ruleSetNamed } from "../rule-set.js";
import {
  boost,
  isSide,
  reset,
  setClass,
  setDefence,
  setFact,
  startAgain,
  switchRules,
  wield,
} from "../state/actions.js";
import { act, follow } from "../state/store.js";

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
  if (text !== undefined && trait === traits.naming[0]) {
    const inView = filled.factsOf(owner, (each) => !each.isFolded);
    return act(setClass, owner, traits, text, inView);
  }
  if (text !== undefined && trait === traits.ofWeaponInHand[0]) {
    const hadNone = filled.inForce.some((row) => row.field === field && !row.value);
    return act(wield, owner, traits, text, hadNone);
  }
  const { character, description } = filled.sides[owner];
  if (character && description && traits.bonuses.includes(trait) && /^ *[+-]?[0-9]{1,2} *$/.test(text ?? "0")) {
    return act(
      boost,
      owner,
      trait,
      text === undefined ? 0 : Number(text) - Number(description.derived[trait] ?? description.card[trait] ?? 0),
    );
  }
  // A change back to the card's own figure is no change, and must not hide a later edit of the card.
  const change = character && text === description?.card[trait] ? undefined : text;
  if ([...traits.armourClasses, ...traits.defences].includes(trait) && text !== undefined) {
    const shown = filled.factsOf(owner, (each) => traits.armourClasses.includes(each.trait));
    const asOnCard =
      character && Object.entries(shown).every(([ac, value]) => ac === "armour" && value === description?.card[ac]);
    return act(setDefence, place, traits, change, asOnCard ? {} : shown);
  }
  act((state) => {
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
 * @param {Texts} query with no blanks
 * @param {string} rules for a query that names none
 */
export function open(filled, traits, from, query, rules) {
  const { form, page } = filled;
  const named = ruleSetNamed(query.rules) ?? rules;
  const rows = form.settle(named, ({ key }) => query[key]);
  const used = rows.filter(
    (row) => row.applies || !rows.some(({ field, applies }) => applies && field.key === row.field.key),
  );
  const given = used.map(({ field }) => field).filter(({ key }) => key in query);
  /** @type {[Place, string][]} */
  const facts = given.map((field) => [placeFor(filled, field, query[field.key]), query[field.key]]);
  if (from === "link") {
    return follow((state) => {
      switchRules(state, named);
      startAgain(state, page);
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
