// Takes the place of an offline worker left at this address, so that a preview never shows cached pages.
{
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

  // Open pages are told at once, because taking over from a busy worker can wait half a minute.
  const tellPages = async () => {
    for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
      page.postMessage({ retired: worker.registration.scope });
    }
    worker.skipWaiting();
  };

  worker.addEventListener("install", (event) => event.waitUntil(tellPages()));
  worker.addEventListener("activate", (event) => event.waitUntil(worker.registration.unregister()));
}
