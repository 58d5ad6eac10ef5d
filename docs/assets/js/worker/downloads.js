// Fetching what Python needs.

/** After a failure the worker's address has a query, and nothing is taken from the browser's cache. */
export const RETRY = location.search;

/** @typedef {Uint8Array<ArrayBuffer>[]} Chunks */

export class Downloads {
  /** What has come over the network on a first visit, by its address. @type {Map<string, Promise<Response>>} */
  #copies = new Map();
  #received = 0;
  #reported = 0;

  /** @param {Orders} orders @param {(fraction: number) => void} onProgress */
  constructor(orders, onProgress) {
    this.orders = orders;
    this.onProgress = onProgress;
    this.sizes = new Map(Object.values(orders.plan.downloads).map(({ path, size }) => [path, size]));
    if (orders.installed) onProgress(1);
  }

  /** Return a file of the site, and fail if it is missing. @param {string} path */
  async fetch(path) {
    const address = this.orders.root + path;
    const response = await fetch(address, { cache: RETRY ? "reload" : "default" });
    if (!response.ok) throw new Error(`${address}: status ${response.status}`);
    if (this.sizes.has(path) && (RETRY || !this.orders.installed)) {
      const copy = this.#followed(response.clone());
      // Whoever reads the file itself hears of a failure.
      copy.catch(() => {});
      this.#copies.set(address, copy);
    }
    return response;
  }

  /** Report the progress of a download, and return a copy of it. @param {Response} response */
  async #followed({ body, headers }) {
    const total = [...this.sizes.values()].reduce((sum, size) => sum + size);
    const reader = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (body).getReader();
    /** @type {Chunks} */
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      this.#received += read.value.length;
      if (performance.now() - this.#reported > 100 || this.#received === total) {
        this.#reported = performance.now();
        this.onProgress(this.#received / total);
      }
    }
    return new Response(new Blob(chunks), { headers: { "Content-Type": headers.get("Content-Type") ?? "" } });
  }

  /** Leave the downloads where the offline worker will find them. @param {string} name */
  async handOver(name) {
    await caches.delete(name);
    const cache = await caches.open(name);
    for (const [address, copy] of this.#copies) await cache.put(address, await copy);
    this.#copies.clear();
  }
}
