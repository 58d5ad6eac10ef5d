// Starting Pyodide from downloads that are under way, and from a snapshot if there is one.

import { RETRY } from "./downloads.js";

/** @typedef {{ writeFile(path: string, content: Uint8Array): void }} Files */
/** @typedef {{ memory: Uint8Array, sound: Promise<unknown> }} Restoring nothing runs until `sound` has settled */

/**
 * @typedef {object} Pyodide as much of it as is used here
 * @property {Files} FS
 * @property {{ get(name: "respond"): (question: string) => string }} globals
 * @property {{ HEAP8: Int8Array }} _module
 * @property {() => Uint8Array<ArrayBuffer>} makeMemorySnapshot
 */

/** Return the zip that a download of our own Python holds. @param {Response} response */
const unpacked = async ({ body }) =>
  new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());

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
 * @param {Promise<Restoring | undefined>} found
 */
export async function startRuntime({ plan, root, isIpad }, downloads, found) {
  // Pyodide avoids a feature that crashes on iOS, but in a worker it cannot tell an iPad from a Mac.
  if (isIpad) Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
  // Pyodide fetches for itself, and is given the downloads that are already under way.
  const plainFetch = fetch;
  self.fetch = (address, options) => downloads.get(String(address))?.response ?? plainFetch(address, options);
  /** @param {keyof Plan["downloads"]} role */
  const fetched = (role) => fetch(root + plan.downloads[role].path);
  /** @param {Files} files */
  const install = async (files) => files.writeFile("/calculators.zip", await unpacked(await fetched("code")));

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
      _loadSnapshot: restoring?.memory,
      _makeSnapshot: !restoring,
    });
    const server = pyodide.pyimport("calculators.worker.server");
    // In Python's own globals, since a snapshot holds nothing of JavaScript's.
    if (!restoring) pyodide.globals.set("respond", server.serve(await (await fetched("book")).text()));
    return new Runtime(pyodide, server, root, plan.extras);
  };
  const [runtime] = await Promise.all([boot(), compileAhead(fetched("wasm"))]);
  self.fetch = plainFetch;
  return runtime;
}

export class Runtime {
  #pyodide;
  #server;
  #root;
  #extras;
  #firstSize;

  /**
   * @param {Pyodide} pyodide
   * @param {{ add_archive(path: string): void }} server
   * @param {string} root
   * @param {Plan["extras"]} extras
   */
  constructor(pyodide, server, root, extras) {
    this.#pyodide = pyodide;
    this.#server = server;
    this.#root = root;
    this.#extras = { ...extras };
    this.#firstSize = pyodide._module.HEAP8.length;
    this.respond = pyodide.globals.get("respond");
  }

  /**
   * Fetch and install a part of the Python that only some pages need, unless that is done already.
   * @param {Extra} part
   */
  async load(part) {
    if (!this.#extras[part]) return;
    const response = await fetch(this.#root + this.#extras[part], { cache: RETRY ? "reload" : "default" });
    if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
    this.#pyodide.FS.writeFile(`/${part}.zip`, await unpacked(response));
    this.#server.add_archive(`/${part}.zip`);
    this.#extras[part] = "";
  }

  /** Return a snapshot of the memory, or nothing if the heap has grown, as then it may not restore. */
  copyOfMemory() {
    return this.#pyodide._module.HEAP8.length === this.#firstSize ? this.#pyodide.makeMemorySnapshot() : undefined;
  }
}
