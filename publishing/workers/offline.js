// Keeps one whole build of the site. Files are stored under their hash, so an update fetches only what changed,
// and the build in use is untouched until the next one is complete.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope);
// Other sites may share this origin, so every name starts with this site's path.
const PREFIX = `ac-zero:${ROOT.pathname}:`;
const STORE = `${PREFIX}files`;
const HANDOVER = `${PREFIX}handover`;
const AT_ONCE = 6;

/** @param {string} path */
const storedAs = (path) => new URL(`${path}?${FILES[path]}`, ROOT).href;

/** The address that pages use for a file. @param {string} path */
const addressOf = (path) => new URL(path.replace(/(^|\/)index\.html$/, "$1"), ROOT).href;

/**
 * A copy of the response if it is this build's file. Copying also drops any redirect, which Safari refuses.
 * @param {string} path
 * @param {Response | undefined} response
 */
async function verified(path, response) {
  if (!response?.ok) return undefined;
  const content = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "application/octet-stream" };
  return hash === FILES[path] ? new Response(content, { headers }) : undefined;
}

/**
 * The file from wherever is nearest: what the page has already downloaded, the browser's cache, the server.
 * @param {string} path
 */
async function obtain(path) {
  const address = addressOf(path);
  const file =
    (await verified(path, await caches.match(address, { cacheName: HANDOVER }))) ??
    (await verified(
      path,
      await fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(() => undefined),
    )) ??
    (await verified(path, await fetch(address, { cache: "reload" })));
  if (!file) throw new Error(`${path} is missing, or from another build`);
  return file;
}

/** Fetch whatever is not held. @param {boolean} [aloud] whether pages hear of its progress */
async function install(aloud = true) {
  const store = await caches.open(STORE);
  const held = new Set((await store.keys()).map((request) => request.url));
  const missing = Object.keys(FILES).filter((path) => !held.has(storedAs(path)));
  const total = missing.length;
  const progress = new BroadcastChannel(`${PREFIX}progress`);
  let done = 0;
  const drain = async () => {
    for (let path = missing.pop(); path; path = missing.pop()) {
      await store.put(storedAs(path), await obtain(path));
      if (aloud) progress.postMessage(++done / total);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, drain));
}

async function activate() {
  await worker.clients.claim();
  await caches.delete(HANDOVER);
  // A newer build may be on its way in, and its files are not on this list.
  if (worker.registration.installing || worker.registration.waiting) return;
  const store = await caches.open(STORE);
  const wanted = new Set(Object.keys(FILES).map(storedAs));
  for (const request of await store.keys()) if (!wanted.has(request.url)) await store.delete(request);
}

/** @param {string} path */
async function serve(path) {
  const stored = await caches.match(storedAs(path), { cacheName: STORE });
  if (stored) return stored;
  // The browser has cleared the file. Put it back, or if the site has moved on, move on with it.
  try {
    const file = await obtain(path);
    await (await caches.open(STORE)).put(storedAs(path), file.clone());
    return file;
  } catch {
    return fetch(addressOf(path));
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => {
  if (event.data === "update") worker.skipWaiting();
  if (event.data !== "check") return;
  /** @param {boolean} whole */
  const reply = (whole) => event.ports[0].postMessage(whole);
  event.waitUntil(
    install(false).then(
      () => reply(true),
      () => reply(false),
    ),
  );
});

worker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(ROOT.href)) return;
  const path = url.pathname.slice(ROOT.pathname.length).replace(/(^|\/)$/, "$1index.html");
  if (Object.hasOwn(FILES, path)) {
    event.respondWith(serve(path));
  } else if (Object.hasOwn(FILES, `${path}/index.html`)) {
    url.pathname += "/";
    event.respondWith(Response.redirect(url));
  }
});
