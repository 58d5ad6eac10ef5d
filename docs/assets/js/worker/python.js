// Starts Pyodide, then passes questions to Python and its replies back.

import { download, handOver, RETRY } from "./downloads.js";
import { Snapshot } from "./snapshot.js";

/** The snapshot is worked on only after this long without a question. */
const IDLE_MS = 1500;

/** @typedef {{ writeFile(path: string, content: Uint8Array): void }} Files */

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @type {(question: string) => string} */
let respond;
/** @type {() => Promise<void>} */
let loadExtras;
/** @type {(() => Promise<void>) | undefined} */
let makeSnapshot;
let lastAsked = 0;

/** @param {Orders} orders */
async function start(orders) {
  const { plan, root, prefix, handover, isIpad, mayRestore } = orders;
  // Pyodide avoids a feature that crashes on iOS, but in a worker it cannot tell an iPad from a Mac.
  if (isIpad) Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
  const snapshot = new Snapshot(orders);
  const finding = mayRestore ? snapshot.find().catch(() => undefined) : undefined;
  const downloads = download(orders, (progress) => tell({ progress }));
  const whole = Promise.all([...downloads.values()].map(({ chunks }) => chunks));
  // Pyodide fetches for itself, and is given the downloads that are already under way.
  const plainFetch = fetch;
  self.fetch = (address, options) => downloads.get(String(address))?.response ?? plainFetch(address, options);
  /** @param {keyof Plan["downloads"]} role */
  const fetched = (role) => fetch(root + plan.downloads[role].path);

  // Pyodide would not begin to compile until it had its scripts and the snapshot.
  const compiled = WebAssembly.compileStreaming(fetched("wasm"));
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };

  const boot = async () => {
    const indexURL = root + plan.runtime;
    const emscripten = import(`${indexURL}pyodide.asm.js${RETRY}`);
    const [{ loadPyodide }, stored] = await Promise.all([import(`${indexURL}pyodide.mjs${RETRY}`), finding]);
    if (stored) tell({ restoring: true });
    const { memory, filled } = stored ? snapshot.read(stored) : {};
    // Pyodide would go on with a damaged one, so it is left waiting, and the page starts another worker.
    const sound = filled?.catch((error) => new Promise(() => fail(error)));
    await emscripten;
    const pyodide = await loadPyodide({
      indexURL,
      packageBaseUrl: indexURL,
      lockFileContents: plan.lock,
      env: { PYTHONPATH: "/calculators.zip" },
      fsInit: (/** @type {Files} */ files) => Promise.all([install(files), sound]),
      _loadSnapshot: memory,
      _makeSnapshot: !memory,
    });
    const server = pyodide.pyimport("calculators.server");
    // In Python's own globals, since a snapshot holds nothing of JavaScript's.
    if (!memory) pyodide.globals.set("respond", server.serve(await (await fetched("book")).text()));
    respond = pyodide.globals.get("respond");
    loadExtras = async () => {
      const response = await fetch(root + plan.extras, { cache: RETRY ? "reload" : "default" });
      if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
      pyodide.FS.writeFile("/extras.zip", new Uint8Array(await response.arrayBuffer()));
      server.add_archive("/extras.zip");
      loadExtras = async () => {};
    };
    const firstSize = pyodide._module.HEAP8.length;
    if (memory) return;
    makeSnapshot = async () => {
      await snapshot.forget();
      await loadExtras();
      for (let step = 0; await whenIdle(() => JSON.parse(respond(`{"service": "rehearse", "step": ${step}}`))); )
        step++;
      // A heap that has grown may not restore.
      if (pyodide._module.HEAP8.length === firstSize) await snapshot.save(pyodide.makeMemorySnapshot());
    };
  };
  /** @param {Files} files */
  const install = async (files) =>
    files.writeFile("/calculators.zip", new Uint8Array(await (await fetched("code")).arrayBuffer()));

  await Promise.all([whole, compiled, boot()]);
  self.fetch = plainFetch;
  lastAsked = performance.now();
  tell({ ready: true });
  // Only a saving: the offline worker fetches whatever it does not find.
  if (handover) await handOver(`${prefix}handover`, downloads).catch(() => {});
  tell({ settled: true });
}

/** @template T @param {() => T} job */
async function whenIdle(job) {
  do await new Promise((resolve) => setTimeout(resolve, Math.max(lastAsked + IDLE_MS - performance.now(), 0)));
  while (performance.now() < lastAsked + IDLE_MS);
  return job();
}

/** Replies must go back in the order of their questions, even while one waits for a download. */
let answered = Promise.resolve();

/** @param {{ question: string, extras: boolean }} message */
async function answer({ question, extras }) {
  if (extras) await loadExtras();
  tell({ reply: respond(question) });
  lastAsked = performance.now();
}

/** @param {unknown} error */
const fail = (error) => tell({ fault: String(error) });

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ("question" in data) {
    answered = answered.then(() => answer(data)).catch(fail);
  } else {
    // Without one, as when there is no room for it, the next start is only slower.
    makeSnapshot?.().catch(() => {});
    makeSnapshot = undefined;
  }
});

start(JSON.parse(name)).catch(fail);
