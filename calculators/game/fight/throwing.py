"""Throws that are asked for one at a time, by a generator that is sent each total."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

from calculators.game.dice import Dice, read_dice
from calculators.game.procedure import Throw
from calculators.game.rolls import YOU
from calculators.game.saves import SAVED


class DueThrow(NamedTuple):
    who: int
    """The id of the fighter who throws, or 0 for the DM."""
    throw: Throw


Result = TypeVar("Result")
Throwing = Generator[DueThrow, int, Result]
"""A generator that yields each throw that is due, is sent the total, and returns its result."""
IMMUNE, UNREACHED, DISPELLED = "immune", "unreached", "dispelled"
"""These are results for a target that no die of its own decides."""


def throw_total(key: str, dice: Dice | str, who: int = 0) -> Throwing[int]:
    """Yield a throw of these dice, and return its total with their bonus. A fixed number yields no throw."""
    thrown = read_dice(dice or "0") if isinstance(dice, str) else dice
    return thrown.bonus + ((yield DueThrow(who, Throw(YOU, key, thrown, lambda _: SAVED))) if thrown.count else 0)
