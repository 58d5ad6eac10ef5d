// Picking out the cells of the page's tables that an answer used, with their rows and columns.

import { all } from "../dom.js";

/** A table with more columns than this may scroll, so its cell is brought into view. */
const WIDE_COLUMNS = 7;

/** @param {string[]} paths of the rule values used */
export function pickOut(paths) {
  const used = all(document, ".rule-table [data-path]").filter((cell) => paths.includes(cell.dataset.path ?? ""));
  /** @type {Element[]} */
  const lines = [];
  for (const cell of /** @type {HTMLTableCellElement[]} */ (used)) {
    const rows = [...(cell.closest("table")?.rows ?? [])];
    const columns = rows[0].cells.length;
    const frame = cell.closest(".rule-table");
    lines.push(...(cell.parentElement?.children ?? []));
    if (columns > 2) lines.push(...rows.map((row) => row.cells[cell.cellIndex]));
    if (frame && columns > WIDE_COLUMNS && !cell.classList.contains("in-use")) {
      frame.scrollLeft = cell.offsetLeft - frame.clientWidth / 2;
    }
  }
  mark("in-use", used);
  mark("in-line", lines);
}

/**
 * Give the class to these elements and no others.
 * @param {string} name
 * @param {Element[]} elements
 */
function mark(name, elements) {
  for (const marked of all(document, `.${name}`)) if (!elements.includes(marked)) marked.classList.remove(name);
  for (const element of elements) element.classList.toggle(name, true);
}
