// The entry point: gives each page, as it arrives, its calculator and the state of the offline copy.

import { Calculator } from "./calculator/calculator.js";
import { mountCharacters } from "./characters/page.js";
import { addPickers } from "./characters/picker.js";
import { watchNavigation } from "./navigation.js";
import { showOfflineStatus, startOffline } from "./offline.js";
import { followAddress } from "./rule-set.js";
import { buildTag } from "./site.js";

const scripts = buildTag().content;

/** @type {Calculator | undefined} */
let calculator;

/** @param {HTMLElement} element */
function mount(element) {
  if (document.querySelector("[data-characters]")) return mountCharacters(element);
  const mounted = new Calculator(element);
  addPickers(mounted);
  return mounted;
}

/** @param {Arrival} arrival */
function onPage(arrival) {
  // This page was built for other scripts than the ones running.
  if (buildTag().content !== scripts) return location.reload();
  calculator?.leave();
  followAddress(arrival);
  const element = document.querySelector("[data-calculator]");
  calculator = element instanceof HTMLElement ? mount(element) : undefined;
  calculator?.arrive(arrival);
  showOfflineStatus();
}

/** @param {Arrival} arrival */
function onQuery(arrival) {
  followAddress(arrival);
  calculator?.arrive(arrival, true);
}

watchNavigation(onPage, onQuery);
startOffline();
