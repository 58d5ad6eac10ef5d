// Home asks which rule set the table plays, and its tile says when a fight is under way.

import { all, one } from "./dom.js";
import { chooseRuleSet } from "./rule-set.js";
import { device } from "./storage.js";

export function mount() {
  for (const button of all(document, ".which-set button")) {
    button.addEventListener("click", () => chooseRuleSet(button.getAttribute("value") ?? ""));
  }
  // The stored state leaves out a value that is the usual one.
  const { rules, round = 1 } = device.value("fight", { state: {} })?.state ?? {};
  if (!rules) return;
  const blurb = one(document, '.launcher [href$="fight/"] small');
  blurb.textContent = `Under way: round\u00a0${round}`;
  blurb.className = "under-way";
}
