// Where this site is, and what its build told the page.

export const ROOT = new URL("../../", import.meta.url);

/** Other sites may share this origin, so every stored name starts with this site's path. */
export const PREFIX = `ac-zero:${ROOT.pathname}:`;

/** Read afresh each time, because the theme swaps it with the page. */
export const buildTag = () => /** @type {HTMLMetaElement} */ (document.head.querySelector('meta[name="ac-zero"]'));
