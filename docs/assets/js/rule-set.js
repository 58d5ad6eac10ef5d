// The one switch between the rule sets. A link's choice holds for the visit; only the switch itself is remembered.

import { readQuery, writeQuery } from "./address.js";
import { all } from "./dom.js";
import { buildTag } from "./site.js";
import { device } from "./storage.js";

const radios = /** @type {HTMLInputElement[]} */ (all(document, ".rules-switch input"));

/** Announces "switch" when the player flips it. */
export const ruleSetEvents = new EventTarget();

export const ruleSet = () => document.documentElement.dataset.rules ?? "";

/**
 * @param {string | null | undefined} text
 * @returns whether it names a rule set
 */
function choose(text) {
  const chosen = radios.find((radio) => radio.value === text?.trim().toLowerCase());
  if (chosen) {
    chosen.checked = true;
    document.documentElement.dataset.rules = chosen.value;
  }
  return Boolean(chosen);
}

/** @returns {undefined} */
function restate() {
  if ("rules" in readQuery()) writeQuery({ ...readQuery(), rules: ruleSet() });
}

/** The player's own choice stands over the addresses of pages that they go back to. */
let flipped = false;

/**
 * @param {Arrival} arrival
 * @returns the address's `rules`, if it is there but names no rule set
 */
export function followAddress(arrival) {
  const { rules } = readQuery();
  if (rules && rules !== ruleSet()) {
    if (flipped && arrival === "history") return restate();
    flipped = false;
  }
  return choose(rules) || !rules?.trim() ? undefined : rules;
}

if (!choose(device.text("rules"))) choose(buildTag().dataset.rules);

for (const radio of radios) {
  radio.addEventListener("click", () => {
    choose(radio.value);
    device.put("rules", radio.value);
    flipped = true;
    restate();
    ruleSetEvents.dispatchEvent(new Event("switch"));
  });
}
