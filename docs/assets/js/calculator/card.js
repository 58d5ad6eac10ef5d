// What the card says besides the answer: who is fighting, and everything in force.

import { all, make, one, setText } from "../dom.js";
import { RULE_SETS } from "../rule-set.js";
import { isSide, keepThrows, SIDES, setFact, someoneNew, swap, takeUp } from "../state/actions.js";
import { act, canUndo, undo } from "../state/store.js";
import { ChipRow, FoldingChips } from "./chips.js";
import { edit } from "./edits.js";
import { isSet } from "./form.js";

/** @typedef {import("./filled.js").Filled} Filled */
/** @typedef {import("./chips.js").Chip} Chip */
/** @typedef {import("./field.js").Row} Row */

const NOBODY = { you: "You", foe: "Foe" };

export class Card {
  /** @param {HTMLElement} calculator @param {Traits} traits */
  constructor(calculator, traits) {
    this.traits = traits;
    this.chips = new FoldingChips(one(calculator, ".in-force"));
    this.remarks = new ChipRow(one(calculator, ".remarks"));
    const thrown = calculator.querySelector(".thrown");
    this.throws = thrown instanceof HTMLElement ? new ChipRow(thrown) : undefined;
    this.choosers = all(calculator, "[data-choose]");
    this.groups = all(calculator, "[data-side]").map((group) => ({
      side: /** @type {Side} */ (group.dataset.side),
      fold: /** @type {HTMLDetailsElement} */ (one(group, "details")),
      line: one(group, "summary"),
      loadouts: new ChipRow(one(group, ".loadouts")),
      foldedFor: "",
    }));
    this.swapper = /** @type {HTMLElement | null} */ (calculator.querySelector("[data-swap]"));
    this.swapper?.addEventListener("click", () => act(swap));
    for (const chooser of this.choosers) {
      const side = /** @type {Side} */ (chooser.dataset.choose);
      chooser.addEventListener("click", async () => (await import("../characters/chooser.js")).openChooser(side));
    }
  }

  /** @param {Filled} filled */
  drawSides(filled) {
    for (const chooser of this.choosers) {
      const side = /** @type {Side} */ (chooser.dataset.choose);
      const { character } = filled.sides[side];
      // A side that this form has no use for is shown if someone is there, to be swapped in.
      const absent = !filled.onForm.includes(filled.sides[side]) && !character;
      for (const control of side === "foe" && this.swapper ? [chooser, this.swapper] : [])
        if (control.hidden !== absent) control.hidden = absent;
      const parts = this.#title(filled, side).filter(Boolean);
      const title = parts.join(", ");
      if (chooser.textContent === title && chooser.ariaLabel) continue;
      const unbroken = parts.map((part, index) => make("b", {}, `${part}${parts[index + 1] ? "," : ""}`));
      chooser.firstElementChild?.replaceChildren(...unbroken.flatMap((part, index) => (index ? [" ", part] : [part])));
      chooser.ariaLabel = `${title}: choose ${side === "you" ? "who you are" : "the foe"}`;
    }
    for (const group of this.groups) {
      const { side, fold, line, loadouts } = group;
      const { character, description } = filled.sides[side];
      if (group.foldedFor !== (character?.id ?? "")) {
        group.foldedFor = character?.id ?? "";
        fold.open = line.hidden = !character;
        setText(line, character?.name ?? "");
      }
      const weapons = this.#isArmed(filled, side) && description?.loadouts[1] ? description.loadouts : [];
      const chips = [
        ...weapons.map(([slot, text]) => ({
          text,
          pressed: slot === description?.slot,
          tap: () => act(takeUp, side, this.traits, slot),
        })),
        ...offers(filled, side),
      ];
      if (loadouts.element.hidden !== !chips.length) loadouts.element.hidden = !chips.length;
      loadouts.draw(chips);
    }
  }

