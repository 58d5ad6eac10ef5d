// The one owner of who is fighting. The form, the address and storage are all drawn from it.

import {
  addressEvents,
  addressOf,
  isFamiliar,
  loadAddresses,
  noteAddress,
  storeAddresses,
  wasJustReplaced,
  wasReturnedTo,
} from "../address.js";
import { later } from "../later.js";
import { buildTag, ruleSetNamed } from "../site.js";
import { device, isTexts, optional, recordOf, visit } from "../storage.js";
import { beginVisit, fighter, SIDES } from "./actions.js";

const CHOSEN = { you: "chosen:", foe: "chosen:target_" };
/** A restored tab may have lost its session, so the device keeps the state of the last few. */
const TABS_KEPT = 6;

/** @typedef {{ address: string, state: State, before?: State }} Tab */

const CHOICE = { id: "" };
const FIGHTER = {
  serial: "",
  changes: isTexts,
  saved: optional(CHOICE),
  card: optional(isTexts),
  over: optional(isTexts),
  brought: optional([""]),
  link: optional({ page: "", query: isTexts }),
};
const BY_PAGE = recordOf(isTexts);
const STATE = {
  rules: "",
  you: FIGHTER,
  foe: FIGHTER,
  scene: isTexts,
  attempt: isTexts,
  dice: BY_PAGE,
  pages: BY_PAGE,
  usual: {},
};
const TAB = { address: "", state: STATE, before: optional(STATE) };

/** @returns {Tab | null} */
const ownTab = () => visit.value("tab", TAB);
/** @returns {Tab[]} */
const lastTabs = () => device.value("tabs", [TAB]) ?? [];

/** Announces "change", with `detail` true if the player made it. */
export const storeEvents = new EventTarget();

const rememberedRules = () => ruleSetNamed(device.text("rules")) ?? buildTag().dataset.rules ?? "";

/** @returns {State["usual"]} */
function usualCreatures() {
  const chosen = SIDES.map((side) => [side, device.value(CHOSEN[side], CHOICE)]).filter(([, choice]) => choice?.id);
  // Version 0.1 stored the slot as a number, from 0.
  const slotOf = (/** @type {number | string} */ slot) => (typeof slot === "number" ? String(slot + 1) : slot);
  return Object.fromEntries(chosen.map(([side, { id, slot }]) => [side, { id, slot: slotOf(slot) }]));
}

/** @param {string} rules @param {State["usual"]} [usual] @returns {State} */
export function blankState(rules, usual = {}) {
  const sides = { you: fighter(usual.you), foe: fighter(usual.foe) };
  return structuredClone({ rules, ...sides, scene: {}, attempt: {}, dice: {}, pages: {}, usual });
}

let state = blankState(rememberedRules(), usualCreatures());
/** @type {State | undefined} */
let before;
/** The state before the player's last action, whether or not that can be undone. @type {State | undefined} */
let last;
let storedAt = "";

export const current = () => state;
export const canUndo = () => before !== undefined;

function store() {
  /** @type {Tab} */
  const tab = { address: addressOf(), state, before };
  const others = lastTabs().filter(({ address }) => address !== storedAt);
  storedAt = tab.address;
  visit.put("tab", JSON.stringify(tab));
  storeAddresses();
  device.put("tabs", JSON.stringify([tab, ...others].slice(0, TABS_KEPT)));
}

const storeSoon = () => later("state", store);

/** @param {State} next @param {boolean} byPlayer */
function become(next, byPlayer) {
  for (const side of SIDES) {
    const [was, now] = [state, next].map(({ usual }) => JSON.stringify(usual[side] ?? null));
    if (was !== now) device.put(CHOSEN[side], now);
  }
  state = next;
  storeEvents.dispatchEvent(new CustomEvent("change", { detail: byPlayer }));
  storeSoon();
}

/**
 * Apply an action that the player has taken, and offer Undo if it threw something away.
 * @template {unknown[]} Details
 * @param {(state: State, ...details: Details) => boolean | void} action
 * @param {Details} details
 */
export function act(action, ...details) {
  const next = structuredClone(state);
  last = state;
  before = action(next, ...details) ? state : undefined;
  become(next, true);
}

/**
 * Apply an action that follows from where the player has gone, or from what Python has read. Leave Undo as it is.
 * @template {unknown[]} Details
 * @param {(state: State, ...details: Details) => boolean | void} action
 * @param {Details} details
 */
export function follow(action, ...details) {
  const next = structuredClone(state);
  action(next, ...details);
  become(next, false);
}

/** Offer Undo for the player's last action, which has turned out to throw something away. */
export function offerUndo() {
  before ??= last;
}

export function undo() {
  const earlier = before ?? state;
  before = last = undefined;
  become(earlier, true);
}

/** @param {Tab} tab */
function resume(tab) {
  state = { ...tab.state, usual: usualCreatures() };
  before = tab.before;
  storedAt = tab.address;
}

/**
 * Resume the tab's stored state, and return whether the page was opened at an address of this tab's own: by a reload,
 * by Back, or as a restored tab.
 * @param {boolean} hasInputs
 */
function resumeOnLoad(hasInputs) {
  const returning = wasReturnedTo();
  const own = ownTab();
  loadAddresses();
  if (own) resume(own);
  if (own && returning && (isFamiliar() || wasJustReplaced())) return true;
  if (!returning && !hasInputs) return false;
  const restored = (own ? [own] : lastTabs()).find(({ address }) => address === addressOf());
  if (restored) resume(restored);
  return Boolean(restored);
}

/**
 * Take note of a new page or query.
 * @param {Arrival} arrival
 * @param {boolean} hasInputs
 * @returns {"own" | "outside" | "link" | "example"} where the address came from
 */
export function arrive(arrival, hasInputs) {
  const tapped = arrival === "link" || arrival === "example";
  const own = !tapped && (arrival === "history" ? isFamiliar() : resumeOnLoad(hasInputs));
  // Undo is for the page that the player is on, and for those that Back leads to.
  if (!own) before = undefined;
  last = undefined;
  if (tapped) return arrival;
  if (!own || !isFamiliar()) noteAddress();
  if (!own && arrival === "address") follow(beginVisit, rememberedRules());
  return own ? "own" : "outside";
}

addressEvents.addEventListener("change", storeSoon);
// The browser has brought this page back whole, and the tab may have moved on since.
addEventListener("pageshow", ({ persisted }) => {
  const own = persisted && ownTab();
  if (!own) return;
  loadAddresses();
  resume(own);
  become(state, false);
});
