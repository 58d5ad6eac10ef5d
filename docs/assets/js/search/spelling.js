// Finishes a word that is half typed, and mends a slip of the thumb. A word that the site uses is left alone.

import MiniSearch from "./libraries/minisearch.js";
import { allWordsOf, stemOf, wordsOf } from "./words.js";

/** A word of a title or a tag is the likelier to be meant. */
const NAME_BOOST = 3;

/**
 * Return how many edits a misspelt word may need. Two letters that have changed places are two edits.
 * @param {string} word
 * @param {boolean} isAlone
 */
function editsAllowed({ length }, isAlone) {
  // Beside words that are known, a short stranger such as "ogre" is more likely a word that the site lacks.
  const [forOne, forTwo] = isAlone ? [3, 5] : [5, 7];
  return Number(length >= forOne) + Number(length >= forTwo);
}

/** @param {string} names @param {string} prose @returns {(typed: string) => string} */
export function speller(names, prose) {
  const named = new Set(wordsOf(names));
  const words = [...new Set([...named, ...wordsOf(prose)])];
  const stems = new Set(words.map(stemOf));
  const vocabulary = new MiniSearch({
    fields: ["id"],
    searchOptions: { boostDocument: (word) => (named.has(word) ? NAME_BOOST : 1) },
  });
  vocabulary.addAll(words.map((id) => ({ id })));

  /** @param {string} word */
  const isKnown = (word) => stems.has(stemOf(word)) || /^\d+$/.test(word);

  return (typed) => {
    const kept = wordsOf(typed);
    // A small word by itself may be the start of a longer one, as "at" is of "attack".
    const asked = kept.length ? kept : allWordsOf(typed).slice(-1);
    const isAlone = !asked.some(isKnown);
    /** @param {string} word */
    const nearest = (word) =>
      vocabulary.search(word, { prefix: true })[0] ??
      vocabulary.search(word, { fuzzy: editsAllowed(word, isAlone) })[0];
    return asked.map((word) => (isKnown(word) ? word : (nearest(word)?.id ?? word))).join(" ");
  };
}
