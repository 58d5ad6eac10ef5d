// From text to the terms that are indexed and looked up.

import { stemmer } from "./libraries/stemmer.js";
import { eng } from "./libraries/stopword.js";

/** These tell rules apart, as in "knock out" and "stand up". They count only with the word before them. */
const PARTICLES = new Set(["out", "up", "over", "off", "down", "away"]);
/** Words of a question, which the library's list lacks. */
const ASKING = "does doing when why will may so its she someone something happen happens work works need".split(" ");
const STOP_WORDS = new Set([...eng, ...ASKING].filter((word) => !PARTICLES.has(word)));

/** @type {Map<string, string>} */
const stems = new Map();

/** Return a word's stem. It is cached, as the same words come again and again. @param {string} word */
export function stemOf(word) {
  const stem = stems.get(word) ?? stemmer(word);
  stems.set(word, stem);
  return stem;
}

/** @param {string} text */
export const allWordsOf = (text) =>
  text
    .toLowerCase()
    .replace(/['’](s|t|m|re|ve|ll|d)\b/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** @param {string} text */
export const wordsOf = (text) => allWordsOf(text).filter((word) => !STOP_WORDS.has(word));

/** @param {string[]} words */
export const stemsOf = (words) => words.filter((word) => !PARTICLES.has(word)).map(stemOf);

/**
 * Return each pair of neighbouring words run together, so that a phrase outranks its parts, and "back stab" is
 * "backstab".
 * @param {string[]} words
 */
const pairsOf = (words) => words.slice(1).map((word, before) => stemOf(stemOf(words[before]) + word));

/**
 * Return the terms of a text: its stems and its pairs of words. No pair runs from one line to the next.
 * @param {string} text
 */
export const termsOf = (text) =>
  text
    .split("\n")
    .map(wordsOf)
    .flatMap((words) => [...stemsOf(words), ...pairsOf(words)]);
