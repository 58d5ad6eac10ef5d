// Sending a link to someone.

import { toast } from "./toast.js";

/** @param {string} url */
export async function shareLink(url) {
  try {
    if (navigator.share) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    toast("share", "Link copied.");
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) prompt("Copy this link", url);
  }
}
