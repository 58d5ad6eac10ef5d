"""Distances and spans of time, in Tactics."""

from fractions import Fraction
from typing import NamedTuple

from calculators.rules.book import Rules

_OVER_TWO_PHASES = ("move", "charge")


class Move(NamedTuple):
    multiple: Fraction
    distance: Fraction
    ac: int
    first_phase: Fraction | None
    """The distance covered in the base phase, if the move takes two phases."""


def move_at(rate: Fraction, pace: str, rules: Rules) -> Move:
    multiple = rules.fraction(f"tactics.movement.{pace}.distance")
    first = rate * min(rules.fraction("tactics.first_phase.distance"), multiple) if pace in _OVER_TWO_PHASES else None
    return Move(multiple, rate * multiple, rules.number(f"tactics.movement.{pace}.ac"), first)


def rounds_in_each_unit(rules: Rules) -> dict[str, int]:
    minute = rules.number("tactics.time.rounds_per_minute")
    turn = minute * rules.number("tactics.time.minutes_per_turn")
    return {"rounds": 1, "minutes": minute, "turns": turn, "hours": turn * rules.number("tactics.time.turns_per_hour")}
