// Who is fighting, and what each action does to that.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../../docs/assets/js/calculator/arriving.js";
import * as actions from "../../docs/assets/js/state/actions.js";

const PAGE = "to-hit";
const blank = () => ({
  rules: "classic",
  you: actions.fighter(),
  foe: actions.fighter(),
  scene: {},
  attempt: {},
  dice: {},
  pages: {},
  usual: {},
});
const inMidAttack = () => ({ ...blank(), attempt: { facing: "rear" }, dice: { [PAGE]: { roll: "12" } } });
const place = (trait, owner = "you") => ({ page: PAGE, owner, trait });
const edit = (state, trait, text, spec = {}, shown = {}) =>
  actions.edit(state, place(trait), { key: trait, ...spec }, text, shown);
const CLASS = { clears: ["thac0"], ends: "creature" };
const WEAPON = { clears: ["damage"], ends: "attempt" };

test("a swap takes each creature's changes with it, and ends the attempt", () => {
  const state = inMidAttack();
  edit(state, "prone", "1");
  actions.swap(state);
  assert.deepEqual([state.you.changes, state.foe.changes, state.attempt, state.dice], [{}, { prone: "1" }, {}, {}]);
});

test("a change of class clears only the dice and a typed THAC0, and can be undone", () => {
  const state = inMidAttack();
  state.you.changes = { level: "7", thac0: "8" };
  assert.equal(edit(state, "group", "cleric", CLASS), true);
  assert.deepEqual(
    [state.you.changes, state.attempt, state.dice],
    [{ level: "7", group: "cleric" }, { facing: "rear" }, {}],
  );
});

test("Someone new clears what was brought along, and keeps what was set since", () => {
  const state = blank();
  state.you = { ...actions.fighter({ id: "Brann", slot: "" }), changes: { level: "7", size: "large" } };
  edit(state, "group", "mage", CLASS);
  edit(state, "size", "small");
  actions.someoneNew(state, "you");
  assert.deepEqual([state.you.changes, state.you.saved], [{ group: "mage", size: "small" }, undefined]);
});

test("naming the first weapon goes on with the attack, and changing it starts again", () => {
  const state = inMidAttack();
  assert.equal(edit(state, "weapon", "long-sword", WEAPON, { weapon: "" }), false);
  assert.equal(state.dice[PAGE].roll, "12");
  edit(state, "damage", "2d4");
  assert.equal(edit(state, "weapon", "club", WEAPON, { weapon: "long-sword" }), true);
  assert.deepEqual([state.you.changes, state.attempt, state.dice], [{ weapon: "club" }, {}, {}]);
});

test("a change of shield holds still whichever AC the form shows", () => {
  const state = blank();
  state.you.changes = { ac: "1" };
  edit(state, "shield", "none", { pins: ["ac", "armour"] }, { armour: "3" });
  assert.deepEqual(state.you.changes, { armour: "3", shield: "none" });
});

test("damage that has been thrown is kept with the dice, and dice with the creature", () => {
  const state = blank();
  edit(state, "damage", " 4", { may_be_thrown: true });
  assert.deepEqual([state.you.changes, state.dice[PAGE]], [{}, { damage: " 4" }]);
  edit(state, "damage", "4d4", { may_be_thrown: true });
  assert.deepEqual([state.you.changes, state.dice[PAGE]], [{ damage: "4d4" }, {}]);
});

test("typing again forgets which of the card's figures a change lay over", () => {
  const state = blank();
  actions.adopt(state, { you: { changes: { attack_bonus: "3" }, over: { attack_bonus: "2" } } });
  edit(state, "attack_bonus", "5");
  assert.deepEqual(state.you.over, {});
});

test("a weapon that is taken up is remembered for the next visit", () => {
  const state = blank();
  actions.choose(state, "you", { id: "Wren", slot: "" });
  state.you.changes = { skill: "specialised", level: "6" };
  assert.equal(actions.takeUp(state, "you", "2", ["skill"]), true);
  assert.deepEqual([state.usual.you, state.you.changes], [{ id: "Wren", slot: "2" }, { level: "6" }]);
});

test("taking back a throw takes those after it", () => {
  const state = inMidAttack();
  state.dice[PAGE].kinds = "attack";
  actions.throwNext(state, PAGE, 6, "damage");
  actions.throwNext(state, PAGE, 22, "knockout");
  assert.equal(state.dice[PAGE].kinds, "attack,damage,knockout");
  actions.keepThrows(state, PAGE, ["attack", "damage"]);
  assert.equal(String(new URLSearchParams(state.dice[PAGE])), "roll=12&kinds=attack%2Cdamage&then=6");
});

test("a change of rule set takes the dice away, and nothing else", () => {
  const state = inMidAttack();
  assert.equal(actions.switchRules(state, "classic"), false);
  assert.equal(actions.switchRules(state, "tactics"), true);
  assert.deepEqual([state.attempt, state.dice], [{ facing: "rear" }, {}]);
});

test("Reset clears only the owners that its form has", () => {
  const state = { ...inMidAttack(), scene: { light: "twilight" }, pages: { time: { amount: "3" } } };
  edit(state, "level", "7");
  actions.reset(state, "time", ["page"]);
  assert.deepEqual([state.you.changes, state.scene, state.pages], [{ level: "7" }, { light: "twilight" }, {}]);
});

const FIELDS = [
  { key: "level", owner: "you", trait: "level", spec: {} },
  { key: "parrying", owner: "you", trait: "parrying", spec: { passing: true } },
  { key: "light", owner: "scene", trait: "light", spec: {} },
];

function arrives(from, query) {
  const state = blank();
  actions.choose(state, "you", { id: "Brann", slot: "" });
  state.scene = { weather: "mist" };
  open(state, PAGE, FIELDS, from, { rules: "tactics", ...query });
  return state;
}

test("a link from outside replaces its form's owners, and leaves its sides for Python to read", () => {
  const { you, scene, rules } = arrives("outside", { level: "3", light: "twilight" });
  assert.deepEqual([you.saved, you.changes, you.link.query.level], [undefined, {}, "3"]);
  assert.deepEqual([scene, rules], [{ light: "twilight" }, "tactics"]);
});

test("the next visit puts back the creature that someone's link displaced", () => {
  const state = arrives("outside", { level: "3" });
  actions.beginVisit(state, "classic");
  assert.deepEqual([state.you.saved.id, state.rules], ["Brann", "classic"]);
});

test("a link within the site adds to what is there", () => {
  const { you, scene } = arrives("link", { level: "3" });
  assert.deepEqual([you.saved.id, you.changes, scene], ["Brann", { level: "3" }, { weather: "mist" }]);
});

test("an example replaces a creature only if it says something lasting of it", () => {
  assert.equal(arrives("example", { parrying: "1" }).you.saved.id, "Brann");
  assert.equal(arrives("example", { level: "3" }).you.saved, undefined);
});
