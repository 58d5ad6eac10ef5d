// Home's tile says when a fight is under way.

import { one } from "./dom.js";
import { device } from "./storage.js";

export function mount() {
  // The stored state leaves out a value that is the usual one.
  const { rules, round = 1 } = device.value("fight")?.state ?? {};
  if (!rules) return;
  const blurb = one(document, '.launcher [href$="fight/"] small');
  blurb.textContent = `Under way: round\u00a0${round}`;
  blurb.className = "under-way";
}
