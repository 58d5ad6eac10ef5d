"""The fight that a forecast starts from."""

from functools import lru_cache
from typing import NamedTuple

from calculators.game.dice import Dice
from calculators.game.fight.state import Fight
from calculators.game.forecast.assumptions import with_assumptions
from calculators.game.forecast.policy import Chance, throw

_assumed = lru_cache(maxsize=1)(with_assumptions)


class Start(NamedTuple):
    fight: Fight
    unrolled: tuple[tuple[int, Dice], ...] = ()
    """These creatures' hit points are rolled afresh for each fight. Each id comes with its dice."""

    def rolled(self, chance: Chance) -> Fight:
        fight = _assumed(self.fight)
        fighters = fight.fighters
        return fight.with_fighters(
            *[
                fighters[who]._replace(full_hit_points=max(throw(dice, chance) + dice.bonus, 1))
                for who, dice in self.unrolled
            ]
        )
