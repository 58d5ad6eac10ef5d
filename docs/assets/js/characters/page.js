// The characters page: the list, and a calculator whose form is the editor and whose answer is the card.

import { readQuery } from "../address.js";
import { one, setText } from "../dom.js";
import { ROOT } from "../site.js";
import { toast } from "../toast.js";
import { Editor } from "./editor.js";
import { showList } from "./list.js";
import { everyone, FORMAT } from "./roster.js";
import { exportFile, importFile } from "./transfer.js";

/** @param {Texts} inputs */
async function share(inputs) {
  const url = new URL(`characters/?${new URLSearchParams({ format: String(FORMAT), ...inputs })}`, ROOT).href;
  try {
    if (navigator.share) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    toast("characters", "Link copied.");
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) prompt("Copy this link", url);
  }
}

/** @param {Arrival} arrival */
function isReturn(arrival) {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival === "history" || (arrival === "address" && load?.type !== "navigate");
}

/** @param {AbortSignal} signal aborts when the page is left */
export function mount(signal) {
  const element = one(document, "[data-calculator]");
  const editor = new Editor(element, () => labelSave(), signal);
  const chooser = /** @type {HTMLInputElement} */ (one(document, "[data-import]"));
  const [list, message, saveButton] = ["[data-characters]", "[data-characters-message]", "[data-action=save]"].map(
    (selector) => one(document, selector),
  );

  const labelSave = () => setText(saveButton, editor.editing ? "Save changes" : "Save");

  const refresh = () => {
    labelSave();
    showList(list, (character, part) => {
      editor.open(character);
      if (part === "card") one(element, ".working").scrollIntoView();
      else element.scrollIntoView();
    });
  };

  /** @param {string} text */
  const say = (text) => {
    message.textContent = text;
    refresh();
  };

  const actions = {
    new() {
      editor.open();
      element.scrollIntoView();
    },
    async save() {
      toast("characters", "Saving…");
      toast("characters", await editor.save().catch((error) => `Not saved. ${error.message}`));
      refresh();
    },
    share: () => share(editor.given()),
    print: () => print(),
    export() {
      const saved = everyone();
      if (saved?.length) exportFile(saved);
      else say("There is nobody to export yet.");
    },
    import: () => chooser.click(),
  };
  for (const [name, act] of Object.entries(actions)) {
    one(document, `[data-action="${name}"]`).addEventListener("click", act);
  }
  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) say(await importFile(chooser.files[0]));
    chooser.value = "";
  });
  addEventListener("storage", refresh, { signal });
  return {
    /** @param {Arrival} arrival */
    arrive(arrival) {
      const newer = Number(readQuery().format) > FORMAT;
      editor.recognise(isReturn(arrival));
      say(newer ? "This link is from a newer version of this site, so part of it may be missing. Keep the link." : "");
    },
  };
}
