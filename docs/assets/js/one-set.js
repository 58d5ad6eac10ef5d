// A document, like the DM screen, has a page for each rule set. Opening one sets the switch, and the switch leads to the other.

import { readQuery } from "./address.js";
import { goTo, one } from "./dom.js";
import { switchRules } from "./state/actions.js";
import { current, follow, storeEvents } from "./state/store.js";

/** @param {AbortSignal} signal aborts when the page is left */
export function mount(signal) {
  const own = one(document, "[data-script]").dataset.ruleSet ?? "";
  const match = () => current().rules === own || goTo(`../${current().rules}/`);
  one(document, "[data-print]").addEventListener("click", () => print());
  storeEvents.addEventListener("change", match, { signal });
  return { arrive: () => (readQuery().rules ? match() : follow(switchRules, own)) };
}
