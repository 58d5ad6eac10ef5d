// Sending a link to someone.

import { button, make } from "./dom.js";
import { openModal } from "./modal.js";
import { toast } from "./toast.js";

/**
 * Show text to be copied, where the clipboard is out of reach. Chromium would cut a `prompt()` to 2,000 characters.
 * @param {string} text
 * @param {string} done
 */
function showToCopy(text, done) {
  const box = make("textarea", { value: text, readOnly: true, rows: 4, ariaLabel: "Text to copy" });
  const copy = () => {
    box.select();
    // This is the only way to copy over plain HTTP. If it fails, the text is left selected.
    if (!document.execCommand("copy")) return;
    dialog.close();
    toast("share", done);
  };
  const dialog = openModal("Copy this", [box], [button("Copy", copy)]);
  box.select();
}

/** @param {string} text @param {string} done what to say once it is copied */
export async function copyText(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast("share", done);
  } catch {
    showToCopy(text, done);
  }
}

/** @param {string} url */
export async function shareLink(url) {
  try {
    await navigator.share({ url });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) await copyText(url, "Link copied.");
  }
}

/**
 * Share a link to some cards. If any has notes, which may be secrets, first ask whether they are to go too.
 * @param {Texts[]} cards
 * @param {(cards: Texts[]) => string} linkTo
 */
export function shareCards(cards, linkTo) {
  const noted = cards.filter(({ notes }) => notes?.trim());
  if (!noted.length) return shareLink(linkTo(cards));
  /** @param {string} label @param {Texts[]} sent */
  const choice = (label, sent) =>
    button(label, () => {
      dialog.close();
      shareLink(linkTo(sent));
    });
  const names = noted.map(({ name }) => name ?? "Unnamed").join(", ");
  const bare = cards.map(({ notes: _, ...card }) => card);
  const dialog = openModal(
    "Send the notes too?",
    [make("p", {}, `Anyone with the link could read the notes on ${names}.`)],
    [choice("Without notes", bare), choice("With notes", cards)],
  );
}
