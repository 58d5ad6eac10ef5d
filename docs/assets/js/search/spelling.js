// Finishes a word that is half typed, and mends a slip of the thumb. A word that the site uses is left alone.

import MiniSearch from "./libraries/minisearch.js";
import { stemmer } from "./libraries/stemmer.js";
import { allWordsOf, wordsOf } from "./words.js";

/** A word of a title or a tag is the likelier to be meant. */
const NAME_BOOST = 3;

/** Two letters that have changed places are two edits. @param {string} word @param {boolean} isAlone */
const editsAllowed = (word, isAlone) => (word.length >= (isAlone ? 5 : 7) ? 2 : word.length >= (isAlone ? 3 : 5) ? 1 : 0);

/** @param {string} names @param {string} prose @returns {(typed: string) => string} */
export function speller(names, prose) {
  const named = new Set(wordsOf(names));
  const words = [...new Set([...named, ...wordsOf(prose)])];
  const stems = new Set(words.map((word) => stemmer(word)));
  const vocabulary = new MiniSearch({
    fields: ["id"],
    searchOptions: { boostDocument: (word) => (named.has(word) ? NAME_BOOST : 1) },
  });
  vocabulary.addAll(words.map((id) => ({ id })));

  /** @param {string} word */
  const isKnown = (word) => stems.has(stemmer(word)) || /^\d+$/.test(word);

  return (typed) => {
    const kept = wordsOf(typed);
    // A small word by itself may be the start of a longer one, as "in" is of "initiative".
    const asked = kept.length ? kept : allWordsOf(typed).slice(-1);
    const isAlone = !asked.some(isKnown);
    /** @param {string} word */
    const nearest = (word) =>
      vocabulary.search(word, { prefix: true })[0] ?? vocabulary.search(word, { fuzzy: editsAllowed(word, isAlone) })[0];
    return asked.map((word) => (isKnown(word) ? word : (nearest(word)?.id ?? word))).join(" ");
  };
}
