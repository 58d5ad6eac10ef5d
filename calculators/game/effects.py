"""What an attempt can do to either side. An amount is dice until it is thrown, and then a fixed number."""

from fractions import Fraction
from typing import NamedTuple

from calculators.game.dice import Dice


class Damage(NamedTuple):
    who: str
    dice: Dice
    """The dice, with every bonus included."""
    least: int
    temporary_percent: int = 0

    def points_for(self, thrown: int) -> int:
        return max(thrown + self.dice.bonus, self.least)

    @property
    def points(self) -> int:
        """Return the points of damage, once the dice have been thrown and replaced by a fixed number."""
        return self.points_for(0)

    def temporary_part(self, points: int) -> int:
        """Return how many of these points are temporary.

        The real part is rounded down, so an odd point is temporary.
        """
        return points - points * (100 - self.temporary_percent) // 100

    @property
    def average(self) -> Fraction:
        return self.dice.average(self.least)

    def ways_to_reach(self, points: int) -> int:
        """Return how many ways the dice can do this much damage or more."""
        short = self.dice.ways_up_to(points - 1 - self.dice.bonus) if points > self.least else 0
        return self.dice.all_ways - short

    def reaches(self, points: int) -> Fraction:
        return Fraction(self.ways_to_reach(points), self.dice.all_ways)


class Gain(NamedTuple):
    who: str
    condition: str
    dice: Dice | None = None
    """How many rounds it lasts, where the rule says."""


class Lose(NamedTuple):
    who: str
    condition: str


class Flung(NamedTuple):
    """How many feet a weapon flies."""

    dice: Dice


Effect = Damage | Gain | Lose | Flung
Amount = Damage | Gain | Flung
