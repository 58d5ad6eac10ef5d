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
 * Put each newer card in the earlier one's place, with the wounds, effects and counts that it has in the file.
 * @param {Imported} imported
 * @param {Report} report
 */
async function replace(imported, report) {
  const { namesakes, state: theirs } = imported;
  journal.catchUp();
  const cards = namesakes.map(({ earlier, idInTheFile }) => [earlier.id, idInTheFile]);
  /** @type {FightScreen["changes"]} */
  const changes = await pageInterpreter().ask(
    { service: "take_over", stored: journal.head.state, theirs, cards },
    "fight",
  );
  /** @param {FightScreen["changes"]} each */
  const take = (each) =>
    Object.keys(each).length && !journal.problem && journal.addFromCard({ changes: each, log: [], card: cards[0][0] });
  for (const { earlier, newer } of namesakes) {
    // The earlier card keeps its id, so that it stays whoever it was in a fight.
    if (newer.id !== earlier.id && store(earlier.id, serialise(newer.inputs))) remove(newer.id);
  }
  take(changes);
  const undo = () => {
    for (const { earlier, newer } of namesakes)
      if (newer.id !== earlier.id && store(newer.id, serialise(newer.inputs))) store(earlier.id, earlier.text);
    journal.catchUp();
    if (journal.holds(changes)) take(reversed(changes));
    report("Undone.", ...offersAfter(imported, report));
  };
  report("Replaced.", button("Undo", undo));
}
