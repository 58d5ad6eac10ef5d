// Finds the pages of a rule set that answer a question, and then the sentence of each.

import MiniSearch from "./libraries/minisearch.js";
import { speller } from "./spelling.js";
import { stemsOf, termsOf, wordsOf } from "./words.js";

const MOST_RESULTS = 8;
/** The least fraction of the best page's score to list. Below it a page has only a stray word of the question. */
const LEAST_SCORE_RATIO = 0.04;
const FIELD_BOOST = { title: 4, tags: 3, headings: 2, text: 1 };
const KIND_BOOST = { rule: 1, digest: 0.3, manual: 0.25 };
const SENTENCE_BOOST = { lead: 2, opening: 1.4, other: 1, aside: 0.6 };

/** @param {SearchSection[]} sections */
const proseOf = (sections) => sections.flatMap(({ sentences, asides }) => [...sentences, ...asides]).join("\n");

/** @param {SearchPage[]} pages @param {string} rules */
function pageIndex(pages, rules) {
  const index = new MiniSearch({
    fields: Object.keys(FIELD_BOOST),
    tokenize: termsOf,
    searchOptions: { boost: FIELD_BOOST, boostDocument: (id) => KIND_BOOST[pages[id].kind] },
  });
  for (const [id, { title, tags, sets }] of pages.entries()) {
    if (!sets[rules]) continue;
    const headings = sets[rules].map(({ heading }) => heading).join("\n");
    index.add({ id, title, tags: tags.join("\n"), headings, text: proseOf(sets[rules]) });
  }
  return index;
}

/**
 * Return how well a term tells pages apart. The library weighs each field alone, so it would take "hit" or "attack" for
 * a rare word because few titles have it.
 * @param {MiniSearch} index
 * @param {string} term
 */
const rarity = (index, term) =>
  Math.log(1 + index.documentCount / (1 + index.search(term, { tokenize: (whole) => [whole] }).length));

/**
 * Return a function that finds the page's best sentence for a question. A question that names only the page gets its
 * opening sentence.
 * @param {string} title
 * @param {SearchSection[]} sections
 */
function sentenceFinder(title, sections) {
  const passages = [
    ...sections.flatMap((section) =>
      section.sentences.map((sentence, place) => {
        return { section, sentence, boost: place ? SENTENCE_BOOST.other : SENTENCE_BOOST.opening };
      }),
    ),
    ...sections.flatMap((section) =>
      section.asides.map((sentence) => ({ section, sentence, boost: SENTENCE_BOOST.aside })),
    ),
  ];
  if (passages.length) passages[0].boost = SENTENCE_BOOST.lead;
  const named = stemsOf(wordsOf(title));
  const index = new MiniSearch({
    fields: ["heading", "sentence"],
    tokenize: termsOf,
    searchOptions: {
      // Without b, the shortest sentence would win, and that is seldom the answer.
      bm25: { k: 1.2, b: 0.1, d: 0.5 },
      boostDocument: (id) => passages[id].boost,
      processTerm: (term) => (named.includes(term) ? null : term),
    },
  });
  index.addAll(passages.map(({ section, sentence }, id) => ({ id, heading: section.heading, sentence })));
  /** @param {string} question */
  return (question) => {
    const [best] = index.search(question);
    const { section, sentence } = passages[best?.id ?? 0] ?? { section: sections[0], sentence: "" };
    return { section: best ? section : sections[0], sentence };
  };
}

/** @param {SearchPage[]} pages @returns {(typed: string, rules: string) => SearchHit[]} */
export function searcher(pages) {
  const spell = speller(
    pages.flatMap(({ title, tags }) => [title, ...tags]).join(" "),
    pages
      .flatMap(({ sets }) => Object.values(sets))
      .flatMap((sections) => [proseOf(sections), ...sections.map(({ heading }) => heading)])
      .join(" "),
  );
  /** @type {Record<string, MiniSearch>} */
  const indexes = {};
  /** @type {Record<string, ReturnType<typeof sentenceFinder>>} */
  const finders = {};

  return (typed, rules) => {
    const question = spell(typed);
    indexes[rules] ??= pageIndex(pages, rules);
    const index = indexes[rules];
    const found = index.search(question, { boostTerm: (term) => rarity(index, term) }).slice(0, MOST_RESULTS);
    return found
      .filter(({ score }) => score >= found[0].score * LEAST_SCORE_RATIO)
      .map(({ id, score }) => {
        const page = pages[id];
        finders[rules + id] ??= sentenceFinder(page.title, page.sets[rules]);
        return { page, rules, score, ...finders[rules + id](question) };
      });
  };
}
