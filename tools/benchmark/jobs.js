// The jobs that `jobs.py` times. Each runs from the tap or the key until its result is laid out.

const REPEATS = 4;
/** As in the style of the bar that shows progress. */
const BAR_DELAY_MS = 50;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));
/** @param {string} words @param {string} [within] */
const press = (words, within = "article") =>
  /** @type {HTMLElement} */ (
    [...document.querySelectorAll(`${within} button`)].find((each) => each.textContent?.trim().startsWith(words))
  ).click();
/** @param {HTMLInputElement} box @param {string} value */
const type = (box, value) => Object.assign(box, { value }).dispatchEvent(new Event("input", { bubbles: true }));
/** @param {number} [ms] */
const rest = (ms = 500) => new Promise((resolve) => setTimeout(resolve, ms));

const showsProgress = () => find(".busy-bar:not([hidden])") || find(".search")?.textContent?.includes("Loading");

/** @param {Record<string, string>} inputs */
async function jobs({ root, names, blocks, question, document: longPage, file }) {
  /** @type {Record<string, number[]>} */
  const times = {};
  /** For each job that took longer than a tap should, how long it showed neither its result nor any progress. @type {number[]} */
  const silences = [];

  /** @param {string} job none if it only prepares the next @param {() => unknown} act @param {() => unknown} isDone */
  async function time(job, act, isDone) {
    let progressAt = Infinity;
    const noteProgress = () => {
      progressAt = Math.min(progressAt, performance.now() + BAR_DELAY_MS);
    };
    const done = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (isDone()) resolve(watcher.disconnect());
        else if (showsProgress()) requestAnimationFrame(noteProgress);
      });
      watcher.observe(document, { subtree: true, attributes: true, childList: true, characterData: true });
    });
    const start = performance.now();
    act();
    await Promise.race([done, rest(30_000).then(() => Promise.reject(new Error(`No end to "${job}": ${isDone}`)))]);
    document.body.getBoundingClientRect();
    const end = performance.now();
    if (job) times[job] = [...(times[job] ?? []), end - start];
    if (job && end - start > 50) silences.push(Math.min(progressAt, end) - start);
    await rest();
  }
  /** @param {string} path */
  const go = (path) => {
    const link = document.body.appendChild(Object.assign(document.createElement("a"), { href: root + path }));
    link.click();
    link.remove();
  };
  const isLive = () => find("[data-state=live]");
  const isIdle = () => find("[data-fight][aria-busy=false]");
  const away = () => time("", () => go("rules/time/"), isLive);

  for (let turn = 0; turn < REPEATS; turn++) {
    await time(
      "the list of characters",
      () => go("characters/?list"),
      () => find(".roster li"),
    );
    await rest(2000);
    const open = () => find('[aria-label="Open the card of Hero"]').click();
    await time("opening a card", open, () => find(".viewing .play [data-part=actions] button") && isLive());
    for (const words of ["Warhammer", "12", "3"]) await time("a tap on the card", () => press(words, ".play"), isLive);
    await time("", () => press("Edit", ".card-bar"), isLive);
    const spell = find("[name=power1]");
    spell.dispatchEvent(new Event("focusin", { bubbles: true }));
    const was = spell.value;
    for (const text of ["Cure li", was]) await time("a key of a spell's name", () => type(spell, text), isLive);
    await away();
  }

  await time("", () => go("fight/"), isIdle);
  for (let turn = 0; turn < REPEATS; turn++) {
    const box = find("#pasted");
    const hasOffers = () => find(".preview [data-rewords]");
    await time(
      "a key of a monster's name",
      () => type(box, `${names} and 3 gno`.slice(0, turn % 2 ? -1 : undefined)),
      hasOffers,
    );
    await time(
      "a paste to its preview",
      () => type(box, blocks + " ".repeat(turn)),
      () => find(".preview blockquote"),
    );
    await time(
      "",
      () => type(box, names),
      () => !find("[data-accept]").disabled,
    );
    await time("adding the monsters", () => press("Add"), isIdle);
    await time("", () => press("Done"), isIdle);
    await time("rolling initiative", () => press("Roll initiative"), isIdle);
    for (let step = 0; step < 2; step++) await time("", () => press("Undo"), isIdle);
  }

  for (let turn = 0; turn < REPEATS; turn++) {
    const ask = () => {
      if (!turn) find("[data-open-search]").click();
      type(find("dialog.search input"), question + "s".repeat(turn % 2));
    };
    await time("a search", ask, () => find("[data-search-results] a"));
  }
  find("dialog.search button").click();

  for (let turn = 0; turn < REPEATS; turn++) {
    await time(
      "a document's page",
      () => go(longPage),
      () => find(".part-heading"),
    );
    await away();
  }

  await time(
    "",
    () => go("characters/?list"),
    () => find(".roster li"),
  );
  for (let turn = 0; turn < REPEATS; turn++) {
    await rest(2000);
    const start = performance.now();
    press("Export all");
    times.export = [...(times.export ?? []), performance.now() - start];
    const chosen = new DataTransfer();
    chosen.items.add(new File([file], "cards.json"));
    const choose = () =>
      Object.assign(find("[data-import]"), { files: chosen.files }).dispatchEvent(new Event("change"));
    find("[data-characters-message]").replaceChildren();
    await time("import", choose, () => find("[data-characters-message]").textContent?.includes("Imported"));
    for (const [key, text] of Object.entries(localStorage)) if (text.includes("Guest")) localStorage.removeItem(key);
  }
  return { times, silences };
}

Object.assign(window, { jobs });
