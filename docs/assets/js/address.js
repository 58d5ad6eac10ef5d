// The query string, which holds a calculator's inputs.

// Safari throws after 100 changes of address in 30 seconds, and the theme needs some of those.
const ALLOWANCE = 25;
const PERIOD_MS = 30_000;
const PAUSE_MS = 700;

/** @type {number[]} */
let recent = [];
/** @type {URL | undefined} */
let waiting;
let timer = 0;

/** @returns {Texts} */
export const readQuery = () => Object.fromEntries(new URLSearchParams((waiting ?? location).search));

/** @param {Texts} inputs */
export function writeQuery(inputs) {
  waiting = new URL(location.href);
  waiting.search = new URLSearchParams(inputs).toString();
  recent = recent.filter((time) => performance.now() - time < PERIOD_MS);
  clearTimeout(timer);
  if (recent.length < ALLOWANCE) flushQuery();
  else timer = setTimeout(flushQuery, PAUSE_MS);
}

/** Write any change that is being held back. */
export function flushQuery() {
  if (waiting?.pathname === location.pathname && waiting.href !== location.href) {
    recent.push(performance.now());
    history.replaceState(history.state, "", waiting);
  }
  waiting = undefined;
}

addEventListener("popstate", () => {
  waiting = undefined;
});
