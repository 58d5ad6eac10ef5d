// The characters page: the list, and a calculator whose form is the editor and whose answer is the card.

import { readQuery } from "../address.js";
import { Calculator } from "../calculator/calculator.js";
import { takeSide } from "../calculator/carry.js";
import { one } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { ROOT } from "../site.js";
import { toast } from "../toast.js";
import { showList } from "./list.js";
import { chosenLoadout } from "./loadouts.js";
import { everyone, FORMAT, find, newId, parse, STORAGE_FAULT, serialise, store } from "./roster.js";
import { exportFile, importFile } from "./transfer.js";

/** @param {HTMLElement} element the page's calculator */
export function mountCharacters(element) {
  const calculator = new Calculator(element, { format: String(FORMAT) });
  const { form, setup, signal } = calculator;
  const message = one(document, "[data-characters-message]");
  /** @type {import("./roster.js").Character | undefined} as it was when it was opened */
  let editing;

  /** @param {string} text */
  const say = (text) => {
    message.textContent = text;
    refresh();
  };

  function refresh() {
    showList(one(document, "[data-characters]"), setup.sheet, open);
    one(document, '[data-action="save"]').textContent = editing ? "Save changes" : "Save";
  }

  /** @param {typeof editing} character */
  function open(character) {
    editing = character;
    form.load(character?.inputs ?? {});
    calculator.edited();
    refresh();
    if (character) one(element, ".working").scrollIntoView();
    else calculator.scrollTo();
  }

  /** The form's inputs as Python reads them, with any keys of the saved character that this form does not know. */
  async function checkedInputs() {
    const given = form.inputs();
    if (!given.name) throw new Error("Name takes at least one letter.");
    const { errors, read } = await pageInterpreter().ask({ name: calculator.name, given, topics: "" });
    if (Object.keys(errors).length) throw new Error(Object.values(errors)[0]);
    const foreign = Object.entries(editing?.inputs ?? {}).filter(
      ([key]) => !form.fields.some(({ spec }) => spec.key === key),
    );
    return { ...Object.fromEntries(foreign), ...given, ...read };
  }

  async function save() {
    const text = serialise(await checkedInputs());
    const twin = everyone()?.find((other) => other.text === text);
    const changedElsewhere = editing && (find(editing.id)?.text ?? editing.text) !== editing.text;
    const character = twin ?? parse(editing && !changedElsewhere ? editing.id : newId(), text);
    if (!store(character.id, text)) throw new Error(`${STORAGE_FAULT}. Share the link to keep this character.`);
    editing = character;
    navigator.storage?.persist?.();
    for (const { prefix } of setup.sheet.sides) {
      const chosen = chosenLoadout(setup.sheet, prefix);
      if (chosen?.id === character.id) takeSide(setup.sheet, prefix, chosen);
    }
    const copy = changedElsewhere && !twin ? " Another tab had changed it, so both versions are kept." : "";
    toast("characters", `Saved ${character.name}.${copy}`);
    say(copy.trim());
  }

  async function share() {
    const url = new URL(`characters/?${new URLSearchParams({ format: String(FORMAT), ...form.inputs() })}`, ROOT).href;
    try {
      if (navigator.share) return await navigator.share({ url });
      await navigator.clipboard.writeText(url);
      toast("characters", "Link copied.");
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) prompt("Copy this link", url);
    }
  }

  const chooser = /** @type {HTMLInputElement} */ (one(document, "[data-import]"));
  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) say(await importFile(chooser.files[0]));
    chooser.value = "";
  });
  const actions = {
    new: () => open(undefined),
    save: () => save().catch((error) => toast("characters", `Not saved. ${error.message}`)),
    share,
    print: () => print(),
    export: () => (everyone()?.length ? exportFile(everyone() ?? []) : say("There is nobody to export yet.")),
    import: () => chooser.click(),
  };
  for (const [name, act] of Object.entries(actions))
    one(document, `[data-action="${name}"]`).addEventListener("click", act);
  addEventListener("storage", refresh, { signal });

  // What an address brings is someone new, unless it is exactly someone already saved.
  calculator.addEventListener("arrive", () => {
    const text = serialise(form.inputs());
    editing = everyone()?.find((character) => character.text === text);
    const newer = Number(readQuery().format) > FORMAT;
    say(
      newer ? "This link is from a newer version of this site, so part of it may be missing here. Keep the link." : "",
    );
  });
  return calculator;
}