  /** Until Python has named the chips, keep about the room that they will take. @param {Filled} filled */
  reserve(filled) {
    const labels = Object.fromEntries(filled.inForce.map(({ field }) => [field.key, "…"]));
    this.chips.draw(this.#modifiers(filled, labels), undoing());
    this.remarks.draw(remarks(filled));
  }

  /** @param {Filled} filled @param {Reply} reply */
  drawAnswer(filled, reply) {
    for (const { side, line } of this.groups) {
      const rows = filled.inForce.filter(({ field }) => field.owner === side && field.key in reply.labels);
      const shown = rows.filter(
        (row) =>
          isSet(row) || this.traits.naming.includes(row.field.trait) || this.traits.derived.includes(row.field.trait),
      );
      const figures = shown
        .filter((row) => !(row.field.isFlag && filled.isChanged(row)))
        .map(({ field }) => reply.labels[field.key]);
      const { character } = filled.sides[side];
      const plain = rows.map(({ field }) => reply.labels[field.key]);
      if (character) setText(line, `${character.name}: ${(figures.length ? figures : plain).join(" · ")}`);
    }
    this.chips.draw(this.#modifiers(filled, reply.labels), undoing());
    this.remarks.draw(remarks(filled));
    this.throws?.draw(reply.summary && reply.throws ? throws(filled, reply.throws) : []);
  }

  /** @param {Filled} filled @param {Side} side */
  #isArmed(filled, side) {
    return filled.inForce.some(({ field }) => field.owner === side && this.traits.ofWeaponInHand.includes(field.trait));
  }

  /** Whether the side's title says it. @param {Row} row */
  #isInTitle({ field: { owner, trait } }) {
    const { naming, ofWeaponInHand } = this.traits;
    return isSide(owner) && [...naming, ofWeaponInHand[0], owner === "foe" && "ac"].includes(trait);
  }

  /** Who it is, its weapon, and a foe's AC. @param {Filled} filled @param {Side} side */
  #title(filled, side) {
    const { character, description, fighter, facts } = filled.sides[side];
    const rows = filled.inForce.filter((row) => row.field.owner === side && this.#isInTitle(row));
    const [group, weapon, ac] = [this.traits.naming[0], this.traits.ofWeaponInHand[0], "ac"].map((trait) =>
      rows.find(({ field }) => field.trait === trait),
    );
    const isUsual = group && !this.traits.naming.some((trait) => trait in fighter.changes);
    const name = character?.name ?? (description?.name || (isUsual ? this.traits.usualClass : NOBODY[side]));
    // A form may take a weapon for granted, though not for a saved creature that has dice of its own.
    const granted = weapon?.value && !(character && facts.damage) ? weapon.field.optionName(weapon.value) : "";
    const held = (this.#isArmed(filled, side) && description?.weapon) || granted;
    return [name, held?.toLowerCase(), ac && `AC ${ac.value.trim().replace("-", "−")}`];
  }

  /** Whatever is set and the titles do not say; of a saved creature, whatever is changed. @param {Filled} filled @param {Texts} labels */
  #modifiers(filled, labels) {
    /** @type {Chip[]} */
    const set = filled.inForce.flatMap((row) => {
      const { field } = row;
      const saved = filled.savedSideOf(row);
      const wanted = saved ? filled.isChanged(row) : isSet(row) && !this.#isInTitle(row);
      if (!wanted || field.owner === "dice" || field.spec.follows || !(field.key in labels)) return [];
      const boost = saved?.fighter.boosts[field.trait];
      const label = boost
        ? labels[field.key].replace(/^[+−]?[0-9]+/, boost > 0 ? `+${boost}` : `−${-boost}`)
        : labels[field.key];
      const text = (field.owner === "foe" ? "Foe: " : "") + label;
      // What Python has worked out would only come back.
      const instead = !saved && this.traits.derived.includes(field.trait) ? row.usual : undefined;
      const kind = saved && !field.isFlag ? "changed" : "";
      return { text, name: `Remove ${text}`, kind, tap: () => edit(filled, this.traits, field, instead) };
    });
    return [...switchedOn(filled), ...set];
  }
}

/** @returns {Chip[]} */
const undoing = () => (canUndo() ? [{ text: "Undo", kind: "undo", tap: undo }] : []);

