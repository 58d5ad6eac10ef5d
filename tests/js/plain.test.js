// The scripts' plain functions.

import assert from "node:assert/strict";
import { test } from "node:test";
import { rollDice } from "../../docs/assets/js/calculator/pad.js";
import { briefly, isFoe, matching } from "../../docs/assets/js/characters/summary.js";
import { fingerprint, relinked, textsOf } from "../../docs/assets/js/fight/packed.js";

test("a die throws away a number from the uneven remainder", (context) => {
  const numbers = [2 ** 32 - 1, 36, 0];
  context.mock.method(crypto, "getRandomValues", (array) => array.fill(numbers.shift()));
  assert.equal(rollDice({ dice: 2, sides: 20 }), 17 + 1);
});

test("a card is summed up by its classes or its Hit Dice", () => {
  assert.equal(briefly({ level: "4", group2: "mage", level2: "3" }), "Fighter 4 / Mage 3");
  assert.equal(briefly({ group: " Monster", hd: "4+1" }), "4+1 Hit Dice");
});

test("a monster is a foe unless its card says not", () => {
  const cards = [{ group: "monster" }, { group: "monster", camp: "party" }, { camp: "foe" }, {}];
  assert.deepEqual(cards.map(isFoe), [true, false, true, false]);
});

test("the filter minds neither case nor accents, and reads the class", () => {
  const saved = [
    { name: "Zoë", inputs: {} },
    { name: "Wren", inputs: { group: "rogue" } },
  ];
  const found = (words) => matching(saved, words).map(({ name }) => name);
  assert.deepEqual([found("ZOE "), found("rog"), found("x")], [["Zoë"], ["Wren"], []]);
});

test("a fight's head is stored last, in whatever order it was listed", () => {
  const [one, other] = [
    { fight: "{}", "fight-step:1": "a" },
    { "fight-step:1": "a", fight: "{}" },
  ];
  assert.equal(textsOf(one).at(-1)[0], "fight");
  assert.equal(fingerprint(one), fingerprint(other));
});

test("an imported fight follows its cards' new ids, in its steps too, and leaves damaged text alone", () => {
  const fight = {
    fight: JSON.stringify({ state: { "fighter.1.source": "old", "fighter.1.name": "old" } }),
    "fight-step:1": JSON.stringify({ changes: { "fighter.1.source": [null, "old"] } }),
    "fight-step:2": "{cut",
  };
  assert.deepEqual(relinked(fight, new Map([["old", "new"]])), {
    fight: JSON.stringify({ state: { "fighter.1.source": "new", "fighter.1.name": "old" } }),
    "fight-step:1": JSON.stringify({ changes: { "fighter.1.source": [null, "new"] } }),
    "fight-step:2": "{cut",
  });
});
