// Keeping the screen on during a fight. The browser lets go whenever the tab is hidden.

export class Wake {
  #wanted = false;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #lock;

  /** @param {AbortSignal} signal aborts when the page is left */
  constructor(signal) {
    document.addEventListener("visibilitychange", () => this.#renew(), { signal });
    signal.addEventListener("abort", () => this.keep(false));
  }

  /** @param {boolean} wanted */
  keep(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#renew();
  }

  #renew() {
    this.#lock?.then((held) => held?.release());
    // A browser may refuse, to save its battery.
    this.#lock = this.#wanted && !document.hidden ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
  }
}
