// A saved card's creature in the stored fight, which has its wounds and conditions. None of the fight's code is needed.

import { PREFIX } from "../site.js";
import { device } from "../storage.js";

const NAME = "fight";

/**
 * The fight as it was last parsed, so that it is parsed again only when it has changed.
 * @type {{ text: string | null, state: Record<string, unknown> }}
 */
let last = { text: null, state: {} };

/**
 * Return the stored fields of a card's creature and their version, or nothing if the card stands for several creatures
 * or for none.
 * @param {string} id
 */
export function standingOf(id) {
  const text = device.text(NAME);
  if (text !== last.text) last = { text, state: device.value(NAME, { state: {} })?.state ?? {} };
  return standingIn(last.state, id);
}

/** Return the same for any fight's state. @param {object} state @param {string} id @returns {Record<string, unknown> | undefined} */
export function standingIn(state, id) {
  const entries = Object.entries(state);
  const own = entries.filter(([key, value]) => value === id && key.endsWith(".source"));
  if (own.length !== 1) return undefined;
  const start = own[0][0].replace(/source$/, "");
  const fields = entries.flatMap(([key, value]) => (key.startsWith(start) ? [[key.slice(start.length), value]] : []));
  return { ...Object.fromEntries(fields), version: Object.fromEntries(entries).version };
}

/** @param {StorageEvent} event */
export const isAboutStandings = ({ key }) => key === PREFIX + NAME;
