// The log, newest first. Only as much of it is read as is shown.

import { button, make } from "../dom.js";
import { journal } from "./journal.js";

const AT_A_TIME = 15;

/** The lines of the latest steps that have any. @param {number} most */
export function latest(most) {
  const found = [];
  for (let number = journal.head.at; number >= journal.head.first && found.length < most; number--) {
    const lines = journal.step(number)?.log ?? ["This step is damaged."];
    if (lines.length) found.push(lines.map(String));
  }
  return found;
}

/** @param {string[]} lines */
export const asParagraphs = (lines) => lines.map((line) => make("p", {}, line));

/** @param {HTMLElement} list @param {number} [most] */
export function drawLog(list, most = AT_A_TIME) {
  const steps = latest(most + 1);
  const earlier =
    steps.length > most
      ? [
          make(
            "li",
            {},
            button("Earlier", () => drawLog(list, most * 4)),
          ),
        ]
      : [];
  list.replaceChildren(...steps.slice(0, most).map((lines) => make("li", {}, ...asParagraphs(lines))), ...earlier);
}
