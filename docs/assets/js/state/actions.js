// Every action that can change the state. Each alters the copy that it is given, and returns true if it has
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
  over: {},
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

/** Stop offering "Someone new", since the player has moved on. @param {State} state */
export function keepCreatures(state) {
  for (const side of SIDES) delete state[side].brought;
}

/** Return all that has been set for a place's owner. @param {State} state @param {Place} place @returns {Texts} */
export function factsAt(state, { owner, page }) {
  if (isSide(owner)) return state[owner].changes;
  if (owner === "scene" || owner === "attempt") return state[owner];
  const byPage = owner === "dice" ? state.dice : state.pages;
  byPage[page] ??= {};
  return byPage[page];
}

/** @param {State} state @param {Place} place @param {string | null} [text] none takes the fact away */
export function setFact(state, place, text) {
  const { owner, trait } = place;
  if (typeof text === "string") factsAt(state, place)[trait] = text;
  else delete factsAt(state, place)[trait];
  if (!isSide(owner)) return;
  delete state[owner].over?.[trait];
  // What has been set anew was not brought along.
  state[owner].brought &&= state[owner].brought.filter((each) => each !== trait);
}

/**
 * Record that the player has changed a field. Its declaration says what else that changes.
 * @param {State} state
 * @param {Place} place
 * @param {FieldSpec} spec
 * @param {string} text
 * @param {Texts} shown what the form showed until now for each trait of the same owner
 */
export function edit(state, place, spec, text, shown) {
  if (!isSide(place.owner)) return setFact(state, place, text);
  const side = state[place.owner];
  const pinned = (spec.pins ?? []).filter((trait) => trait in shown);
  const cleared = (pinned.length ? spec.pins : spec.clears)?.filter((trait) => side.changes[trait]) ?? [];
  for (const trait of cleared) setFact(state, { ...place, trait });
  for (const trait of pinned) setFact(state, { ...place, trait }, shown[trait]);
  setFact(state, { ...place, owner: "dice", trait: spec.key });
  setFact(state, placeFor(place, spec, text), text);
  if (spec.ends === "creature") {
    keepCreatures(state);
    side.brought = Object.keys(side.changes).filter((trait) => trait !== place.trait);
    return clearDice(state) || cleared.length > 0;
  }
  // To say what an attack was made with, where nothing was said before, does not end that attack.
  const ends = spec.ends === "attempt" && (shown[place.trait] || side.saved || cleared.length);
  return Boolean(ends) && (endAttempt(state) || cleared.length > 0);
}

/**
 * Return where to keep a field's text. A number that is typed in place of dice is kept with the dice.
 * @param {Place} place
 * @param {FieldSpec} spec
 * @param {string} text
 * @returns {Place}
 */
export const placeFor = (place, spec, text) =>
  spec.may_be_thrown && /^ *[0-9]+ *$/.test(text) ? { ...place, owner: "dice", trait: spec.key } : place;

/** Keep the sides as Python has read them. @param {State} state @param {Reply["kept"]} kept */
export function adopt(state, kept) {
  for (const side of SIDES) if (kept[side]) Object.assign(state[side], kept[side], { link: undefined });
}

/** Clear all that was typed over your card, and go back to the weapon that it has in hand. @param {State} state */
export function asOnTheCard(state) {
  const lost = Object.keys(state.you.changes).length > 0;
  state.usual.you = state.you.saved && { id: state.you.saved.id, slot: "" };
  state.you = fighter(state.usual.you);
  return lost;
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

/** Put a monster of the list on a side. @param {State} state @param {Side} side @param {Texts} card */
export function chooseMonster(state, side, card) {
  choose(state, side);
  state[side].card = card;
  return true;
}

/** @param {State} state */
export function swap(state) {
  [state.you, state.foe] = [state.foe, state.you];
  keepCreatures(state);
  endAttempt(state);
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
 * Take up one of a card's weapons.
 * @param {State} state
 * @param {Side} side
 * @param {string} slot
 * @param {string[]} [traits] what was typed of the last weapon, and goes with it
 */
export function takeUp(state, side, slot, traits = []) {
  const { saved, changes } = state[side];
  (saved ?? state[side]).slot = slot;
  for (const each of SIDES) if (saved && state.usual[each]?.id === saved.id) state.usual[each] = { ...saved };
  const lost = traits.some((trait) => trait in changes);
  forget(changes, traits);
  return endAttempt(state) || lost;
}

/** @param {string} page @returns {Place} */
const laterThrows = (page) => ({ page, owner: "dice", trait: "then" });

/**
 * Put a throw after those that are in.
 * @param {State} state
 * @param {string} page
 * @param {number | string} total
 * @param {string} kind what it was thrown for, which is noted now as the inputs may change before Python replies
 */
export function throwNext(state, page, total, kind) {
  const { then: earlier, kinds = "" } = state.dice[page] ?? {};
  setFact(state, { ...laterThrows(page), trait: "kinds" }, `${kinds},${kind}`);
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
  const totals = then?.match(/\w+/g)?.slice(0, kinds.length - 1);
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
 * @param {Texts} [query] the link, which Python reads for each side that starts afresh
 * @param {boolean} [guests] whether the sides are someone else's
 */
export function reset(state, page, owners, query, guests = false) {
  const sides = owners.filter(isSide);
  const displaced = sides.some((side) => state[side].saved);
  for (const side of sides) state[side] = { ...fighter(), guest: guests, link: query && { page, query, side } };
  if (sides.length || owners.includes("attempt")) endAttempt(state);
  if (owners.includes("scene")) state.scene = {};
  delete state.pages[page];
  delete state.dice[page];
  return !guests || displaced;
}

/**
 * Prepare the state for a new visit: clear the dice, and put the usual creatures back in place of any from a link.
 * @param {State} state
 * @param {string} rules the set that the player last switched to
 */
export function beginVisit(state, rules) {
  state.rules = rules;
  state.dice = {};
  keepCreatures(state);
  for (const side of SIDES) {
    if (state[side].guest && state.usual[side]) choose(state, side, state.usual[side]);
  }
}
