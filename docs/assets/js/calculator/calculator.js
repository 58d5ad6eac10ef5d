// Joins a page's form, card and dice to the state, to the address and to Python.

import { readQuery, writeQuery } from "../address.js";
import { isAboutCharacters } from "../characters/roster.js";
import { one } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { ruleSetNamed } from "../rule-set.js";
import { backToTheCard, keepThrows, reset, setFact, switchRules } from "../state/actions.js";
import { act, arrive, current, follow, offerUndo, storeEvents } from "../state/store.js";
import { Card } from "./card.js";
import { Dice } from "./dice.js";
import { edit, open, ownersOf } from "./edits.js";
import { Filled } from "./filled.js";
import { Form, inputsOf } from "./form.js";
import { Panel } from "./panel.js";

export class Calculator {
  /** An address from outside. Until the player does something, even its inputs that do not apply are put to Python. @type {Texts} */
  #link = {};
  /** While it is itself changing the state, and will draw what comes of that. */
  #deaf = false;

  /** @param {HTMLElement} element @param {AbortSignal} signal aborts when the page is left */
  constructor(element, signal) {
    this.element = element;
    this.path = location.pathname;
    this.page = element.dataset.calculator ?? "";
    /** @type {Setup} */
    this.setup = JSON.parse(element.dataset.setup ?? "");
    const { traits, rules, pad } = this.setup;
    this.form = new Form(
      one(element, "form"),
      (field, text) => edit(this.filled, traits, field, text),
      () => act(reset, this.page, ownersOf(this.form.fields)),
    );
    this.filled = new Filled(this.form, this.page, current());
    const defaults = this.form
      .settle(rules, () => undefined)
      .filter((row) => row.applies && !row.field.isFolded && row.value);
    this.panel = new Panel(element, this, { rules, ...inputsOf(defaults) }, signal);
    this.card = new Card(element, traits);
    const dice = element.querySelector(".dice");
    this.dice =
      dice instanceof HTMLElement ? new Dice(dice, this.page, this.form.fields, () => this.panel.isLive) : undefined;
    this.dice?.draw(pad);
    /** @param {Event} event */
    const changed = (event) => {
      if (this.#deaf) return;
      if (/** @type {CustomEvent<boolean>} */ (event).detail) {
        this.#link = {};
        element.classList.remove("arriving");
      }
      this.#update();
    };
    storeEvents.addEventListener("change", changed, { signal });
    addEventListener("storage", (event) => isAboutCharacters(event) && this.#update(), {
      signal,
    });
  }

  /** @param {Arrival} arrival @param {boolean} samePage */
  arrive(arrival, samePage) {
    const query = Object.fromEntries(Object.entries(readQuery()).filter(([, text]) => text.trim()));
    const hasInputs = this.form.fields.some(({ key }) => key in query);
    // A link asks for its answer, even from the calculator of the other rule set.
    if (hasInputs) this.element.classList.remove("only");
    this.#deaf = true;
    const from = arrive(arrival, hasInputs);
    this.#link = from === "outside" ? query : {};
    if (from === "outside" && !hasInputs) follow(switchRules, ruleSetNamed(query.rules) ?? current().rules);
    else if (from !== "own") this.#open(from, query);
    this.#deaf = false;
    this.#update();
    this.element.classList.add("mounted");
    this.element.classList.toggle("arriving", !samePage && this.element.classList.contains("outdated"));
    if ((hasInputs || samePage) && arrival !== "history" && !location.hash) {
      // After the theme has put a new page at its top.
      requestAnimationFrame(() => this.element.scrollIntoView());
    }
  }

  given() {
    return this.filled.onForm.some(({ isUnread }) => isUnread) ? undefined : this.#inputs();
  }

