// Modal dialogs.

import { button, make, one } from "./dom.js";

/**
 * Close a dialog on a tap outside it. A selection that is dragged out of it also ends in a click there, so the press
 * has to begin outside too.
 * @param {HTMLDialogElement} dialog
 */
export function closeOnBackdrop(dialog) {
  let beganOutside = false;
  dialog.onpointerdown = ({ target }) => {
    beganOutside = target === dialog;
  };
  dialog.onclick = ({ target }) => {
    if (beganOutside && target === dialog) dialog.close();
  };
}

/**
 * Open a dialog over the page, and return it. It ends in a row of the buttons, with Cancel last.
 * @param {string} title
 * @param {HTMLElement[]} content
 * @param {HTMLElement[]} buttons
 */
export function openModal(title, content, buttons) {
  const dialog = make("dialog", { className: "chooser", ariaLabel: title });
  const heading = make("h2", { tabIndex: -1, autofocus: true }, title);
  const cancel = button("Cancel", () => dialog.close());
  dialog.append(make("div", {}, heading, ...content, make("p", { className: "button-row" }, ...buttons, cancel)));
  dialog.onclose = () => dialog.remove();
  // The theme would take a stray letter as an order to leave the page.
  dialog.onkeydown = (event) => event.stopPropagation();
  closeOnBackdrop(dialog);
  one(document, "main article").append(dialog);
  dialog.showModal();
  return dialog;
}
