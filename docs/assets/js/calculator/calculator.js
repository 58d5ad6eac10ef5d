// Joins a page's form to Python, to the address and to the answer card.

import { readQuery, writeQuery } from "../address.js";
import { one } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { followAddress, ruleSet, ruleSetEvents } from "../rule-set.js";
import { ROOT } from "../site.js";
import { device } from "../storage.js";
import { AnswerView } from "./answer.js";
import { carriedTraits, carry, carryNothing } from "./carry.js";
import { Form } from "./form.js";

const TOPICS = new URL("rules/", ROOT).pathname;

/** Announces "change" whenever its inputs do, and "arrive" when they came from the address. */
export class Calculator extends EventTarget {
  #asking = false;
  /** The inputs that the answer on show was worked out for. */
  #shownFor;
  /** @type {string | undefined} a link's `rules` that names no rule set, for Python to refuse */
  #unknownRules;
  #leaving = new AbortController();

  /**
   * @param {HTMLElement} element
   * @param {Texts} [stamp] put in its address. Such a form stands alone, and shares no attacker or foe.
   */
  constructor(element, stamp) {
    super();
    this.element = element;
    this.stamp = stamp;
    this.name = element.dataset.calculator ?? "";
    /** @type {Setup} */
    this.setup = JSON.parse(element.dataset.setup ?? "");
    this.form = new Form(one(element, "form"), () => this.edited());
    this.view = new AnswerView(element, () => this.#refresh());
    this.#shownFor = JSON.stringify({ rules: this.setup.rules });
    this.signal = this.#leaving.signal;
    const startOver = () => {
      this.#unknownRules = undefined;
      this.edited();
    };
    ruleSetEvents.addEventListener("switch", startOver, { signal: this.signal });
    this.form.element.addEventListener("reset", (event) => {
      event.preventDefault();
      if (!stamp) carryNothing();
      this.form.load({});
      startOver();
    });
  }

  /**
   * Take the inputs from the address. A link from outside means just what it says; one within the site, or a bare
   * address, also keeps the attacker and the foe.
   * @param {Arrival} arrival
   * @param {boolean} [samePage]
   */
  arrive(arrival, samePage = false) {
    this.#unknownRules = followAddress(arrival);
    const query = readQuery();
    const hasInputs = this.form.fields.some((field) => Object.hasOwn(query, field.spec.key));
    const keeps = arrival === "link" || (arrival === "address" && !hasInputs);
    const kept = keeps && samePage ? this.form.inputs() : {};
    this.form.load({ ...kept, ...query }, keeps && !this.stamp ? carriedTraits(this.setup.sheet) : {});
    if (Object.keys(this.form.inputs()).some((key) => !Object.hasOwn(query, key))) this.#writeAddress();
    // Going back to an earlier bonus is not going back to another character.
    const { identity } = this.setup.sheet;
    this.#changed((trait) => (keeps || arrival === "history" ? identity.includes(trait) : true));
    this.element.classList.add("mounted");
    this.dispatchEvent(new CustomEvent("arrive", { detail: arrival }));
    if ((hasInputs || samePage) && arrival !== "history" && !location.hash) this.scrollTo();
  }

  /** The player has changed something. */
  edited() {
    this.form.takeOver();
    this.form.update();
    this.#changed((trait) => trait === this.setup.sheet.identity[0]);
    this.#writeAddress();
  }

  /** After the theme has put a new page at its top. */
  scrollTo() {
    requestAnimationFrame(() => this.element.scrollIntoView());
  }

  leave() {
    this.#leaving.abort();
  }

  #given() {
    return { rules: this.#unknownRules ?? ruleSet(), ...this.form.inputs() };
  }

  #writeAddress() {
    writeQuery({ ...(this.stamp ?? { rules: this.#given().rules }), ...this.form.inputs(true) });
  }

  /** @param {(trait: string) => boolean} isTelling whether a change in this trait means another combatant */
  #changed(isTelling) {
    // First, so that Python works while the page does the rest.
    this.#refresh();
    if (!this.stamp) carry(this.setup.sheet, this.form.fields, isTelling);
    this.dispatchEvent(new Event("change"));
  }

  /** One question is out at a time, and a reply is shown only if the inputs still stand. */
  async #refresh() {
    const python = pageInterpreter();
    const matches = () => this.#shownFor === JSON.stringify(this.#given());
    const progress = () => this.view.starting(python.progress, matches());
    if (python.started) {
      this.view.waiting(!this.element.classList.contains("mounted") && !matches());
    } else {
      this.#recall(python.build);
      progress();
    }
    if (this.#asking) return;
    this.#asking = true;
    python.addEventListener("progress", progress);
    try {
      let given;
      let reply;
      do {
        if (!python.started) await python.ready;
        given = this.#given();
        reply = await python.ask({ name: this.name, given, topics: TOPICS });
      } while (JSON.stringify(given) !== JSON.stringify(this.#given()));
      if (!this.signal.aborted) this.#show(reply, python.build);
    } catch (error) {
      this.#shownFor = "";
      if (!this.signal.aborted) this.view.failed(error instanceof Error ? error.message : String(error));
    } finally {
      this.#asking = false;
      python.removeEventListener("progress", progress);
    }
  }

  /**
   * @param {Reply} reply
   * @param {string} build
   */
  #show(reply, build) {
    this.form.report(reply);
    this.view.show(reply);
    this.#shownFor = reply.summary ? JSON.stringify(this.#given()) : "";
    if (!this.stamp && Object.keys(reply.read).length) carry(this.setup.sheet, this.form.fields, () => false);
    const { summary, working } = reply;
    const last = { build, given: this.#shownFor, summary, working };
    if (summary) setTimeout(() => device.put(`answer:${this.name}`, JSON.stringify(last)));
  }

  /** While Python starts, show the last answer if it was for these inputs and this build. @param {string} build */
  #recall(build) {
    const last = device.value(`answer:${this.name}`);
    const given = JSON.stringify(this.#given());
    if (last?.build !== build || last.given !== given || this.#shownFor === given) return;
    this.view.fill(last);
    this.#shownFor = given;
  }
}
