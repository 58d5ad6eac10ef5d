"""How often a creature attacks."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from calculators.game.creature import MONSTER, SURPRISED, Class, Creature, classes_of, per_levels
from calculators.game.terms import Term, ruled, total
from calculators.rules.book import DASH, Rulebook, Rules

_THROWN_COLUMN = {"melee": "other-missile", "knife": "bow"}
"""For each kind of weapon that is held in melee, its column of the table when thrown."""


class Rate(NamedTuple):
    per_round: Fraction
    column: str
    level: int
    """The fighter level that it goes by, 0 for anyone else."""
    share: Fraction = Fraction(1)
    """What was left of the table's rate after a half move."""


def only_shoots(book: Rulebook, weapon: str) -> bool:
    """Whether a weapon is of no use in melee."""
    return book.find(f"weapons.{weapon}.kind") not in _THROWN_COLUMN


def can_be_thrown(book: Rulebook, weapon: str) -> bool:
    """Whether a melee weapon can be."""
    return not only_shoots(book, weapon) and book.find(f"weapons.{weapon}.thrown")


def attack_rate(creature: Creature, rules: Rules, after_half_move: bool = False) -> Rate:
    rules.cite("rulings.who_has_rates")
    classes_of(creature, rules)
    column, level = _column(creature, rules), creature.level_as("fighter")
    rate = rules.fraction(f"{rules.row('classic.attack_rates', level or 1)}.{column}")
    slowed = after_half_move and rules.tactics and column != "melee"
    share = rules.fraction("tactics.missiles.after_half_move") if slowed else Fraction(1)
    if (rate * share).denominator > 1:
        rules.cite("rulings.split_rates")
    return Rate(rate * share, column, level, share)


def attacks_in_round(rate: Fraction, number: int) -> int:
    """A rate above one has its smaller share first; a rate below one shoots first and then reloads."""
    whole = floor if rate >= 1 else ceil
    return whole(rate * number) - whole(rate * (number - 1))


def drawing_time(skill: str, fastdraw: bool, rules: Rules) -> Term:
    """In segments. Fastdraw is of no help to someone who lacks the skill for it."""
    row = f"classic.drawing.{skill}"
    if fastdraw and rules.text(f"{row}.fastdraw") != DASH:
        return ruled(rules, "fastdraw", f"{row}.fastdraw", skill)
    return ruled(rules, "drawing", f"{row}.normal", skill)


def free_attack_cap(creature: Creature, rules: Rules) -> list[Term]:
    """The most attacks of opportunity in a round, from whichever class gives most."""

    def terms(of: Class) -> list[Term]:
        key = "warriors" if of.group in ("fighter", MONSTER) else "others"
        extra = per_levels(of, "tactics.opportunity.levels_per_extra", rules)
        return [ruled(rules, key, f"tactics.opportunity.{key}"), extra]

    best = max(map(terms, classes_of(creature, rules)), key=total)
    return [Term("caught_surprised", 0, "tactics.opportunity")] if creature.has(SURPRISED) else best


def _column(creature: Creature, rules: Rules) -> str:
    weapon = creature.weapon
    kind = rules.aside().text(f"weapons.{weapon.key}.kind") if weapon.key else "melee"
    if kind not in _THROWN_COLUMN:
        return kind
    return _THROWN_COLUMN[kind] if weapon.missile else "melee"
