"""Reading a saved card, whose keys are checked against the card's form."""

from functools import lru_cache
from typing import NamedTuple

from calculators.formats.cards.sheet import Texts, read_sheet, several
from calculators.formats.inputs import InputError, read_given, settle
from calculators.game.sheet import Sheet
from calculators.rules.book import Rulebook


class Card(NamedTuple):
    """A saved card, as far as it can be read."""

    texts: Texts
    """The keys that apply and differ from their defaults, each value in its standard spelling."""
    sheet: Sheet
    errors: Texts
    """This has a sentence for each key that cannot be read."""


def read_card(card: Texts, book: Rulebook) -> Card:
    return _read_card(tuple(card.items()), book)


@lru_cache(maxsize=256)
def _read_card(card: tuple[tuple[str, str], ...], book: Rulebook) -> Card:
    # Imported here, so that a player with no card does not wait for its long form.
    from calculators.formats.cards.fields import all_fields
    from calculators.formats.cards.powers import further_power_fields, read_powers

    fields = (*all_fields(book), *further_power_fields(dict(card), book))
    read, errors = read_given(fields, dict(card))
    inputs = settle(fields, read)
    texts = {each.key: text for each in inputs.applied if (text := inputs[each.key]) != each.default}
    try:
        sheet = read_sheet(texts, book)
    except InputError as error:
        texts, errors = {key: text for key, text in texts.items() if key not in error.fields}, errors | error.fields
        sheet = read_sheet(texts, book)
    return Card(texts, sheet._replace(powers=read_powers(texts, book)), errors)


def conditions_added(before: Texts, now: Texts, book: Rulebook) -> list[str]:
    """Return the conditions that an edit has put on a card."""
    had, has = (several(read_card(each, book).texts, "conditions") for each in (before, now))
    return [key for key in has if key not in had]
