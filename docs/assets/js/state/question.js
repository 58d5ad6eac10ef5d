// What Python is told of the state. It is passed on as it was typed and stored.

import { find } from "../characters/roster.js";
import { standingOf } from "../characters/standing.js";

/** Return the saved character on a side, if it is still there and can be read. @param {Fighter} fighter */
export function characterOn({ saved }) {
  const character = saved && find(saved.id);
  return character?.problem ? undefined : character;
}

/** @param {Fighter} fighter @returns {SideQuestion} */
function sideQuestion(fighter) {
  const { saved, card, slot, changes, over = {}, brought } = fighter;
  const character = characterOn(fighter);
  const own = character && { card: { group: "", ...character.inputs }, stored: standingOf(character.id) };
  return { card: card ?? {}, ...own, slot: saved?.slot ?? slot ?? "", changes, over, brought };
}

/**
 * @param {State} state
 * @param {string} page
 * @param {Side[]} sides those that its form has
 */
export function questionOf(state, page, sides) {
  const { kinds: _, ...dice } = state.dice[page] ?? {};
  return {
    service: "respond",
    name: page,
    rules: state.rules,
    sides: Object.fromEntries(sides.map((side) => [side, sideQuestion(state[side])])),
    links: Object.fromEntries(sides.map((side) => [side, state[side].link])),
    facts: { scene: state.scene, attempt: state.attempt, dice, page: state.pages[page] ?? {} },
  };
}
