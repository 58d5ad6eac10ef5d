// Writing to storage wakes other processes, which on two cores would hold up the answer. So it waits for a pause.

const PAUSE_MS = 60;

/** @type {Map<string, () => void>} */
const waiting = new Map();
let timer = 0;

function flush() {
  clearTimeout(timer);
  timer = 0;
  const jobs = [...waiting.values()];
  waiting.clear();
  for (const job of jobs) job();
}

/** @param {string} topic a job takes the place of an earlier one on its topic @param {() => void} job */
export function later(topic, job) {
  waiting.set(topic, job);
  timer ||= setTimeout(flush, PAUSE_MS);
}

addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);
