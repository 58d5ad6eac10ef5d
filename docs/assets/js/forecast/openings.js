// The "Which opening wins?" fold, which follows the form above it while it is open.

import { addressEvents, readQuery } from "../address.js";
import { hasCard } from "../calculator/arriving.js";
import { find } from "../characters/roster.js";
import { one } from "../dom.js";
import { current } from "../state/store.js";
import { Runner } from "./runner.js";

/** @param {HTMLDetailsElement} fold @param {AbortSignal} signal aborts when the page is left */
export function mount(fold, signal) {
  const runner = new Runner(one(fold, "[data-results]"));
  const boxes = [...fold.querySelectorAll("input")];
  let asked = "";
  /** The name of the saved card on each side. @type {Record<string, string | undefined>} */
  const names = {};
  const update = () => {
    const { you, foe } = current();
    const saved = Object.entries({ you, foe }).map(([side, { saved }]) => [side, saved && find(saved.id)?.inputs]);
    const cards = Object.fromEntries(saved.filter(([, card]) => card));
    for (const box of boxes) {
      // What was typed was for whoever was there before.
      const [side, card] = [box.dataset.gives ?? "", cards[box.dataset.gives ?? ""]];
      if (names[side] !== card?.name) box.value = "";
      [names[side], box.placeholder] = [card?.name, card?.hp ? "As it has now" : ""];
    }
    const typed = Object.fromEntries(boxes.map(({ dataset, value }) => [dataset.gives, value]));
    const duel = { link: readQuery(), cards, typed };
    one(fold, "label:has([data-gives=routine])").hidden = hasCard(duel.link, "foe");
    const wanted = fold.open ? JSON.stringify(duel) : "";
    if (wanted === asked) return;
    asked = wanted;
    if (wanted) runner.start({ duel });
    else runner.stop();
  };
  for (const type of ["toggle", "input"]) fold.addEventListener(type, update);
  addressEvents.addEventListener("change", update, { signal });
  update();
}
