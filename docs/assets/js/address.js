// The address, whose query holds a calculator's inputs, and which addresses of this tab's history are its own.

import { visit } from "./storage.js";

// Safari allows 100 changes of address in 30 seconds, and others 200 in 10. The theme needs some of those.
const [ALLOWANCE, PERIOD_MS] = navigator.vendor.startsWith("Apple") ? [25, 30_000] : [100, 10_000];
const PAUSE_MS = 700;
/** No browser keeps a longer history. */
const MOST_ENTRIES = 100;

/** @type {number[]} */
let recent = [];
/** @type {URL | undefined} */
let waiting;
let timer = 0;
/** The address of each history entry. They are kept here, as the theme uses `history.state`. @type {string[]} */
let entries = [];
/** @type {string | null} */
let lastReplaced = null;

/** Announces "change" when this tab has written an address. */
export const addressEvents = new EventTarget();

/** @param {URL | Location} url */
export const addressOf = (url = location) => url.pathname + url.search;

/** @returns {Texts} */
export const readQuery = () => Object.fromEntries(new URLSearchParams((waiting ?? location).search));

/**
 * Return the inputs in the fragment, which holds what is too long for a query, as no server sees it.
 * @returns {Texts}
 */
export const readFragment = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Return whether this tab has been at the present address before. */
export const isFamiliar = () => entries.includes(addressOf());

/**
 * Return whether this address is the one that the tab last replaced. A reload that has begun goes on to the old
 * address, even if the tab rewrites it meanwhile.
 */
export const wasJustReplaced = () => visit.text("replaced") === addressOf();

/** @param {string} [replaced] the address that this one has taken the place of */
export function noteAddress(replaced) {
  if (replaced && entries.includes(replaced)) entries.splice(entries.lastIndexOf(replaced), 1);
  lastReplaced = replaced ?? null;
  entries = [...entries, addressOf()].slice(-MOST_ENTRIES);
  addressEvents.dispatchEvent(new Event("change"));
}

export function storeAddresses() {
  visit.put("addresses", JSON.stringify(entries));
  visit.put("replaced", lastReplaced);
}

export function loadAddresses() {
  entries = visit.value("addresses", [""]) ?? [];
}

/** @param {Texts} inputs @param {string} [path] the page that they are for, which the player may just have left */
export function writeQuery(inputs, path = location.pathname) {
  if (path !== location.pathname) return;
  waiting = new URL(location.href);
  waiting.search = new URLSearchParams(inputs).toString().replaceAll("%2C", ",");
  recent = recent.filter((time) => performance.now() - time < PERIOD_MS);
  clearTimeout(timer);
  if (recent.length < ALLOWANCE) flushQuery();
  else timer = setTimeout(flushQuery, PAUSE_MS);
}

/** Write any change that is being held back. */
export function flushQuery() {
  if (waiting?.pathname === location.pathname && waiting.href !== location.href) {
    const replaced = addressOf();
    recent.push(performance.now());
    history.replaceState(history.state, "", waiting);
    noteAddress(replaced);
  }
  waiting = undefined;
}

addEventListener("popstate", () => {
  waiting = undefined;
});

/** Say whether the page was loaded by a reload, Back or Forward, and not by a link. */
export function wasReturnedTo() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return load?.type !== "navigate";
}