/** A saved creature's own modifiers that bear on this form. @param {Filled} filled @param {Side} side @returns {Chip[]} */
function offers(filled, side) {
  const inForce = filled.factsOf(side, () => true);
  return (filled.sides[side].description?.offers ?? [])
    .filter(([trait, , , changes]) => !(trait in inForce) && changes.some((each) => each in inForce))
    .map(([trait, text, on]) => ({
      text,
      kind: "offer",
      pressed: on,
      tap: () => act(setFact, { page: filled.page, owner: side, trait }, on ? "" : "1"),
    }));
}

/** @param {Filled} filled @returns {Chip[]} */
const switchedOn = (filled) =>
  SIDES.flatMap((side) =>
    offers(filled, side)
      .filter(({ pressed }) => pressed)
      .map(({ text, tap }) => {
        const label = side === "foe" ? `Foe: ${text}` : text;
        return { text: label, name: `Remove ${label}`, tap };
      }),
  );

/**
 * Each throw that is in. Taking one back takes those after it too.
 * @param {Filled} filled
 * @param {NonNullable<Reply["throws"]>} every
 * @returns {Chip[]}
 */
function throws(filled, every) {
  /** @param {string} label @param {string} text @param {() => void} tap */
  const chip = (label, text, tap) => ({ label, text, name: `Take back ${label}: ${text}`, tap });
  const first = filled.inForce.filter(({ field, value }) => field.owner === "dice" && value && field.key !== "then");
  const totals = filled.inputs.then?.match(/[0-9]+/g) ?? [];
  const kinds = every.map(([, kind]) => kind);
  return [
    ...first.map(({ field, value }) =>
      chip(field.labelFor(value), value, () => act(setFact, filled.placeOf(field), undefined)),
    ),
    ...every
      .slice(1)
      .map(([label], index) =>
        chip(label, totals[index], () => act(keepThrows, filled.page, kinds.slice(0, index + 1))),
      ),
  ];
}

/** After a change of class. @param {Filled} filled @param {Side} side @returns {Chip[]} */
function offerOfSomeoneNew(filled, side) {
  const { fighter, character, description } = filled.sides[side];
  const going = [...(character ? [`${character.name}'s card`] : []), ...(description?.brought ?? [])];
  if (!fighter.brought || !going.length) return [];
  return [
    { text: "Someone new", kind: "undo", tap: () => act(someoneNew, side) },
    { text: `Clears${side === "foe" ? " the foe's" : ""}: ${going.join(" · ")}`, kind: "clears" },
  ];
}

/** What has been set but does not count. @param {Filled} filled @returns {Chip[]} */
function remarks(filled) {
  const gone = filled.onForm.filter(({ fighter, character }) => fighter.saved && !character);
  const other = RULE_SETS.find((rules) => rules !== filled.state.rules) ?? "";
  const anyLeftOut = filled.rows.some((row) => (row.applies ? row.withheld.includes(row.text) : isSet(row)));
  const dropped = (anyLeftOut ? filled.rowsUnder(other) : []).filter((row, index) => {
    const { field, applies, value } = filled.rows[index];
    const passing = isSide(field.owner)
      ? field.isFlag && field.trait in filled.state[field.owner].changes
      : field.owner === "attempt";
    const ofOneSet =
      field.spec.offered_if || field.spec.when?.some((clause) => String(Object.keys(clause)) === "rules");
    return passing && ofOneSet && row.applies && isSet(row) && !(applies && value === row.value);
  });
  const labels = dropped.map(({ field, value }) => field.labelFor(value)).join("; ");
  return [
    ...SIDES.flatMap((side) => offerOfSomeoneNew(filled, side)),
    ...filled.onForm.flatMap(({ description }) => (description?.problem ? { text: description.problem } : [])),
    ...(gone.length ? [{ text: "The creature that was chosen is no longer saved." }] : []),
    ...(labels ? [{ text: `Left out, as only ${other[0].toUpperCase()}${other.slice(1)} has it: ${labels}.` }] : []),
  ];
}
