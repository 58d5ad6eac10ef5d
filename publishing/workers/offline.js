// Keeps one whole build of the site. Files are stored under their hash, so an update fetches only what changed,
// and the build in use is untouched until the next one is complete.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope);
// Other sites may share this origin, so every name starts with this site's path.
const PREFIX = `ac-zero:${ROOT.pathname}:`;
const STORE = `${PREFIX}files`;
const HANDOVER = `${PREFIX}handover`;
/** Holds the list of an update that the player has taken, until that build's own worker is in charge. */
const TAKEN = `${PREFIX}taken`;
const AT_ONCE = 6;

/** @typedef {typeof FILES} Build */

/** @param {Build} build @param {string} path */
const storedAs = (build, path) => new URL(`${path}?${build[path]}`, ROOT).href;

const takenList = async () => (await caches.match(ROOT, { cacheName: TAKEN }))?.text();

/** @returns {Promise<Build>} */
async function buildInForce() {
  const list = await takenList().catch(() => undefined);
  return list ? JSON.parse(list) : FILES;
}

/** The address that pages use for a file. @param {string} path */
const addressOf = (path) => new URL(path.replace(/(^|\/)index\.html$/, "$1"), ROOT).href;

/**
 * A copy of the response if it is the build's file. Copying also drops any redirect, which Safari refuses.
 * @param {string} wanted its hash
 * @param {Response | undefined} response
 */
async function verified(wanted, response) {
  if (!response?.ok) return undefined;
  const content = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "application/octet-stream" };
  return hash === wanted ? new Response(content, { headers }) : undefined;
}

/**
 * The file from wherever is nearest: what the page has already downloaded, the browser's cache, the server.
 * @param {Build} build
 * @param {string} path
 */
async function obtain(build, path) {
  const address = addressOf(path);
  const file =
    (await verified(build[path], await caches.match(address, { cacheName: HANDOVER }))) ??
    (await verified(
      build[path],
      await fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(() => undefined),
    )) ??
    (await verified(build[path], await fetch(address, { cache: "reload" })));
  if (!file) throw new Error(`${path} is missing, or from another build`);
  return file;
}

/** Fetch whatever is not held. @param {Build} build @param {boolean} aloud whether pages hear of its progress */
async function install(build, aloud) {
  const store = await caches.open(STORE);
  const held = new Set((await store.keys()).map((request) => request.url));
  const missing = Object.keys(build).filter((path) => !held.has(storedAs(build, path)));
  const total = missing.length;
  const progress = new BroadcastChannel(`${PREFIX}progress`);
  let done = 0;
  const drain = async () => {
    for (let path = missing.pop(); path; path = missing.pop()) {
      await store.put(storedAs(build, path), await obtain(build, path));
      if (aloud) progress.postMessage(++done / total);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, drain));
}

async function activate() {
  await caches.delete(TAKEN);
  await worker.clients.claim();
  await caches.delete(HANDOVER);
  // A newer build may be on its way in, and its files are not on this list.
  if (worker.registration.installing || worker.registration.waiting) return;
  // Another tab may still be running the earlier build, whose files then stay until the next update.
  if ((await worker.clients.matchAll()).length > 1) return;
  const store = await caches.open(STORE);
  const wanted = new Set(Object.keys(FILES).map((path) => storedAs(FILES, path)));
  for (const request of await store.keys()) if (!wanted.has(request.url)) await store.delete(request);
}

/** @param {Build} build @param {string} path */
async function serve(build, path) {
  const stored = await caches.match(storedAs(build, path), { cacheName: STORE });
  if (stored) return stored;
  // The browser has cleared the file. Put it back, or if the site has moved on, move on with it.
  try {
    const file = await obtain(build, path);
    await (await caches.open(STORE)).put(storedAs(build, path), file.clone());
    return file;
  } catch {
    return fetch(addressOf(path));
  }
}

/**
 * Return a file that the build does not list. A tab that was open before an update still asks for the earlier build's
 * scripts, which the server no longer has.
 * @param {Request} request
 */
async function serveUnlisted(request) {
  const isAsset = request.url.startsWith(`${ROOT.href}assets/`);
  return (isAsset && (await caches.match(request, { cacheName: STORE, ignoreSearch: true }))) || fetch(request);
}

/** @param {Build} build @param {Request} request */
function respond(build, request) {
  const url = new URL(request.url);
  const path = url.pathname.slice(ROOT.pathname.length).replace(/(^|\/)$/, "$1index.html");
  if (Object.hasOwn(build, path)) return serve(build, path);
  if (!Object.hasOwn(build, `${path}/index.html`)) return serveUnlisted(request);
  url.pathname += "/";
  return Response.redirect(url);
}

/** What a page may ask. @type {Record<string, () => Promise<boolean>>} */
const QUESTIONS = {
  async check() {
    await install(await buildInForce(), false);
    return true;
  },
  // A browser keeps the outgoing worker for as long as it is busy, so that worker is given this build to serve.
  async update() {
    await (await caches.open(TAKEN)).put(ROOT, new Response(JSON.stringify(FILES)));
    return true;
  },
  taken: async () => (await takenList()) === JSON.stringify(FILES),
};

worker.addEventListener("install", (event) => event.waitUntil(install(FILES, true)));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => {
  const [port] = event.ports;
  // A page that wants no reply is waiting for the workers to swap.
  if (event.data === "update" && !port) return worker.skipWaiting();
  const answer = QUESTIONS[event.data]?.().catch(() => false);
  if (answer) event.waitUntil(answer.then((yes) => port.postMessage(yes)));
});

/** Looked up once for each page load, and not for each file. @type {Promise<Build> | undefined} */
let inForce;

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT.href)) return;
  if (!inForce || request.mode === "navigate") inForce = buildInForce();
  event.respondWith(inForce.then((build) => respond(build, request)));
});
