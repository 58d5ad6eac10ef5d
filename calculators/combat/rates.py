"""How often a weapon attacks."""

from fractions import Fraction
from math import ceil, floor

from calculators.combat.combatant import Combatant
from calculators.core.answer import Line
from calculators.rules.book import Rules

THROWN_COLUMN = {"melee": "other-missile", "knife": "bow"}
"""For each kind of weapon that can be held or thrown, its column of the table when thrown."""


def column_of(rules: Rules, weapon: str, thrown: bool) -> str:
    kind = rules.aside().text(f"weapons.{weapon}.kind")
    if kind in THROWN_COLUMN:
        return THROWN_COLUMN[kind] if thrown else "melee"
    return kind


def attack_rate(who: Combatant, column: str) -> tuple[Fraction, Line]:
    """Attacks per round, with the line of working that says where the figure came from."""
    rules = who.rules
    rules.cite("rulings.who_has_rates")
    level = max((level for group, level in who.classes if group == "fighter"), default=0)
    rate = rules.fraction(f"{rules.row('classic.attack_rates', level or 1)}.{column}")
    row = f"fighter {level}" if level else "first row"
    return rate, Line(f"{rules.name('rate', column)}, {row}", str(rate), "attacks#rates")


def attacks_in_round(rate: Fraction, number: int) -> int:
    """A rate above one has its smaller share first; a rate below one shoots first and then reloads."""
    whole = floor if rate >= 1 else ceil
    return whole(rate * number) - whole(rate * (number - 1))
