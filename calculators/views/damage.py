"""The damage that an attack may do: its average, the chance of dropping the foe, and a chart."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise

from calculators.game.creature import Creature
from calculators.game.damage import average_damage, chance_to_drop, chances_of_damage, possible_damage
from calculators.game.effects import Damage
from calculators.game.procedure import odds
from calculators.text import decimal, percent
from calculators.views.answer import Block, Column, Columns, Result
from calculators.views.play import Play

_MOST_COLUMNS = 16
_MANY_DICE = 20
"""With more dice than this, each column is slow to work out, so the chart has only a few."""
_FEW_COLUMNS = 5


def average_result(average: Fraction) -> Result:
    return Result("average_damage", "Avg. damage per try", average, decimal(average, 1))


def damage_figures(play: Play, foe: Creature) -> tuple[list[Result], list[Block]]:
    """Return the results and the chart for one attack's damage, before any die is thrown. A miss counts as 0."""
    if not (possible := possible_damage(odds(play.procedure))):
        return [], []
    average, dropping = average_damage(possible), chance_to_drop(foe, possible)
    results = [average_result(average)]
    legend = f"An attack averages {decimal(average, 1)}, a miss counting 0."
    if dropping is not None:
        results.append(Result("drops", "Drops the foe", dropping))
        legend += f" Its chance of {foe.hit_points} or more, which drops the foe, is {percent(dropping)}."
    columns = _columns(possible, foe.hit_points)
    one_number_each = int(columns[-1].label) - int(columns[0].label) < len(columns)
    return results, [
        Columns("The damage of a hit" + ("" if one_number_each else ", from each number up"), columns, legend)
    ]


def _columns(possible: Mapping[Damage, Fraction], hit_points: int | None) -> list[Column]:
    """Return the chart's columns, each covering the damage from its own label up to the next column's."""
    low = min(damage.points_for(damage.dice.totals[0]) for damage in possible)
    high = max(damage.points_for(damage.dice.totals[-1]) for damage in possible)
    most = _FEW_COLUMNS if any(damage.dice.count > _MANY_DICE for damage in possible) else _MOST_COLUMNS
    width = (high - low) // (most if high < 100 else min(most, _MOST_COLUMNS // 2)) + 1
    # One column starts at the foe's hit points, so that none straddles them.
    anchor = hit_points if hit_points and low < hit_points <= high else low
    starts = sorted({low, *range(low + (anchor - low) % width, high + 1, width)})
    reached = chances_of_damage(possible, [*starts, high + 1])
    return [
        Column(str(start), (this - following) / reached[0], hit_points is not None and start >= hit_points)
        for start, (this, following) in zip(starts, pairwise(reached), strict=True)
    ]
