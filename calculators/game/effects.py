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
    divisor: int = 1
    """This is 2 against a foe who takes half damage."""

    def points_for(self, thrown: int) -> int:
        return max((thrown + self.dice.bonus) // self.divisor, self.least)

    def total_for(self, points: int) -> int:
        """Return the least that the dice must show to do this many points."""
        return points * self.divisor - self.dice.bonus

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
        if self.divisor == 1:
            return self.dice.average(self.least)
        return sum(map(self.reaches, range(1, self.points_for(self.dice.totals[-1]) + 1)), Fraction(0))

    def ways_to_reach(self, points: int) -> int:
        """Return how many ways the dice can do this much damage or more."""
        short = self.dice.ways_up_to(self.total_for(points) - 1) if points > self.least else 0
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
