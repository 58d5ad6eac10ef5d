"""Distances in Tactics, and spans of time."""

from fractions import Fraction
from typing import NamedTuple

from calculators.rules.book import Rules

_HOURS_IN_A_DAY = 24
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
    return {unit: rounds_in(unit, rules) for unit in ("rounds", "minutes", "turns", "hours")}


def rounds_in(unit: str, rules: Rules) -> int:
    """Return how many of this rule set's rounds make a minute, a turn, an hour or a day."""
    minute = rules.number("tactics.time.rounds_per_minute") if rules.tactics else 1
    turn = minute * rules.number("tactics.time.minutes_per_turn" if rules.tactics else "published.time.rounds_per_turn")
    hour = turn * rules.number("tactics.time.turns_per_hour")
    return {"rounds": 1, "minutes": minute, "turns": turn, "hours": hour, "days": hour * _HOURS_IN_A_DAY}[unit]
