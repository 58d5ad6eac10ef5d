// Keeping the screen on during a fight. The browser lets go whenever the tab is hidden.

export class Wake {
  #wanted = false;
  /** @type {Promise<WakeLockSentinel | undefined>} */
  #lock = Promise.resolve(undefined);

  /** @param {AbortSignal} signal aborts when the page is left */
  constructor(signal) {
    // Safari refuses a request that no tap led to, so each tap is another chance.
    for (const type of ["visibilitychange", "click"]) document.addEventListener(type, () => this.#renew(), { signal });
    signal.addEventListener("abort", () => this.keep(false));
  }

  /** @param {boolean} wanted */
  keep(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#renew();
  }

  /** Take or release the lock as wanted. Calls are queued, so that no more than one lock is ever held. */
  #renew() {
    this.#lock = this.#lock.then(async (held) => {
      if (!this.#wanted || document.hidden) return void (await held?.release());
      // A browser may refuse, to save its battery.
      return held && !held.released ? held : navigator.wakeLock?.request("screen").catch(() => undefined);
    });
  }
}
