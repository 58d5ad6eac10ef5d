"""A die against a number: which faces succeed, and the sum that says why."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from calculators.game.dice import Dice
from calculators.game.terms import Term, total, without_zeros
from calculators.rules.book import Rules

D20 = 20
YOU = "you"
"""The one who acts."""
FOE = "foe"


class Roll(NamedTuple):
    who: str
    key: str
    """`attack`, `save`, `check` and so on."""
    need: int | None
    """The number on the die, however far past its faces. None when success is automatic."""
    faces: range
    terms: tuple[Term, ...]
    """Where the sum starts, then what changes it."""
    low: bool = False
    """Whether it is rolled at or under the number."""
    sides: int = D20
    about: tuple[object, ...] = ()
    dice: Dice | None = None
    """In place of one die. Then the `faces` are totals, from the lowest, and `sides` is the highest."""

    @property
    def chance(self) -> Fraction:
        if self.dice:
            return Fraction(self.dice.ways_up_to(self.faces[-1]) if self.faces else 0, self.dice.all_ways)
        return Fraction(len(self.faces), self.sides)


def at_least(who: str, key: str, start: Term, modifiers: Iterable[Term], naturals: str, rules: Rules) -> Roll:
    """A d20 plus modifiers. `naturals` is the ruling on whether the top and bottom faces are special."""
    terms = without_zeros(modifiers)
    need = start.amount - total(terms)
    lowest = min(max(need, 1), D20 + 1)
    if not 1 < lowest <= D20:
        rules.cite(naturals)
        if rules.book.find(naturals):
            lowest = min(max(need, 2), D20)
    return Roll(who, key, need, range(lowest, D20 + 1), (start, *terms))


def at_most(who: str, key: str, start: Term, modifiers: Iterable[Term] = (), sides: int = D20) -> Roll:
    terms = (start, *without_zeros(modifiers))
    return Roll(who, key, total(terms), range(1, min(max(total(terms), 0), sides) + 1), terms, True, sides)


def automatic(who: str, key: str, reason: Term) -> Roll:
    return Roll(who, key, None, range(1, D20 + 1), (reason,))
