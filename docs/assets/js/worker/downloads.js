// Fetching what Python needs.

/** After a failure the worker's address has a query, and nothing is taken from the browser's cache. */
export const RETRY = location.search;

/** @typedef {Map<string, { response: Promise<Response>, chunks: Promise<Uint8Array<ArrayBuffer>[]> }>} Downloads */

/**
 * Begin every download at once, and fail on a file that is short.
 * @param {Orders} orders files that are `installed` are on the device and have been checked, and are not read twice
 * @param {(fraction: number) => void} onProgress
 * @returns {Downloads}
 */
export function download({ plan, root, installed }, onProgress) {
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
        onProgress(received / total);
      }
    }
    const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    if (length !== size) throw new Error(`${response.url}: ${length} bytes instead of ${size}`);
    return chunks;
  };

  if (installed) onProgress(1);
  return new Map(
    files.map(({ path, size }) => {
      const response = fetch(root + path, { cache: RETRY ? "reload" : "default" });
      const chunks = response.then((first) => (installed && !RETRY ? [] : measure(first.clone(), size)));
      return [root + path, { response, chunks }];
    }),
  );
}

/** Leave the downloads where the offline worker will find them. @param {string} name @param {Downloads} downloads */
export async function handOver(name, downloads) {
  await caches.delete(name);
  const cache = await caches.open(name);
  for (const [address, { response, chunks }] of downloads) {
    const headers = { "Content-Type": (await response).headers.get("Content-Type") ?? "" };
    await cache.put(address, new Response(new Blob(await chunks), { headers }));
  }
}
