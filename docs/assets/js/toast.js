// Short messages above the tab bar. They never take the focus.

import { make, one } from "./dom.js";

const BRIEF_MS = 3500;

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} topic */
export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/**
 * Replace the last message on a topic. One with buttons stays until it is dismissed.
 * @param {string} topic
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function toast(topic, text, ...buttons) {
  dismiss(topic);
  const message = make("div", { className: "toast" }, make("p", {}, text));
  // The buttons go to the next line together.
  if (buttons.length) message.append(make("span", {}, ...buttons));
  shown.set(topic, message);
  one(document, ".toasts").append(message);
  if (!buttons.length) setTimeout(() => message.remove(), BRIEF_MS);
}
