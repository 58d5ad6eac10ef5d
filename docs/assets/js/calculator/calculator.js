// Joins a page's form, card and dice to the state, to the address and to Python.

import { readQuery, wasReturnedTo, writeQuery } from "../address.js";
import { isAboutCharacters } from "../characters/roster.js";
import { isAboutStandings } from "../characters/standing.js";
import { one } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { ruleSetNamed } from "../site.js";
import { adopt, edit, factsAt, isSide, keepThrows, reset, SIDES, setFact, switchRules } from "../state/actions.js";
import { questionOf } from "../state/question.js";
import { act, arrive, blankState, current, follow, offerUndo, storeEvents } from "../state/store.js";
import { hasCard, open, ownersOf } from "./arriving.js";
import { Card } from "./card.js";
import { Dice } from "./dice.js";
import { Form } from "./form.js";
import { Panel } from "./panel.js";

/** @typedef {import("./field.js").Field} Field */

export class Calculator {
  /** The query of an outside link. Until the player does something, Python reports any mistake in it. @type {Texts} */
  #linked = {};
  /** Whether to ignore changes of state, as this calculator is making them and will draw the result. */
  #ignoringChanges = false;
  /** What Python last said of each side. @type {Reply["sides"]} */
  #sides = {};
  /** @type {import("./field.js").Row[]} */
  #rows = [];
  /** Where the page was scrolled to on arrival, until the first answer says how much room the die needs. @type {number | undefined} */
  #landedAt;

