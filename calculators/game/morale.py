"""A morale check."""

from collections.abc import Iterable

from calculators.game.creature import Class
from calculators.game.dice import Dice
from calculators.game.procedure import Outcome, Throw, roll_throw
from calculators.game.rolls import YOU, Roll
from calculators.game.terms import Term, ruled, total, without_zeros
from calculators.rules.book import Rules

MORALE_DICE = Dice(2, 10)
HOLDS, BACKS_OFF, FLEES = Outcome("holds", True), Outcome("withdrawing", False), Outcome("fleeing", False)


def morale_modifier(key: str, rules: Rules) -> Term:
    return ruled(rules, "morale_modifier", f"published.morale.modifiers.{key}", key)


def for_hit_dice(of: Class, rules: Rules) -> Term:
    if of.under_one_die:
        return morale_modifier("hd_under_1" if of.level else "hd_half", rules)
    return ruled(rules, "morale_hit_dice", rules.row("published.morale.hit_dice", of.level), of)


def morale_check(rating: int, modifiers: Iterable[Term], rules: Rules) -> Throw:
    """Return the throw for a morale check. A creature that narrowly fails backs off, and one that does worse flees."""
    terms = (Term("morale", rating), *without_zeros(modifiers))
    need, faces = total(terms), MORALE_DICE.totals
    worst = need + rules.number("published.morale.near_miss")
    roll = Roll(
        YOU, "morale", need, range(faces.start, min(need + 1, faces.stop)), terms, True, faces[-1], dice=MORALE_DICE
    )
    return roll_throw(
        roll, lambda thrown: HOLDS if thrown <= need else BACKS_OFF if thrown <= worst else FLEES, [worst + 1]
    )
