"""Dice expressions and their exact odds."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from math import comb

from calculators.text import tidy

MOST_DICE = 20
MOST_FOR_A_POWER = 24
"""The oldest dragons breathe this many dice."""
MOST_SIDES = 100
MOST_BONUS = 999
_USUAL_SIDES = (3, 4, 6, 8, 10, 12, 20, 100)
_EXPECTED = "dice such as 1d6+1, a range such as 2-7, or a number already rolled"


@dataclass(frozen=True)
class Dice:
    """`count` dice of `sides` sides, plus `bonus`. With no dice it is a fixed number."""

    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    def ways(self) -> dict[int, int]:
        """Return how many ways each total can fall, lowest total first."""
        return dict(enumerate(_ways(self.count, self.sides), start=self.count + self.bonus))

    @cached_property
    def totals(self) -> range:
        """Return the totals that the faces can add up to, before the bonus."""
        return range(self.count, self.count * self.sides + 1)

    @property
    def all_ways(self) -> int:
        return int(self.sides**self.count)

    def ways_up_to(self, total: int) -> int:
        """Return how many ways the faces can add up to `total` or less."""
        if self.count == 1:
            return min(max(total, 0), self.sides)
        # The spread is symmetrical, and the sum is shorter from the nearer end.
        if (mirrored := self.count * (self.sides + 1) - total - 1) < total:
            return self.all_ways - _summed_ways(self.count, self.sides, mirrored, 0)
        return _summed_ways(self.count, self.sides, total, 0)

    def average(self, least: int) -> Fraction:
        """Return the average with the bonus, counting any result under `least` as `least`."""
        shortfall = _summed_ways(self.count, self.sides, least - self.bonus - 1, 1)
        return Fraction(self.count * (self.sides + 1) + 2 * self.bonus, 2) + Fraction(shortfall, self.all_ways)


def _summed_ways(count: int, sides: int, total: int, extra_sums: int) -> int:
    """Count the ways to throw `total` or less, by inclusion and exclusion.

    With `extra_sums` of 1, add up those counts for every total up to `total`. Listing every total would take too long
    for a hundred dice.
    """
    overflowing = range(min((total - count) // sides, count) + 1)
    return sum(
        (-1 if dice % 2 else 1) * comb(count, dice) * comb(total - dice * sides + extra_sums, count + extra_sums)
        for dice in overflowing
    )


@lru_cache(maxsize=16)
def _ways(count: int, sides: int) -> tuple[int, ...]:
    ways = [1]
    for _ in range(count):
        # One more die: each total is the sum of the `sides` totals below it, taken from a running sum.
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for high, low in zip(running, [0] * sides + running, strict=False)]
    return tuple(ways)


@lru_cache(maxsize=256)
def read_dice(text: str, most: int = MOST_DICE) -> Dice:
    """Read `d6`, `1D6 + 1`, `2-7` or `4`. A ValueError says what was expected."""
    text = tidy(text)
    # A link turns "+" into a space, so a bare space before the bonus is a plus.
    if match := re.fullmatch(r"([0-9]*) ?d ?([0-9]+)(?:( ?[+-] ?| )([0-9]+))?", text):
        count, sides, sign, bonus = match.groups("")
        dice = Dice(int(count or 1), int(sides), int(bonus or 0) * (-1 if "-" in sign else 1))
        if not (dice.count and dice.sides):
            raise ValueError(_EXPECTED)
    elif match := re.fullmatch(r"([0-9]+) ?- ?([0-9]+)", text):
        dice = dice_for_range(int(match[1]), int(match[2]))
    elif re.fullmatch(r"\+? ?[0-9]+", text):
        dice = Dice(0, 1, int(text.lstrip("+")))
    else:
        raise ValueError(_EXPECTED)
    if dice.count > most or dice.sides > MOST_SIDES or abs(dice.bonus) > MOST_BONUS:
        raise ValueError(f"at most {most} dice of at most {MOST_SIDES} sides, plus or minus at most {MOST_BONUS}")
    return dice


def dice_for_range(low: int, high: int) -> Dice:
    """Return the dice that a range usually stands for: plain dice (2-8 is 2d4), or else the fewest with a bonus."""
    if low >= high:
        raise ValueError("a range that runs from low to high, such as 2-7")
    # Nobody rolls a handful of d3: 3-9 is 2d4+1.
    if 0 < low <= MOST_DICE and high % low == 0 and high // low in _USUAL_SIDES[low > 2 :]:
        return Dice(low, high // low)
    for count in range(1, min(low, MOST_DICE) + 1):
        steps, left = divmod(high - low, count)
        if not left and steps + 1 in _USUAL_SIDES:
            return Dice(count, steps + 1, low - count)
    return Dice(1, high - low + 1, low - 1)
