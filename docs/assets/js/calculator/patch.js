// Showing new markup by changing only what differs. Restyling a whole answer takes longer than working it out.

/** The markup that each element was last given. @type {WeakMap<Element, string>} */
const given = new WeakMap();

/**
 * @param {Element} element
 * @param {string} html
 */
export function patch(element, html) {
  if (given.get(element) === html) return;
  given.set(element, html);
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

/**
 * Make the element's sections match these. One that has not changed is not even parsed.
 * @param {Element} element
 * @param {string[]} sections the contents of each
 */
export function patchSections(element, sections) {
  for (const surplus of [...element.children].slice(sections.length)) surplus.remove();
  sections.forEach((section, index) => {
    patch(element.children[index] ?? element.appendChild(document.createElement("section")), section);
  });
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function patchChildren(shown, wanted) {
  let old = shown.firstChild;
  for (let node = wanted.firstChild, next = null; node; node = next) {
    next = node.nextSibling;
    const following = old?.nextSibling ?? null;
    if (!old) shown.appendChild(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old.isEqualNode(node)) {
      // It matches already.
    } else if (old instanceof Element && node instanceof Element) patchElement(old, node);
    else old.nodeValue = node.nodeValue;
    old = following;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function patchElement(shown, wanted) {
  // A fold that the player has opened stays open while it is the same fold.
  if (shown.matches("details[open]") && wanted.id && shown.id === wanted.id) wanted.setAttribute("open", "");
  if (shown.hasAttributes() || wanted.hasAttributes()) {
    for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
    for (const name of wanted.getAttributeNames()) {
      const value = wanted.getAttribute(name) ?? "";
      if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
    }
  }
  patchChildren(shown, wanted);
}
