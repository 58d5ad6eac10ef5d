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
    return new Runtime(pyodide, server, root, plan);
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
  #lists;
  #firstSize;

  /**
   * @param {Pyodide} pyodide
   * @param {{ add_archive(path: string): void }} server
   * @param {string} root
   * @param {Plan} plan
   */
  constructor(pyodide, server, root, { extras, lists }) {
    this.#pyodide = pyodide;
    this.#server = server;
    this.#root = root;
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
    const response = await this.#fetch(this.#extras[part]);
    this.#pyodide.FS.writeFile(`/${part}.zip`, await unpacked(response));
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
    const rows = await (await this.#fetch(this.#lists[needs])).json();
    this.respond(JSON.stringify({ service: "add_list", name: needs, rows }));
    return this.reply(question);
  }

  /** @param {string} path */
  async #fetch(path) {
    const response = await fetch(this.#root + path, { cache: RETRY ? "reload" : "default" });
    if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
    return response;
  }

  /** Return a snapshot of the memory, or nothing if the heap has grown, as then it may not restore. */
  copyOfMemory() {
    return this.#pyodide._module.HEAP8.length === this.#firstSize ? this.#pyodide.makeMemorySnapshot() : undefined;
  }
}
