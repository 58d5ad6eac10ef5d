"""Seizing what a foe holds, and trapping its weapon."""

from calculators.game.attack import manoeuvre_roll, opposed_roll
from calculators.game.conditions import is_helpless
from calculators.game.contests import lowest_hit, struggle
from calculators.game.creature import DISARMED, PINNED, PINNING, Creature
from calculators.game.effects import Gain, Lose
from calculators.game.manoeuvres.manoeuvre import Manoeuvre, armed_foe, melee_weapon
from calculators.game.procedure import Outcome, Procedure, Throw, either
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.saves import check, score, victims_score
from calculators.game.situation import Situation
from calculators.game.strike import MISS
from calculators.game.terms import ruled
from calculators.rules.book import Rules

BROKE_FREE = Outcome("broke_free", True)
"""The pin landed, which is all that it set out to do, and the first struggle broke it."""
HELD = Outcome("pinned", True, (Gain(FOE, PINNED), Gain(YOU, PINNING)))


TAKEN = Outcome("taken", True, (Gain(FOE, DISARMED),))
FREED = Outcome("free", True, (Lose(YOU, PINNED),))
STILL_PINNED = Outcome("still_pinned", False)


def grab(attacker: Creature, holder: Creature, situation: Situation, rules: Rules) -> Procedure:
    kept = Outcome("keeps_hold", False)
    if is_helpless(holder, rules):
        return either(manoeuvre_roll(attacker, holder, situation, rules), TAKEN, MISS)
    if rules.tactics:
        rules.cite("rulings.tactics_disarm")
        mine = opposed_roll(YOU, attacker, ruled(rules, "against_ac", "tactics.grab.ac"), rules)
        theirs = opposed_roll(FOE, holder, ruled(rules, "against_ac", "tactics.grab.victim_ac"), rules)
        return lowest_hit(mine, theirs, TAKEN, kept)
    hit = manoeuvre_roll(attacker, holder, situation, rules, ruled(rules, "grab", "classic.grab.attack"))
    return either(
        hit, struggle(_strength_check(YOU, attacker, rules), _strength_check(FOE, holder, rules), TAKEN, kept), MISS
    )


def pin(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Throw:
    rules.cite("rulings.strength_struggle")
    hit = manoeuvre_roll(attacker, foe, situation, rules, ruled(rules, "pin", "classic.pin.attack"))
    return either(
        hit, struggle(_strength_check(FOE, foe, rules), _strength_check(YOU, attacker, rules), BROKE_FREE, HELD), MISS
    )


def break_free(pinned: Creature, holder: Creature, situation: Situation, rules: Rules) -> Procedure:
    """Return the procedure for a later struggle against a pin, made by the one who is pinned."""
    return struggle(_strength_check(YOU, pinned, rules), _strength_check(FOE, holder, rules), FREED, STILL_PINNED)


def _strength_check(who: str, creature: Creature, rules: Rules) -> Roll:
    rules.cite("rulings.strength_struggle")
    return check(who, (victims_score if who == FOE else score)(creature, "str", rules), rules)


GRAB = Manoeuvre(
    "grab",
    grab,
    (armed_foe,),
    provokes=True,
    bare=True,
    exposes=True,
    goal="to take it",
    effect="You take the weapon or item.",
    examples=(
        ("Snatching a wand", "rules=classic&level=7&str=17&target_ac=5&target_str=12"),
        ("Taking a thief's dagger", "rules=tactics&level=7&target_group=rogue&target_level=5"),
    ),
)
PIN = Manoeuvre(
    "pin", pin, (melee_weapon, armed_foe), goal="to pin", effect="Neither of you can use the weapons involved."
)
BREAK_FREE = Manoeuvre("break_free", break_free)
