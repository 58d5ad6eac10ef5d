"""A fighter as the rules of attack and defence see it."""

from functools import lru_cache

from calculators.game.conditions import ACTIONS, taken_by
from calculators.game.creature import BARE_HANDS, DISARMED, MOUNTED, Creature
from calculators.game.fight.hands import picking_up
from calculators.game.fight.state import BARE, BUILD, OWN, Build, Fight, Fighter, Turn
from calculators.game.manoeuvres.disarm import attempts_needed
from calculators.game.sheet import Arm, OwnModifier, equipped, with_hands_busy
from calculators.rules.book import Rulebook, Rules


def can_act(fighter: Fighter, rules: Rules) -> bool:
    return not (fighter.away or (fighter.conditions and taken_by(fighter.states, ACTIONS, rules)))


def taking(fight: Fight, turn: Turn, rules: Rules) -> Fighter:
    """The one whose turn it is, as it stood when that moment came."""
    fighter = fight.fighters[turn.who]
    if not turn.spared:
        return fighter
    return (picking_up(fighter, rules) if DISARMED in turn.spared else fighter).losing(*turn.spared)


def creature_of(fighter: Fighter, rules: Rules, slot: str = "") -> Creature:
    """With the weapon in hand, or the one in `slot`. Its hit points are left out, so that a wound changes nothing."""
    return built(fighter[BUILD], slot or fighter.hands.main, False, rules.book, rules.set)


@lru_cache(maxsize=512)
def built(build: Build, slot: str, in_melee: bool, book: Rulebook, rule_set: str) -> Creature:
    conditions, sheet, hands, active, armed = build
    rules, states = Rules(book, rule_set), frozenset([each.key for each in conditions])
    own = {
        f"{OWN}{place}": OwnModifier(each.name, each.amount, frozenset(each.changes), always=False)
        for place, each in enumerate(conditions)
        if each.amount
    }
    # What a monster with no attacks on its card fights with is not known.
    fists = {} if sheet.body.is_monster and not sheet.arms else {BARE: Arm("", BARE_HANDS)}
    sheet = sheet._replace(
        arms={**sheet.arms, **fists},
        modifiers={**sheet.modifiers, **own},
        armed=sheet.armed or armed,
        two_weapons=bool(hands.off) and slot != BARE,
    )
    creature = equipped(sheet, slot, rules, hands.thrown and slot == hands.main and not in_melee, (*active, *own))
    creature = with_hands_busy(sheet, creature, rules)
    return creature._replace(
        conditions=states,
        hit_points=None,
        estimated=True,
        scores=tuple([each for each in creature.scores if each[0] != "horsemanship" or MOUNTED in states]),
        weapon=creature.weapon._replace(disarms_left=max(attempts_needed(creature, rules) - hands.loosened, 1)),
    )
