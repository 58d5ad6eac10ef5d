"""Turning undead."""

from calculators.game.creature import Creature
from calculators.game.procedure import Outcome, Procedure, either
from calculators.game.rolls import D20, YOU, Roll
from calculators.game.terms import Term
from calculators.rules.book import DASH, Rules

TURNED, DESTROYED, UNMOVED = Outcome("turned", True), Outcome("destroyed", True), Outcome("not_turned", False)
DESTROYS_MORE = Outcome("destroyed_more", True)
BY_HIT_DICE = "other"
_WITH_NO_ROLL = {"t": TURNED, "d": DESTROYED, "d*": DESTROYS_MORE, DASH: UNMOVED}


def paladin_level(level: int, rules: Rules) -> int:
    """Return the level of priest that a paladin turns as, which is 0 for one who cannot yet."""
    return max(level - rules.number("published.turning.paladin_lag"), 0)


def row_of_undead(kind: str, creature: Creature, rules: Rules) -> str:
    if kind != BY_HIT_DICE:
        return kind
    return rules.text(rules.row("published.turning.by_hit_dice", creature.classes[0].level))


def cell_of(level: int, undead: str, rules: Rules) -> str:
    """Return the path of the turning table's cell for this level of priest and this row of undead."""
    return rules.row(f"published.turning.table.{undead}", level)


def turning(level: int, undead: str, rules: Rules) -> Procedure:
    cell = rules.text(path := cell_of(level, undead, rules)) if level else DASH
    if cell in _WITH_NO_ROLL:
        return _WITH_NO_ROLL[cell]
    need = Term("turning", int(cell), path, (undead, level))
    return either(Roll(YOU, "turning", need.amount, range(need.amount, D20 + 1), (need,)), TURNED, UNMOVED)
