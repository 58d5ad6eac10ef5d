"""How often a creature attacks."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from calculators.game.conditions import speed
from calculators.game.creature import MONSTER, SURPRISED, Class, Creature, classes_of, per_levels
from calculators.game.terms import Term, ruled, total
from calculators.rules.book import DASH, Rulebook, Rules

SPECIALISED = ("specialised", "double-specialised")
_THROWN_COLUMN = {"melee": "other-missile", "knife": "bow"}
"""For each kind of weapon that is held in melee, its column of the table when thrown."""


class Rate(NamedTuple):
    per_round: Fraction
    base: Fraction
    """The table's figure, or the one that was given."""
    column: str
    """The column of the table that was used, or blank if the figure was given."""
    level: int
    """The fighter level that it goes by, 0 for anyone else."""
    specialist: bool = False
    fraction_left: Fraction = Fraction(1)
    """The fraction of the rate that is left after a half move."""
    second_weapon: int = 0
    speed: Fraction = Fraction(1)
    """The factor for being hasted or slowed."""


def only_shoots(book: Rulebook, weapon: str) -> bool:
    """Say whether a weapon only shoots, and so is of no use in melee."""
    return book.find(f"weapons.{weapon}.kind") not in _THROWN_COLUMN


def can_be_thrown(book: Rulebook, weapon: str) -> bool:
    """Say whether this is a melee weapon that can also be thrown."""
    return not only_shoots(book, weapon) and book.find(f"weapons.{weapon}.thrown")


def attack_rate(creature: Creature, rules: Rules, after_half_move: bool = False) -> Rate:
    classes_of(creature, rules)
    weapon, column, level = creature.weapon, _rate_column(creature, rules), creature.level_as("fighter")
    specialist = (
        weapon.specialist and column == "melee" and not weapon.rate and rules.switch("rulings.specialist_attacks")
    )
    base = weapon.rate or rules.fraction(f"{_rate_row(level, specialist, rules)}.{column}")
    path = "tactics.missiles.after_half_move" if rules.tactics else "published.movement.shooting"
    fraction_left = rules.fraction(path) if after_half_move and column != "melee" else Fraction(1)
    second = rules.number("published.two_weapons.extra_attacks") if weapon.paired and column == "melee" else 0
    factor = speed(creature, rules)
    whole = (base * fraction_left + second) * factor
    return Rate(whole, base, "" if weapon.rate else column, level, specialist, fraction_left, second, factor)


def _rate_row(level: int, specialist: bool, rules: Rules) -> str:
    """Return the path of this level's row of attack rates. A specialist goes one row down, if there is one."""
    rules.cite("rulings.who_has_rates")
    rows = [f"classic.attack_rates.{band}" for band in rules.book.find("classic.attack_rates")]
    own = rows.index(rules.row("classic.attack_rates", level or 1))
    return rows[min(own + 1, len(rows) - 1) if specialist else own]


def attacks_in_round(rate: Fraction, number: int) -> int:
    """Return how many attacks come in the round with this number."""
    return attacks_by_end_of(rate, number) - attacks_by_end_of(rate, number - 1)


def attacks_by_end_of(rate: Fraction, number: int) -> int:
    """Count the attacks made by the end of the round with this number.

    A rate above one has its round of fewer attacks first. A rate below one shoots first and then reloads.
    """
    return floor(rate * number) if rate >= 1 else ceil(rate * number)


def drawing_time(skill: str, fastdraw: bool, rules: Rules) -> Term:
    """Return the segments that drawing a weapon takes. Fastdraw does not help someone who lacks the skill for it."""
    row = f"classic.drawing.{skill}"
    if fastdraw and rules.text(f"{row}.fastdraw") != DASH:
        return ruled(rules, "fastdraw", f"{row}.fastdraw", skill)
    return ruled(rules, "drawing", f"{row}.normal", skill)


def free_attack_cap(creature: Creature, rules: Rules) -> list[Term]:
    """Return the most attacks of opportunity in a round, by whichever of the creature's classes gives most."""

    def terms(class_: Class) -> list[Term]:
        key = "warriors" if class_.group in ("fighter", MONSTER) else "others"
        extra = per_levels(class_, "tactics.opportunity.levels_per_extra", rules)
        return [ruled(rules, key, f"tactics.opportunity.{key}"), extra]

    best = max(map(terms, classes_of(creature, rules)), key=total)
    return [Term("caught_surprised", 0, "tactics.opportunity")] if creature.has(SURPRISED) else best


def _rate_column(creature: Creature, rules: Rules) -> str:
    weapon = creature.weapon
    kind = rules.aside().text(f"weapons.{weapon.key}.kind") if weapon.key else "melee"
    if kind not in _THROWN_COLUMN:
        return kind
    return _THROWN_COLUMN[kind] if weapon.missile else "melee"