  question() {
    const { filled } = this;
    const stale = filled.onForm.filter(({ isStale }) => isStale);
    /** @param {Reply} reply */
    const hear = (reply) => {
      for (const [index, side] of stale.entries()) {
        const outdated = side.learn(reply.described[index]);
        if (outdated.length) follow(backToTheCard, side === filled.sides.you ? "you" : "foe", outdated);
      }
      const unchanged = filled === this.filled;
      if (stale.length) {
        this.#fill();
        this.#draw();
      }
      if (!unchanged || JSON.stringify(given) !== JSON.stringify(this.given())) return false;
      return !this.#respell(reply) && !this.#dropOtherThrows(reply);
    };
    const given = this.#inputs();
    return { given, sides: stale.map(({ question }) => question), hear };
  }

  /** @param {Reply} reply @param {boolean} live */
  show(reply, live) {
    this.form.report(this.filled.rows, reply);
    this.card.drawAnswer(this.filled, reply);
    this.dice?.show(reply);
    if (!live) return;
    setTimeout(() => this.#writeAddress());
    this.dice?.rollOn(reply);
  }

  /** @param {"outside" | "link" | "example"} from @param {Texts} query */
  #open(from, query) {
    open(this.filled, this.setup.traits, from, query, from === "outside" ? this.setup.rules : current().rules);
  }

  /** @returns {Texts} */
  #inputs() {
    const { rows, inputs } = this.filled;
    /** @param {string} key @param {string} text */
    const isStray = (key, text) => {
      if (key === "rules") return !ruleSetNamed(text);
      const own = rows.filter(({ field }) => field.key === key);
      return own.length && own.every(({ applies, withheld }) => !applies || withheld.includes(text));
    };
    return { ...inputs, ...Object.fromEntries(Object.entries(this.#link).filter(([key, text]) => isStray(key, text))) };
  }

  #fill() {
    this.filled = new Filled(this.form, this.page, current());
  }

  #update() {
    this.#fill();
    // First, so that Python works while the page does the rest.
    this.panel.refresh();
    this.#draw();
  }

  #draw() {
    this.form.draw(this.filled.rows);
    this.card.drawSides(this.filled);
    // Once Python is running the answer is a moment away, and goes first.
    if (pageInterpreter().started) return;
    this.#writeAddress();
    if (this.element.classList.contains("outdated")) this.card.reserve(this.filled);
  }

  #writeAddress() {
    const given = this.given();
    if (given && !this.panel.signal.aborted) writeQuery(given, this.path);
  }

  /** Put a link's own spelling of an option, such as `Thief`, as the form has it. @param {Reply} reply */
  #respell({ read }) {
    const fields = this.form.fields.filter(
      ({ key, isTyped }) => key in read && !isTyped && this.#inputs()[key] !== "0",
    );
    if (!fields.length) return false;
    const spellings = Object.fromEntries(fields.map(({ key }) => [key, read[key]]));
    if (fields.some(({ key }) => key in this.#link)) {
      const link = { ...this.#link, ...spellings };
      this.#open("outside", link);
      this.#link = link;
      this.#update();
    } else {
      follow((state) => {
        for (const field of fields) setFact(state, this.filled.placeOf(field), spellings[field.key]);
      });
    }
    return true;
  }

  /** A change of inputs can leave a die standing for another throw than it was thrown as. @param {Reply} reply */
  #dropOtherThrows({ throws }) {
    const { kinds, ...dice } = current().dice[this.page] ?? {};
    if (!throws) return false;
    const isThrown = Object.values(dice).some(Boolean);
    const was = isThrown ? (kinds?.split(",") ?? []) : [];
    const now = isThrown ? throws.map(([, kind]) => kind) : [];
    const differing = was.findIndex((kind, index) => kind !== now[index]);
    // A throw that never fitted is left, for the player to put right.
    const fits = now.length - 1 === (dice.then?.match(/[0-9]+/g)?.length ?? 0) || !isThrown;
    if (differing < 0 && (!fits || kinds === (now.length ? now.join() : undefined))) return false;
    if (differing >= 0) offerUndo();
    this.#deaf = differing < 0;
    follow(keepThrows, this.page, differing < 0 ? now : now.slice(0, differing));
    this.#deaf = false;
    return differing >= 0;
  }
}
