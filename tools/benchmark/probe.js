// Runs in every page before its own scripts, and times things by the page's clock.

/** @param {() => unknown} condition @returns {Promise<number>} when it first held */
const when = (condition) =>
  new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (!condition()) return;
      watcher.disconnect();
      resolve(performance.now());
    });
    watcher.observe(document, { subtree: true, attributes: true, childList: true });
  });

/** From `act` until what was waited for is laid out. @param {() => void} act @param {string} [awaited] */
async function timed(act, awaited = "[data-state=live]") {
  const live = when(() => document.querySelector(awaited));
  const start = performance.now();
  act();
  await live;
  document.body.getBoundingClientRect();
  return performance.now() - start;
}

const probe = {
  live: when(() => document.querySelector("[data-state=live]")),
  shift: 0,

  async snapshotKept() {
    const name = `ac-zero:/site/:snapshot`;
    while (!(await caches.has(name)) || !(await (await caches.open(name)).keys()).length)
      await new Promise((resolve) => setTimeout(resolve, 200));
  },

  /** @param {string} href @param {string} name */
  go(href, name) {
    const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
    return timed(() => link.click(), `[data-calculator="${name}"] [data-state=live]`).finally(() => link.remove());
  },

  /** Attack, roll and go on, over and over. @param {number} taps @param {number} pause between them, in ms */
  async fight(taps, pause) {
    const times = [];
    for (let tap = 0; tap < taps; tap++) {
      const wanted = [
        '.dice-bar [data-do="roll_all"]',
        '[data-part="above"] > .targets [data-do^=aim]',
        "[data-part=onward]",
      ];
      const next = wanted.map((selector) => document.querySelector(selector)).find(Boolean);
      times.push(await timed(() => /** @type {HTMLElement} */ (next).click(), "[data-fight][aria-busy=false]"));
      if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    }
    return times;
  },

  /** On an open card: a weapon, its d20 and its damage, over and over. @param {number} attacks */
  async card(attacks) {
    const times = [];
    for (let attack = 0; attack < attacks; attack++) {
      for (const words of ["Long sword", "12", "5"]) {
        const next = [...document.querySelectorAll(".play button")].find((each) =>
          each.textContent?.trim().startsWith(words),
        );
        times.push(await timed(() => /** @type {HTMLElement} */ (next).click()));
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    }
    return times;
  },

  /** From More: the time to a first figure and to 400 fights, then the slowest of ten taps that close it as it runs. */
  async forecast() {
    /** @param {string} selector */
    const press = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)).click();
    /** @param {number} fights */
    const played = (fights) =>
      when(() => Number(document.querySelector("[data-fights]")?.getAttribute("data-fights")) >= fights);
    const [start, figures] = [performance.now(), [played(1), played(400)]];
    press("[data-view=forecast]");
    const [first, later] = await Promise.all(figures);
    const taps = [];
    for (let tap = 0; tap < 10; tap++) {
      taps.push(await timed(() => press("[data-view=more]"), "[data-fight][aria-busy=false]"));
      const running = played(5);
      press("[data-view=forecast]");
      await running;
      await new Promise((resolve) => setTimeout(resolve, 100 + tap));
    }
    return [first - start, later - start, Math.max(...taps)];
  },

  /** Tap the first stepper up and down, or with none, another option. @param {number} taps @param {number} pause between them, in ms */
  async tap(taps, pause) {
    const times = [];
    for (let tap = 0; tap < taps; tap++) {
      const stepper = document.querySelector(`.field:not([hidden]) [data-step="${tap % 20 < 10 ? 1 : -1}"]`);
      const control = stepper ?? document.querySelector(".field:not([hidden]) [type=radio]:not(:checked)");
      times.push(await timed(() => /** @type {HTMLElement} */ (control).click()));
      if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    }
    return times;
  },
};

new PerformanceObserver((entries) => {
  for (const entry of entries.getEntries()) probe.shift += entry.toJSON().value;
}).observe({ type: "layout-shift", buffered: true });

Object.assign(window, { probe });
