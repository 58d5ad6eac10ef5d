// The fight's page. Each tap goes to Python with the fight, and the step that comes back is stored before it shows.

import { readFragment, readQuery } from "../address.js";
import { find, isAboutCharacters } from "../characters/roster.js";
import { exportAll } from "../characters/transfer.js";
import { all, one } from "../dom.js";
import { onDemand } from "../on-demand.js";
import { pageInterpreter } from "../python.js";
import { copyText } from "../share.js";
import { current, storeEvents } from "../state/store.js";
import { toast } from "../toast.js";
import { Joining, wholeParty } from "./joining.js";
import { isAboutTheFight, journal } from "./journal.js";
import { isAboutKeptFights } from "./kept.js";
import { isSource } from "./packed.js";
import { isForPlayers, PlayersView } from "./players.js";
import { Prepared } from "./prepared.js";
import { Screen } from "./screen.js";
import { Shelf } from "./shelf.js";
import { Wake } from "./wake.js";

/** @typedef {{ tap?: string, form?: Texts, entrants?: Entrant[] }} Tap */

/** Return each saved card that is in the fight, as it is now, by id. */
function savedCards() {
  const sources = Object.entries(journal.head.state).filter(([key]) => isSource(key));
  const cards = [...new Set(sources.map(([, id]) => String(id)))].flatMap((id) => find(id) ?? []);
  return Object.fromEntries(cards.filter(({ problem }) => !problem).map(({ id, inputs }) => [id, inputs]));
}

class FightPage {
  /** The panel that is open. */
  #view = "";
  /** The queue of taps, each taken on the fight that the last one left. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #sides = { party: false, foes: false };
  /** Whether an attack or a power has some of its dice in. */
  #isUnderWay = false;
  /** Whether the newest entry in the history stands for an open forecast, or the panel after it. */
  #hasEntry = false;
  /** The encounter that the forecast is of, if it is not of the fight. @type {Entrant[] | undefined} */
  #encounter;
  /**
   * The forecast's panel, whose script is fetched when it is first wanted.
   * @type {import("../forecast/fight.js").WhoWins | undefined}
   */
  #whoWins;
  /**
   * What lets Escape and Android's Back close an open panel. Safari has no such thing.
   * @type {CloseWatcher | undefined}
   */
  #closer;

