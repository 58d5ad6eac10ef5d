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

/** @returns the address's `rules`, if it is there but names no rule set */
export function followAddress() {
  const { rules } = readQuery();
  return choose(rules) || !rules?.trim() ? undefined : rules;
}

if (!choose(device.text("rules"))) choose(buildTag().dataset.rules);

for (const radio of radios) {
  radio.addEventListener("click", () => {
    choose(radio.value);
    device.put("rules", radio.value);
    if ("rules" in readQuery()) writeQuery({ ...readQuery(), rules: radio.value });
    ruleSetEvents.dispatchEvent(new Event("switch"));
  });
}
