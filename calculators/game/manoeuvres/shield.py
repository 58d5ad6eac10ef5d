"""Attacking with a shield."""

from calculators.game.attack import attack_roll, own_bonus
from calculators.game.creature import BARE_HANDS, PRONE, SHIELD_USED, UNAWARE, Creature, Weapon
from calculators.game.damage import NO_HARM, Harm, against, can_harm, damage_bonuses, damage_throw, harm
from calculators.game.dice import read_dice
from calculators.game.effects import Effect, Gain
from calculators.game.manoeuvres.manoeuvre import Manoeuvre, Option
from calculators.game.modifiers import MELEE
from calculators.game.procedure import Outcome, Procedure, either
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.saves import check, score, victims_score
from calculators.game.situation import Situation
from calculators.game.strike import FOE_FALLS
from calculators.game.terms import Term, ruled
from calculators.rules.book import Rules

YOU_FALL = Gain(YOU, PRONE)
_UNCOVERED = Gain(YOU, SHIELD_USED)


def shield_punch(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Procedure:
    hit = damage_throw(
        shield_harm(attacker, foe, situation, "shield_punch", rules), Outcome("hit", True, (_UNCOVERED,))
    )
    return either(_shield_attack_roll(attacker, foe, situation, rules), hit, Outcome("miss", False, (_UNCOVERED,)))


def shield_rush(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Procedure:
    blow, dexterity = shield_harm(attacker, foe, situation, "shield_rush", rules), score(attacker, "dex", rules)
    after_hit = check(YOU, dexterity, rules)._replace(key="balance")
    stumble = ruled(rules, "after_miss", "classic.shield_rush.after_miss")
    after_miss = check(YOU, dexterity, rules, stumble)._replace(key="stumble")

    def keeping_feet(roll: Roll, damage: Harm | None, key: str, success: bool, *effects: Effect) -> Procedure:
        up, down = (Outcome(key, success, (*effects, *own, _UNCOVERED)) for own in ((), (YOU_FALL,)))
        return either(roll, damage_throw(damage, up), damage_throw(damage, down))

    stands = keeping_feet(after_hit, blow, "stays_up", False)
    falls = keeping_feet(after_hit, blow, "knocked_down", True, *FOE_FALLS)
    struck = either(_bracing_check(foe, situation, rules), stands, falls)
    return either(
        _shield_attack_roll(attacker, foe, situation, rules), struck, keeping_feet(after_miss, None, "miss", False)
    )


def shield_harm(attacker: Creature, foe: Creature, situation: Situation, manoeuvre: str, rules: Rules) -> Harm:
    if not (situation.harms or can_harm(attacker._replace(weapon=Weapon()), foe, rules)):
        return NO_HARM
    path = f"classic.{manoeuvre}.damage"
    dice = Term("shield_dice", 0, path, (read_dice(rules.text(path)),))
    bonuses = damage_bonuses(attacker, rules, [Term("strength_damage", attacker.strength_damage)])
    return against(foe, Weapon(BARE_HANDS), harm(dice, bonuses, rules), rules)


def _shield_attack_roll(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Roll:
    """Return the attack roll. No bonus of the attacker's counts, but a penalty does unless it is the weapon's."""
    rules.cite("rulings.shield_attacks")
    own = own_bonus(attacker, rules, MELEE, situation.facing)
    penalties = [term for term in own if term.amount < 0 and term.key in ("ability_bonus", "modifier")]
    return attack_roll(attacker, foe, situation._replace(backstab=False), rules, own=penalties)


def _bracing_check(foe: Creature, situation: Situation, rules: Rules) -> Roll:
    cases = [situation.motion, *([UNAWARE] if foe.has(UNAWARE) else [])]
    modifiers = [ruled(rules, key, f"classic.shield_rush.{key}") for key in cases if key != "across"]
    return check(FOE, victims_score(foe, "dex", rules), rules, *modifiers)


def _needs_shield(attacker: Creature, foe: Creature, rules: Rules) -> str:
    return "no_shield" if attacker.defence.shield == "none" else ""


def _needs_large_shield(attacker: Creature, foe: Creature, rules: Rules) -> str:
    smallest = rules.rank("shield", rules.text("classic.shield_rush.smallest_shield"))
    return "small_shield" if rules.rank("shield", attacker.defence.shield) < smallest else ""


def _punch_damage(attacker: Creature, rules: Rules) -> str:
    return f"{shield_harm(attacker, Creature(), Situation(), 'shield_punch', rules).damage.dice} damage."


def _rush_damage(attacker: Creature, rules: Rules) -> str:
    dice = shield_harm(attacker, Creature(), Situation(), "shield_rush", rules).damage.dice
    return f"{dice} damage on any hit, and the foe falls prone."


SHIELD_PUNCH = Manoeuvre(
    "shield_punch",
    shield_punch,
    (_needs_shield,),
    bare=True,
    name="Shield-punch",
    goal="to hit",
    effect=_punch_damage,
    cost="No shield until your next attack.",
)
SHIELD_RUSH = Manoeuvre(
    "shield_rush",
    shield_rush,
    (_needs_shield, _needs_large_shield),
    options=(Option("motion", ("still", "toward", "away")),),
    bare=True,
    name="Shield-rush",
    goal="to floor",
    effect=_rush_damage,
    cost="No shield until your next attack, and you may fall.",
)
