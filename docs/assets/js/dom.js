// Finding and making elements. Strings become text nodes, never markup.

/**
 * Return an element that the page is built to have, or throw if it is missing.
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function one(parent, selector) {
  const found = parent.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [name] what a screen reader calls it, if the label is not enough
 */
export function button(label, onclick, name) {
  const element = make("button", { type: "button", onclick }, label);
  if (name) element.setAttribute("aria-label", name);
  return element;
}

/**
 * Set an element's text, unless it says this already, which spares a layout and a screen reader's repeating it.
 * @param {Element | null} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** Go somewhere in the site, as a tap on a link would. @param {string} href */
export function goTo(href) {
  const link = document.body.appendChild(make("a", { href }));
  link.click();
  link.remove();
}
