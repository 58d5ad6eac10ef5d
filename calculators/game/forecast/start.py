"""The fight that a forecast starts from."""

from typing import NamedTuple

from calculators.game.dice import Dice
from calculators.game.fight.state import PARTY, Fight, Fighter
from calculators.game.forecast.policy import Chance, throw


class Start(NamedTuple):
    fight: Fight
    unrolled: tuple[tuple[int, Dice], ...] = ()
    """These creatures' hit points are rolled afresh for each fight. Each id comes with its dice."""

    def rolled(self, chance: Chance) -> Fight:
        fighters = self.fight.fighters
        return self.fight.with_fighters(
            *[
                fighters[who]._replace(max_hit_points=max(throw(dice, chance) + dice.bonus, 1))
                for who, dice in self.unrolled
            ]
        )


def foes_by_group(fight: Fight) -> dict[int, list[Fighter]]:
    """Return the foes who are still fighting, by the id of their group."""
    found: dict[int, list[Fighter]] = {}
    for who in fight.standing_against(PARTY):
        found.setdefault(fight.fighters[who].group_id, []).append(fight.fighters[who])
    return found
