// The entry point: gives each page, as it arrives, what it is to run and the state of the offline copy.

import "./double-tap.js";
import { readQuery, writeQuery } from "./address.js";
import { whileBusy } from "./busy.js";
import { Calculator } from "./calculator/calculator.js";
import { pointToYourCard } from "./characters/shortcuts.js";
import { watchNavigation } from "./navigation.js";
import { showOfflineStatus, startOffline } from "./offline.js";
import { onDemand } from "./on-demand.js";
import { restateRuleSet, showRuleSet } from "./rule-set.js";
import { openSearch } from "./search/dialog.js";
import { buildTag, ruleSetNamed } from "./site.js";
import { switchRules } from "./state/actions.js";
import { arrive, follow, storeEvents } from "./state/store.js";

const scripts = buildTag().content;

let leaving = new AbortController();
/** @type {Calculator | undefined} */
let calculator;
/**
 * The object that the page's own script has mounted, if it has one.
 * @type {{ arrive(arrival: Arrival, own: boolean): void } | undefined}
 */
let screen;
/** Whether this tab wrote the address itself, so that it says nothing new. */
let isOwnAddress = false;

/**
 * Fetch and mount a page's own script, which is not fetched until the player goes there.
 * @param {HTMLElement} element
 * @param {Arrival} arrival
 */
async function mountScript(element, arrival) {
  const { signal } = leaving;
  const { mount } = await import(`./${element.dataset.script}.js`).catch(() => ({}));
  if (signal.aborted) return;
  if (!mount) return dispatchEvent(new Event("unloaded"));
  screen = mount(signal);
  screen?.arrive(arrival, isOwnAddress);
  element.classList.add("mounted");
}

/** @param {HTMLDetailsElement} fold @param {AbortSignal} signal */
async function mountOpenings(fold, signal) {
  const openings = await onDemand(import("./forecast/openings.js"), "The forecast");
  if (!openings) fold.open = false;
  // The fold may have been opened twice while its script was on the way.
  else if (fold.ontoggle && !signal.aborted) {
    fold.ontoggle = null;
    openings.mount(fold, signal);
  }
}

/** @param {Arrival} arrival @param {boolean} [samePage] */
function onQuery(arrival, samePage = true) {
  const { q } = readQuery();
  if (calculator) {
    calculator.arrive(arrival, samePage);
  } else {
    const linked = ruleSetNamed(readQuery().rules);
    isOwnAddress = arrive(arrival, false) === "own";
    if (!isOwnAddress && linked) follow(switchRules, linked);
    restateRuleSet();
    screen?.arrive(arrival, isOwnAddress);
  }
  showRuleSet();
  pointToYourCard();
  if (q !== undefined) ask(q);
}

/**
 * Open search for the words, and take them out of the address so that Back from a result shows the page.
 * @param {string} words
 */
function ask(words) {
  const { q: _, ...others } = readQuery();
  writeQuery(others);
  openSearch(words);
}

/** @param {Arrival} arrival */
function onPage(arrival) {
  // This page was built for other scripts than the ones running.
  if (buildTag().content !== scripts) return location.reload();
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const own = document.querySelector("[data-script]");
  const element = document.querySelector("[data-calculator]");
  document.documentElement.dataset.screen = own?.getAttribute("data-script") ?? "";
  screen = undefined;
  calculator = !own && element instanceof HTMLElement ? new Calculator(element, signal) : undefined;
  onQuery(arrival, false);
  if (own instanceof HTMLElement) whileBusy(mountScript(own, arrival));
  const fold = document.querySelector("[data-openings]");
  if (fold instanceof HTMLDetailsElement) fold.ontoggle = () => fold.open && mountOpenings(fold, signal);
  showOfflineStatus();
}

// This tells `watchman.js`, which is in the page itself, that the scripts have loaded.
document.documentElement.classList.add("running");
storeEvents.addEventListener("change", pointToYourCard);
watchNavigation(onPage, onQuery);
startOffline();
