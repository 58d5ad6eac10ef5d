// Moving between pages without a reload, so that Python stays running.
// The theme does this only for addresses in its sitemap, and so not on another origin than `site_url`. Links are
// therefore caught here, and handed to it.

import { addressEvents, flushQuery, noteAddress } from "./address.js";
import { showBusy } from "./busy.js";
import { one } from "./dom.js";
import { settled } from "./python.js";
import { ROOT } from "./site.js";
import { loadTheme } from "./theme.js";

const THEME_DELAY_MS = 4000;

/** @param {MouseEvent} click */
function pageLinkOf(click) {
  const link = click.target instanceof Element ? click.target.closest("a") : null;
  const modified = click.button || click.metaKey || click.ctrlKey || click.shiftKey || click.altKey;
  if (!link || modified || link.target || !link.href.startsWith(ROOT.href)) return null;
  return link.pathname.endsWith("/") ? link : null;
}

const article = () => document.querySelector("main article");

/**
 * Scroll to the anchor, or to the top. The theme notes the scroll position late, so it may take the last page's for
 * this one's.
 */
function scrollToStart() {
  const anchor = document.getElementById(location.hash.slice(1));
  if (anchor) anchor.scrollIntoView();
  else scrollTo(0, 0);
}

/**
 * @param {(arrival: Arrival) => void} onPage called for each new page
 * @param {(arrival: Arrival) => void} onQuery called when only the query has changed
 */
export function watchNavigation(onPage, onQuery) {
  /** @type {Arrival} */
  let arrival = "address";
  let content = article();
  const firstContent = content;
  let path = location.pathname;
  let themeRunning = false;
  /** The address of the last link, until the player goes back or forward, or the page writes another. */
  let followed = "";

  const onSwap = () => {
    if (content === article()) return;
    content = article();
    path = location.pathname;
    if (arrival !== "history") scrollToStart();
    onPage(arrival);
    showBusy("page", false);
  };

  const startTheme = async () => {
    await loadTheme();
    if (!themeRunning) document$.subscribe(onSwap);
    themeRunning = true;
  };

  /** @param {HTMLAnchorElement} link */
  const follow = async (link) => {
    const url = new URL(link.href);
    const samePage = url.pathname === path;
    showBusy("page", !samePage);
    if (!themeRunning && !samePage) await startTheme();
    flushQuery();
    history.replaceState({ x: scrollX, y: scrollY }, "");
    // A link to the page that is open keeps its inputs, but leaves a card that has the screen to itself.
    if (samePage && (url.hash || !(url.search || document.querySelector(".viewing")))) url.search = location.search;
    const asksAnew = url.search !== location.search;
    arrival = "example" in link.dataset ? "example" : "link";
    if (url.href !== location.href) {
      history.pushState(null, "", url);
      noteAddress();
    }
    followed = url.href;
    // The theme swaps the page for the first address that it hears, even this page's, which would close every fold.
    if (!samePage || content !== firstContent) location$.next(url);
    if (!samePage) return;
    /** @type {HTMLInputElement} */ (one(document, "#__drawer")).checked = false;
    if (!url.hash && (asksAnew || arrival === "example")) onQuery(arrival);
    else scrollToStart();
  };

  /** @param {MouseEvent} click */
  const onClick = (click) => {
    const link = pageLinkOf(click);
    if (!link) return;
    click.preventDefault();
    click.stopPropagation();
    // The theme may not load, and Safari limits how often the address may change.
    follow(link).catch(() => location.assign(link.href));
  };

  document.addEventListener("click", onClick, { capture: true });
  addEventListener("popstate", () => {
    // The theme goes to an anchor by clicking a link to it, which also ends up here.
    if (location.href === followed) return;
    followed = "";
    arrival = "history";
    showBusy("page", location.pathname !== path);
    if (location.pathname === path) onQuery(arrival);
    else if (!themeRunning) location.reload();
  });
  addressEvents.addEventListener("change", () => {
    if (location.href !== followed) followed = "";
  });
  addEventListener("pagehide", () => showBusy("page", false));
  onPage(arrival);

  const prepare = () => startTheme().catch(() => {});
  if ("document$" in window) prepare();
  settled.then(prepare);
  setTimeout(prepare, THEME_DELAY_MS);
  for (const use of ["pointerdown", "focusin"]) one(document, "header").addEventListener(use, prepare);
}
