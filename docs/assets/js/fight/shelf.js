// The list of fights that are kept aside, with deletion that can be undone.

import { button, make } from "../dom.js";
import { toast } from "../toast.js";
import { problemOf } from "./journal.js";
import { discard, keptAt, keptFights, restore } from "./kept.js";
import { HEAD, parsed, STEP } from "./packed.js";

/** @typedef {import("./kept.js").Kept} Kept */

/** The deleted fights, which can be restored until the site is closed or reloaded. @type {Set<Kept>} */
const deleted = new Set();

/** Describe a kept fight by how far it got, when it was kept, and its latest line of log. @param {Kept} kept */
function describe(kept) {
  const head = parsed(kept.fight[HEAD]);
  const problem = problemOf(head);
  // The state leaves out a value that is the usual one.
  const { rules, round = 1 } = head?.state ?? {};
  const stage = problem ? `A fight that ${problem}` : rules ? `Round ${round}` : "Not under way";
  const when = keptAt(kept).toLocaleString([], { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  let line;
  for (let back = 0; !problem && !line && STEP + (head.at - back) in kept.fight; back++) {
    line = parsed(kept.fight[STEP + (head.at - back)])?.log?.[0];
  }
  return { title: `${stage}, kept ${when}`, line: String(line ?? "") };
}

export class Shelf {
  /** @param {HTMLElement} element @param {(fight: Texts) => unknown} reopen */
  constructor(element, reopen) {
    this.element = element;
    this.reopen = reopen;
    this.open = false;
  }

  /** @param {boolean} [open] */
  draw(open = this.open) {
    this.open = open;
    const all = open ? [...keptFights(), ...deleted] : [];
    // A deleted one keeps its place, so that no other's Delete comes under the finger.
    const rows = all
      .sort((one, other) => other.names[0].localeCompare(one.names[0]))
      .map((each) => (deleted.has(each) ? this.#deletedRow(each) : this.#row(each)));
    this.element.hidden = !rows.length;
    this.element.replaceChildren(...(rows.length ? [make("h3", {}, "Fights kept aside"), ...rows] : []));
  }

  /** @param {Kept} kept */
  #row(kept) {
    const { title, line } = describe(kept);
    const forget = () => {
      discard(kept);
      deleted.add(kept);
      this.draw();
    };
    return make(
      "div",
      {},
      make("p", {}, make("b", {}, title), make("small", {}, line)),
      ...(kept.fight[HEAD] ? [button("Reopen", () => this.reopen(kept.fight), `Reopen: ${title}`)] : []),
      button("Delete", forget, `Delete: ${title}`),
    );
  }

  /** @param {Kept} kept */
  #deletedRow(kept) {
    const { title } = describe(kept);
    const back = () => {
      if (restore(kept)) deleted.delete(kept);
      else toast("fight", "There is no room to restore it.");
      this.draw();
    };
    return make("div", {}, make("p", {}, `Deleted: ${title}`), button("Restore", back, `Restore: ${title}`));
  }
}
