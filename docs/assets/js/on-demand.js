// What the player is told when a script that is fetched on demand does not come.

import { flushQuery } from "./address.js";
import { whileBusy } from "./busy.js";
import { button } from "./dom.js";
import { dismiss, toast } from "./toast.js";

/**
 * Make the button for another try. It reloads, since Chromium remembers a failed import for as long as the page is
 * open. While the page itself cannot be had it does not, or the player would lose what still works.
 */
export function tryAgainButton() {
  const again = button("Try again", async () => {
    const reply = await fetch(location.pathname, { cache: "reload" }).catch(() => undefined);
    if (!reply?.ok) return again.replaceChildren("Still no signal. Try again");
    flushQuery();
    location.reload();
  });
  return again;
}

/**
 * Return an imported module, or nothing once the player has been told that it did not come.
 * @template Module
 * @param {Promise<Module>} importing
 * @param {string} name what the player calls it
 */
export async function onDemand(importing, name) {
  try {
    const module = await whileBusy(importing);
    dismiss(name);
    return module;
  } catch {
    const notNow = button("Not now", () => dismiss(name));
    toast(name, `${name} could not be loaded. Check your signal.`, tryAgainButton(), notNow);
    return undefined;
  }
}
