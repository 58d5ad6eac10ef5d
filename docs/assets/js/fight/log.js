// The log, newest first. Only as much of it is read as is shown.

import { button, make } from "../dom.js";
import { journal } from "./journal.js";

const AT_A_TIME = 15;

/** Return the latest steps that have any lines, newest first. @param {number} most */
export function latest(most) {
  const found = [];
  for (let number = journal.head.at; number >= journal.head.first && found.length < most; number--) {
    const { log = ["This step is damaged."], brief = log.length } = journal.step(number) ?? {};
    if (log.length) found.push({ number, lines: log.map(String), brief });
  }
  return found;
}

/** @param {string[]} lines */
export const asParagraphs = (lines) => lines.map((line) => make("p", {}, line));

/** The entries on show, by their place and words. @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * Draw the log. An entry that is there already is left alone, as laying them all out would take much of a tap's time.
 * @param {HTMLElement} list
 */
export function drawLog(list, most = AT_A_TIME) {
  const steps = latest(most + 1);
  const shown = new Map([...list.children].map((entry) => [keys.get(entry), entry]));
  const entries = steps.slice(0, most).map(({ number, lines }) => {
    const key = `${number} ${lines}`;
    const entry = shown.get(key) ?? make("li", {}, ...asParagraphs(lines));
    keys.set(entry, key);
    return entry;
  });
  const earlier = button("Earlier", () => drawLog(list, most * 4));
  if (steps.length > most) entries.push(make("li", {}, earlier));
  for (const entry of [...list.children]) if (!entries.includes(entry)) entry.remove();
  entries.forEach((entry, place) => {
    if (list.children[place] !== entry) list.insertBefore(entry, list.children[place] ?? null);
  });
}
