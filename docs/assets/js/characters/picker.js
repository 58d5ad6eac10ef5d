// A row of saved characters above each side of a calculator. One tap fills that side; a second empties it.
// A form with both sides also gets a button that swaps them.

import { carriedTraits, swapSides, takeSide } from "../calculator/carry.js";
import { button, make, one } from "../dom.js";
import { chosenLoadout, loadoutsOf, sideOf } from "./loadouts.js";
import { everyone } from "./roster.js";

/** @typedef {import("../calculator/calculator.js").Calculator} Calculator */

/** @param {Calculator} calculator */
export function addPickers(calculator) {
  const { form } = calculator;
  const { sheet } = calculator.setup;
  const lists = sheet.sides.flatMap((side) => addPicker(calculator, side) ?? []);
  if (lists.length < sheet.sides.length) return;
  const swap = () => {
    swapSides(sheet);
    form.fill(carriedTraits(sheet), () => true);
    for (const list of lists) list();
    calculator.edited();
  };
  one(form.element, "[type=reset]").before(button("Swap sides", swap));
}

/**
 * @param {Calculator} calculator
 * @param {Sheet["sides"][number]} side
 * @returns a function that lists the characters again, if the form has that side
 */
function addPicker(calculator, { prefix, name }) {
  const { form, signal } = calculator;
  const { sheet } = calculator.setup;
  /** @param {string | undefined} trait */
  const covers = (trait) => trait !== undefined && sideOf(trait, sheet) === prefix;
  const fields = form.fields.filter((field) => covers(field.spec.trait));
  if (!fields.length) return undefined;
  const weaponTraits = Object.values(sheet.slots[0]).map((trait) => prefix + trait);
  const weaponMatters = fields.some((field) => weaponTraits.includes(field.spec.trait ?? ""));
  const row = make("div", { className: "picker" });
  row.setAttribute("role", "group");
  row.setAttribute("aria-label", `Saved characters for ${name}`);
  fields[0].element.parentElement?.before(row);

  /** @type {Map<HTMLElement, import("./loadouts.js").Loadout>} */
  const chips = new Map();

  const showChoice = () => {
    const chosen = chosenLoadout(sheet, prefix);
    for (const [chip, { id, slot, traits }] of chips) {
      const same = fields.every(
        ({ applies, value, spec }) => !applies || value === (traits[spec.trait ?? ""] ?? spec.default),
      );
      chip.setAttribute("aria-pressed", String(same && id === chosen?.id && slot === chosen.slot));
    }
  };

  /** @param {import("./loadouts.js").Loadout} [loadout] */
  const pick = (loadout) => {
    takeSide(sheet, prefix, loadout);
    form.fill(loadout?.traits ?? {}, covers);
    calculator.edited();
  };

  const list = () => {
    const chosen = chosenLoadout(sheet, prefix);
    chips.clear();
    for (const character of (everyone() ?? []).filter(({ problem }) => !problem)) {
      const loadouts = loadoutsOf(character, sheet, prefix);
      for (const loadout of weaponMatters ? loadouts : [character.id === chosen?.id ? chosen : loadouts[0]]) {
        const chip = button(loadout.name, () =>
          pick(chip.getAttribute("aria-pressed") === "true" ? undefined : loadout),
        );
        if (weaponMatters && loadout.weapon) chip.append(" ", make("small", {}, loadout.weapon));
        chips.set(chip, loadout);
      }
    }
    row.replaceChildren(...chips.keys());
    row.hidden = !chips.size;
    showChoice();
  };

  list();
  calculator.addEventListener("change", showChoice);
  addEventListener("storage", ({ key }) => (key === null || key.includes(":character:")) && list(), { signal });
  return list;
}
