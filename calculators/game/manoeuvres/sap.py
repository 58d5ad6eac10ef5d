"""Knocking a foe out."""

from functools import cache
from typing import NamedTuple

from calculators.game.attack import manoeuvre_roll
from calculators.game.conditions import is_helpless
from calculators.game.creature import BARE_HANDS, HELMET, KNOCKED_OUT, Creature, Weapon, sizes_larger
from calculators.game.damage import Harm, against, can_harm, damage_bonuses, harm, weapon_dice
from calculators.game.dice import Dice, read_dice
from calculators.game.effects import Gain
from calculators.game.manoeuvres.manoeuvre import Manoeuvre, melee_weapon
from calculators.game.procedure import Outcome, Procedure, Throw, amount_throw, either
from calculators.game.rates import only_shoots
from calculators.game.rolls import FOE, YOU, at_most
from calculators.game.situation import Situation
from calculators.game.strike import MISS
from calculators.game.terms import Term, ruled
from calculators.rules.book import Rules

_PERCENTILE = 100


class Knockout(NamedTuple):
    """The chance of a knockout, in percent: so much for each point of damage, up to a cap."""

    per_point: int
    cap: int

    def percent_for(self, points: int) -> int:
        return min(points * self.per_point, self.cap)


def knockout_rule(foe: Creature, rules: Rules) -> Knockout:
    per_point = rules.number(f"{rules.set}.sap.per_point")
    if is_helpless(foe, rules):
        return Knockout(
            per_point * rules.number("classic.sap.helpless_factor"), rules.number("classic.sap.helpless_cap")
        )
    return Knockout(per_point, rules.number(f"{rules.set}.sap.cap"))


def sap(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Procedure:
    rules.cite("rulings.sap")
    smallest, largest = rules.text("classic.sap.smallest"), rules.text("classic.sap.largest")
    if sizes_larger(smallest, foe.size, rules) > 0 or sizes_larger(foe.size, largest, rules) > 0:
        return Outcome("wrong_size", False)
    weapon = attacker.weapon
    key = weapon.key or BARE_HANDS
    dice = weapon_dice(weapon._replace(key=key), foe.size, rules)
    assert dice
    # Dice that are given outright stand for whatever is swung.
    if not (weapon.damage or situation.has_hit) and only_shoots(rules.book, key):
        return Outcome("wrong_weapon", False)
    if not (situation.harms or can_harm(attacker, foe, rules)):
        return Outcome("cannot_harm", False)
    if rules.tactics and foe.has(HELMET):
        penalty = ruled(rules, HELMET, "tactics.sap.helmet")
    else:
        penalty = ruled(rules, "sap", f"{rules.set}.sap.attack")
    blow = harm(dice, damage_bonuses(attacker, rules, weapon.to_damage), rules)
    # The blow is struck with the flat or the hilt.
    blow = against(foe, Weapon(BARE_HANDS), blow, rules)
    blow = harm(Term("dealt", 0, about=(Dice(0, 1, situation.dealt),)), (), rules) if situation.dealt else blow
    return either(
        manoeuvre_roll(attacker, foe, situation, rules, penalty), _damage_and_knockout(blow, foe, rules), MISS
    )


def _damage_and_knockout(blow: Harm, foe: Creature, rules: Rules) -> Throw:
    """Return the damage throw, which leaves out the weapon's magic, followed by the knockout and its duration."""
    rules.cite("rulings.temporary_damage")
    damage, terms = blow
    damage = damage._replace(temporary_percent=rules.number("classic.sap.temporary"))
    rule, rounds = knockout_rule(foe, rules), read_dice(rules.text("published.sap.rounds"))
    out = amount_throw(YOU, "rounds", Gain(FOE, KNOCKED_OUT, rounds), Outcome("knocked_out", True))

    @cache
    def knockout(percent: int) -> Throw:
        roll = at_most(YOU, "knockout", Term("knockout", percent), sides=_PERCENTILE)
        return either(roll, out, Outcome("still_standing", False))

    capped_from = rule.cap // (rule.per_point or 1) + 1
    cuts = [damage.total_for(points) for points in range(1, capped_from + 1)]
    return Throw(
        YOU,
        "damage",
        damage.dice,
        lambda total: knockout(rule.percent_for(damage.points_for(total))),
        cuts,
        effect=damage,
        terms=terms,
    )


def _describe_knockout(attacker: Creature, rules: Rules) -> str:
    return f"The foe is out for {rules.text('published.sap.rounds')} rounds."


SAP = Manoeuvre(
    "sap", sap, (melee_weapon,), called=True, goal="to knock out", effect=_describe_knockout, page="sap?has_hit=0"
)
