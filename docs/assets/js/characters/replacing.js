// What is offered after an import: to replace earlier cards with their newer copies, and to play the file's fight.

import { button, goTo } from "../dom.js";
import { journal, reversed } from "../fight/journal.js";
import { pageInterpreter } from "../python.js";
import { remove, STORAGE_FAULT, serialise, store } from "./roster.js";

/** @typedef {import("./transfer.js").Imported} Imported */
/** @typedef {(text: string, ...buttons: HTMLElement[]) => void} Report */

/** @param {Imported} imported @param {Report} report */
export function offersAfter(imported, report) {
  const { namesakes, fight } = imported;
  const label =
    namesakes.length > 1 ? `Replace the earlier ${namesakes.length}` : `Replace ${namesakes[0]?.earlier.name}`;
  const replacing = () => replace(imported, report).catch(({ message }) => report(`${message} Nothing was replaced.`));
  const play = () => fight && (journal.replace(fight) ? goTo("../fight/") : report(`${STORAGE_FAULT}.`));
  return [
    ...(namesakes.length ? [button(label, replacing)] : []),
    ...(fight ? [button("Play that fight, and keep mine aside", play)] : []),
  ];
}

/**
 * Give cards here the wounds, effects and counts that they have in a file, and return the changes that this made.
 * @param {object | undefined} theirs the state of the file's fight
 * @param {[here: string, inTheFile: string][]} cards each card's two ids
 * @returns {Promise<FightScreen["changes"]>}
 */
export async function bringWounds(theirs, cards = []) {
  journal.catchUp();
  if (!cards.length || journal.problem) return {};
  /** @type {FightScreen["changes"]} */
  const changes = await pageInterpreter().ask(
    { service: "take_over", stored: journal.head.state, theirs, cards },
    "fight",
  );
  if (Object.keys(changes).length) journal.addFromCard({ changes, log: [], card: cards[0][0] });
  return changes;
}

/**
 * Put each newer card in the earlier one's place, whole.
 * @param {Imported} imported
 * @param {Report} report
 */
async function replace(imported, report) {
  const { namesakes, state } = imported;
  const changes = await bringWounds(
    state,
    namesakes.map(({ earlier, idInTheFile }) => [earlier.id, idInTheFile]),
  );
  const copies = namesakes.filter(({ earlier, newer }) => newer.id !== earlier.id);
  // The earlier card keeps its id, so that it stays whoever it was in a fight.
  for (const { earlier, newer } of copies) if (store(earlier.id, serialise(newer.inputs))) remove(newer.id);
  const undo = () => {
    for (const { earlier, newer } of copies)
      if (store(newer.id, serialise(newer.inputs))) store(earlier.id, earlier.text);
    journal.catchUp();
    if (Object.keys(changes).length && journal.holds(changes))
      journal.addFromCard({ changes: reversed(changes), log: [], card: namesakes[0].earlier.id });
    report("Undone. Both copies are kept.", ...offersAfter(imported, report));
  };
  report("Replaced.", button("Undo", undo));
}
