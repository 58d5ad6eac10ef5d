// The Characters tab and Home's tile lead to the card that is "you", if there is one.

import { all, setText } from "../dom.js";
import { ROOT } from "../site.js";
import { current } from "../state/store.js";
import { find } from "./roster.js";
import { isFoe } from "./summary.js";

export function pointToYourCard() {
  const card = find(current().usual.you?.id ?? "");
  const yours = card && !card.problem && !isFoe(card.inputs) ? card : undefined;
  const query = yours ? `?card=${encodeURIComponent(yours.id)}` : "";
  const { href } = new URL(`characters/${query}`, ROOT);
  for (const link of all(document, ':is(.tab-bar, .launcher) [href*="characters/"]')) {
    if (link.getAttribute("href") !== href) link.setAttribute("href", href);
    if (yours) setText(link.querySelector("small"), `${yours.name}'s card`);
  }
}
