// The one switch between the rule sets. A link's choice holds for the visit; only the switch itself is remembered.

import { readQuery, writeQuery } from "./address.js";
import { all } from "./dom.js";
import { switchRules } from "./state/actions.js";
import { act, current, storeEvents } from "./state/store.js";
import { device } from "./storage.js";

const radios = /** @type {HTMLInputElement[]} */ (all(document, ".rules-switch input"));

export function showRuleSet() {
  const { rules } = current();
  for (const radio of radios) radio.checked = radio.value === rules;
  if (document.documentElement.dataset.rules !== rules) document.documentElement.dataset.rules = rules;
}

/** Bring the rule set in the address up to date, on a page whose address no calculator looks after. */
export function restateRuleSet() {
  if ("rules" in readQuery()) writeQuery({ ...readQuery(), rules: current().rules });
}

storeEvents.addEventListener("change", showRuleSet);

/** Switch to a rule set, and remember it on this device. @param {string} rules */
export function chooseRuleSet(rules) {
  device.put("rules", rules);
  document.documentElement.classList.add("has-chosen");
  act(switchRules, rules);
  restateRuleSet();
}

for (const radio of radios) radio.addEventListener("click", () => chooseRuleSet(radio.value));
