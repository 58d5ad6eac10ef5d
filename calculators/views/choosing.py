"""The monsters of the list to offer while a foe's name is typed."""

from typing import TypedDict

from calculators.formats.cards.monsters import monster_named, nearest_monsters
from calculators.formats.cards.reading import read_card
from calculators.rules.book import Rulebook
from calculators.views.words.monsters import figures_in_words

_MOST_MONSTERS = 8
_MOST_OFFERED = 16
_LONGEST_NAME = 60


class Offered(TypedDict):
    card: dict[str, str]
    about: str


def monsters_like(book: Rulebook, typed: str) -> list[Offered]:
    typed = typed[:_LONGEST_NAME]
    found = [*filter(None, [monster_named(typed, book)]), *nearest_monsters(typed, book, _MOST_MONSTERS)]
    # So that each of several dragons shows, their ages come once only one is left.
    kinds = len({each.key for each in found})
    forms = [form for each in found for form in each.forms if kinds == 1 or each.asks != "age" or "Adult" in form.name]
    cards = list({form.name: form.card for form in forms}.values())[:_MOST_OFFERED]
    return [Offered(card=dict(read_card(each, book).texts), about=figures_in_words(each)) for each in cards]
