"""A power, a save or a morale check, from its first die to what it leaves behind."""

from calculators.game.combatant import Condition
from calculators.game.conditions import rule_of
from calculators.game.creature import CASTING
from calculators.game.fight import health, morale, power_dice
from calculators.game.fight.changes import with_change
from calculators.game.fight.events import EffectResolved, Happened, TargetResult
from calculators.game.fight.order import forfeit_attacks
from calculators.game.fight.power_dice import DueThrow
from calculators.game.fight.state import DEAD, MORALE, RECHARGING, Fight, Fighter, PendingEffect, RefusalError
from calculators.game.fight.uses import power_of, reason_unready
from calculators.game.powers import TURNING, Power
from calculators.game.saves import FAILED
from calculators.rules.book import Rules

_BURNING = ("fire", "acid")


def power_in_hand(fight: Fight, rules: Rules) -> Power:
    pending = fight.pending
    if pending.powers:
        try:
            return power_of(fight.fighters[pending.by], pending.powers[0], rules)
        except RefusalError:
            # The user's card has been edited meanwhile, and no longer has this power.
            return Power()
    source = "innate" if pending.magic else Power().source
    return Power(
        source=source,
        kind=pending.kind,
        save=pending.save,
        save_modifier=pending.modifier,
        damage=pending.damage,
        half=pending.halved,
    )


def course_of(fight: Fight, rules: Rules) -> DueThrow | list[TargetResult]:
    """Return the throw that is due with its thrower's id or, once all are in, the result for each target."""
    if fight.pending.check == MORALE:
        asking = morale.morale_throws(fight, rules)
    elif TURNING in fight.pending.powers:
        asking = power_dice.turning_throws(fight, rules)
    else:
        asking = power_dice.power_throws(fight, power_in_hand(fight, rules), rules)
    try:
        due = next(asking)
        for total in fight.pending.thrown:
            due = asking.send(total)
    except StopIteration as end:
        ended: list[TargetResult] = end.value
        return ended
    return due


def after_a_hit(fight: Fight, attacker: Fighter, target: int, rules: Rules, told: list[Happened]) -> Fight:
    """Start the attacker's powers that follow a hit, except any that would only repeat a condition of the target."""
    victim = fight.fighters[target]
    following = [
        each.key
        for each in attacker.sheet.powers
        if each.when == "hit" and not reason_unready(attacker, each) and (each.levels or not victim.has(each.condition))
    ]
    if victim.has(DEAD) or not following:
        return fight
    return advance_effect(
        fight._replace(pending=PendingEffect((target,), by=attacker.id, powers=tuple(following))), rules, told
    )


def advance_effect(fight: Fight, rules: Rules, told: list[Happened]) -> Fight:
    """Apply the pending effect if all its dice are in, and return the fight.

    A spell counts as cast before anyone is hurt.
    """
    if not isinstance(ended := course_of(fight, rules), list):
        return fight
    pending, power = fight.pending, power_in_hand(fight, rules)
    is_a_spell = fight.order and not (pending.by or pending.check) and fight.fighters[fight.turn.who].has(CASTING)
    user = fight.turn.who if is_a_spell else pending.by
    told.append(EffectResolved(fight, user, tuple(ended)))
    if pending.check == MORALE:
        fight = morale.with_check_noted(fight, fight.fighters[pending.targets[0]].side, rules)
    fight = _spend_power(fight, fight.fighters[user], power) if user else fight
    for result in ended:
        was = fight.fighters[result.who]
        fight = with_change(fight, _apply_result(was, result, power, rules), rules)
        if power.is_magic and fight.fighters[result.who].has(DEAD) and not was.has(DEAD):
            fight = fight._replace(morale_marks=(*fight.morale_marks, f"{was.side}:slain:{was.id}"))
    if pending.powers[1:] and not fight.fighters[pending.targets[0]].has(DEAD):
        return advance_effect(
            fight._replace(pending=pending._replace(powers=pending.powers[1:], thrown=())), rules, told
        )
    return fight._replace(pending=PendingEffect())


def _spend_power(fight: Fight, user: Fighter, power: Power) -> Fight:
    """Spend a use of the power and, if the power takes the user's action, the rest of the turn too."""
    key = power.key or user.power
    user = health.spending(user, key) if power.uses or not power.key else user
    user = user.gaining(Condition(RECHARGING, fight.round + power.wait, power.name)) if power.wait else user
    if power.is_magic and (mark := f"{user.side}:magic") not in fight.morale_marks:
        fight = fight._replace(morale_marks=(*fight.morale_marks, mark))
    if power.when == "hit" or power.keeps_attacks:
        return fight.with_fighters(user)
    fight = fight.with_fighters(user.losing(CASTING)._replace(made_announced_attack=bool(fight.order)))
    return forfeit_attacks(fight, user.id, fight.attacks_left(user.id))


def _apply_result(fighter: Fighter, result: TargetResult, power: Power, rules: Rules) -> Fighter:
    if result.points < 0:
        fighter = fighter if fighter.has(DEAD) else health.healed(fighter, -result.points, rules)
    else:
        fighter = health.hurt(fighter, result.points, rules, burning=power.kind in _BURNING)
    fighter = health.lose_spell(fighter) if result.result == FAILED.key else fighter
    for condition in result.conditions:
        is_lasting = rule_of(condition.key, rules.book).lasting
        fighter = health.afflicted(fighter, condition, rules) if is_lasting or not fighter.is_down else fighter
    return fighter
