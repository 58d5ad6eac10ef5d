// Exporting all that is saved to a file, and importing such a file. An import only ever adds.

import { make } from "../dom.js";
import { savedEncounters, saveEncounter } from "../fight/encounters.js";
import { journal } from "../fight/journal.js";
import { keptFights, putAside } from "../fight/kept.js";
import { fingerprint, HEAD, parsed, relinked } from "../fight/packed.js";
import { isTexts } from "../storage.js";
import { everyone, FORMAT, find, newId, parse, STORAGE_FAULT, serialise, store } from "./roster.js";
import { standingIn } from "./standing.js";

/** The size limit of a file, which is several times what a browser's storage can hold. */
const MOST_MB = 20;

/** @typedef {import("./roster.js").Character} Character */

/** @typedef {{ earlier: Character, newer: Character, idInTheFile: string }} Namesake */
/**
 * What came of an import. `state` is that of the file's own fight, and `fight` is that fight if it was kept aside.
 * `wounded` has the id here and in the file of each new card whose wounds are still to be brought in.
 * @typedef {{ report: string, namesakes: Namesake[], state?: object, fight?: Texts, wounded?: [string, string][] }} Imported
 */

/** @param {number} number @param {string} noun */
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Return an export as one file, or several if it is too big. Entries that cannot be read go too, as they are.
 * @param {Character[]} saved
 * @param {Texts[]} fights
 * @param {string[]} encounters
 * @param {boolean} withIds a fight knows its cards by their ids
 */
