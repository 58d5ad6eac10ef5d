"""The table of punches and holds, which is read by the modified attack roll."""

from calculators.game.attack import modified_roll
from calculators.game.creature import BARE_HANDS, STUNNED, Creature, Weapon
from calculators.game.dice import Dice, read_dice
from calculators.game.effects import Gain
from calculators.game.procedure import Procedure, amount_throw, either
from calculators.game.rolls import D20, FOE, YOU, Roll, at_most
from calculators.game.situation import Situation
from calculators.game.terms import Term
from calculators.rules.book import Rules

_PERCENTILE = 100


def table_row(roll: Roll, face: int, foe: Creature, situation: Situation, rules: Rules) -> str:
    """Return the path of the table's row for this die. A hit that needs no die counts as the best roll."""
    rules.cite("rulings.bare_hands")
    modified = D20 if roll.need is None else modified_roll(roll, face, foe, situation, rules)
    return rules.row("published.unarmed.results", max(modified, 0))


def punch_dice(row: str, weapon: Weapon, situation: Situation, rules: Rules) -> Term | None:
    """Return a punch's damage as a term that holds dice, or None if the card or the DM has given it dice."""
    if situation.gauntlet:
        path = "published.unarmed.gauntlet"
        return Term("gauntlet", 0, path, (read_dice(rules.text(path)),))
    if not row or weapon.damage or f"weapons.{BARE_HANDS}.damage" in rules.book.originals:
        return None
    return Term("punch", 0, f"{row}.punch", (Dice(0, 1, _capped(row, "punch", rules)),))


def stunning(row: str, then: Procedure, rules: Rules) -> Procedure:
    """Return a punch's chance to stun, and for how long, which go on to `then`. Any other blow has no `row`."""
    if not row:
        return then
    rounds = Gain(FOE, STUNNED, read_dice(rules.text("published.unarmed.stun_rounds")))
    roll = at_most(YOU, "stun", Term("stun", _capped(row, "stun", rules), f"{row}.stun"), sides=_PERCENTILE)
    return either(roll, amount_throw(YOU, "rounds", rounds, then), then)


def _capped(row: str, column: str, rules: Rules) -> int:
    return min(rules.number(f"{row}.{column}"), rules.number(f"published.unarmed.{column}"))
