// The list of saved encounters, with any that a link has brought.

import { STORAGE_FAULT } from "../characters/roster.js";
import { button, make } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { shareCards } from "../share.js";
import { ROOT } from "../site.js";
import { current } from "../state/store.js";
import { device } from "../storage.js";
import { toast } from "../toast.js";
import { encounterText, readEncounter, savedEncounters, saveEncounter } from "./encounters.js";
import { leaveTheAddress, wholeParty } from "./joining.js";

/** @typedef {import("./encounters.js").Encounter} Encounter */

/** @param {Entrant} foe */
const described = ({ card, count }) => {
  const many = count || card.count || "1";
  const name = card.name ?? "Unnamed";
  return many === "1" ? name : `${name} ×${many}`;
};

/** @param {Encounter} encounter */
function send({ name, foes }) {
  const cards = foes.map(({ card }) => card);
  shareCards(cards, (sent) => {
    const entrants = foes.map((foe, place) => ({ ...foe, card: sent[place] }));
    const link = new URLSearchParams({ encounter: encounterText(name, entrants) });
    return new URL(`fight/?rules=${current().rules}#${link}`, ROOT).href;
  });
}

export class Prepared {
  /** The encounters that are not saved: from a link, or just deleted. @type {Encounter[]} */
  #unsaved = [];

  /**
   * @param {HTMLElement} element
   * @param {(foes: Entrant[]) => Promise<boolean>} start says whether they were let in
   * @param {(foes: Entrant[]) => unknown} foresee
   * @param {(encounter: Encounter) => unknown} edit
   */
  constructor(element, start, foresee, edit) {
    this.edit = edit;
    this.foresee = foresee;
    this.element = element;
    this.start = start;
    this.open = false;
  }

  /** @param {string} text from a link */
  offer(text) {
    this.#unsaved = text ? [readEncounter(text)] : [];
  }

  /** @param {boolean} [open] */
  draw(open = this.open) {
    this.open = open;
    const saved = open ? savedEncounters() : [];
    const unsaved = this.#unsaved.filter(({ text }) => open && !saved.some((each) => each.text === text));
    const rows = [...unsaved, ...saved].map((each) => this.#row(each));
    this.element.hidden = !rows.length;
    this.element.replaceChildren(...(rows.length ? [make("h3", {}, "Encounters"), ...rows] : []));
  }

  /**
   * Save an encounter, unless Start would refuse it.
   * @param {string} text
   * @param {string} [key] that of the encounter which it replaces
   */
  async save(text, key) {
    const entrants = [...wholeParty(), ...readEncounter(text).foes];
    /** @type {string} */
    const refusal = await pageInterpreter()
      .ask({ service: "refusal_of", entrants }, "fight")
      .catch((error) => error.message);
    const isSaved = !refusal && saveEncounter(text, key);
    const reason = refusal || `${STORAGE_FAULT}.`;
    toast("fight", isSaved ? "The encounter is saved." : `Not saved. ${reason}`);
    this.draw();
    return isSaved;
  }

  /** @param {Encounter} encounter */
  async #start({ key, foes }) {
    if ((await this.start(foes)) && !key) leaveTheAddress();
  }

  /** @param {Encounter} encounter */
  #row(encounter) {
    const { key, text, name, foes } = encounter;
    /** @param {string} label @param {() => unknown} act */
    const tool = (label, act) => button(label, act, `${label}: ${name}`);
    const forget = () => {
      device.put(key, null);
      this.#unsaved.push({ ...encounter, key: "" });
      this.draw();
    };
    const start = tool("Start", () => this.#start(encounter));
    start.className = "primary";
    const tools = [
      ...(foes.length ? [button("Who wins?", () => this.foresee(foes)), tool("Send", () => send(encounter))] : []),
      ...(key && foes.length ? [tool("Edit", () => this.edit(encounter))] : []),
      key ? tool("Delete", forget) : tool("Save", () => this.save(text)),
    ];
    return make(
      "div",
      {},
      make("p", {}, make("b", {}, name, key ? "" : " (not saved)"), make("small", {}, foes.map(described).join(" · "))),
      ...(foes.length ? [start] : []),
      make("div", { className: "button-row" }, ...tools),
    );
  }
}
