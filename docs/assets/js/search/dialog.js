// The search dialog and its keys. It opens within the tap, or a phone would not raise its keyboard; the rest is then fetched.

import { all, one } from "../dom.js";
import { closeOnBackdrop } from "../modal.js";
import { tryAgainButton } from "../on-demand.js";

const template = /** @type {HTMLTemplateElement} */ (one(document, "template[data-search]"));
const dialog = /** @type {HTMLDialogElement} */ (document.importNode(one(template.content, "dialog"), true));
const box = /** @type {HTMLInputElement} */ (one(dialog, "input"));

/** @type {Promise<(typed: string) => void> | undefined} */
let loading;

async function show() {
  if (!loading) one(dialog, "[role=status]").replaceChildren("Loading the search…");
  loading ??= import("./results.js").then(({ resultsIn }) => resultsIn(dialog));
  try {
    (await loading)(box.value);
  } catch {
    loading = undefined;
    one(dialog, "[role=status]").replaceChildren("Search could not be loaded. Check your signal. ", tryAgainButton());
  }
}

/** @param {string} [words] in place of the last question */
export function openSearch(words = box.value) {
  if (!dialog.open) document.body.appendChild(dialog).showModal();
  box.value = words;
  box.focus();
  box.select();
  show();
}

const closeSearch = () => dialog.close();

/** @param {KeyboardEvent} event */
function onKeyWithin(event) {
  // The theme would take a stray letter as an order to leave the page.
  event.stopPropagation();
  if (event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const stops = [box, ...all(dialog, "a")];
    stops.at((stops.indexOf(/** @type {HTMLElement} */ (event.target)) + step) % stops.length)?.focus();
  } else if (event.key === "Enter" && event.target === box) {
    event.preventDefault();
    show().then(() => dialog.open && dialog.querySelector("a")?.click());
  } else if (/^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey) {
    box.focus();
  }
}

/** @param {KeyboardEvent} event */
function onKeyOutside(event) {
  const isTyping =
    event.target instanceof Element && event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping) return;
  event.preventDefault();
  openSearch();
}

box.oninput = show;
dialog.onkeydown = onKeyWithin;
closeOnBackdrop(dialog);
one(dialog, "button").onclick = closeSearch;
one(document, "[data-open-search]").onclick = () => openSearch();
addEventListener("keydown", onKeyOutside);
addEventListener("popstate", closeSearch);
// Ahead of `navigation.js`, which keeps a link's click to itself.
addEventListener(
  "click",
  ({ target }) => target instanceof Element && target.closest(".search a") && closeSearch(),
  true,
);
