// A copy of Python's memory, kept on the device, from which it starts again without importing anything.

const PAGE = 65536;

/** @param {Uint8Array<ArrayBuffer>} bytes */
const digest = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();

export class Snapshot {
  /**
   * Name the snapshot by build and browser, since it holds the rules, and pointers that depend on the browser.
   * @param {Orders} orders
   */
  constructor({ plan, root, prefix }) {
    this.cacheName = `${prefix}snapshot`;
    this.address = `${root}snapshot?${new URLSearchParams({ build: plan.build, browser: navigator.userAgent })}`;
  }

  find() {
    return caches.match(this.address, { cacheName: this.cacheName });
  }

  /**
   * Return the memory at once and fill it later, since Pyodide wants its length long before its content.
   * @param {Response} stored
   * @returns `filled` rejects if it is damaged, when it might restore and then answer wrongly
   */
  read(stored) {
    /** @type {{ length: number, pages: number[] }} */
    const { length, pages } = JSON.parse(stored.headers.get("Layout") ?? "");
    const memory = new Uint8Array(length);
    const fill = async () => {
      const packed = new Uint8Array(await stored.arrayBuffer());
      const checking = digest(packed);
      for (const [place, page] of pages.entries())
        memory.set(packed.subarray(place * PAGE, (place + 1) * PAGE), page * PAGE);
      if ((await checking) !== stored.headers.get("Digest")) throw new Error("The snapshot is damaged");
    };
    return { memory, filled: fill() };
  }

  /**
   * Save the memory in place of any other snapshot. Pages of zeros, which are half of it, are left out.
   * @param {Uint8Array<ArrayBuffer>} memory
   */
  async save(memory) {
    /** @param {number} page */
    const bytesOf = (page) => memory.subarray(page * PAGE, (page + 1) * PAGE);
    const every = Array.from({ length: Math.ceil(memory.length / PAGE) }, (_, page) => page);
    const pages = every.filter((page) => bytesOf(page).some(Boolean));
    const packed = new Uint8Array(await new Blob(pages.map(bytesOf)).arrayBuffer());
    const headers = { Digest: await digest(packed), Layout: JSON.stringify({ length: memory.length, pages }) };
    await this.forget();
    await (await caches.open(this.cacheName)).put(this.address, new Response(packed, { headers }));
  }

  forget() {
    return caches.delete(this.cacheName);
  }
}
