// In an address a bonus is the whole of it. The form asks for a weapon's plus and for skill apart, and for the rest.

import { holds, isSet } from "./form.js";

/** NaN for what Python will refuse. @param {string} text */
function numberIn(text) {
  const plain = text
    .replace(/\p{Cf}/gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace("＋", "+");
  return Number(plain.trim().replace(/^([+-]?)\s*([0-9]+)$|.*/, "$1$2") || Number.NaN);
}

/**
 * @param {Texts} inputs
 * @param {import("./field.js").Row[]} rows the form, as those inputs fill it
 * @param {1 | -1} sign 1 from the form to an address, and -1 back
 * @returns {Texts}
 */
export function withShares(inputs, rows, sign) {
  const applied = rows.filter(({ applies }) => applies);
  const counting = applied.filter((row) => row.field.spec.counts_in && isSet(row));
  if (!counting.length) return inputs;
  const texts = Object.fromEntries(applied.map(({ field, value }) => [field.key, value]));
  const changed = { ...inputs };
  for (const { field: bonus, value: rest } of applied) {
    let shares = 0;
    for (const { field, value } of counting) {
      const table = field.owner === bonus.owner ? field.spec.counts_in?.[bonus.trait] : undefined;
      const share = table?.find(([, when]) => when.every((clause) => holds(clause, texts)));
      if (share) shares += share[0] ?? numberIn(value);
    }
    const sum = shares ? numberIn(rest) + sign * shares : Number.NaN;
    if (!Number.isNaN(sum)) changed[bonus.key] = String(sum);
  }
  return changed;
}
