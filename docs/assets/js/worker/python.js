// The worker: starts Python, then passes questions to it and its replies back.
// The build joins this folder into one file, so no two of its modules may declare the same name.

import { download, handOver } from "./downloads.js";
import { startRuntime } from "./runtime.js";
import { Snapshot } from "./snapshot.js";

/** The snapshot is worked on only after this long without a question. */
const IDLE_MS = 1500;

/** @type {Orders} */
const orders = JSON.parse(name);
/** @type {import("./runtime.js").Runtime} */
let python;
/** The snapshot that is still to be saved, if there is one. @type {Snapshot | undefined} */
let wanted;
let lastAsked = 0;

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @param {unknown} error */
const fail = (error) => tell({ fault: String(error) });

/** @param {Snapshot | undefined} snapshot */
async function restoring(snapshot) {
  const stored = orders.mayRestore && (await snapshot?.find().catch(() => undefined));
  if (!snapshot || !stored) return undefined;
  tell({ restoring: true });
  const { memory, filled } = snapshot.read(stored);
  // Pyodide would go on with a damaged one, so it is left waiting, and the page starts another worker.
  return { memory, sound: filled.catch((error) => new Promise(() => fail(error))) };
}

async function start() {
  // Over plain HTTP there is no Cache Storage to keep one in.
  const snapshot = isSecureContext ? new Snapshot(orders) : undefined;
  const found = restoring(snapshot);
  const downloads = download(orders, (progress) => tell({ progress }));
  const whole = [...downloads.values()].map(({ chunks }) => chunks);
  [python] = await Promise.all([startRuntime(orders, downloads, found), ...whole]);
  if (!(await found)) wanted = snapshot;
  lastAsked = performance.now();
  tell({ ready: true });
  // This only saves a download: the offline worker fetches whatever it does not find.
  if (orders.handover) await handOver(`${orders.prefix}handover`, downloads).catch(() => {});
  tell({ settled: true });
}

/** @param {Snapshot} snapshot */
async function keep(snapshot) {
  await snapshot.forget();
  await python.load("fight");
  for (let step = 0, more = true; more; step++) {
    await idle();
    more = JSON.parse(python.respond(JSON.stringify({ service: "rehearse", step })));
  }
  const memory = python.copyOfMemory();
  if (memory) await snapshot.save(memory);
}

async function idle() {
  do await new Promise((resolve) => setTimeout(resolve, Math.max(lastAsked + IDLE_MS - performance.now(), 0)));
  while (performance.now() < lastAsked + IDLE_MS);
}

/** Replies must go back in the order of their questions, even while one waits for a download. */
let answered = Promise.resolve();

/** @param {{ question: string, extras: Extra[] }} message */
async function answer({ question, extras }) {
  await Promise.all(extras.map((part) => python.load(part)));
  tell({ reply: await python.reply(question) });
  lastAsked = performance.now();
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ("question" in data) {
    answered = answered.then(() => answer(data)).catch(fail);
  } else if (wanted) {
    // Without one, as when there is no room for it, the next start is only slower.
    keep(wanted).catch(() => {});
    wanted = undefined;
  }
});

start().catch(fail);
