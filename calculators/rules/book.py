"""The rule data as one book, and one calculation's use of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from calculators.rules.bands import band_of

DASH = "-"
"""A table cell that has no number."""
LISTS = ("spells", "monsters")
"""The parts of the book that a browser is not sent until it needs them."""


class NotFetchedError(LookupError):
    """The browser has yet to fetch the one of the `LISTS` that this names."""


@dataclass(frozen=True, eq=False)
class Rulebook:
    """Every rule value, addressed by a path such as `classic.sap.cap`."""

    data: Mapping[str, Any]
    default_rules: str = "classic"
    originals: Mapping[str, Any] = field(default_factory=dict)
    """For each path that a DM has changed, what it was; None where the DM added it."""
    _found: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    def find(self, path: str) -> Any:
        """Return the value at `path`. Raise KeyError if there is none."""
        if path not in self._found:
            table, _, key = path.rpartition(".")
            self._found[path] = (self.find(table) if table else self.data)[key]
        return self._found[path]

    def long_list(self, name: str) -> Mapping[str, Any]:
        """Return one of the `LISTS`."""
        if name not in self.data:
            raise NotFetchedError(name)
        found: Mapping[str, Any] = self.data[name]
        return found

    def names(self, family: str) -> Mapping[str, str]:
        """Return the options of one family in order, as a mapping from key to label."""
        if family in ("weapon", "condition", "power"):
            return {key: row["name"] for key, row in self.data[f"{family}s"].items()}
        names: Mapping[str, str] = self.data["names"][family]
        return names

    def aliases(self, family: str) -> Mapping[str, str]:
        aliases: Mapping[str, str] = self.data["names"]["aliases"].get(family, {})
        return aliases


class Rules:
    """One rule set of a book, open for one calculation.

    It remembers each path that was looked up. That is how an answer comes to name its rulings, its published
    facts and the values a DM changed, and how the page knows which table cells to pick out.
    """

    def __init__(self, book: Rulebook, rule_set: str) -> None:
        self.book = book
        self.set = rule_set
        self.tactics = rule_set == "tactics"
        self.consulted: dict[str, None] = {}
        self.is_aside = False

    def aside(self) -> "Rules":
        """Return a copy for working out secondary figures, whose working is not shown.

        It records only the look-ups of values that a DM has changed.
        """
        other = Rules(self.book, self.set)
        other.consulted, other.is_aside = self.consulted, True
        return other

    def cite(self, *paths: str) -> None:
        """Record that the answer rests on these, such as `rulings.halves` or `published.saves`."""
        for path in paths:
            if not self.is_aside or path in self.book.originals:
                self.consulted[path] = None

    def text(self, path: str) -> str:
        self.cite(path)
        return str(self.book.find(path))

    def number(self, path: str) -> int:
        self.cite(path)
        return int(self.book.find(path))

    def switch(self, path: str) -> bool:
        self.cite(path)
        return bool(self.book.find(path))

    def fraction(self, path: str) -> Fraction:
        return Fraction(self.text(path))

    def has(self, table: str, key: str) -> bool:
        return key in self.book.find(table)

    def row(self, table: str, number: int) -> str:
        """Return the path of the row of a banded table that holds `number`."""
        return f"{table}.{band_of(number, self.book.find(table))}"

    def name(self, family: str, key: str) -> str:
        return str(self.book.find(f"weapons.{key}.name")) if family == "weapon" else self.book.names(family)[key]

    def rank(self, family: str, key: str) -> int:
        """Return the place of a size, phase, shield or die within its family, counting from 0."""
        return list(self.book.names(family)).index(key)
