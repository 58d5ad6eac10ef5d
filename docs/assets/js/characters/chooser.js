// Choosing who is on a side: a saved creature, a monster by name, or a new one.

import { button, make } from "../dom.js";
import { openModal } from "../modal.js";
import { pageInterpreter } from "../python.js";
import { choose, chooseMonster, swap } from "../state/actions.js";
import { act, current } from "../state/store.js";
import { device } from "../storage.js";
import { everyone } from "./roster.js";
import { briefly, isFoe, matching } from "./summary.js";

const RECENT = 4;
/** With fewer saved than this, there is no heading for the recent ones. */
const FEW = 7;
/** The most creatures to list under a heading. The rest are found with the filter. */
const MOST_SHOWN = 60;

/** @typedef {import("./roster.js").Character} Character */

/** @returns {Choice[]} */
const recentChoices = () => device.value("recent", [{ id: "" }]) ?? [];

/** Put a saved creature on a side, with the weapon that it last had in hand. @param {Side} side @param {string} id */
export function chooseSaved(side, id) {
  const { you, foe } = current();
  const known = [you.saved, foe.saved].flatMap((saved) => saved ?? []).concat(recentChoices());
  const choice = known.find((each) => each.id === id) ?? { id, slot: "" };
  const recent = [choice, ...known].filter((each, index, all) => all.findIndex((one) => one.id === each.id) === index);
  device.put("recent", JSON.stringify(recent.slice(0, MOST_SHOWN)));
  act(choose, side, choice);
}

/** Make a saved creature the one who acts. If it was the foe, the two change places. @param {string} id */
export function becomeSaved(id) {
  if (current().you.saved?.id === id) return;
  if (current().foe.saved?.id === id) act(swap);
  else chooseSaved("you", id);
}

/** @param {Side} side */
export function openChooser(side) {
  const saved = (everyone() ?? []).filter(({ problem }) => !problem);
  const recent = recentChoices().flatMap(({ id }) => saved.find((each) => each.id === id) ?? []);
  const title = side === "you" ? "Who are you?" : "Who is the foe?";
  const list = make("div", { className: "choices" });
  const filter = make("input", { type: "search", placeholder: "A name, such as ogre", ariaLabel: "Filter by name" });
  const monsters = make("div", { className: "choices monsters" });

  /** @param {{ card: Texts, about: string }} monster */
  const monsterRow = ({ card, about }) => {
    const pick = button("", () => {
      dialog.close();
      act(chooseMonster, side, card);
    });
    pick.append(make("b", {}, card.name), " ", make("small", {}, about));
    return pick;
  };

  const showMonsters = async () => {
    const typed = filter.value.trim();
    if (!typed) return monsters.replaceChildren();
    if (!monsters.firstChild) monsters.append(make("p", {}, "Looking among the monsters…"));
    /** @type {Promise<{ card: Texts, about: string }[]>} */
    const asking = pageInterpreter().ask({ service: "monsters_like", typed }, "reader");
    const found = await asking.catch(() => undefined);
    if (typed !== filter.value.trim()) return;
    const none = found ? "No monster has such a name." : "The list of monsters could not be loaded. Check your signal.";
    monsters.replaceChildren(
      make("h3", {}, "Monsters"),
      ...(found?.length ? found.map(monsterRow) : [make("p", {}, none)]),
    );
  };

  /** @param {Character} character */
  const row = (character) => {
    const pick = button("", () => {
      dialog.close();
      chooseSaved(side, character.id);
    });
    pick.ariaPressed = String(current()[side].saved?.id === character.id);
    pick.append(make("b", {}, character.name), " ", make("small", {}, briefly(character.inputs)));
    return pick;
  };

  const show = () => {
    const found = matching(saved, filter.value);
    const first = filter.value || saved.length < FEW ? [] : recent.slice(0, RECENT);
    const rest = found.filter((each) => !first.includes(each));
    /** @type {[string, Character[]][]} */
    const sides = [
      ["Party", rest.filter(({ inputs }) => !isFoe(inputs))],
      ["Foes", rest.filter(({ inputs }) => isFoe(inputs))],
    ];
    /** @type {[string, Character[]][]} */
    const sections = [["Recent", first], ...(side === "you" ? sides : sides.reverse())];
    const rows = sections.flatMap(([heading, members]) => [
      ...(members.length ? [make("h3", {}, heading)] : []),
      ...members.slice(0, MOST_SHOWN).map(row),
      ...(members.length > MOST_SHOWN
        ? [make("p", {}, `And ${members.length - MOST_SHOWN} more: use the filter.`)]
        : []),
    ]);
    const none = "Nobody is saved yet. Those you save under Characters appear here.";
    list.replaceChildren(...(rows.length || filter.value ? rows : [make("p", {}, none)]));
    showMonsters();
  };

  const fresh = button("New", () => {
    dialog.close();
    act(choose, side);
  });
  filter.oninput = show;
  show();
  const dialog = openModal(title, [filter, list, monsters], [fresh]);
  if (side === "foe" && !saved.some(({ inputs }) => isFoe(inputs))) filter.focus();
}