  /** @param {HTMLElement} element @param {AbortSignal} signal aborts when the page is left */
  constructor(element, signal) {
    this.element = element;
    this.path = location.pathname;
    this.page = element.dataset.calculator ?? "";
    /** @type {Setup} */
    this.setup = JSON.parse(element.dataset.setup ?? "");
    this.form = new Form(
      one(element, "form"),
      (field, text) => act(edit, this.#placeOf(field), field.spec, text, this.#shownOf(field.owner)),
      () => act(reset, this.page, ownersOf(this.form.fields)),
    );
    this.sides = SIDES.filter((side) => ownersOf(this.form.fields).includes(side));
    const builtFor = { ...questionOf(blankState(this.setup.rules), this.page, this.sides), linked: {} };
    this.panel = new Panel(element, this, builtFor, signal);
    this.card = new Card(element, this.page, this.sides);
    const dice = element.querySelector(".dice");
    this.dice =
      dice instanceof HTMLElement ? new Dice(dice, this.page, this.form.fields, () => this.panel.isLive) : undefined;
    this.dice?.draw(this.setup.pad);
    /** @param {Event} event */
    const changed = (event) => {
      if (this.#ignoringChanges) return;
      if (/** @type {CustomEvent<boolean>} */ (event).detail) {
        this.#linked = {};
        element.classList.remove("arriving");
      }
      this.#update();
    };
    storeEvents.addEventListener("change", changed, { signal });
    addEventListener("storage", (event) => (isAboutCharacters(event) || isAboutStandings(event)) && this.#update(), {
      signal,
    });
  }

  /** @param {Arrival} arrival @param {boolean} samePage */
  arrive(arrival, samePage) {
    const query = Object.fromEntries(Object.entries(readQuery()).filter(([, text]) => text.trim()));
    const hasInputs =
      this.form.fields.some(({ key }) => key in query) || this.sides.some((side) => hasCard(query, side));
    // A link asks for its answer, even from the calculator of the other rule set.
    if (hasInputs) this.element.classList.remove("only");
    this.#ignoringChanges = true;
    const from = arrive(arrival, hasInputs);
    const named = ruleSetNamed(query.rules);
    this.#linked = from === "outside" && (hasInputs || (query.rules && !named)) ? query : {};
    if (from === "outside" && !hasInputs) follow(switchRules, named ?? current().rules);
    else if (from !== "own")
      this.#open(from, { ...query, rules: named ?? (from === "outside" ? this.setup.rules : current().rules) });
    this.#ignoringChanges = false;
    this.#update();
    this.element.classList.add("mounted");
    this.element.classList.toggle("arriving", !samePage && this.element.classList.contains("outdated"));
    const comesToRoll = location.hash ? location.hash === `#${this.element.id}` : hasInputs || samePage;
    // After the theme has put a new page at its top. Back and a reload keep the reader's place.
    if (comesToRoll && arrival !== "history" && !(arrival === "address" && wasReturnedTo()))
      requestAnimationFrame(() => this.#land());
  }

  /** Bring the answer and the whole die into view. The answer stays at the top, however far that has to scroll. */
  #land() {
    this.element.scrollIntoView();
    this.dice?.element.scrollIntoView({ block: "nearest" });
    this.#landedAt = this.panel.isLive ? undefined : scrollY;
  }

  question() {
    return { ...questionOf(current(), this.page, this.sides), linked: this.#linked };
  }

  /** Take in how Python read the state, and return whether its reply still stands. @param {Reply} reply */
  hear(reply) {
    const { kept, read } = reply;
    const isNew = (/** @type {Side} */ side) => {
      const { changes, over = {}, link } = current()[side];
      return link || JSON.stringify([changes, over]) !== JSON.stringify([kept[side]?.changes, kept[side]?.over]);
    };
    // A link may spell an option in its own way, such as `Full moon`.
    const misspelt = this.form.fields.filter(({ key, isTyped }) => key in read && !isTyped);
    this.#ignoringChanges = true;
    if (this.sides.some(isNew)) follow(adopt, kept);
    for (const field of misspelt) follow(setFact, this.#placeOf(field), read[field.key]);
    const stands = !this.#dropOtherThrows(reply);
    this.#ignoringChanges = false;
    return stands;
  }

  /** @param {Reply} reply @param {boolean} live */
  show(reply, live) {
    this.#sides = reply.sides ?? {};
    this.#settle();
    this.form.report(this.#rows, reply);
    this.card.draw(reply);
    this.dice?.show(reply);
    if (!live) return;
    if (this.#landedAt === scrollY) this.#land();
    this.#landedAt = undefined;
    const { address } = reply;
    if (address) setTimeout(() => this.panel.signal.aborted || writeQuery(address, this.path));
    this.dice?.rollOn(reply);
  }

  /** @param {"outside" | "link" | "example"} from @param {Texts} query */
  #open(from, query) {
    const rows = this.form.settle(query.rules, ({ key }) => query[key]);
    const applied = rows.flatMap(({ field, applies }) => (applies ? field.key : []));
    const fields = rows.flatMap(({ field, applies }) => (applies || !applied.includes(field.key) ? field : []));
    (from === "link" ? follow : act)(open, this.page, fields, from, query);
  }

  /** @param {Field} field @returns {Place} */
  #placeOf({ owner, trait }) {
    return { page: this.page, owner, trait };
  }

  /** @param {Owner} owner @returns {Texts} */
  #shownOf(owner) {
    const rows = this.#rows.filter(({ field, applies }) => applies && field.owner === owner);
    return Object.fromEntries(rows.map(({ field, value }) => [field.trait, value]));
  }

  /**
   * Work out what each field shows: what was typed, or else what a link that is still unread says, or else the
   * creature's own figure.
   */
  #settle() {
    const state = current();
    this.#rows = this.form.settle(state.rules, (field) => {
      const { owner, key, trait } = field;
      const typed = state.dice[this.page]?.[key] ?? factsAt(state, this.#placeOf(field))[trait];
      if (typed !== undefined || !isSide(owner)) return typed;
      const { link } = state[owner];
      if (!link) return this.#sides?.[owner]?.figures[trait];
      return link.page === this.page && link.side === owner ? link.query[key] : undefined;
    });
  }

  #update() {
    // First, so that Python works while the page does the rest.
    this.panel.refresh();
    this.#settle();
    this.form.draw(this.#rows);
    this.card.fold();
    if (!pageInterpreter().started && this.element.classList.contains("outdated")) this.card.reserve(this.#rows);
  }

  /**
   * Drop any dice that a change of inputs has left standing for a different throw, and return whether there were any.
   * @param {Reply} reply
   */
  #dropOtherThrows({ throws }) {
    const { kinds, ...dice } = current().dice[this.page] ?? {};
    if (!throws) return false;
    const isThrown = Object.values(dice).some(Boolean);
    const was = isThrown ? (kinds?.split(",") ?? []) : [];
    const now = isThrown ? throws : [];
    const differing = was.findIndex((kind, index) => kind !== now[index]);
    // A throw that never fitted is left, for the player to put right.
    const fits = now.length - 1 === (dice.then?.match(/\w+/g)?.length ?? 0) || !isThrown;
    if (differing < 0 && (!fits || kinds === (now.length ? now.join() : undefined))) return false;
    if (differing >= 0) offerUndo();
    follow(keepThrows, this.page, differing < 0 ? now : now.slice(0, differing));
    return differing >= 0;
  }
}
