// The stored fights that have been kept aside while another is played.

import { PREFIX } from "../site.js";
import { device, isTexts, keep } from "../storage.js";
import { fingerprint, parsed } from "./packed.js";

const KEPT = "fight-kept:";

/** @typedef {import("./packed.js").Packed} Packed */
/**
 * A fight that is kept aside. `fight` is empty if `text` cannot be read.
 * @typedef {{ names: string[], text: string, fight: Packed }} Kept
 */

/**
 * Return the fights that are kept aside, newest first. Copies of one fight, which an earlier version could store, come
 * as one with several names.
 */
export function keptFights() {
  /** @type {Map<string, Kept>} */
  const found = new Map();
  for (const name of (device.names(KEPT) ?? []).sort().reverse()) {
    const text = device.text(name) ?? "";
    const value = parsed(text);
    const fight = isTexts(value) ? value : {};
    const key = fight === value ? fingerprint(fight) : text;
    found.set(key, { names: [...(found.get(key)?.names ?? []), name], text, fight });
  }
  return [...found.values()];
}

/** @param {Packed} fight */
export function findKept(fight) {
  const wanted = fingerprint(fight);
  return keptFights().find((each) => fingerprint(each.fight) === wanted);
}

/** @param {Packed} fight @returns whether there was room */
export function putAside(fight) {
  if (findKept(fight)) return true;
  let time = Date.now();
  while (device.text(KEPT + time) !== null) time++;
  return keep(KEPT + time, JSON.stringify(fight));
}

/** @param {Kept | undefined} kept */
export function discard(kept) {
  for (const name of kept?.names ?? []) device.put(name, null);
}

/** @param {Kept} kept one that was discarded @returns whether there was room */
export const restore = ({ names, text, fight }) => Boolean(findKept(fight)) || keep(names[0], text);

/** @param {Kept} kept */
export const keptAt = ({ names }) => new Date(Number.parseInt(names[0].slice(KEPT.length), 10));

/** @param {StorageEvent} event */
export const isAboutKeptFights = ({ key }) => key === null || key.startsWith(PREFIX + KEPT);
