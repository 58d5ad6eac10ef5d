"""A die against a number: which faces succeed, and the sum that says why."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from calculators.game.dice import Dice
from calculators.game.frozen import often_copied
from calculators.game.terms import Term, total, without_zeros
from calculators.rules.book import Rules

D20 = 20
YOU = "you"
"""The one who acts."""
FOE = "foe"


@often_copied
class Roll(NamedTuple):
    who: str
    key: str
    """The kind of roll: `attack`, `save`, `check` and so on."""
    need: int | None
    """The number needed on the die, even if no face shows it. None when success is automatic."""
    faces: range
    terms: tuple[Term, ...]
    """The working: the starting number, and then each modifier."""
    low: bool = False
    """Whether it is rolled at or under the number."""
    sides: int = D20
    about: tuple[object, ...] = ()
    dice: Dice | None = None
    """Dice thrown in place of one die. Then `faces` are totals, from the lowest, and `sides` is the highest total."""

    ac: int = 0
    """The AC that an attack roll is made against, before anything that changes it for this attack."""

    @property
    def chance(self) -> Fraction:
        if self.dice:
            return Fraction(self.dice.ways_up_to(self.faces[-1]) if self.faces else 0, self.dice.all_ways)
        return Fraction(len(self.faces), self.sides)


def at_least(who: str, key: str, start: Term, modifiers: Iterable[Term], naturals: str, rules: Rules) -> Roll:
    """Return a roll in which a d20 plus modifiers must reach `start`.

    `naturals` is the path of the ruling on whether a 1 always fails and a 20 always succeeds.
    """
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
