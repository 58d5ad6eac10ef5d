"""The dice of a power, in order, and what they come to for each target."""

from fractions import Fraction

from calculators.game.conditions import Condition, condition_of_spell, opposite_of
from calculators.game.creature import DISARMED, Creature
from calculators.game.dice import read_dice
from calculators.game.fight.creatures import figures_of, sheet_of
from calculators.game.fight.events import TargetResult
from calculators.game.fight.power_rolls import AFFECTED, rolls_against
from calculators.game.fight.state import POISONED, Fight, Fighter
from calculators.game.fight.throwing import DISPELLED, IMMUNE, UNREACHED, DueThrow, Throwing, throw_total
from calculators.game.fight.uses import is_left_out
from calculators.game.kinds import hit_dice, is_spared
from calculators.game.manoeuvres.manoeuvre import armed_foe
from calculators.game.movement import rounds_in
from calculators.game.powers import Extra, Power, caster_level
from calculators.game.procedure import Procedure, Step, Throw, either
from calculators.game.rolls import YOU, at_most
from calculators.game.saves import FAILED, SAVED, score
from calculators.game.terms import Term
from calculators.rules.book import Rules

_PERCENTILE = 100
_BREAKING_FREE = "breaking-free"


def power_throws(fight: Fight, power: Power, rules: Rules) -> Throwing[list[TargetResult]]:
    """Yield each throw of a power, and return the result for each target.

    Damage that a save only lessens is thrown first, and any other damage only once someone has failed.
    """
    pending, user = fight.pending, fight.fighters.get(fight.pending.by, Fighter())
    level = caster_level(figures_of(user, rules), power)
    results = _settled_without_dice(fight, power, rules)
    targets, dice = (
        [fight.fighters[who] for who in pending.targets if who not in results],
        power.dice(power.steps(level)),
    )
    is_damage_first = targets and not power.split and (power.half or not pending.by)
    damage = max((yield from throw_total("damage", dice, user.id)), 0) if is_damage_first else None
    reached = yield from _reached(targets, power, level, user.id, rules)
    count = len(pending.targets) - len(targets) + len(reached)
    for each in targets:
        rolls = rolls_against(fight, power, user, each, count, rules)
        results[each.id] = (
            (yield from _rolled(rolls, user, each)) if each in reached else TargetResult(each.id, UNREACHED)
        )

    failed = [each for each in reached if results[each.id].result in (FAILED.key, AFFECTED.key)]
    saved = [each for each in reached if results[each.id].result == SAVED.key]
    struck = [each for each in failed if pending.overruled or not is_spared(sheet_of(each, rules), power, rules)]
    if damage is None and struck and not power.split:
        damage = max((yield from throw_total("damage", dice, user.id)), 0)
    damage_if_saved = yield from throw_total("damage", power.saved_damage * bool(saved), user.id)
    healing = yield from throw_total("healing", power.heal * bool(struck), user.id)
    rounds = (yield from _rounds(power, level, power.lasts_in or power.unit, user.id, rules)) if struck else 0
    for each in saved:
        results[each.id] = results[each.id]._replace(points=(damage or 0) // 2 if power.half else damage_if_saved)
    for each in struck:
        if power.split:
            missiles = len(range(pending.targets.index(each.id), 1 + power.steps(level), len(pending.targets)))
            damage = yield from throw_total("damage", power.dice(max(missiles - 1, 0)), user.id)
        points = (damage or 0) - (max(each.wounds, 0) + each.temporary if power.heal_all else healing)
        brought = _conditions(fight, power, rounds, level, user, each, rules) if pending.by else pending.conditions
        if added := (yield from throw_total("extra_points", power.extra_points, user.id)):
            brought = tuple([one._replace(extra_points=added * (one is brought[0])) for one in brought])
        results[each.id] = results[each.id]._replace(points=points, conditions=brought)
    for extra in power.also:
        victims = [each for each in (*failed, *saved * extra.always) if _can_get(each, extra, rules)]
        for who, condition in (yield from _extra_conditions(fight, extra, victims, level, user.id, rules)).items():
            results[who] = results[who]._replace(conditions=(*results[who].conditions, condition))

    found = [_as_resisted(results[who], power, fight) for who in pending.targets]
    if not (power.onset and any(each.points or each.conditions for each in found)):
        return found
    due = fight.round + (yield from throw_total("onset", power.onset, user.id)) * rounds_in(power.unit, rules)
    return [_delayed(each, power, due) for each in found]


def _settled_without_dice(fight: Fight, power: Power, rules: Rules) -> dict[int, TargetResult]:
    """Return the result for each target that is immune, or on whom the power only undoes its opposite."""
    found = {}
    for each in [fight.fighters[who] for who in fight.pending.targets]:
        if is_left_out(fight, each, power, rules) and not fight.pending.overruled:
            found[each.id] = TargetResult(each.id, IMMUNE)
        elif each.has(power.dispels):
            found[each.id] = TargetResult(each.id, DISPELLED)
    return found


def _reached(targets: list[Fighter], power: Power, level: int, who: int, rules: Rules) -> Throwing[list[Fighter]]:
    """Yield any throw for how many the power reaches, or how many Hit Dice, and return those whom it does."""
    if power.most_dice and (most := power.most_targets(level)):
        dice = read_dice(power.most_dice)
        sure = most - len(dice.totals) + 1
        if len(targets) > sure:
            return targets[: sure + (yield from throw_total("number", dice, who)) - dice.bonus - dice.count]
    if not (power.hit_dice and targets):
        return targets
    budget, beyond = Fraction((yield from throw_total("hit_dice", power.hit_dice, who))), []
    for each in sorted(targets, key=lambda each: hit_dice(figures_of(each, rules))):
        budget -= hit_dice(figures_of(each, rules)).number or Fraction(1, 2)
        beyond += [each] if budget < 0 else []
    return [each for each in targets if each not in beyond]


def _rolled(now: Procedure, user: Fighter, target: Fighter) -> Throwing[TargetResult]:
    steps = []
    while isinstance(now, Throw):
        total = (yield DueThrow(user.id if now.key == "attack" else target.id, now)) if now.dice.count else 0
        steps.append(Step(now, total))
        now = now.then(total)
    return TargetResult(target.id, now.key, tuple(steps))


def _rounds(effect: Power | Extra, level: int, unit: str, who: int, rules: Rules) -> Throwing[int]:
    """Yield any throw for how long an effect lasts, and return that in rounds, or 0 if it has no end."""
    length = (yield from throw_total(unit, effect.rounds, who)) + effect.rounds_per_level * level
    return max(length, bool(effect.rounds)) * rounds_in(unit, rules)


def _conditions(
    fight: Fight, power: Power, rounds: int, level: int, user: Fighter, target: Fighter, rules: Rules
) -> tuple[Condition, ...]:
    """Return the condition that the power names, and the one that holds its bonus."""
    if power.breaks_at and score(figures_of(target, rules), "str", rules).amount >= power.breaks_at:
        return (Condition(_BREAKING_FREE, source=power.name),)
    area = power.area_per_level * level
    named = Condition(power.condition, wakes=power.wakes, points=power.levels, kind=power.kind, lingers=area and rounds)
    key = condition_of_spell(power.preset, rules.book)
    bonus = Condition(opposite_of(key) if key and power.foes_opposite and target.side != user.side else key)
    return tuple([fight.timed(each._replace(source=power.name), area + rounds) for each in (named, bonus) if each.key])


def _can_get(target: Fighter, extra: Extra, rules: Rules) -> bool:
    has_nothing_to_drop = extra.condition == DISARMED and armed_foe(Creature(), figures_of(target, rules), rules)
    return (not extra.only or extra.only in target.sheet.body.kinds) and not has_nothing_to_drop


def _extra_conditions(
    fight: Fight, extra: Extra, victims: list[Fighter], level: int, who: int, rules: Rules
) -> Throwing[dict[int, Condition]]:
    """Yield the throws for one of a power's further conditions, and return it for each victim who gets it."""
    unlucky = []
    for each in victims:
        percent = extra.chance + extra.chance_per_die * max(hit_dice(figures_of(each, rules)).number - 1, 0)
        roll = at_most(YOU, "extra", Term("chance", percent), sides=_PERCENTILE)._replace(about=(extra.condition,))
        if not extra.chance or (percent > 0 and (yield DueThrow(each.id, either(roll, AFFECTED, SAVED))) <= percent):
            unlucky.append(each.id)
    rounds = (yield from _rounds(extra, level, "rounds", who, rules)) if unlucky else 0
    return dict.fromkeys(unlucky, fight.timed(Condition(extra.condition), rounds))


def _as_resisted(result: TargetResult, power: Power, fight: Fight) -> TargetResult:
    """Return the result without the conditions that its target is immune to, and with any damage that it halves."""
    if fight.pending.overruled:
        return result
    sheet = fight.fighters[result.who].sheet
    return result._replace(
        points=result.points // 2 if power.kind in sheet.body.half_from else result.points,
        conditions=tuple([each for each in result.conditions if each.key not in sheet.immune]),
    )


def _delayed(result: TargetResult, power: Power, due: int) -> TargetResult:
    if not (result.points or result.conditions):
        return result
    brought = next(iter(result.conditions), Condition(""))
    poison = Condition(POISONED, name=power.name, points=result.points, due=due, brings=brought.key)
    return result._replace(points=0, conditions=(poison._replace(kind=brought.kind, length=brought.length),))
