// Every way that the state can change. Each action alters the copy that it is given, and returns true if it has
// thrown away something that the player may want back.

/** @type {Side[]} */
export const SIDES = ["you", "foe"];

/** @param {string} owner @returns {owner is Side} */
export const isSide = (owner) => owner === "you" || owner === "foe";

/** @param {Choice} [saved] @returns {Fighter} */
export const fighter = (saved) => ({
  serial: saved?.id ?? Math.random().toString(36).slice(2),
  saved,
  changes: {},
  boosts: {},
});

/** @param {Texts} facts @param {string[]} traits */
function forget(facts, traits) {
  for (const trait of traits) delete facts[trait];
}

/** @param {State} state */
function clearDice(state) {
  const lost = Object.values(state.dice).some((dice) => Object.values(dice).some(Boolean));
  state.dice = {};
  return lost;
}

/** @param {State} state */
function endAttempt(state) {
  const lost = Object.keys(state.attempt).length > 0;
  state.attempt = {};
  return clearDice(state) || lost;
}

/** The player has moved on, so Someone new is no longer offered. @param {State} state */
export function keepCreatures(state) {
  for (const side of SIDES) delete state[side].brought;
}

/** What has been set anew was not brought along. @param {State} state @param {Side} side @param {string} trait */
export function own(state, side, trait) {
  state[side].brought &&= state[side].brought.filter((each) => each !== trait);
}

/**
 * What has been set for a place's owner.
 * @param {State} state
 * @param {Place} place
 * @returns {Texts}
 */
export function factsAt(state, { owner, page }) {
  if (isSide(owner)) return state[owner].changes;
  if (owner === "scene" || owner === "attempt") return state[owner];
  const byPage = owner === "dice" ? state.dice : state.pages;
  byPage[page] ??= {};
  return byPage[page];
}

/** @param {State} state @param {Place} place @param {string | undefined} text none takes the fact away */
export function setFact(state, place, text) {
  if (text === undefined) delete factsAt(state, place)[place.trait];
  else factsAt(state, place)[place.trait] = text;
}

/** @param {State} state @param {Side} side @param {string[]} traits */
export const backToTheCard = (state, side, traits) => forget(state[side].changes, traits);

/**
 * For a roll that is made from its card: its class and conditions are as the card shows them.
 * @param {State} state
 * @param {Traits} traits
 * @param {Wounds["traits"]} conditions
 */
export function asOnTheCard({ you: { changes } }, traits, conditions) {
  forget(changes, [...traits.naming, ...Object.keys(conditions)]);
  for (const [trait, has] of Object.entries(conditions)) if (has) changes[trait] = "1";
}

/** Raise or lower a saved creature's bonus. @param {State} state @param {Side} side @param {string} trait @param {number} by */
export function boost(state, side, trait, by) {
  delete state[side].changes[trait];
  if (by) state[side].boosts[trait] = by;
  else delete state[side].boosts[trait];
}

/** @param {State} state @param {string} rules */
export function switchRules(state, rules) {
  const changed = state.rules !== rules;
  state.rules = rules;
  return changed && clearDice(state);
}

/** Put a saved creature on a side, or a new one. @param {State} state @param {Side} side @param {Choice} [saved] */
export function choose(state, side, saved) {
  state[side] = fighter(saved);
  state.usual[side] = saved;
  endAttempt(state);
  return true;
}

/** @param {State} state */
export function swap(state) {
  [state.you, state.foe] = [state.foe, state.you];
  keepCreatures(state);
  endAttempt(state);
}

/**
 * A typed THAC0 stood for the table of the last class, so it goes, with the dice. All else stays.
 * @param {State} state
 * @param {Side} side
 * @param {string | undefined} group none goes back to the saved card's
 * @param {Texts} card the saved card's traits
 */
export function setClass(state, side, group, card) {
  const { changes } = state[side];
  const wasTyped = Boolean(changes.thac0 ?? card.thac0);
  keepCreatures(state);
  forget(changes, ["group", "thac0"]);
  if (group) {
    state[side].brought = Object.keys(changes);
    Object.assign(changes, { group }, card.thac0 ? { thac0: "" } : {});
  }
  return clearDice(state) || wasTyped;
}

