"""A power, a save or a morale check, from its first die to what it leaves behind."""

from calculators.game.conditions import ATTACK, ATTACKED, Condition, rule_of
from calculators.game.creature import CASTING
from calculators.game.fight import health, morale, power_dice
from calculators.game.fight.changes import with_change
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.events import EffectResolved, Happened, TargetResult
from calculators.game.fight.order import forfeit_attacks
from calculators.game.fight.questions import Doubt, about_power
from calculators.game.fight.state import (
    DEAD,
    MASSIVE_DAMAGE,
    MORALE,
    RECHARGING,
    TOUCH_READY,
    Fight,
    Fighter,
    PendingEffect,
    RefusalError,
)
from calculators.game.fight.throwing import DISPELLED, DueThrow
from calculators.game.fight.turning_dice import turning_throws
from calculators.game.fight.uses import is_ready_to_touch, is_under, power_of, reason_unready
from calculators.game.powers import TURNING, Power, caster_level
from calculators.game.saves import FAILED
from calculators.game.strike import MISS
from calculators.game.weakening import CHILLED
from calculators.rules.book import Rules

_BURNING = ("fire", "acid")


def power_in_hand(fight: Fight, rules: Rules) -> Power:
    pending = fight.pending
    if pending.powers:
        try:
            return power_of(fight.fighters[pending.by], pending.powers[0], rules).as_delivered
        except RefusalError:
            # The user's card has been edited meanwhile, and no longer has this power.
            return Power()
    source = "innate" if pending.magic else Power().source
    return Power(
        name="Massive damage" * (pending.check == MASSIVE_DAMAGE),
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
        asking = turning_throws(fight, rules)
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


def doubts(fight: Fight, rules: Rules) -> list[Doubt]:
    """Return what the DM has yet to say about the targets of the pending effect, or about its user."""
    pending, power = fight.pending, power_in_hand(fight, rules)
    if pending.overruled or pending.thrown or pending.check:
        return []
    user = fight.fighters.get(pending.by)
    living = [each for who in pending.targets if not (each := fight.fighters[who]).has(DEAD)]
    return [doubt for each in living for doubt in about_power(power, user, each, rules)]


def with_saves_against_shock(fight: Fight, shocked: tuple[int, ...]) -> Fight:
    """Return the fight waiting for these fighters to save against massive damage, after any effect in hand."""
    if fight.pending.targets:
        return fight._replace(pending=fight.pending._replace(shocked=(*fight.pending.shocked, *shocked)))
    saves = PendingEffect(shocked, "death", conditions=(Condition(DEAD),), check=MASSIVE_DAMAGE)
    return fight._replace(pending=saves) if shocked else fight


def after_a_hit(fight: Fight, attacker: Fighter, slot: str, target: int, rules: Rules, told: list[Happened]) -> Fight:
    """Start the powers that follow a hit with this attack, except any that would only repeat one on the target."""
    victim = fight.fighters[target]
    following = [
        each.key
        for each in attacker.sheet.powers
        if each.when == "hit"
        and each.attack in (0, _place_of(slot, attacker))
        and not reason_unready(attacker, each, rules)
        and not is_under(victim, each)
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
    if doubts(fight, rules) or not isinstance(ended := course_of(fight, rules), list):
        return fight
    pending, power = fight.pending, power_in_hand(fight, rules)
    is_a_spell = fight.order and not (pending.by or pending.check) and fight.fighters[fight.turn.who].has(CASTING)
    user = fight.turn.who if is_a_spell else pending.by
    told.append(EffectResolved(fight, user, tuple(ended)))
    if pending.check == MORALE:
        fight = morale.with_check_noted(fight, fight.fighters[pending.targets[0]], rules)
    fight, shocked = _spend_power(fight, fight.fighters[user], power, ended, rules) if user else fight, pending.shocked
    for result in ended:
        was = fight.fighters[result.who]
        is_attacked = (user and was.side != fight.fighters[user].side and not power.allies) or result.points > 0
        now = health.after_moment(was, ATTACKED, rules) if is_attacked and not pending.check else was
        fight = with_change(fight, _apply_result(now, result, power, rules), rules)
        shocked += (was.id,) * health.is_massive(fight.fighters[was.id], result.points, rules)
        if power.is_magic and fight.fighters[result.who].has(DEAD) and not was.has(DEAD):
            fight = fight._replace(morale_marks=(*fight.morale_marks, f"{was.side}:slain:{was.id}"))
    if pending.powers[1:] and not fight.fighters[pending.targets[0]].has(DEAD):
        return advance_effect(
            fight._replace(pending=pending._replace(powers=pending.powers[1:], thrown=(), shocked=shocked)), rules, told
        )
    living = tuple([who for who in dict.fromkeys(shocked) if not fight.fighters[who].has(DEAD)])
    return with_saves_against_shock(fight._replace(pending=PendingEffect()), living)


def _place_of(slot: str, attacker: Fighter) -> int:
    """Return which attack of its routine this is, from 1, or with no routine, which of its weapons."""
    slots = attacker.sheet.routine or tuple(attacker.sheet.weapons)
    return slots.index(slot) + 1 if slot in slots else 0


def _spend_power(fight: Fight, user: Fighter, power: Power, results: list[TargetResult], rules: Rules) -> Fight:
    """Spend a use of the power and, if the power takes the user's action, the rest of the turn too."""
    key = power.key or user.power
    if not is_ready_to_touch(user, power):
        user = health.spending(user, key) if power.uses or not power.key else user
        rounds = power.touch_rounds + power.touch_per_level * caster_level(figures_of(user, rules), power)
        user = user.gaining(fight.timed(Condition(TOUCH_READY, name=power.name), rounds)) if rounds else user
    if power.discharges and any(each.result != MISS.key for each in results):
        user = health.relieved(user, [each for each in user.conditions if each.name == power.name], rules)
    if not power.allies and any(fight.fighters[each.who].side != user.side for each in results):
        user = health.after_moment(user, ATTACK, rules)
    user = user.gaining(Condition(RECHARGING, fight.round + power.wait, power.name)) if power.wait else user
    if power.is_magic and (mark := f"{user.side}:magic") not in fight.morale_marks:
        fight = fight._replace(morale_marks=(*fight.morale_marks, mark))
    if power.when == "hit" or power.keeps_attacks:
        return fight.with_fighters(user)
    fight = fight.with_fighters(health.done_casting(user, rules)._replace(made_announced_attack=bool(fight.order)))
    return forfeit_attacks(fight, user.id, fight.attacks_left(user.id))


def _apply_result(fighter: Fighter, result: TargetResult, power: Power, rules: Rules) -> Fighter:
    if result.result == DISPELLED:
        return health.relieved(fighter, [each for each in fighter.conditions if each.key == power.dispels], rules)
    if result.points < 0:
        fighter = fighter if fighter.has(DEAD) else health.cured(fighter, -result.points, rules, power.heal_all)
    else:
        fighter = health.hurt(fighter, result.points, rules, burning=power.kind in _BURNING)
    fighter = health.lose_spell(fighter, rules) if result.result == FAILED.key else fighter
    for condition in result.conditions:
        is_lasting = condition.until or rule_of(condition.key, rules.book).lasting
        is_shorter = condition.key != CHILLED and any(
            condition.replaces(each) and 0 < condition.until < each.until for each in fighter.conditions
        )
        if (is_lasting or not fighter.is_down) and not is_shorter:
            fighter = health.afflicted(fighter, condition, rules)
    return fighter
