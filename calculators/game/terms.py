"""The parts of a sum."""

from collections.abc import Iterable
from typing import NamedTuple

from calculators.rules.book import Rules


class Term(NamedTuple):
    key: str
    """What kind of term it is. Where one input gives rise to it, this is that input's key."""
    amount: int
    source: str = ""
    """The path of the rule that it comes from. A creature's own figure has none."""
    about: tuple[object, ...] = ()
    """The particulars, such as which light or which level."""


def ruled(rules: Rules, key: str, path: str, *about: object) -> Term:
    """Return a term whose amount is the number at `path` in the rule data."""
    return Term(key, rules.number(path), path, about)


def total(terms: Iterable[Term]) -> int:
    return sum([term.amount for term in terms])


def without_zeros(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple([term for term in terms if term.amount])
