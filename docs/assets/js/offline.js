// Installing the offline copy, and telling the player how it stands. Nothing reloads unless the player asks.

import { flushQuery } from "./address.js";
import { all, button, one } from "./dom.js";
import { keepSnapshots, settled, warmUp } from "./python.js";
import { buildTag, PREFIX, ROOT } from "./site.js";
import { device } from "./storage.js";
import { loadTheme } from "./theme.js";
import { dismiss, toast } from "./toast.js";

const CHECK_DELAY_MS = 3000;

/** @typedef {{ text: string, action?: [label: string, act: () => void] }} Status */

/** @type {Status} */
let status = { text: "" };
/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** Put the status in its places on the page. */
export function showOfflineStatus() {
  for (const place of all(document, "[data-offline-status]")) {
    place.replaceChildren(status.text, ...(status.action ? [" ", button(...status.action)] : []));
  }
}

/** @param {HTMLElement} place */
function isInView(place) {
  const { top, bottom } = place.getBoundingClientRect();
  return top > 0 && bottom < one(document, ".toasts").getBoundingClientRect().bottom;
}

/**
 * Change the status. A toast covers part of the page, so only a question gets one, and only if its line is out of view.
 * @param {Status} next
 * @param {boolean} [isQuestion]
 */
function report(next, isQuestion = false) {
  if (next.text === status.text) return;
  status = next;
  showOfflineStatus();
  dismiss("offline");
  if (!isQuestion || !next.action || all(document, "[data-offline-status]").some(isInView)) return;
  const notNow = button("Not now", () => dismiss("offline"));
  toast("offline", next.text, button(...next.action), notNow);
}

const reportNotSaved = () => report({ text: "Not saved for offline.", action: ["Try again", install] });

/** @param {string} [more] */
function reportReady(more = "") {
  report({ text: `Ready for offline.${more}` });
  keepSnapshots();
}

/**
 * @param {ServiceWorker} worker
 * @param {"check" | "update" | "taken"} question
 * @returns {Promise<boolean>}
 */
function ask(worker, question) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/**
 * Return whether a worker's build is still on offer. It may be waiting even after the player has taken it.
 * @param {ServiceWorker | null} worker
 */
const isOnOffer = async (worker) => worker && !(await ask(worker, "taken")) && worker.state === "installed";

/** Have the worker count the offline copy and fetch whatever is missing, as the browser may have cleared some. */
async function checkCopy() {
  if (!registration?.active) return;
  const whole = await ask(registration.active, "check");
  if ((await isOnOffer(registration.waiting)) || registration.installing) return;
  if (!whole) report({ text: "Part of the offline copy is missing.", action: ["Try again", checkForUpdate] });
  else if (!status.text.startsWith("Ready")) reportReady();
}

async function update() {
  flushQuery();
  const waiting = registration?.waiting;
  // Another tab may have let the new build in already.
  if (!waiting) return location.reload();
  report({ text: "Updating…" });
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  if (navigator.serviceWorker.controller && (await ask(waiting, "update"))) return location.reload();
  // There is no room for the list, or this page bypassed a worker that may be too old to read it.
  waiting.postMessage("update");
}

/**
 * Unregister the worker and reload, on word that this address now serves a preview, which keeps no offline copy.
 * @param {MessageEvent} message
 */
async function onRetired({ data }) {
  if (data?.retired !== ROOT.href) return;
  await registration?.unregister();
  location.reload();
}

/** @param {ServiceWorker} arriving */
function follow(arriving) {
  const isUpdate = Boolean(registration?.active);
  const progress = new BroadcastChannel(`${PREFIX}progress`);
  /** @param {number} loaded */
  const downloading = (loaded) => {
    const text = `${isUpdate ? "Downloading an update" : "Downloading for offline"}… ${Math.floor(loaded * 10) * 10}%`;
    report({ text });
  };
  const changed = async () => {
    if (arriving.state === "installing") return downloading(0);
    progress.close();
    if (arriving.state === "installed" && isUpdate) {
      if (await isOnOffer(arriving)) report({ text: "Update available.", action: ["Update", update] }, true);
      return;
    }
    if (arriving.state === "activated" && !isUpdate) reportReady();
    if (arriving.state !== "redundant" || registration?.installing) return;
    if (await isOnOffer(registration?.waiting ?? null)) return;
    if (!registration?.active) reportNotSaved();
    else if (status.text.startsWith("Downloading")) reportReady(" An update was cut short.");
  };
  progress.onmessage = (event) => downloading(event.data);
  arriving.addEventListener("statechange", changed);
  changed();
}

/** @param {ServiceWorkerRegistration} found */
function watch(found) {
  registration = found;
  navigator.serviceWorker.onmessage = onRetired;
  // Python starts first, unless it cannot.
  if (found.active)
    Promise.race([settled, new Promise((resolve) => setTimeout(resolve, CHECK_DELAY_MS))]).then(checkCopy);
  let followed = found.installing ?? found.waiting;
  if (followed) follow(followed);
  found.onupdatefound = () => {
    if (!found.installing || found.installing === followed) return;
    followed = found.installing;
    follow(followed);
  };
}

/** Install the offline copy. The calculators come first, and what they download is not fetched again. */
async function install() {
  try {
    await warmUp();
    await settled;
    // The theme's script would come twice if the page and the service worker asked for it at once.
    await loadTheme().catch(() => {});
    watch(await navigator.serviceWorker.register(new URL("sw.js", ROOT)));
  } catch {
    reportNotSaved();
  }
}

function askFirst() {
  const agree = () => {
    report({ text: "Downloading for offline…" });
    install();
  };
  const asked = device.text("asked-about-offline");
  device.put("asked-about-offline", "1");
  report(
    { text: "Data saver is on. Download the site for offline use (about 4 MB)?", action: ["Download", agree] },
    !asked,
  );
}

function checkForUpdate() {
  if (document.hidden) return;
  // With no signal this fails, and the build in hand carries on.
  if (registration?.active) Promise.all([checkCopy(), registration.update()]).catch(() => {});
  else if (registration && !registration.installing) install();
}

export async function startOffline() {
  if (!isSecureContext) report({ text: "This site will not work offline, as its address is not HTTPS." });
  const possible = "offline" in buildTag().dataset && "serviceWorker" in navigator;
  const found = possible ? await navigator.serviceWorker.getRegistration(ROOT).catch(() => undefined) : undefined;
  const installed = found?.scope === ROOT.href && (found.active ?? found.installing) ? found : undefined;
  document.addEventListener("visibilitychange", checkForUpdate);
  addEventListener("online", checkForUpdate);
  if (installed) watch(installed);
  if (!installed && navigator.connection?.saveData) return possible ? askFirst() : undefined;
  if (possible && !installed) return install();
  // A calculator's own page reports a failure to start.
  await warmUp().catch(() => {});
  await settled;
  checkForUpdate();
}
