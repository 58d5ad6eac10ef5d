// The list of saved characters, with deletion that can be undone.

import { button, make } from "../dom.js";
import { choose, SIDES } from "../state/actions.js";
import { act, current } from "../state/store.js";
import { toast } from "../toast.js";
import { chooseSaved } from "./chooser.js";
import { everyone, find, remove, STORAGE_FAULT, store } from "./roster.js";

/** @typedef {import("./roster.js").Character} Character */

/** @type {Map<string, Character>} They can be restored until the site is closed or reloaded. */
const deleted = new Map();

/**
 * @param {HTMLElement} list
 * @param {(character: Character, part: "card" | "form") => void} open
 */
export function showList(list, open) {
  const again = () => showList(list, open);

  /** @param {Character} character */
  const deleteButton = ({ id, name }) => {
    const act = () => {
      const latest = find(id);
      if (latest && remove(id)) deleted.set(id, latest);
      again();
    };
    return button("Delete", act, `Delete ${name}`);
  };

  /** @param {Character} character */
  const undoButton = ({ id, text, name }) => {
    const act = () => {
      if (find(id) || store(id, text)) deleted.delete(id);
      else toast("characters", `${STORAGE_FAULT}, so ${name} could not be restored.`);
      again();
    };
    return button("Undo", act, `Undo deleting ${name}`);
  };

  /** @param {Character} character */
  const sideButtons = (character) =>
    SIDES.map((side) => {
      const chosen = current()[side].saved?.id === character.id;
      const name = side === "you" ? "me" : side;
      const toggle = () => {
        if (chosen) act(choose, side);
        else chooseSaved(side, character.id);
        again();
      };
      return Object.assign(button(`As ${name}`, toggle, `Use ${character.name} as ${name}`), {
        ariaPressed: String(chosen),
      });
    });

  /** @param {Character} character */
  const row = (character) => {
    const { id, name, problem } = character;
    if (deleted.has(id)) return make("li", {}, make("p", {}, `Deleted ${name}.`), undoButton(character));
    if (problem) {
      const report = `${name} ${problem}. It is kept as it is, and goes into an export.`;
      return make("li", { className: "problem" }, make("p", {}, report), deleteButton(character));
    }
    const show = button("Card", () => open(character, "card"), `Open the card of ${name}`);
    const edit = button("Edit", () => open(character, "form"), `Edit ${name}`);
    return make(
      "li",
      {},
      make("p", {}, make("b", {}, name)),
      show,
      edit,
      ...sideButtons(character),
      deleteButton(character),
    );
  };

  const saved = everyone();
  for (const { id } of saved ?? []) deleted.delete(id);
  const rows = [...(saved ?? []), ...deleted.values()]
    .sort((one, other) => one.name.localeCompare(other.name))
    .map(row);
  const none = saved ? "Nobody is saved yet. Fill in the card below." : `${STORAGE_FAULT}. The calculators still work.`;
  list.replaceChildren(...(rows.length ? rows : [make("li", {}, make("p", {}, none))]));
}
