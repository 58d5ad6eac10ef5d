"""Pieces of an answer that several calculators give."""

from fractions import Fraction

from calculators.game.rates import Rate
from calculators.rules.book import Rules
from calculators.text import figure
from calculators.views.answer import Line, Tiles

_USUAL_ACS = range(10, -11, -1)
_AC_LABELS = {ac: f"AC {figure(ac)}" for ac in _USUAL_ACS}


def against_each_ac(title: str, need_for_zero: int, current: int | None = None) -> Tiles:
    """Return the roll needed against each AC from 10 to −10, with `current` picked out."""
    lines = [Line(label, figure(need_for_zero - ac)) for ac, label in _AC_LABELS.items()]
    return Tiles(title, lines, _USUAL_ACS.index(current) if current is not None and current in _USUAL_ACS else None)


def rate_lines(rate: Rate, rules: Rules) -> list[Line]:
    row = (f"fighter {rate.level}" if rate.level else "first row") + (
        ", a row on for a specialist" if rate.specialist else ""
    )
    lines = [
        Line(
            f"{rules.name('rate', rate.column)}, {row}" if rate.column else "As given", str(rate.base), "attacks#rates"
        )
    ]
    if rate.fraction_left != 1:
        lines.append(Line("After a half move", f"× {rate.fraction_left}", "missiles"))
    if rate.second_weapon:
        lines.append(Line("A second weapon", f"+{rate.second_weapon}", "two-weapons", "published"))
    return [*lines, *speed_lines(rate.speed)]


def speed_lines(factor: Fraction) -> list[Line]:
    return [Line("Hasted" if factor > 1 else "Slowed", f"× {factor}", "attacks#haste", "published")] * (factor != 1)
