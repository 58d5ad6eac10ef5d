// Starting Pyodide from downloads that are under way, and from a snapshot if there is one.

import { RETRY } from "./downloads.js";

/** @typedef {{ writeFile(path: string, content: Uint8Array): void }} Files */
/**
 * @typedef {object} Restoring
 * @property {Uint8Array} header a snapshot as Pyodide takes it, but with its heap left blank
 * @property {(heap: Int8Array) => void} fillHeap which Pyodide calls in place of copying that heap: see `linkage.py`
 * @property {Promise<unknown>} sound nothing runs until this has settled
 */

/**
 * @typedef {object} Pyodide as much of it as is used here
 * @property {Files} FS
 * @property {{ get(name: "respond"): (question: string) => string }} globals
 * @property {{ HEAP8: Int8Array }} _module
 * @property {() => Uint8Array<ArrayBuffer>} makeMemorySnapshot
 */

/** @param {Promise<Response>} response */
const bytesOf = async (response) => new Uint8Array(await (await response).arrayBuffer());

/**
 * Begin compiling the WebAssembly now. Pyodide would not begin until it had its scripts and the snapshot.
 * @param {Promise<Response>} wasm
 */
function compileAhead(wasm) {
  const compiled = WebAssembly.compileStreaming(wasm);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  return compiled;
}

/**
 * @param {Orders} orders
 * @param {import("./downloads.js").Downloads} downloads
 * @param {import("./unpacking.js").Unpacker} unpacker
 * @param {Promise<Restoring | undefined>} found
 */
export async function startRuntime({ plan, root, isIpad }, downloads, unpacker, found) {
  // Pyodide avoids a feature that crashes on iOS, but in a worker it cannot tell an iPad from a Mac.
  if (isIpad) Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
  const [wasm, code] = [plan.downloads.wasm, plan.downloads.code].map(({ path }) => unpacker.open(path));
  // Pyodide would start without a library that it could not read, so this is read first.
  const [stdlib, ours] = [unpacker.open(plan.downloads.stdlib.path), code].map(bytesOf);
  const book = found.then(async (restoring) =>
    restoring ? "" : (await downloads.fetch(plan.downloads.book.path)).text(),
  );
  // Pyodide fetches for itself, and is given what is already under way.
  const plainFetch = fetch;
  self.fetch = async (address, options) => {
    if (String(address).endsWith("python_stdlib.zip")) return new Response(await stdlib);
    return String(address).endsWith(".wasm") ? new Response() : plainFetch(address, options);
  };
  /** @param {Files} files */
  const install = async (files) => files.writeFile("/calculators.zip", await ours);

  const boot = async () => {
    const indexURL = root + plan.runtime;
    const scripts = ["pyodide.mjs", "pyodide.asm.js"].map((script) => import(indexURL + script + RETRY));
    const [restoring, { loadPyodide }] = await Promise.all([found, ...scripts]);
    const pyodide = await loadPyodide({
      indexURL,
      packageBaseUrl: indexURL,
      lockFileContents: plan.lock,
      env: { PYTHONPATH: "/calculators.zip" },
      fsInit: (/** @type {Files} */ files) => Promise.all([install(files), restoring?.sound]),
      _loadSnapshot: restoring?.header,
      fillHeap: restoring?.fillHeap,
      _makeSnapshot: !restoring,
    });
    const server = pyodide.pyimport("calculators.worker.server");
    // In Python's own globals, since a snapshot holds nothing of JavaScript's.
    if (!restoring) pyodide.globals.set("respond", server.serve(await book));
    return new Runtime(pyodide, server, plan, downloads, unpacker);
  };
  const [runtime] = await Promise.all([boot(), compileAhead(wasm), stdlib, ours, book]);
  self.fetch = plainFetch;
  return runtime;
}

export class Runtime {
  #pyodide;
  #server;
  #downloads;
  #unpacker;
  #extras;
  #lists;
  #firstSize;

  /**
   * @param {Pyodide} pyodide
   * @param {{ add_archive(path: string): void }} server
   * @param {Plan} plan
   * @param {import("./downloads.js").Downloads} downloads
   * @param {import("./unpacking.js").Unpacker} unpacker
   */
  constructor(pyodide, server, { extras, lists }, downloads, unpacker) {
    this.#pyodide = pyodide;
    this.#server = server;
    this.#downloads = downloads;
    this.#unpacker = unpacker;
    this.#extras = { ...extras };
    this.#lists = lists;
    this.#firstSize = pyodide._module.HEAP8.length;
    this.respond = pyodide.globals.get("respond");
  }

  /**
   * Fetch and install a part of the Python that only some pages need, unless that is done already.
   * @param {Extra} part
   */
  async load(part) {
    if (!this.#extras[part]) return;
    this.#pyodide.FS.writeFile(`/${part}.zip`, await bytesOf(this.#unpacker.open(this.#extras[part])));
    this.#server.add_archive(`/${part}.zip`);
    this.#extras[part] = "";
  }

  /**
   * Return Python's reply to a question, having fetched any long list that it turns out to need.
   * @param {string} question
   * @returns {Promise<string>}
   */
  async reply(question) {
    const reply = this.respond(question);
    if (!reply.startsWith('{"needs"')) return reply;
    const { needs } = JSON.parse(reply);
    const rows = await (await this.#downloads.fetch(this.#lists[needs])).json();
    this.respond(JSON.stringify({ service: "add_list", name: needs, rows }));
    return this.reply(question);
  }

  /** Return a snapshot of the memory, or nothing if the heap has grown, as then it may not restore. */
  copyOfMemory() {
    return this.#pyodide._module.HEAP8.length === this.#firstSize ? this.#pyodide.makeMemorySnapshot() : undefined;
  }
}
