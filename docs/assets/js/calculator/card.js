// What is shown around a calculator's answer: who is fighting, and everything in force. Python words it all.

import { all, make, one, setText } from "../dom.js";
import { onDemand } from "../on-demand.js";
import { keepThrows, setFact, someoneNew, swap, takeUp } from "../state/actions.js";
import { characterOn } from "../state/question.js";
import { act, canUndo, current, undo } from "../state/store.js";
import { hasCard } from "./arriving.js";
import { ChipRow, FoldingChips } from "./chips.js";
import { isSet } from "./form.js";

const DEFAULT_NAMES = { you: "You", foe: "Foe" };

/** @returns {Chip[]} */
const undoChips = () => (canUndo() ? [{ text: "Undo", kind: "undo", tap: undo }] : []);

export class Card {
  /** @param {HTMLElement} calculator @param {string} page @param {Side[]} sides those that its form has */
  constructor(calculator, page, sides) {
    this.sides = sides;
    /** The actions that a chip may ask for, by name. @type {Record<string, (...details: any[]) => void>} */
    this.taps = {
      set: (owner, trait, text) => act(setFact, { page, owner, trait }, text),
      keepThrows: (kinds) => act(keepThrows, page, kinds),
      someoneNew: (side) => act(someoneNew, side),
      takeUp: (side, slot, traits) => act(takeUp, side, slot, traits),
    };
    this.chips = new FoldingChips(one(calculator, ".in-force"));
    this.remarks = new ChipRow(one(calculator, ".remarks"));
    const thrown = calculator.querySelector(".thrown");
    this.throws = thrown instanceof HTMLElement ? new ChipRow(thrown) : undefined;
    this.choosers = all(calculator, "[data-choose]").map((button) => {
      const side = /** @type {Side} */ (button.dataset.choose);
      button.addEventListener("click", async () => {
        (await onDemand(import("../characters/chooser.js"), "The list of creatures"))?.openChooser(side);
      });
      return { side, button };
    });
    this.groups = all(calculator, "[data-side]").map((group) => ({
      side: /** @type {Side} */ (group.dataset.side),
      fold: /** @type {HTMLDetailsElement} */ (one(group, "details")),
      line: one(group, "summary"),
      loadouts: new ChipRow(one(group, ".loadouts")),
      foldedFor: "",
    }));
    this.swapper = /** @type {HTMLElement | null} */ (calculator.querySelector("[data-swap]"));
    this.swapper?.addEventListener("click", () => act(swap));
  }

  /**
   * Fold away the fields of each side that has a card. Show a side that this form has no use for only if someone is
   * there, to be swapped in.
   */
  fold() {
    for (const { side, button } of this.choosers) {
      const character = characterOn(current()[side]);
      const absent = !(this.sides.includes(side) || character);
      for (const control of side === "foe" && this.swapper ? [button, this.swapper] : []) control.hidden = absent;
      if (!this.sides.includes(side) || (character && !button.textContent?.startsWith(character.name)))
        setTitle(button, side, [character?.name ?? DEFAULT_NAMES[side]]);
    }
    for (const group of this.groups) {
      const fighter = current()[group.side];
      const { card = {}, link, serial } = fighter;
      const name = characterOn(fighter)?.name;
      const isCard = name || Object.keys(card).length || (link && hasCard(link.query, link.side));
      this.chips.element.classList.toggle(`with-${group.side}`, Boolean(isCard));
      if (group.foldedFor === (isCard ? serial : "")) continue;
      group.foldedFor = isCard ? serial : "";
      group.fold.open = group.line.hidden = !isCard;
      setText(group.line, name ?? "…");
    }
  }

  /** Until Python has named the chips, keep about the room that they will take. @param {import("./field.js").Row[]} rows */
  reserve(rows) {
    const set = rows.filter(
      (row) => row.applies && isSet(row) && row.field.owner !== "dice" && !row.field.spec.in_title,
    );
    this.chips.draw(
      set.map(() => ({ text: "…" })),
      undoChips(),
    );
  }

  /** @param {Reply} reply */
  draw({ sides = {}, chips = [], remarks = [], thrown = [] }) {
    for (const { side, button } of this.choosers) if (sides[side]) setTitle(button, side, sides[side].title);
    for (const { side, line, loadouts } of this.groups) {
      if (sides[side]?.line) setText(line, sides[side].line);
      loadouts.draw(this.#tappable(sides[side]?.loadouts ?? []));
      loadouts.element.hidden = !sides[side]?.loadouts.length;
    }
    const isGone = this.sides.some((side) => current()[side].saved && !characterOn(current()[side]));
    const gone = isGone ? [{ text: "The creature that was chosen is no longer saved." }] : [];
    this.chips.draw(this.#tappable(chips), undoChips());
    this.remarks.draw([...this.#tappable(remarks), ...gone]);
    this.throws?.draw(this.#tappable(thrown));
  }

  /** @param {WordedChip[]} chips @returns {Chip[]} */
  #tappable(chips) {
    return chips.map(({ tap: [name, ...details] = [""], ...chip }) => ({
      ...chip,
      tap: name ? () => this.taps[name](...details) : undefined,
    }));
  }
}

/**
 * Set the title of a side's button, so that no part of it is broken across lines.
 * @param {HTMLElement} button
 * @param {Side} side
 * @param {string[]} parts
 */
function setTitle(button, side, parts) {
  const title = parts.join(", ");
  if (button.textContent === title && button.ariaLabel) return;
  const unbroken = parts.map((part, index) => make("b", {}, `${part}${parts[index + 1] ? "," : ""}`));
  button.firstElementChild?.replaceChildren(...unbroken.flatMap((part, index) => (index ? [" ", part] : [part])));
  button.ariaLabel = `${title}: choose ${side === "you" ? "who you are" : "the foe"}`;
}
