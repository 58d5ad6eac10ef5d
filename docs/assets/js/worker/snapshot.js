// A copy of Python's memory, kept on the device, from which it starts again without importing anything.

const PAGE = 16384;
/** A new heap is all zeros but for the program's own data, which lies below this address. */
const STATIC_DATA = 4 << 20;

/**
 * Return the FNV-1a hash of the bytes, taken four at a time. The browser's own hashes would take a twentieth of a start.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function checksum({ buffer }) {
  const words = new Int32Array(buffer);
  let hash = 0x811c9dc5 | 0;
  for (let place = 0; place < words.length; place++) hash = Math.imul(hash ^ words[place], 0x01000193);
  return String(hash);
}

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
   * Begin to read a snapshot. Pyodide wants its length long before its content.
   * @param {Response} stored
   * @returns {import("./runtime.js").Restoring} `sound` rejects if it is damaged, when it might answer wrongly
   */
  read(stored) {
    /** @type {{ length: number, start: number, pages: number[] }} */
    const { length, start, pages } = JSON.parse(stored.headers.get("Layout") ?? "");
    const header = new Uint8Array(length);
    let packed = new Uint8Array();
    const check = async () => {
      packed = new Uint8Array(await stored.arrayBuffer());
      if (checksum(packed) !== stored.headers.get("Digest")) throw new Error("The snapshot is damaged");
      header.set(packed.subarray(0, start));
    };
    /** @param {Int8Array} signed */
    const fillHeap = ({ buffer }) => {
      const heap = new Uint8Array(buffer).fill(0, 0, STATIC_DATA);
      for (const [place, page] of pages.entries())
        heap.set(packed.subarray(start + place * PAGE, start + (place + 1) * PAGE), page * PAGE);
      packed = new Uint8Array();
    };
    return { header, fillHeap, sound: check() };
  }

  /**
   * Save the memory in place of any other snapshot. Pages of zeros, which are half of it, are left out.
   * @param {Uint8Array<ArrayBuffer>} memory Pyodide's header, whose second word says where the heap starts, then that
   */
  async save(memory) {
    const [, start] = new Uint32Array(memory.buffer, 0, 2);
    /** @param {number} page */
    const bytesOf = (page) => memory.subarray(start + page * PAGE, start + (page + 1) * PAGE);
    const every = Array.from({ length: (memory.length - start) / PAGE }, (_, page) => page);
    const pages = every.filter((page) => bytesOf(page).some(Boolean));
    const packed = new Uint8Array(await new Blob([memory.subarray(0, start), ...pages.map(bytesOf)]).arrayBuffer());
    const headers = { Digest: checksum(packed), Layout: JSON.stringify({ length: memory.length, start, pages }) };
    await this.forget();
    await (await caches.open(this.cacheName)).put(this.address, new Response(packed, { headers }));
  }

  forget() {
    return caches.delete(this.cacheName);
  }
}
