// The players' view. It follows the stored fight, and changes nothing.

import { readQuery } from "../address.js";
import { patch } from "../calculator/patch.js";
import { make, one } from "../dom.js";
import { pageInterpreter } from "../python.js";
import { current } from "../state/store.js";
import { isAboutTheFight, journal } from "./journal.js";
import { Wake } from "./wake.js";

export const isForPlayers = () => readQuery().view === "players";

export class PlayersView {
  /** @param {AbortSignal} signal aborts when the page is left */
  constructor(signal) {
    this.root = one(document, "[data-fight]");
    this.shown = make("div", { ariaLive: "polite" }, "Loading the fight…");
    this.root.className = "fight players";
    this.root.replaceChildren(one(this.root, "link"), this.shown);
    new Wake(signal).keep(true);
    addEventListener("storage", (event) => isAboutTheFight(event) && this.#draw(), { signal });
  }

  arrive() {
    if (isForPlayers()) this.#draw();
    else location.reload();
  }

  async #draw() {
    journal.catchUp();
    const question = { service: "spectate", stored: journal.head.state, rules: current().rules };
    /** @type {Promise<{ round: number, html: string } | null>} */
    const asking = pageInterpreter().ask(question, "fight");
    const seen = await asking.catch(() => null);
    patch(this.shown, seen && !journal.problem ? seen.html : "<p>The fight cannot be shown. See the DM's window.</p>");
    this.root.dataset.round = String(seen?.round ?? "");
    this.root.ariaBusy = "false";
  }
}
