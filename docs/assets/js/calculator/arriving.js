// Taking in the inputs of an address. The two sides are left for Python to read.

import { isSide, keepCreatures, placeFor, reset, setFact, startAgain, switchRules } from "../state/actions.js";

/** @typedef {{ owner: Owner, trait: string, key: string, spec: FieldSpec }} Asked */

/** Return the distinct owners of these fields. @param {Asked[]} fields */
export const ownersOf = (fields) => [...new Set(fields.map(({ owner }) => owner))];

/** Return whether an address has a card for this side. @param {Texts} query @param {string} side */
export const hasCard = (query, side) => Object.keys(query).some((key) => key.startsWith(`${side}.`));

/**
 * Put an address's inputs into the state, and return whether that lost anything worth an Undo.
 * @param {State} state
 * @param {string} page
 * @param {Asked[]} fields the form's, but of two with one key only the one that applies
 * @param {"outside" | "link" | "example"} from
 * @param {Texts} query with no blanks, and with its rule set
 */
export function open(state, page, fields, from, query) {
  // A page opens in its own way, but a whole link means what it always did by a key that it leaves out.
  const implied = fields.filter(
    ({ owner, key, spec }) => from !== "link" && owner === "page" && spec.in_links && !(key in query),
  );
  const given = fields.filter(({ key }) => key in query);
  // A link within the site adds to what is there, and an example leaves alone a creature that it says nothing lasting of.
  const lasting = ownersOf(given.filter(({ spec }) => !spec.passing));
  const owners = ownersOf(fields).filter((owner) => from === "outside" || !isSide(owner) || lasting.includes(owner));
  const afresh = from === "link" ? [] : owners;
  switchRules(state, query.rules);
  keepCreatures(state);
  const lost = from === "link" ? startAgain(state, page) : reset(state, page, afresh, query, from === "outside");
  for (const { owner, trait, key, spec } of given) {
    const place = placeFor({ page, owner, trait }, spec, query[key]);
    if (!(isSide(owner) && afresh.includes(owner))) setFact(state, place, query[key]);
  }
  for (const { owner, trait, spec } of implied) setFact(state, { page, owner, trait }, spec.in_links);
  return lost;
}
