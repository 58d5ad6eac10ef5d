// All characters as one file, out and in. An import only ever adds.

import { make } from "../dom.js";
import { everyone, FORMAT, newId, parse, STORAGE_FAULT, serialise, store } from "./roster.js";

const MOST_BYTES = 1_000_000;
const MOST_CHARACTERS = 1000;

/** @param {number} number @param {string} noun */
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Entries that cannot be read go too, as they are. @param {import("./roster.js").Character[]} saved */
export function exportFile(saved) {
  const content = {
    format: FORMAT,
    characters: saved.filter(({ problem }) => !problem).map(({ inputs }) => inputs),
    unreadable: saved.filter(({ problem }) => problem).map(({ text }) => text),
  };
  const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 2)], { type: "application/json" }));
  make("a", { href, download: "ac-zero-characters.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Unlike `file.text()`, a FileReader heeds a UTF-16 byte-order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/**
 * The file's entries as they would be stored. An Error says why there are none.
 * @param {File} file
 * @returns {Promise<string[]>}
 */
async function entriesOf(file) {
  if (file.size > MOST_BYTES) throw new Error("That file is over the limit of 1 MB.");
  const content = await textOf(file)
    .then(JSON.parse)
    .catch(() => null);
  if (content?.format > FORMAT) throw new Error("That file is from a newer version of this site. Update first.");
  const { characters, unreadable = [] } = content ?? {};
  if (content?.format !== FORMAT || !Array.isArray(characters) || !Array.isArray(unreadable)) {
    throw new Error("That file is damaged, or is not an export of characters from this site.");
  }
  if (characters.length + unreadable.length > MOST_CHARACTERS) {
    throw new Error(`That file is over the limit of ${MOST_CHARACTERS} characters.`);
  }
  return [...characters.map((inputs) => JSON.stringify({ format: FORMAT, inputs })), ...unreadable.map(String)];
}

/**
 * @param {File} file
 * @returns what happened, in sentences
 */
export async function importFile(file) {
  let entries;
  try {
    entries = await entriesOf(file);
  } catch (error) {
    return `${error instanceof Error ? error.message : error} Nothing was imported.`;
  }
  /** @param {import("./roster.js").Character} character */
  const essence = ({ problem, text, inputs }) => (problem ? text : serialise(inputs));
  const saved = everyone() ?? [];
  const known = new Set(saved.map(essence));
  const tally = { added: 0, known: 0, namesakes: 0, damaged: 0, refused: 0 };
  for (const character of entries.map((text) => parse(newId(), text))) {
    if (known.has(essence(character))) tally.known++;
    else if (!store(character.id, essence(character))) tally.refused++;
    else if (character.problem) tally.damaged++;
    else {
      tally.added++;
      if (saved.some(({ name }) => name === character.name)) tally.namesakes++;
    }
  }
  const sentences = [
    `Imported ${counted(tally.added, "character")}.`,
    tally.known && `Already here: ${tally.known}.`,
    tally.namesakes && `With the name of a different saved character, so both are kept: ${tally.namesakes}.`,
    tally.damaged && `Unreadable, and kept as they are: ${tally.damaged}.`,
    tally.refused && `${STORAGE_FAULT}, so ${tally.refused} could not be saved. Keep the file.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
