// A saved card's present hit points and conditions. They are kept with the fight, and each change is a step of it.

import { all, button, one, setText } from "../dom.js";
import { isAboutTheFight, journal } from "../fight/journal.js";
import { isSource } from "../fight/packed.js";
import { pageInterpreter } from "../python.js";
import { current } from "../state/store.js";
import { STORAGE_FAULT } from "./roster.js";
import { isFoe } from "./summary.js";

/** @typedef {import("./roster.js").Character} Character */

export class LiveCard {
  /** @type {Character | undefined} */
  #card;
  /** The queue of taps, which are taken in turn. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {HTMLElement} element @param {() => void} onChange @param {AbortSignal} signal */
  constructor(element, onChange, signal) {
    this.onChange = onChange;
    this.element = element;
    this.amounts = one(element, "[data-amounts]");
    this.box = /** @type {HTMLInputElement} */ (one(element, "input"));
    this.kinds = all(element, "[data-how]");
    this.undo = one(element, "[data-undo]");
    this.message = one(element, "[role=status]");
    for (const kind of this.kinds) kind.onclick = () => this.#open(kind.ariaPressed === "true" ? undefined : kind);
    /** @param {string} tapped blank for the number that is typed */
    const change = (tapped) => {
      const how = this.kinds.find((kind) => kind.ariaPressed === "true")?.dataset.how ?? "";
      this.#tap(`hit_points {} ${tapped}`, { how, points: this.box.value });
    };
    this.amounts.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && change(target.value));
    this.box.addEventListener("keydown", ({ key }) => key === "Enter" && change(""));
    const menu = /** @type {HTMLSelectElement} */ (one(element, "select"));
    menu.onchange = () => {
      this.#tap("afflict {}", { condition: menu.value });
      menu.value = "";
    };
    this.undo.onclick = () => {
      if (!journal.catchUp() && this.#canUndo) journal.travel(-1);
      this.#tap("");
    };
    addEventListener("storage", (event) => isAboutTheFight(event) && this.#tap(""), { signal });
  }

  /** @param {Character | undefined} card */
  show(card) {
    if (card?.id === this.#card?.id && card?.text === this.#card?.text) return;
    this.#card = card;
    this.#open();
    this.element.hidden = true;
    this.#tap("");
  }

  /**
   * Return whether the last step was taken on this card. No other is undone here, so that a fight is not turned back
   * unseen.
   */
  get #canUndo() {
    return journal.step(journal.head.at)?.card === this.#card?.id;
  }

  /** @param {HTMLElement} [chosen] Damage or Heal */
  #open(chosen) {
    for (const kind of this.kinds) kind.ariaPressed = String(kind === chosen);
    this.amounts.hidden = !chosen;
    this.box.value = "";
  }

  /** @param {string} tap @param {Texts} form */
  #tap(tap, form = {}) {
    const card = this.#card;
    this.#queue = this.#queue
      .then(() => card && this.#ask(card, tap, form))
      .catch(({ message }) => setText(this.message, message));
  }

  /** @param {Character} card @param {string} tap @param {Texts} form @returns {Promise<void>} */
  async #ask(card, tap, form) {
    const { id, inputs } = card;
    journal.catchUp();
    const stored = journal.head.state;
    const points = isFoe(inputs) || !inputs.hp ? "" : `${inputs.hp}/${inputs.hp}`;
    const refusal = journal.problem && `The stored fight ${journal.problem}, and holds the wounds. Open Fight.`;
    /** @type {Wounds} */
    let shown = { changes: {}, log: [], refusal, overrule: "", points, left: 1, conditions: [] };
    // Until it is first hurt, its card fetches nothing of the fight.
    if (
      !refusal &&
      (tap || inputs.conditions || Object.entries(stored).some(([key, value]) => isSource(key) && value === id))
    ) {
      const question = { service: "wounds", stored, rules: current().rules, source: id, card: inputs, tap, form };
      shown = await pageInterpreter().ask(question, "fight");
      if (journal.catchUp()) return this.#ask(card, tap, form);
    }
    if (shown.log.length) journal.add({ changes: shown.changes, log: shown.log, card: id }, false);
    if (card === this.#card) this.#draw(shown);
  }

  /** @param {Wounds} shown */
  #draw({ points, left, conditions, log, refusal, overrule }) {
    const { element } = this;
    this.onChange();
    element.hidden = !points;
    element.style.setProperty("--left", `${left * 100}%`);
    setText(one(element, "[data-points]"), points);
    one(element, "[data-conditions]").replaceChildren(
      ...conditions.map(([label, tap]) =>
        Object.assign(
          button(label, () => this.#tap(tap)),
          { disabled: !tap },
        ),
      ),
    );
    this.undo.hidden = !this.#canUndo;
    const said = refusal || (journal.isSaved ? "" : `${STORAGE_FAULT}, so a reload would lose this.`);
    this.message.replaceChildren(said, ...(overrule ? [button("Overrule", () => this.#tap(overrule))] : []));
    if (log.length) this.#open();
  }
}
