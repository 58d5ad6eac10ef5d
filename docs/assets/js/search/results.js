// Fetches the pages' words, and draws what a question finds.

import { make, one, setText } from "../dom.js";
import { ROOT, ruleSets } from "../site.js";
import { current } from "../state/store.js";
import { searcher } from "./engine.js";

/** @param {string} rules */
const nameOf = (rules) => rules[0].toUpperCase() + rules.slice(1);

/** @param {SearchHit} hit @param {string} [query] */
const addressOf = ({ page, section }, query = "") =>
  new URL(page.address + query + (section.anchor && `#${section.anchor}`), ROOT).href;

/** @param {SearchHit} hit */
function result(hit) {
  const { page, section, sentence } = hit;
  const title = make("b", {}, page.title, section.heading && make("small", {}, ` › ${section.heading}`));
  return make("li", {}, make("a", { href: addressOf(hit) }, title, " ", make("span", {}, sentence)));
}

/**
 * Make the link to a hit in the other rule set. A page that only that set has reads well from either, so its link
 * leaves the switch as it is.
 * @param {SearchHit} hit
 */
function otherSetLink(hit) {
  const isInBoth = current().rules in hit.page.sets;
  const title = make("b", {}, `Only in ${nameOf(hit.rules)}: ${hit.page.title}`);
  const words = isInBoth ? `${hit.sentence} This switches to ${nameOf(hit.rules)}.` : hit.page.instead || hit.sentence;
  const href = addressOf(hit, isInBoth ? `?rules=${hit.rules}` : "");
  return make("a", { href, className: hit.rules }, title, " ", make("span", {}, words));
}

/** @param {HTMLElement} dialog @returns {Promise<(typed: string) => void>} */
export async function resultsIn(dialog) {
  const search = searcher(await (await fetch(new URL("assets/search.json", ROOT))).json());

  return (typed) => {
    const { rules } = current();
    const hits = search(typed, rules);
    const [other] = ruleSets()
      .filter((each) => each !== rules)
      .flatMap((each) => search(typed, each));
    const isOnlyThere = other && (!hits.length || (!(rules in other.page.sets) && other.score > hits[0].score));
    one(dialog, "[data-search-other]").replaceChildren(isOnlyThere ? otherSetLink(other) : "");
    one(dialog, "[data-search-results]").replaceChildren(...hits.map(result));
    one(dialog, ".search-found").scrollTop = 0;
    const count = hits.length ? `${hits.length} ${hits.length > 1 ? "pages" : "page"}` : "Nothing";
    const advice = hits.length || other ? "" : " Try other words.";
    const hint = `Ask about ${nameOf(rules)} in your own words, such as “who goes first”.`;
    setText(one(dialog, "[role=status]"), typed.trim() ? `${count} in ${nameOf(rules)}.${advice}` : hint);
  };
}
