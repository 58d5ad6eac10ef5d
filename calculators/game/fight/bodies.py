"""A fighter as the rules of attack and defence see it."""

from calculators.game.creature import DISARMED, HELPLESS, PRONE, Creature
from calculators.game.fight.state import OWN, SENSELESS, STUNNED, Fighter
from calculators.game.sheet import OwnModifier, equipped
from calculators.rules.book import Rules


def slot_in_hand(fighter: Fighter) -> str:
    return fighter.slot if fighter.slot in fighter.sheet.arms else next(iter(fighter.sheet.arms), "")


def creature_of(fighter: Fighter, rules: Rules, slot: str | None = None) -> Creature:
    """With the weapon in hand, or the one in `slot`. The disarmed have none."""
    in_hand, sheet, states = slot_in_hand(fighter), fighter.sheet, fighter.states
    own = {
        f"{OWN}{place}": OwnModifier(each.name, each.amount, frozenset(each.changes), always=False)
        for place, each in enumerate(fighter.conditions)
        if each.amount
    }
    if own:
        sheet = sheet._replace(modifiers={**sheet.modifiers, **own})
    if fighter.armed:
        sheet = sheet._replace(armed=True)
    if states & SENSELESS:
        states.add(HELPLESS)
    if STUNNED in states:
        states.add(PRONE)
    slot = "" if DISARMED in states else in_hand if slot is None else slot
    creature = equipped(sheet, slot, rules, fighter.thrown and slot == in_hand, (*fighter.active, *own))
    points = fighter.hit_points
    return creature._replace(conditions=frozenset(states), hit_points=None if points is None else max(points, 1))