/** Clear what a side brought along to its new class. @param {State} state @param {Side} side */
export function someoneNew(state, side) {
  const { changes, brought = [] } = state[side];
  forget(changes, brought);
  state[side] = { ...fighter(), changes };
  clearDice(state);
  return true;
}

/**
 * Pick a weapon from the list. To say which weapon an attack was made with does not end that attack.
 * @param {State} state
 * @param {Side} side
 * @param {Traits} traits
 * @param {string} weapon
 * @param {boolean} hadNone whether the form named no weapon until now
 */
export function wield(state, side, traits, weapon, hadNone) {
  const { saved, changes } = state[side];
  const going = (saved ? traits.ofWeaponInHand : traits.ofOneWeapon).filter((trait) => trait in changes);
  forget(changes, going);
  changes[traits.ofWeaponInHand[0]] = weapon;
  if (hadNone && !saved && !going.length) return false;
  return endAttempt(state) || going.length > 0;
}

/** Take up a saved creature's weapon. @param {State} state @param {Side} side @param {Traits} traits @param {string} slot */
export function takeUp(state, side, traits, slot) {
  const { saved, changes } = state[side];
  if (!saved) return false;
  saved.slot = slot;
  for (const each of SIDES) if (state.usual[each]?.id === saved.id) state.usual[each] = { ...saved };
  const lost = traits.ofWeaponInHand.some((trait) => trait in changes);
  forget(changes, traits.ofWeaponInHand);
  return endAttempt(state) || lost;
}

/**
 * Change a defence. The AC that the form shows holds still, and the other view of it follows.
 * @param {State} state
 * @param {Place} place
 * @param {Traits} traits
 * @param {string | undefined} text
 * @param {Texts} shown that AC, by its trait, if the form has one
 */
export function setDefence(state, place, traits, text, shown) {
  const changes = factsAt(state, place);
  if (Object.keys(shown).length) forget(changes, traits.armourClasses);
  Object.assign(changes, shown);
  setFact(state, place, text);
}

/** @param {string} page @returns {Place} */
const laterThrows = (page) => ({ page, owner: "dice", trait: "then" });

/**
 * Put a throw after those that are in.
 * @param {State} state
 * @param {string} page
 * @param {number} total
 */
export function throwNext(state, page, total) {
  const earlier = state.dice[page]?.then;
  setFact(state, laterThrows(page), earlier ? `${earlier},${total}` : String(total));
}

/**
 * Keep only the first few throws.
 * @param {State} state
 * @param {string} page
 * @param {string[]} kinds what each of those was thrown for, from the opening one on
 */
export function keepThrows(state, page, kinds) {
  const { then, ...first } = state.dice[page] ?? {};
  const totals = then?.match(/[0-9]+/g)?.slice(0, kinds.length - 1);
  state.dice[page] = kinds.length ? { ...first, kinds: kinds.join() } : {};
  if (kinds.length && totals?.length) setFact(state, laterThrows(page), totals.join());
}

/** @param {State} state @param {string} page @param {Texts} [dice] the first of a new attempt */
export function startAgain(state, page, dice = {}) {
  const lost = Boolean(state.dice[page]?.then);
  state.dice[page] = dice;
  return lost;
}

/**
 * Start a form afresh, from nothing or from what a link or an example says.
 * @param {State} state
 * @param {string} page
 * @param {Owner[]} owners those to start afresh
 * @param {[Place, string][]} facts
 * @param {boolean} [guests] whether the sides are someone else's
 */
export function reset(state, page, owners, facts = [], guests = false) {
  const sides = owners.filter(isSide);
  const displaced = sides.some((side) => state[side].saved);
  for (const side of sides) state[side] = { ...fighter(), guest: guests };
  if (sides.length || owners.includes("attempt")) endAttempt(state);
  if (owners.includes("scene")) state.scene = {};
  delete state.pages[page];
  delete state.dice[page];
  for (const [place, text] of facts) setFact(state, place, text);
  return !guests || displaced;
}

/** The site has been opened anew. @param {State} state @param {string} rules the set that the player last switched to */
export function beginVisit(state, rules) {
  state.rules = rules;
  state.dice = {};
  keepCreatures(state);
  for (const side of SIDES) {
    if (state[side].guest && state.usual[side]) choose(state, side, state.usual[side]);
  }
}
