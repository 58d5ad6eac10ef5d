// What is read from storage and from files, which may hold anything.

import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesIn } from "../../docs/assets/js/characters/transfer.js";
import { device, isTexts, optional, recordOf } from "../../docs/assets/js/storage.js";

const SHAPE = [{ id: "", texts: isTexts, before: optional({ id: "" }), pages: recordOf([""]) }];
const SOUND = { id: "a", texts: { level: "3" }, pages: { sap: ["x"] }, more: 1 };

test("a stored value is ignored unless it has the shape that is asked for", (context) => {
  const open = context.mock.method(device, "open");
  const read = (value) => {
    open.mock.mockImplementation(() => ({ getItem: () => JSON.stringify(value) }));
    return device.value("cache", SHAPE);
  };
  for (const value of [[], [SOUND], [{ ...SOUND, before: { id: "b" } }]]) assert.deepEqual(read(value), value);
  const changes = [{ id: 1 }, { texts: [] }, { texts: { level: 3 } }, { before: null }, { pages: { sap: "x" } }];
  const others = [7, "text", {}, [null], [[]], [{}], ...changes.map((change) => [SOUND, { ...SOUND, ...change }])];
  for (const value of others) assert.equal(read(value), null, JSON.stringify(value));
});

test("a refused import names its cause", () => {
  for (const [text, cause] of [
    [" \n", /empty/],
    ['{"format": 1, "characters": [{"name": "Cut', /cut short/],
    ["%PDF-1.7", /not an export/],
    ["null", /not an export/],
    ['{"name": "Brann"}', /not an export/],
    ['{"format": 3}', /newer version/],
    ['{"format": "old"}', /format that this site does not know/],
    ['{"format": 2}', /"characters" should be a list/],
    ['{"format": 2, "characters": [], "encounters": {}}', /"encounters" should be a list/],
    ['{"format": 2, "characters": [], "fights": [7]}', /one of its fights/],
  ]) {
    assert.throws(() => entriesIn(text), cause);
  }
});
