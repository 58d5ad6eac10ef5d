// A form as the state fills it, at one moment.

import { pageInterpreter } from "../python.js";
import { factsAt, isSide, SIDES } from "../state/actions.js";
import { SideView } from "../state/descriptions.js";
import { inputsOf, isSet } from "./form.js";
import { withShares } from "./shares.js";

/** @typedef {import("./field.js").Field} Field */
/** @typedef {import("./field.js").Row} Row */

export class Filled {
  /** @type {Texts | undefined} */
  #inputs;

  /**
   * @param {import("./form.js").Form} form
   * @param {string} page
   * @param {State} state
   */
  constructor(form, page, state) {
    this.form = form;
    this.page = page;
    this.state = state;
    const { build } = pageInterpreter();
    this.sides = { you: new SideView(state.you, build, state.rules), foe: new SideView(state.foe, build, state.rules) };
    this.onForm = SIDES.filter((side) => form.fields.some(({ owner }) => owner === side)).map(
      (side) => this.sides[side],
    );
    this.rows = this.rowsUnder(state.rules);
    this.inForce = this.rows.filter(({ applies }) => applies);
  }

  /** @param {string} rules */
  rowsUnder(rules) {
    return this.form.settle(rules, (field) => {
      const { owner, key, trait } = field;
      // A number that was typed in place of dice has been thrown, and is kept with the dice.
      const thrown = this.state.dice[this.page]?.[key];
      return thrown ?? (isSide(owner) ? this.sides[owner].facts : factsAt(this.state, this.placeOf(field)))[trait];
    });
  }

  /** @param {Field} field @returns {Place} */
  placeOf({ owner, trait }) {
    return { page: this.page, owner, trait };
  }

  /** The saved side that a row belongs to, if it does. @param {Row} row */
  savedSideOf({ field: { owner } }) {
    return isSide(owner) && this.sides[owner].character ? this.sides[owner] : undefined;
  }

  /** Whether a row differs from its saved card. @param {Row} row */
  isChanged(row) {
    const side = this.savedSideOf(row);
    const { key, trait } = row.field;
    if (side && trait in side.fighter.boosts) return true;
    const stated = side && (trait in side.fighter.changes || key in (this.state.dice[this.page] ?? {}));
    return Boolean(stated) && row.value !== (side?.description?.card[trait] ?? row.usual);
  }

  /** Every input in force. Those in plain view are spelled out, so that a link does not rest on their defaults. @returns {Texts} */
  get inputs() {
    /** @param {Row} row */
    const wanted = (row) => isSet(row) || this.isChanged(row) || (!row.field.isFolded && row.value);
    this.#inputs ??= withShares({ rules: this.state.rules, ...inputsOf(this.inForce.filter(wanted)) }, this.rows, 1);
    return this.#inputs;
  }

  /** One side's facts that are in force, by trait. @param {Owner} side @param {(field: Field) => boolean} wanted */
  factsOf(side, wanted) {
    const rows = this.inForce.filter(({ field }) => field.owner === side && wanted(field));
    return Object.fromEntries(rows.map(({ field, value }) => [field.trait, value]));
  }
}
