// The worker: starts Python, then passes questions to it and its replies back.

import { Downloads } from "./downloads.js";
import { startRuntime } from "./runtime.js";
import { Snapshot } from "./snapshot.js";
import { Unpacker } from "./unpacking.js";

/** The snapshot is worked on only after this long without a question. */
const IDLE_MS = 1500;

/** @type {Orders} */
const orders = JSON.parse(name);
/** @type {import("./runtime.js").Runtime} */
let python;
/** The snapshot that is still to be saved, if there is one. @type {Snapshot | undefined} */
let wanted;
let isKeeping = false;
let lastAsked = 0;

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

const downloads = new Downloads(orders, (progress) => tell({ progress }));
const unpacker = new Unpacker(orders, downloads);

/** @param {unknown} error */
const fail = (error) => tell({ fault: String(error) });

/** @param {Snapshot | undefined} snapshot */
async function restoring(snapshot) {
  const stored = orders.mayRestore && (await snapshot?.find().catch(() => undefined));
  if (!snapshot || !stored) return undefined;
  tell({ restoring: true });
  const { sound, ...rest } = snapshot.read(stored);
  // Pyodide would go on with a damaged one, so it is left waiting, and the page starts another worker.
  return { ...rest, sound: sound.catch((error) => new Promise(() => fail(error))) };
}

async function start() {
  // Over plain HTTP there is no Cache Storage to keep one in.
  const snapshot = isSecureContext ? new Snapshot(orders) : undefined;
  const found = restoring(snapshot);
  python = await startRuntime(orders, downloads, unpacker, found);
  if (!(await found)) wanted = snapshot;
  lastAsked = performance.now();
  tell({ ready: true });
  // This only saves a download: the offline worker fetches whatever it does not find.
  const handing = orders.handover ? downloads.handOver(`${orders.prefix}handover`) : undefined;
  Promise.allSettled([handing]).then(() => tell({ settled: true }));
}

/** Keep what makes the next start quicker. @param {Snapshot | undefined} snapshot one that is still to be saved */
async function keep(snapshot) {
  await snapshot?.forget();
  await unpacker.keep(idle);
  if (!snapshot) return;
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

/** Replies go back in the order of their questions, after the start, even while one waits for a download. */
let answered = start().catch((error) => new Promise(() => fail(error)));

/** @param {{ question: string, extras: Extra[] }} message */
async function answer({ question, extras }) {
  await Promise.all(extras.map((part) => python.load(part)));
  tell({ reply: await python.reply(question) });
  lastAsked = performance.now();
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ("question" in data) {
    answered = answered.then(() => answer(data)).catch(fail);
  } else if (!isKeeping) {
    isKeeping = true;
    // Where there is no room for this, the next start is only slower.
    keep(wanted).catch(() => {});
  }
});
