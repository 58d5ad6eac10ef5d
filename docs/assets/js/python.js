// The one worker that runs Python, kept from page to page.

import { whileBusy } from "./busy.js";
import { buildTag, ROOT } from "./site.js";
import { device } from "./storage.js";

// Pyodide never settles if its wasm is damaged, so silence has to count as failure.
const STALL_SECONDS = 20;
const FIRST_ANSWER_MS = 300;
/** The time allowed for restoring a snapshot, which is shorter because it waits for no download. */
const RESTORE_SECONDS = 8;
/** A name that is stored while a snapshot is restored, so that one which takes the tab down is not tried again. */
const RESTORING = "restoring";

let announceSettled = () => {};

/**
 * A promise that some interpreter is running, and has left its downloads for the offline worker.
 * @type {Promise<void>}
 */
export const settled = new Promise((resolve) => {
  announceSettled = resolve;
});

/** The page's end of the Python worker. It announces "progress" while it starts. */
class Interpreter extends EventTarget {
  progress = 0;
  started = false;
  failed = false;
  fromSnapshot = false;
  /** @type {{ resolve: (text: string) => void, reject: (error: Error) => void }[]} answered in order */
  #waiting = [];
  /** What was asked before Python had started, to ask again if it has to start over. @type {ToWorker[]} */
  #early = [];
  #silentSeconds = 0;
  #watchdog = 0;
  #worker;

  /**
   * @param {Plan} plan
   * @param {boolean} afresh whether to pass over the browser's cache
   */
  constructor(plan, afresh) {
    super();
    this.build = plan.build;
    this.plan = plan;
    this.ready = this.#awaitReply();
    this.#worker = this.#adopt(window.launched ?? launchPython(plan, afresh ? "afresh" : "quickest"));
    window.launched = undefined;
    // Whoever is waiting for an answer hears of a failure; nobody may be waiting for the start.
    this.ready.catch(() => {});
  }

  /**
   * @template [Answer=Reply]
   * @param {{ service: string, [detail: string]: unknown }} question
   * @param {Extra[]} extras the parts that it needs, of the Python that is fetched on demand
   * @returns {Promise<Answer>}
   */
  ask(question, ...extras) {
    return whileBusy(this.askQuietly(question, ...extras));
  }

  /**
   * Ask without the bar under the header, for a job that shows its own progress.
   * @template [Answer=Reply]
   * @param {{ service: string, [detail: string]: unknown }} question
   * @param {Extra[]} extras
   * @returns {Promise<Answer>}
   */
  async askQuietly(question, ...extras) {
    const message = { question: JSON.stringify(question), extras };
    if (!this.started) this.#early.push(message);
    this.#worker.postMessage(message);
    return JSON.parse(await this.#awaitReply());
  }

  /**
   * Ask the worker to keep a snapshot, so that the next start is quicker. This is for when the site is on the device.
   */
  keepSnapshot() {
    this.ready.then(
      () => this.#worker.postMessage({ snapshot: true }),
      () => {},
    );
  }

  /** @param {Launch} launch */
  #adopt({ worker, heard }) {
    worker.onmessage = (event) => this.#hear(event.data);
    worker.onerror = () => this.#fail("The calculator could not be loaded.");
    queueMicrotask(() => {
      for (const message of heard) this.#hear(message);
    });
    return worker;
  }

  /**
   * Stop with this reason, unless it was a snapshot that failed to restore: then start again without one.
   * @param {string} reason
   */
  #fail(reason) {
    if (!this.fromSnapshot || this.started) return this.stop(reason);
    this.#worker.terminate();
    this.fromSnapshot = false;
    this.#silentSeconds = 0;
    this.#worker = this.#adopt(launchPython(this.plan, "plain"));
    for (const message of this.#early) this.#worker.postMessage(message);
  }

  /** @param {string} reason */
  stop(reason) {
    this.failed = true;
    this.#worker.terminate();
    clearInterval(this.#watchdog);
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(reason));
  }

  /** @returns {Promise<string>} */
  #awaitReply() {
    return new Promise((resolve, reject) => {
      if (this.failed) throw new Error("The calculator has stopped.");
      this.#waiting.push({ resolve, reject });
      // Ticks are counted, not time, so that a phone which slept has not stalled.
      this.#watchdog ||= setInterval(() => {
        const limit = this.fromSnapshot && !this.started ? RESTORE_SECONDS : STALL_SECONDS;
        if (++this.#silentSeconds >= limit) this.#fail("The calculator is taking too long to load.");
      }, 1000);
    });
  }

  /** @param {FromWorker} message */
  #hear(message) {
    this.#silentSeconds = 0;
    if ("fault" in message) {
      console.error(message.fault);
      this.#fail(this.started ? "The calculator went wrong." : "The calculator could not be loaded.");
    } else if ("progress" in message) {
      this.progress = message.progress;
      this.dispatchEvent(new Event("progress"));
    } else if ("restoring" in message) {
      this.fromSnapshot = true;
      device.put(RESTORING, "1");
    } else if ("settled" in message) {
      // The first answer is on its way, and whatever waits for this would hold it up.
      setTimeout(announceSettled, FIRST_ANSWER_MS);
    } else {
      if (!this.started) device.put(RESTORING, null);
      this.started = true;
      this.#waiting.shift()?.resolve("reply" in message ? message.reply : "");
      if (this.#waiting.length) return;
      clearInterval(this.#watchdog);
      this.#watchdog = 0;
    }
  }
}

/** @type {Interpreter | undefined} */
let current;
let isInstalled = false;

/** Keep snapshots from now on. This is called once the offline copy is whole, when a snapshot costs no download. */
export function keepSnapshots() {
  isInstalled = true;
  current?.keepSnapshot();
}

/**
 * Return the running interpreter, or a new one if that has failed or belongs to another build than the page.
 * @param {Plan} plan
 */
function interpreterFor(plan) {
  if (!current || current.failed || current.build !== plan.build) {
    const afresh = current?.failed ?? false;
    current?.stop("The site has been updated.");
    current = new Interpreter(plan, afresh);
    if (isInstalled) current.keepSnapshot();
  }
  return current;
}

/** @type {Map<string, Plan>} */
const plans = new Map();

/** Return the interpreter for a page that has a calculator, starting it if need be. */
export function pageInterpreter() {
  const text = buildTag().dataset.plan ?? "";
  if (!plans.has(text)) plans.set(text, JSON.parse(text));
  return interpreterFor(/** @type {Plan} */ (plans.get(text)));
}

/** Start Python on a page that has no calculator, so that the first one is ready when the player gets there. */
export async function warmUp() {
  if (buildTag().dataset.plan || (current && !current.failed)) return;
  const plan = await (await fetch(new URL("assets/python.json", ROOT))).json();
  if (!current || current.failed) interpreterFor(plan);
}

// The page has started a worker, which is to be heard from now on.
if (buildTag().dataset.plan) pageInterpreter();
