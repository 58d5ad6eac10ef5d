"""Exact odds for AD&D 2nd edition combat. The same files run in CPython and in the browser."""

from collections.abc import Mapping

from calculators.catalogue import find
from calculators.core.answer import Answer
from calculators.core.form import InputError
from calculators.rules.book import Rulebook, Rules

__all__ = ["Answer", "InputError", "calculate"]


def calculate(name: str, inputs: Mapping[str, str] | None = None, book: Rulebook | None = None) -> Answer:
    """Answer one question. Inputs are text, as a form or a link gives them; bad ones raise InputError."""
    if book is None:
        # Imported here because the browser is sent its book, and has no TOML reader.
        from calculators.rules.files import standard_book

        book = standard_book()
    calculator = find(name)
    read = calculator.read({key: str(text) for key, text in (inputs or {}).items()}, book)
    return calculator.explain(read, Rules(book, read["rules"]))
