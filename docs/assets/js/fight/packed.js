// A whole fight as its stored texts, by name: the form in which it is exported and kept aside. It may be damaged.

export const HEAD = "fight";
export const STEP = "fight-step:";

/** @typedef {Texts} Packed */

/** @param {string | null | undefined} text @returns {any} */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * Return a fight's names and texts, with the head last, so that it never names a step that is not there.
 * @param {Packed} fight
 */
export function textsOf(fight) {
  const steps = Object.keys(fight).filter((name) => name.startsWith(STEP));
  return [...steps.sort(), ...(HEAD in fight ? [HEAD] : [])].map((name) => [name, fight[name]]);
}

/**
 * Return a text that is the same for two copies of a fight, in whatever order a browser listed their parts.
 * @param {Packed} fight
 */
export const fingerprint = (fight) => JSON.stringify(textsOf(fight));

/** Return whether a key of the state holds the id of a saved card. @param {string} key */
export const isSource = (key) => key.endsWith(".source");

/**
 * Return the fight with other ids for its saved cards, in its steps too, so that Undo keeps them.
 * @param {Packed} fight
 * @param {Map<unknown, string>} ids
 * @returns {Packed}
 */
export function relinked(fight, ids) {
  /** @param {unknown} id */
  const here = (id) => ids.get(id) ?? id;
  /** @param {string} text */
  function rewritten(text) {
    let changed = false;
    const result = JSON.stringify(parsed(text), (key, value) => {
      if (!isSource(key)) return value;
      changed ||= [value].flat().some((id) => here(id) !== id);
      return Array.isArray(value) ? value.map(here) : here(value);
    });
    return changed ? result : text;
  }
  return Object.fromEntries(Object.entries(fight).map(([name, text]) => [name, rewritten(text)]));
}
