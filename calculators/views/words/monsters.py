"""A monster's card in a few words: for the list, a paste's preview and the choice of a foe."""

from collections.abc import Mapping

from calculators.formats.cards.fields import fields_by_key
from calculators.formats.cards.powers import read_powers
from calculators.rules.book import Rulebook, Rules
from calculators.text import capitalised, listed, signed
from calculators.views.words.powers import described

_FIGURES = {
    "ac": "AC {}",
    "ac_rear": "rear AC {}",
    "hd": "HD {}",
    "hp": "{} hp",
    "hp_dice": "{} hp",
    "routine": "damage {}",
    "move": "move {}",
    "size": "{}",
    "morale": "morale {}",
    "xp": "{} XP",
}
_DEFENCES = {
    "hit_only_by": "Weapon needed: {}.",
    "immune": "Immune to {}.",
    "half_from": "Half damage from {}.",
    "magic_resistance": "Magic resistance {}%.",
    "regeneration": "It regenerates {} a round.",
}


def figures_in_words(card: Mapping[str, str]) -> str:
    found = [words.format(card[key]) for key, words in _FIGURES.items() if key in card]
    return capitalised(", ".join(found).replace("AC -", "AC −")) + "." * bool(found)


def specials_in_words(card: Mapping[str, str], book: Rulebook) -> list[str]:
    """Return a sentence for each defence, modifier and power that the card holds as data."""
    fields, rules = fields_by_key(book), Rules(book, book.default_rules)
    lists = {key: listed(card[key].split(","), "and") for key in ("immune", "half_from") if key in card}
    found = [words.format(lists.get(key, card[key])) for key, words in _DEFENCES.items() if key in card]
    if "modifier1" in card:
        what = [fields[key].short_label.lower() for key in fields if key.endswith(("_hit1", "_saves1")) and key in card]
        found.append(
            f"{card['modifier1']}: {signed(int(card.get('modifier_amount1', 1)))} {', '.join(what)}".strip() + "."
        )
    return found + [f"{each.name}: {described(each, rules)}." for each in read_powers(card, book)]
