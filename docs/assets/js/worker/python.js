// Starts Pyodide, then passes questions to Python and its replies back.

/** After a failure the worker's address has a query, and nothing is taken from the browser's cache. */
const RETRY = location.search;

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @type {(question: string) => string} */
let respond;
/** @type {() => Promise<void>} */
let loadExtras;

/**
 * Begin every download at once, report progress, and fail on a file that is short.
 * @param {Plan} plan
 * @param {string} root
 * @param {boolean} installed if so the files are on the device and have been checked, and are not read twice
 */
function download(plan, root, installed) {
  const files = Object.values(plan.downloads);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  let reported = 0;

  /** @param {Response} response @param {number} size */
  const measure = async (response, size) => {
    if (!response.ok || !response.body) throw new Error(`${response.url}: status ${response.status}`);
    const reader = response.body.getReader();
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      received += read.value.length;
      if (performance.now() - reported > 100 || received === total) {
        reported = performance.now();
        tell({ progress: received / total });
      }
    }
    const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    if (length !== size) throw new Error(`${response.url}: ${length} bytes instead of ${size}`);
    return chunks;
  };

  return new Map(
    files.map(({ path, size }) => {
      const response = fetch(root + path, { cache: RETRY ? "reload" : "default" });
      return [
        root + path,
        { response, chunks: response.then((first) => (installed && !RETRY ? [] : measure(first.clone(), size))) },
      ];
    }),
  );
}

/**
 * Leave the downloads where the offline worker will find them.
 * @param {string} name
 * @param {ReturnType<typeof download>} downloads
 */
async function handOver(name, downloads) {
  await caches.delete(name);
  const cache = await caches.open(name);
  for (const [address, { response, chunks }] of downloads) {
    const headers = { "Content-Type": (await response).headers.get("Content-Type") ?? "" };
    await cache.put(address, new Response(new Blob(await chunks), { headers }));
  }
}

/** @param {Exclude<ToWorker, { question: string }>} orders */
async function start({ plan, root, installed, handover }) {
  const downloads = download(plan, root, installed);
  if (installed) tell({ progress: 1 });
  const whole = Promise.all([...downloads.values()].map(({ chunks }) => chunks));
  // Pyodide fetches for itself, and is given the downloads that are already under way.
  const plainFetch = fetch;
  self.fetch = (address, options) => downloads.get(String(address))?.response ?? plainFetch(address, options);
  /** @param {keyof Plan["downloads"]} role */
  const fetched = (role) => fetch(root + plan.downloads[role].path);

  const boot = async () => {
    const indexURL = root + plan.runtime;
    const [{ loadPyodide }] = await Promise.all([
      import(`${indexURL}pyodide.mjs${RETRY}`),
      import(`${indexURL}pyodide.asm.js${RETRY}`),
    ]);
    const pyodide = await loadPyodide({
      indexURL,
      packageBaseUrl: indexURL,
      lockFileContents: plan.lock,
      env: { PYTHONPATH: "/calculators.zip" },
      fsInit: install,
    });
    respond = pyodide.pyimport("calculators.server").serve(await (await fetched("book")).text());
    loadExtras = async () => {
      const response = await fetch(root + plan.extras, { cache: RETRY ? "reload" : "default" });
      if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
      pyodide.FS.writeFile("/extras.zip", new Uint8Array(await response.arrayBuffer()));
      pyodide.pyimport("calculators.server").add_archive("/extras.zip");
      loadExtras = async () => {};
    };
  };
  /** @param {{ writeFile(path: string, content: Uint8Array): void }} files */
  const install = async (files) =>
    files.writeFile("/calculators.zip", new Uint8Array(await (await fetched("code")).arrayBuffer()));

  await Promise.all([whole, boot()]);
  self.fetch = plainFetch;
  tell({ ready: true });
  // Only a saving: the offline worker fetches whatever it does not find.
  if (handover) await handOver(handover, downloads).catch(() => {});
  tell({ settled: true });
}

/** Replies must go back in the order of their questions, even while one waits for a download. */
let answered = Promise.resolve();

/** @param {{ question: string, extras: boolean }} message */
async function answer({ question, extras }) {
  if (extras) await loadExtras();
  tell({ reply: respond(question) });
}

/** @param {unknown} error */
const fail = (error) => tell({ fault: String(error) });

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ("question" in data) answered = answered.then(() => answer(data)).catch(fail);
  else start(data).catch(fail);
});
