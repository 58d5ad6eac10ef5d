"""Exact odds for AD&D 2nd edition combat. The same files run in CPython and in the browser."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from calculators.formats.inputs import InputError
from calculators.formats.links.question import question_of
from calculators.formats.links.reading import read_link
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer
from calculators.views.catalogue import find

if TYPE_CHECKING:
    from calculators.formats.stat_blocks import StatBlock
    from calculators.game.forecast.tally import Forecast

__all__ = ["Answer", "InputError", "calculate", "forecast", "read_stat_blocks"]


def calculate(
    name: str,
    inputs: Mapping[str, str] | None = None,
    book: Rulebook | None = None,
    *,
    you: Mapping[str, str] | None = None,
    foe: Mapping[str, str] | None = None,
) -> Answer:
    """Answer one question. Inputs are text, as a link gives them, and override the cards `you` and `foe`.

    Bad input raises InputError.
    """
    book, calculator = book or _standard_book(), find(name)
    link = _keys_of(you, "you." if calculator.has_sides else "") | _keys_of(foe, "foe.")
    form = calculator.form(book)
    asked = read_link(form, link | {key: str(text) for key, text in (inputs or {}).items()}, book)
    rules = Rules(book, asked.facts["rules"])
    return calculator.explain(question_of(form, asked, rules), rules)


def _keys_of(card: Mapping[str, str] | None, prefix: str) -> dict[str, str]:
    """Return a card's keys as a link has them. Even an empty card is a card."""
    return {} if card is None else {prefix + key: str(text) for key, text in {"group": "", **card}.items()}


def read_stat_blocks(text: str, book: Rulebook | None = None) -> list["StatBlock"]:
    """Return each monster in some pasted text. Text that is over the limit raises InputError."""
    # Imported here because a browser fetches the reader only when it is wanted.
    from calculators.formats.stat_blocks import read_stat_blocks as read

    return read(text, book or _standard_book())


def forecast(
    party: Sequence[Mapping[str, str]],
    foes: Sequence[Mapping[str, str]],
    rules: str = "classic",
    fights: int = 1000,
    seed: int = 0,
    book: Rulebook | None = None,
) -> "Forecast":
    """Play the fight between these cards to its end, `fights` times. Bad cards raise InputError."""
    # Imported here for the same reason as the reader.
    from calculators.views.forecast import setup

    return setup.forecast(party, foes, rules, fights, seed, book or _standard_book())


def _standard_book() -> Rulebook:
    # Imported here because the browser is sent its book, and has no TOML reader.
    from calculators.rules.files import standard_book

    return standard_book()
