// The thin bar under the header, for anything that takes longer than a moment. Its style holds it back for that moment,
// so it appears even while the page's own thread is at work.

import { one } from "./dom.js";

const bar = one(document, ".busy-bar");
/** @type {Set<unknown>} */
const underWay = new Set();

/** @param {unknown} job anything that tells it from the others @param {boolean} isUnderWay */
export function showBusy(job, isUnderWay) {
  if (isUnderWay) underWay.add(job);
  else underWay.delete(job);
  bar.hidden = !underWay.size;
}

/** Show the bar until a promise settles. @template Result @param {Promise<Result>} job */
export function whileBusy(job) {
  showBusy(job, true);
  return job.finally(() => showBusy(job, false));
}
