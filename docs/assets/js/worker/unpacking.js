// The large files come in xz. Once the site is installed they are also kept unpacked, so that no start waits for that.

import { RETRY } from "./downloads.js";

export class Unpacker {
  /** @param {Orders} orders @param {import("./downloads.js").Downloads} downloads */
  constructor({ plan, root, prefix, mayRestore }, downloads) {
    this.plan = plan;
    this.root = root;
    this.downloads = downloads;
    this.cacheName = `${prefix}unpacked`;
    // After any failure, what is kept may be the cause. Over plain HTTP there is nowhere to keep anything.
    this.trustsWhatIsKept = isSecureContext && mayRestore;
  }

  /** Return a packed file's contents. Reading them fails if it is damaged or cut off. @param {string} path */
  async open(path) {
    const { cacheName } = this;
    const kept = this.trustsWhatIsKept && (await caches.match(this.root + path, { cacheName }).catch(() => undefined));
    return kept || this.#unpack(path);
  }

  /** @param {string} path */
  async #unpack(path) {
    const library = import(`${this.root}${this.plan.runtime}xz.mjs${RETRY}`);
    const [{ XzReadableStream }, { body }] = await Promise.all([library, this.downloads.fetch(path)]);
    const type = path.endsWith(".wasm.xz") ? "application/wasm" : "application/zip";
    return new Response(new XzReadableStream(body), { headers: { "Content-Type": type } });
  }

  /** Keep this build's files unpacked, and no others. @param {() => Promise<void>} idle */
  async keep(idle) {
    const { downloads, extras } = this.plan;
    const paths = [...Object.values(downloads).map(({ path }) => path), ...Object.values(extras)];
    const wanted = new Map(paths.filter((path) => path.endsWith(".xz")).map((path) => [this.root + path, path]));
    const cache = await caches.open(this.cacheName);
    for (const { url } of await cache.keys()) {
      if (this.trustsWhatIsKept && wanted.has(url)) wanted.delete(url);
      else await cache.delete(url);
    }
    this.trustsWhatIsKept = true;
    for (const [address, path] of wanted) {
      await idle();
      await cache.put(address, await this.#unpack(path));
    }
  }
}
