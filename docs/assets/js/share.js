// Sending a link to someone.

import { toast } from "./toast.js";

/** @param {string} text @param {string} done what to say once it is copied */
export async function copyText(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast("share", done);
  } catch {
    prompt("Copy this", text);
  }
}

/** @param {string} url */
export async function shareLink(url) {
  try {
    await (navigator.share ? navigator.share({ url }) : copyText(url, "Link copied."));
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) prompt("Copy this", url);
  }
}
