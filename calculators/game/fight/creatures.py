"""A fighter as the rules of attack and defence see it. This is where the fight caches those figures."""

from functools import lru_cache

from calculators.game.combatant import Combatant, creature_of
from calculators.game.conditions import ACTIONS, taken_by
from calculators.game.creature import DISARMED, Creature
from calculators.game.fight.state import Fight, Fighter, Turn
from calculators.game.hands import picking_up
from calculators.game.sheet import Sheet
from calculators.game.weakening import as_weakened
from calculators.rules.book import Rulebook, Rules


def can_act(fighter: Fighter, rules: Rules) -> bool:
    return not (fighter.away or (fighter.conditions and taken_by(fighter.states, ACTIONS, rules)))


def acting_fighter(fight: Fight, turn: Turn, rules: Rules) -> Fighter:
    """Return the fighter whose turn this is, as it stood before anything that happened at the same moment."""
    fighter = fight.fighters[turn.who]
    if DISARMED in turn.simultaneous:
        fighter = fighter._replace(hands=picking_up(fighter.sheet, fighter.hands, rules))
    return fighter.losing(*turn.simultaneous) if turn.simultaneous else fighter


def figures_of(fighter: Fighter, rules: Rules, slot: str = "") -> Creature:
    """Return its `creature_of`, with the weapon in hand or else the one in `slot`."""
    return _creature_of(fighter.combatant, slot, rules.book, rules.set)


@lru_cache(maxsize=512)
def _creature_of(combatant: Combatant, slot: str, book: Rulebook, rule_set: str) -> Creature:
    return creature_of(combatant, Rules(book, rule_set), slot)


def sheet_of(fighter: Fighter, rules: Rules) -> Sheet:
    """Return its sheet, with any levels or Strength that it has lost taken off."""
    return as_weakened(fighter.sheet, fighter.conditions, rules)
