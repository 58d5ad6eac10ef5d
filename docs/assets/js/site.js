// Where this site is, and what its build told the page.

export const ROOT = new URL("../../", import.meta.url);

/** The start of every stored name. It holds this site's path, as other sites may have the same origin. */
export const PREFIX = `ac-zero:${ROOT.pathname}:`;

/** Return the tag that the build wrote. It is read afresh each time, because the theme swaps it with the page. */
export const buildTag = () => /** @type {HTMLMetaElement} */ (document.head.querySelector('meta[name="ac-zero"]'));

export const ruleSets = () =>
  [...document.querySelectorAll(".rules-switch input")].map((radio) => radio.getAttribute("value") ?? "");

/** Return the rule set that a text names, if any. @param {string | null | undefined} text */
export const ruleSetNamed = (text) => ruleSets().find((name) => name === text?.trim().toLowerCase());
