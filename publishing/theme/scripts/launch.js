// Starting Python's worker. It is in the page itself, ahead of the styles, because a worker is slow to start once the
// page is being laid out. For the same reason its orders go in its name, and not in a message.
{
  const tag = () => /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="ac-zero"]'));
  const scripts = new URL(/** @type {HTMLElement} */ (document.currentScript).dataset.scripts ?? "", location.href);
  const root = new URL("../../", scripts);
  const prefix = `ac-zero:${root.pathname}:`;
  /** Where storage is refused, everything counts as stored. @param {string} name */
  const isStored = (name) => {
    try {
      return prefix + name in localStorage;
    } catch {
      return true;
    }
  };

  window.launchPython = (plan, how) => {
    const installed = Boolean(navigator.serviceWorker?.controller);
    /** @type {Orders} */
    const orders = {
      plan,
      root: root.href,
      prefix,
      installed,
      handover: isSecureContext && "offline" in tag().dataset && !installed,
      isIpad: /Mac/.test(navigator.platform + navigator.userAgent) && navigator.maxTouchPoints > 1,
      // `python.js` stores this name while a snapshot is being restored, so that one which crashes is not tried again.
      mayRestore: how === "quickest" && !isStored("restoring"),
    };
    // A script cannot be told to pass over the cache, except by a new address.
    const retry = how === "afresh" ? `?retry=${Date.now()}` : "";
    const options = { type: /** @type {const} */ ("module"), name: JSON.stringify(orders) };
    /** @type {Launch} */
    const launch = { worker: new Worker(new URL(`worker/python.js${retry}`, scripts), options), heard: [] };
    launch.worker.onmessage = ({ data }) => launch.heard.push(data);
    launch.worker.onerror = () => launch.heard.push({ fault: "No worker" });
    return launch;
  };

  // Home asks for a rule set until one is chosen. That is settled before the first paint, so that nothing moves.
  document.documentElement.classList.toggle("has-chosen", isStored("rules"));
  const { plan } = tag().dataset;
  if (plan) window.launched = launchPython(JSON.parse(plan), "quickest");
}
