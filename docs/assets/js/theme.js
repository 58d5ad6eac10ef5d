// Material for MkDocs' own script, which swaps pages. Loading it competes with Python's start, so a calculator's page
// holds it back until Python is running or the player needs it.

import { make, one } from "./dom.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** Load the theme's script, once. The promise rejects if the script cannot be had. */
export function loadTheme() {
  const held = document.querySelector("template[data-theme]");
  if (!(held instanceof HTMLTemplateElement)) return Promise.resolve();
  const src = one(held.content, "script").getAttribute("src") ?? "";
  loading ??= new Promise((onload, onerror) => document.body.append(make("script", { src, onload, onerror })))
    // It waits for this event, which has long passed.
    .then(() => document.dispatchEvent(new Event("DOMContentLoaded")));
  return loading;
}