  /** @param {AbortSignal} signal aborts when the page is left */
  constructor(signal) {
    this.signal = signal;
    this.root = one(document, "[data-fight]");
    this.screen = new Screen(this.root, (tap) => this.#tap({ tap }));
    this.joining = new Joining(
      one(this.root, "[data-joining]"),
      (entrants) => this.#tap({ tap: "join", entrants }),
      (text, key) => this.prepared.save(text, key),
    );
    this.prepared = new Prepared(
      one(this.root, "[data-prepared]"),
      (foes) => this.#start(foes, "start"),
      (foes) => this.#inTurn(() => this.#open("forecast", foes)),
      async (encounter) => {
        if (this.#view !== "join") await this.#inTurn(() => this.#open("join"));
        this.joining.edit(encounter);
      },
    );
    this.shelf = new Shelf(one(this.root, "[data-kept]"), (fight) => this.#inTurn(() => this.#replace(fight)));
    this.wake = new Wake(signal);
    this.root.addEventListener("click", ({ target }) => this.#press(/** @type {Element} */ (target).closest("button")));
    this.root.addEventListener("submit", (event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.target);
      this.#submit(form.dataset.submit ?? "", form);
    });
    addEventListener("storage", (event) => (isAboutTheFight(event) || isAboutCharacters(event)) && this.#tap({}), {
      signal,
    });
    addEventListener("storage", (event) => isAboutKeptFights(event) && this.shelf.draw(), { signal });
    storeEvents.addEventListener("change", () => this.#tap({}), { signal });
  }

  arrive() {
    if (isForPlayers()) return location.reload();
    this.#hasEntry = false;
    const { add = readQuery().add ?? "", encounter = "", ...answers } = readFragment();
    this.joining.offer(add, answers);
    this.prepared.offer(encounter);
    this.#view = add || encounter || answers.quick ? "join" : "";
    this.#tap({});
  }

  /** @param {HTMLButtonElement | null} pressed */
  #press(pressed) {
    const { do: tap, view, own, ticks, fills, copies } = pressed?.dataset ?? {};
    if (tap?.startsWith("recount ") && this.#encounter) this.#start(this.#encounter, tap);
    else if (tap) this.#submit(tap, pressed?.form);
    else if (view !== undefined) this.#inTurn(() => this.#open(view));
    else if (copies) copyText(copies, "Copied.");
    else if (own === "export") exportAll();
    else if (own) this.#inTurn(() => this.#travel(own === "undo" ? -1 : 1));
    else if (ticks) {
      const boxes = /** @type {HTMLInputElement[]} */ (all(this.root, `[data-group="${ticks}"]`));
      const checked = !boxes.every((box) => box.checked);
      for (const box of boxes) box.checked = checked;
    } else if (fills) {
      const [name, value] = fills.split(" ");
      Object.assign(one(this.root, `[name="${name}"]`), { value });
    }
  }

  /** Bring in an encounter, with the whole party if none of it is there. @param {Entrant[]} foes @param {string} tap */
  #start(foes, tap) {
    return this.#tap({ tap, entrants: [...(this.#sides.party ? [] : wholeParty()), ...foes] });
  }

  /** @param {string} tap @param {HTMLFormElement | null} [form] */
  async #submit(tap, form) {
    const fields = form ? Object.fromEntries([...new FormData(form)].map(([key, value]) => [key, String(value)])) : {};
    if (await this.#tap({ tap, form: fields })) form?.reset();
  }

  /** @param {Tap} tap @returns whether it was taken */
  #tap(tap) {
    return this.#inTurn(() => this.#ask(tap, Boolean(tap.tap)));
  }

  /** @param {() => Promise<boolean>} job */
  #inTurn(job) {
    this.#waiting++;
    this.root.ariaBusy = "true";
    const done = this.#queue.then(job).catch((error) => this.#failed(error));
    this.#queue = done.then(() => {
      if (!--this.#waiting) this.root.ariaBusy = "false";
    });
    return done;
  }

  /**
   * Open a panel, or close it if it is open already, as on a second tap on More.
   * @param {string} view
   * @param {Entrant[]} [encounter]
   */
  #open(view, encounter) {
    this.#encounter = encounter;
    this.#view = view === this.#view ? "" : view;
    return this.#ask({}, true);
  }

  /**
   * Start or stop the forecast. An encounter meets the party as it stands, unless that is in another fight.
   * @param {boolean} wanted
   */
  #foresee(wanted) {
    const [foes, sides] = [this.#encounter, this.#sides];
    const afresh = foes && (sides.foes || !sides.party);
    const entrants = [...(afresh ? wholeParty() : []), ...(foes ?? [])];
    const fight = { stored: afresh ? {} : journal.head.state, saved: savedCards(), entrants };
    if (wanted && !this.#whoWins) this.#loadForecast();
    else this.#whoWins?.show(wanted ? fight : undefined);
  }

  /** Fetch the forecast's script and start it if it is still wanted, or close its panel if the script does not come. */
  async #loadForecast() {
    const script = await onDemand(import("../forecast/fight.js"), "The forecast");
    if (script) this.#whoWins ??= new script.WhoWins(one(this.root, '[data-part="forecast"]'));
    if (this.#view !== "forecast" || this.signal.aborted) return;
    if (script) this.#foresee(true);
    else this.#inTurn(() => this.#open(""));
  }

  /** Give the forecast an entry in the history, so that Back closes it and stays here. @param {boolean} isOpen */
  #letBackClose(isOpen) {
    if (isOpen && !this.#hasEntry) history.pushState(null, "");
    else if (this.#hasEntry && !isOpen) history.back();
    this.#hasEntry = isOpen;
  }

  /** @param {boolean} hasPanel */
  #watchForClose(hasPanel) {
    this.#closer?.destroy();
    if (!hasPanel || !("CloseWatcher" in window)) return;
    this.#closer = new CloseWatcher({ signal: this.signal });
    this.#closer.onclose = () => this.#inTurn(() => this.#open(""));
  }

  /** @param {-1 | 1} direction */
  async #travel(direction) {
    if (journal.catchUp()) return this.#overtaken();
    const step = journal.travel(direction);
    this.#view = "";
    const isDrawn = await this.#ask({}, true);
    const first = step?.log[0] ?? (step?.card && "the latest taps on a card.");
    const what = direction < 0 && this.#isUnderWay ? "the last die. Those before it stand." : first;
    const said = step ? what && `${direction < 0 ? "Undone" : "Redone"}: ${what}` : "That step is damaged.";
    if (said) toast("fight", said);
    return isDrawn;
  }

  /** @param {Texts} fight takes the place of this one, which is kept aside */
  #replace(fight) {
    if (journal.replace(fight)) this.#view = "";
    else toast("fight", "There is no room to keep this fight aside. Export, then delete what you can spare.");
    return this.#ask({}, true);
  }

  async #overtaken() {
    toast("fight", "The fight has moved on in another tab, so that tap was not taken.");
    await this.#ask({}, true);
    return false;
  }

  /** @param {Tap} tap @param {boolean} tapped @returns {Promise<boolean>} */
  async #ask(tap, tapped) {
    if (journal.catchUp() && tap.tap) return this.#overtaken();
    if (journal.problem) return this.#unplayable(journal.problem);
    const fight = { stored: journal.head.state, saved: savedCards(), rules: current().rules, view: this.#view };
    const [before, since] = tap.tap?.startsWith("correct ") ? journal.beforeLastLogged : [undefined, 0];
    /** @type {FightScreen | string} */
    const shown = await pageInterpreter().ask({ service: "play", ...fight, ...tap, before }, "fight");
    if (typeof shown === "string") return this.#unplayable(shown);
    if (journal.catchUp()) return tap.tap ? this.#overtaken() : this.#ask(tap, tapped);
    const { changes, log, brief } = shown;
    const isStep = log.length || Object.keys(changes).length;
    for (let undone = 0; isStep && undone < since; undone++) journal.travel(-1);
    const forgot = isStep && journal.add({ changes, log, brief }, tap.tap === "end");
    if (forgot) toast("fight", "Storage was full, so the log of finished fights has been cleared.");
    if (this.signal.aborted) return true;
    this.#view = shown.view;
    this.#watchForClose(shown.panel && shown.present.length > 0);
    this.root.classList.remove("stopped");
    this.screen.draw(shown, tapped);
    this.joining.show(shown.view === "join", shown.present);
    this.#sides = shown;
    this.#isUnderWay = shown.is_under_way;
    // Giving the entry up closes every panel, so it is kept while another takes the forecast's place.
    this.#letBackClose(shown.view === "forecast" || (this.#hasEntry && shown.panel));
    this.#foresee(shown.view === "forecast");
    this.prepared.draw(shown.view === "join" || !(shown.foes || shown.panel || shown.rolled));
    this.shelf.draw(shown.view === "more" || !shown.present.length);
    this.wake.keep(shown.present.length > 0 && Boolean(journal.head.state.rules));
    return !shown.refusal;
  }

  /** @param {string} problem */
  #unplayable(problem) {
    this.root.classList.add("stopped");
    this.shelf.draw(true);
    this.screen.say(`The stored fight ${problem}. It is kept as it is, and goes into an export.`, [
      "Keep it aside, and start another",
      () => this.#inTurn(() => this.#replace({})),
    ]);
    return false;
  }

  /** @param {unknown} error */
  #failed(error) {
    const reason = error instanceof Error ? error.message : error;
    this.screen.say(`${reason} The fight is as it was.`, ["Retry", () => this.#tap({})]);
    return false;
  }
}

/** @param {AbortSignal} signal */
export const mount = (signal) => (isForPlayers() ? new PlayersView(signal) : new FightPage(signal));