function asFiles(saved, fights, encounters, withIds = fights.length > 0) {
  const sound = saved.filter(({ problem }) => !problem);
  const content = {
    format: FORMAT,
    characters: sound.map(({ inputs }) => inputs),
    unreadable: saved.filter(({ problem }) => problem).map(({ text }) => text),
    ...(withIds ? { ids: sound.map(({ id }) => id), fights } : {}),
    ...(encounters.length ? { encounters } : {}),
  };
  const file = new File([JSON.stringify(content, null, 1)], "ac-zero-characters.json", { type: "application/json" });
  if (file.size <= MOST_MB * 1e6 || saved.length + fights.length < 2) return [file];
  // Each part is a file that an import takes.
  const [some, few] = [Math.ceil(saved.length / 2), Math.floor(fights.length / 2)];
  /** @type {File[]} */
  const parts = [
    ...asFiles(saved.slice(0, some), fights.slice(0, few), encounters, withIds),
    ...asFiles(saved.slice(some), fights.slice(few), [], withIds),
  ];
  return parts;
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Share the files if possible, or else download them. An iPhone's home-screen app cannot be relied on to download.
 * @param {File[]} files
 */
async function send(files) {
  try {
    if (navigator.canShare?.({ files })) return await navigator.share({ files });
  } catch (error) {
    // Some browsers offer to share a kind of file, and then refuse it.
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  files.forEach(download);
}

/**
 * Export the characters, the encounters, the fight, and any fights that were kept aside.
 * @returns whether there was anything
 */
export function exportAll() {
  const saved = everyone() ?? [];
  const fights = [journal.packed(), ...keptFights().map(({ fight }) => fight)].filter((fight) => fight[HEAD]);
  const encounters = savedEncounters().map(({ text }) => text);
  if (!saved.length && !fights.length && !encounters.length) return false;
  send(asFiles(saved, fights, encounters));
  return true;
}

/**
 * Read a file's text. Unlike `file.text()`, a FileReader heeds a UTF-16 byte-order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error("That file could not be opened. Save it on this device first."));
    reader.readAsText(file);
  });

/**
 * Turn a card's numbers and booleans into text, since someone who edits a file leaves the quotes off them.
 * @param {unknown} inputs
 */
function asTexts(inputs) {
  if (typeof inputs !== "object" || inputs === null || Array.isArray(inputs)) return inputs;
  /** @param {unknown} value */
  const quoted = (value) => (["number", "boolean"].includes(typeof value) ? String(Number(value)) : (value ?? ""));
  return Object.fromEntries(Object.entries(inputs).map(([key, value]) => [key, quoted(value)]));
}

/**
 * Return an export's entries as they would be stored, or throw an Error that says why there are none.
 * @param {string} text
 * @returns {{ entries: string[], ids: unknown[], fights: Texts[], encounters: string[] }}
 */
export function entriesIn(text) {
  if (!text.trim()) throw new Error("That file is empty.");
  const content = parsed(text);
  if (!content && /^\s*\{/.test(text)) throw new Error("That file is cut short, or has been damaged by an edit.");
  if (!content?.format) throw new Error("That file is not an export from this site. Export all makes one.");
  const format = Number(content.format);
  if (format > FORMAT) throw new Error("That file is from a newer version of this site. Update first.");
  if (![1, FORMAT].includes(format)) throw new Error("That file has a format that this site does not know.");
  const { characters, unreadable = [], ids = [], fights = [], encounters = [] } = content;
  for (const [name, list] of Object.entries({ characters, unreadable, ids, fights, encounters })) {
    if (!Array.isArray(list)) throw new Error(`That file is damaged: "${name}" should be a list.`);
  }
  if (!fights.every(isTexts)) throw new Error("That file is damaged: one of its fights cannot be read.");
  const cards = characters.map((/** @type {unknown} */ inputs) => JSON.stringify({ format, inputs: asTexts(inputs) }));
  return { entries: [...cards, ...unreadable.map(String)], ids, fights, encounters: encounters.map(String) };
}

/** Return a text for a card's wounds, effects and counts in a fight's state. @param {object} state @param {string} id */
function hurtsOf(state, id) {
  const { wounds, conditions, used } = standingIn(state, id) ?? {};
  return JSON.stringify([wounds, conditions, used]);
}

/** @param {Texts} fight */
const hasALog = (fight) => Object.values(fight).some((text) => parsed(text)?.log?.length);

/** @param {unknown} id */
const asId = (id) => (typeof id === "string" && id ? id : newId());

/** @typedef {(character: Character) => string} Essence gives two cards the same text only if they are alike */

/**
 * Map each id in the file to the card that is the same character here, however it has changed: the one with that id, or
 * else its namesake, if there is no doubt which.
 * @param {Character[]} incoming
 * @param {Character[]} saved
 * @param {Essence} essence
 */
function counterparts(incoming, saved, essence) {
  const [ids, essences] = [new Set(incoming.map(({ id }) => id)), new Set(incoming.map(essence))];
  /** Return each card's id by its name, with null for a name that several have. @param {Character[]} cards */
  const byName = (cards) => {
    /** @type {Map<string, string | null>} */
    const found = new Map();
    for (const { name, id, problem } of cards) if (!problem) found.set(name, found.has(name) ? null : id);
    return found;
  };
  const others = byName(saved.filter((each) => !ids.has(each.id) && !essences.has(essence(each))));
  /** @type {Map<unknown, string>} */
  const found = new Map();
  for (const [name, id] of byName(incoming)) {
    const other = others.get(name);
    if (id && other) found.set(id, other);
  }
  for (const { id, problem } of saved) if (ids.has(id) && !problem) found.set(id, id);
  return found;
}

/**
 * Import fights. The first becomes the present fight if there is none here, and the rest are kept aside.
 * @param {Texts[]} fights
 * @returns what to tell the player, and the first fight if it had to be kept aside
 */
function importFights(fights) {
  const [fight] = fights;
  const present = journal.packed();
  const here = present[HEAD];
  const taken = fingerprint(here || !fight ? present : fight);
  const others = fights.filter((each) => fingerprint(each) !== taken);
  const waiting = others.includes(fight) ? fight : undefined;
  const stored = others.map(putAside);
  if (fight && !here) stored.push(journal.replace(fight));
  if (stored.includes(false)) return { said: `${STORAGE_FAULT}, so a fight could not be saved. Keep the file.` };
  return {
    waiting,
    said: waiting
      ? "The file has another fight, which is kept aside: see More, under Fight."
      : fight && !here && "Its fight is under Fight.",
  };
}

/**
 * @param {File} file
 * @param {Essence} essence
 * @returns {Promise<Imported>}
 */
export async function importFile(file, essence) {
  let entries, ids, fights, encounters;
  try {
    if (file.size > MOST_MB * 1e6) throw new Error(`That file is over the limit of ${MOST_MB} MB.`);
    ({ entries, ids, fights, encounters } = entriesIn(await textOf(file)));
  } catch (error) {
    return { report: `${error instanceof Error ? error.message : error} Nothing was imported.`, namesakes: [] };
  }
  const saved = everyone() ?? [];
  const incoming = entries.map((entry, place) => parse(asId(ids[place]), entry));
  const idsHere = counterparts(incoming, saved, essence);
  const known = new Map(saved.map((each) => [essence(each), each.id]));
  const byName = new Map(saved.filter(({ problem }) => !problem).map((each) => [each.name, each]));
  const tally = { added: 0, known: 0, damaged: 0, refused: 0 };
  /** @type {[string, string][]} */
  const added = [];
  /** @type {Namesake[]} */
  const namesakes = [];
  for (const card of incoming) {
    const text = essence(card);
    const character = idsHere.has(card.id) || find(card.id) ? { ...card, id: newId() } : card;
    if (known.has(text)) tally.known++;
    // Once storage is full, the rest are only counted.
    else if (tally.refused || !store(character.id, card.problem ? card.text : serialise(card.inputs))) tally.refused++;
    else {
      known.set(text, character.id);
      added.push([character.id, card.id]);
      tally[character.problem ? "damaged" : "added"]++;
      const earlier = byName.get(character.name);
      if (earlier && !character.problem) namesakes.push({ earlier, newer: character, idInTheFile: card.id });
    }
    if (!idsHere.has(card.id)) idsHere.set(card.id, known.get(text) ?? card.id);
  }
  const state = parsed(fights[0]?.[HEAD])?.state ?? {};
  // A player's own device has a fight in which nobody is present: it only keeps the cards' wounds.
  const present = Object.keys(state).filter((key) => key.endsWith(".card") && !state[key.replace(/card$/, "away")]);
  const hasOnlyCards = Boolean(state.version) && !present.length && !hasALog(fights[0]);
  const wounded = hasOnlyCards ? added.filter(([, id]) => standingIn(state, id)) : [];
  const [differing, byId] = [namesakes.length, new Map(saved.map((each) => [each.id, each]))];
  journal.catchUp();
  // A card that is the same as one here may still have other wounds.
  for (const card of hasOnlyCards || (journal.packed()[HEAD] && fights.length) ? incoming : []) {
    const earlier = byId.get(known.get(essence(card)) ?? "");
    if (earlier && hurtsOf(state, card.id) !== hurtsOf(journal.head.state, earlier.id))
      namesakes.push({ earlier, newer: earlier, idInTheFile: card.id });
  }
  const { waiting, said } = importFights(fights.slice(Number(hasOnlyCards)).map((fight) => relinked(fight, idsHere)));
  const kept = encounters.filter((text) => saveEncounter(text)).length;
  const sentences = [
    `Imported ${counted(tally.added, "character")}.`,
    tally.known && `Already here: ${tally.known}.`,
    differing && `With the name of a different saved character, so both are kept: ${differing}.`,
    namesakes.length > differing &&
      `The file has other wounds, or other spells and shots left, for ${namesakes.length - differing} of them.`,
    tally.damaged && `Unreadable, and kept as they are: ${tally.damaged}.`,
    tally.refused && `${STORAGE_FAULT}, so ${tally.refused} could not be saved. Keep the file.`,
    kept && `It has ${counted(kept, "encounter")}, listed under Who joins.`,
    kept < encounters.length && `${STORAGE_FAULT}, so an encounter could not be saved. Keep the file.`,
    said,
    said && differing && "Its creatures follow the cards that were here.",
  ];
  return { report: sentences.filter(Boolean).join(" "), namesakes, state, fight: waiting, wounded };
}
