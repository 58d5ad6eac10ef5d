// A saved character in a few words, from what was typed on its card.

/** @param {string} word */
const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {Texts} inputs */
const isMonster = ({ group }) => group?.trim().toLowerCase() === "monster";

/** @param {Texts} inputs */
export const isFoe = (inputs) => (inputs.camp ? inputs.camp === "foe" : isMonster(inputs));

/** Return a character's classes and levels, or a monster's Hit Dice. @param {Texts} inputs */
export function briefly(inputs) {
  if (isMonster(inputs)) return `${inputs.hd ?? 1} Hit Dice`;
  const classes = [
    [inputs.group ?? "fighter", inputs.level],
    [inputs.group2, inputs.level2],
    [inputs.group3, inputs.level3],
  ];
  return classes.flatMap(([group, level = "1"]) => (group ? `${capitalised(group)} ${level}` : [])).join(" / ");
}

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @param {import("./roster.js").Character[]} characters @param {string} words */
export const matching = (characters, words) =>
  characters.filter(({ name, inputs }) => plain(`${name} ${briefly(inputs)}`).includes(plain(words)));
