// Putting what Python has drawn on the page.

import { Pad } from "../calculator/pad.js";
import { patch } from "../calculator/patch.js";
import { button, one, setText } from "../dom.js";
import { journal } from "./journal.js";
import { asParagraphs, drawLog, latest } from "./log.js";

const NOT_SAVED =
  "This browser's storage is full or blocked. Play goes on, but a reload would lose the latest steps: " +
  "export the fight under More.";

/** More lines of dice than this would push the next turn off the screen, so they are only in the log. */
const MOST_DICE_LINES = 3;

export class Screen {
  #view = "";
  #logged = "";

  /** @param {HTMLElement} root @param {(tap: string) => void} onTap */
  constructor(root, onTap) {
    this.root = root;
    /** @param {string} name */
    const part = (name) => one(root, `[data-part="${name}"]`);
    this.parts = { head: part("head"), above: part("above"), below: part("below"), roster: part("roster") };
    this.pad = new Pad(part("pad"), (total, { key }) => onTap(`${key} ${total}`));
    this.notice = part("notice");
    this.last = part("last");
    this.log = part("log");
    this.onward = part("onward");
  }

  /** @param {FightScreen} shown @param {boolean} tapped whether a tap led to it */
  draw(shown, tapped) {
    const { root, parts, onward, pad } = this;
    const view = shown.panel ? shown.view : "";
    const moved = view !== this.#view;
    this.#view = view;
    if (moved) patch(parts.above, "");
    for (const [name, element] of Object.entries(parts))
      patch(element, shown[/** @type {keyof typeof parts} */ (name)]);
    if (shown.pad) pad.draw(shown.pad);
    pad.element.hidden = !shown.pad;
    root.dataset.round = String(shown.round);
    root.classList.toggle("panel", shown.panel);
    root.classList.toggle("throwing", Boolean(shown.pad));
    root.classList.toggle("empty", !shown.present.length);
    onward.dataset.do = shown.rolled ? "next_turn" : "initiative";
    setText(onward, shown.rolled ? "Next" : "Roll initiative");
    const { first, at, last } = journal.head;
    one(root, "[data-own=undo]").toggleAttribute("disabled", at < first);
    root.querySelector("[data-own=redo]")?.toggleAttribute("disabled", at >= last);
    this.say(shown.refusal || (journal.isSaved ? "" : NOT_SAVED));
    this.#drawLog();
    if (tapped && scrollY && (moved || shown.refusal || !shown.view)) scrollTo(0, 0);
  }

  /** @param {string} text @param {[label: string, act: () => unknown]} [offer] */
  say(text, offer) {
    if (text || this.notice.textContent) this.notice.replaceChildren(text, ...(offer ? [button(...offer)] : []));
  }

  #drawLog() {
    const newest = latest(3);
    const logged = JSON.stringify(newest);
    if (logged === this.#logged) return;
    this.#logged = logged;
    const lines = asParagraphs(newest[0]?.lines ?? []);
    const dice = lines.splice(newest[0]?.brief ?? 0);
    for (const line of dice) line.className = "dice";
    this.last.replaceChildren(...lines, ...(dice.length > MOST_DICE_LINES ? [] : dice));
    drawLog(this.log);
  }
}
