"""Exact odds for AD&D 2nd edition combat. The same files run in CPython and in the browser."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from calculators.catalogue import find
from calculators.core.answer import Answer
from calculators.core.form import InputError
from calculators.rules.book import Rulebook, Rules

if TYPE_CHECKING:
    from calculators.forecasting.tally import Forecast
    from calculators.stat_blocks import StatBlock

__all__ = ["Answer", "InputError", "calculate", "forecast", "read_stat_blocks"]


def calculate(name: str, inputs: Mapping[str, str] | None = None, book: Rulebook | None = None) -> Answer:
    """Answer one question. Inputs are text, as a form or a link gives them; bad ones raise InputError."""
    book, calculator = book or _standard_book(), find(name)
    read = calculator.read({key: str(text) for key, text in (inputs or {}).items()}, book)
    return calculator.explain(read, Rules(book, read["rules"]))


def read_stat_blocks(text: str, book: Rulebook | None = None) -> list["StatBlock"]:
    """Each monster in some pasted text. Text that is over the limit raises InputError."""
    # Imported here because a browser fetches the reader only when it is wanted.
    from calculators import stat_blocks

    return stat_blocks.read_stat_blocks(text, book or _standard_book())


def forecast(
    party: Sequence[Mapping[str, str]],
    foes: Sequence[Mapping[str, str]],
    rules: str = "classic",
    fights: int = 1000,
    seed: int = 0,
    book: Rulebook | None = None,
) -> "Forecast":
    """Play the fight between these cards to its end, so many times. Bad ones raise InputError."""
    # Imported here for the same reason as the reader.
    from calculators.forecasting import tally

    return tally.forecast(party, foes, rules, fights, seed, book or _standard_book())


def _standard_book() -> Rulebook:
    # Imported here because the browser is sent its book, and has no TOML reader.
    from calculators.rules.files import standard_book

    return standard_book()
