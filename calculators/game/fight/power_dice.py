"""The dice of a power, in order, and what they come to for each target."""

from collections.abc import Generator
from fractions import Fraction
from typing import NamedTuple

from calculators.game.attack import attack_roll
from calculators.game.combatant import Condition
from calculators.game.conditions import condition_of_spell, opposite_of
from calculators.game.creature import Creature, meeting
from calculators.game.dice import Dice, read_dice
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.events import TargetResult
from calculators.game.fight.state import DEAD, POISONED, TURNED, Fight, Fighter
from calculators.game.fight.uses import hit_dice, is_immune
from calculators.game.hands import BARE
from calculators.game.powers import Power, caster_level
from calculators.game.procedure import Outcome, Procedure, Step, Throw, either
from calculators.game.rolls import YOU
from calculators.game.saves import FAILED, MAGIC, POISON, SAVED, own_save, resisting
from calculators.game.sheet import turning_level
from calculators.game.situation import Situation
from calculators.game.strike import MISS
from calculators.game.terms import Term
from calculators.game.turning import DESTROYS_MORE, row_of_undead, turning
from calculators.game.turning import TURNED as GIVES_WAY
from calculators.rules.book import Rules


class DueThrow(NamedTuple):
    who: int
    """The id of the fighter who throws, or 0 for the DM."""
    throw: Throw


ThrowRequests = Generator[DueThrow, int, list[TargetResult]]
"""A generator that yields each throw that is due, is sent the total, and returns the results."""
IMMUNE, UNREACHED, AFFECTED = "immune", "unreached", Outcome("affected", True)


def throw_total(key: str, dice: Dice, who: int = 0) -> Generator[DueThrow, int, int]:
    """Yield a throw of these dice, and return its total with their bonus. A fixed number yields no throw."""
    return dice.bonus + ((yield DueThrow(who, Throw(YOU, key, dice, lambda _: SAVED))) if dice.count else 0)


def power_throws(fight: Fight, power: Power, rules: Rules) -> ThrowRequests:
    """Yield each throw of a power, and return the result for each target.

    Damage that a save only lessens is thrown first, and any other damage only once someone has failed.
    """
    pending, user = fight.pending, fight.fighters.get(fight.pending.by, Fighter())
    level = caster_level(user.sheet.body, power)
    aimed = [fight.fighters[who] for who in pending.targets]
    results = {
        each.id: TargetResult(each.id, IMMUNE)
        for each in aimed
        if is_immune(each, power, rules) and not pending.overruled
    }
    targets, dice = [each for each in aimed if each.id not in results], power.dice(power.steps(level))
    is_damage_first = targets and not power.split and (power.half or not pending.by)
    damage = max((yield from throw_total("damage", dice, user.id)), 0) if is_damage_first else None
    if power.hit_dice and targets:
        budget = Fraction((yield from throw_total("hit_dice", read_dice(power.hit_dice), user.id)))
        for each in sorted(targets, key=hit_dice):
            budget -= hit_dice(each).number or Fraction(1, 2)
            results |= {each.id: TargetResult(each.id, UNREACHED)} if budget < 0 else {}
    for each in [each for each in targets if each.id not in results]:
        now, steps = _procedure_against(fight, power, user, each, rules), list[Step]()
        while isinstance(now, Throw):
            steps.append(
                Step(now, (yield DueThrow(user.id if now.key == "attack" else each.id, now)) if now.dice.count else 0)
            )
            now = now.then(steps[-1].total)
        results[each.id] = TargetResult(each.id, now.key, tuple(steps))
    struck = [who for who in pending.targets if results[who].result in (FAILED.key, AFFECTED.key)]
    saved = [who for who in pending.targets if results[who].result == SAVED.key]
    if damage is None and struck and not power.split:
        damage = max((yield from throw_total("damage", dice, user.id)), 0)
    damage_if_saved = yield from throw_total(
        "damage", read_dice(power.saved_damage if saved and power.saved_damage else "0"), user.id
    )
    healing = yield from throw_total("healing", read_dice(power.heal if struck and power.heal else "0"), user.id)
    until = (yield from _throw_last_round(fight, power, level, user.id, rules)) if struck else 0
    for who in saved:
        results[who] = results[who]._replace(points=(damage or 0) // 2 if power.half else damage_if_saved)
    for who in struck:
        target = fight.fighters[who]
        if power.split:
            missiles = len(range(pending.targets.index(who), 1 + power.steps(level), len(pending.targets)))
            damage = yield from throw_total("damage", power.dice(max(missiles - 1, 0)), user.id)
        points = (damage or 0) - (max(target.wounds, 0) + target.temporary if power.heal_all else healing)
        brought = _conditions(power, until, target.side != user.side, rules) if pending.by else pending.conditions
        brought = tuple([each for each in brought if pending.overruled or each.key not in target.sheet.immune])
        results[who] = results[who]._replace(points=points, conditions=brought)
    if power.onset and any(result.points or result.conditions for result in results.values()):
        due = fight.round + (yield from throw_total("onset", read_dice(power.onset), user.id)) * _rounds_in(
            power.unit, rules
        )
        results = {who: _delayed(result, power, due) for who, result in results.items()}
    return [results[who] for who in pending.targets]


def turning_throws(fight: Fight, rules: Rules) -> ThrowRequests:
    """Yield each throw for turning undead, and return the result for each target.

    One d20 serves for every kind of undead. Those with the fewest Hit Dice are affected first.
    """
    priest = fight.fighters[fight.pending.by]
    undead = sorted([each for who in fight.pending.targets if (each := fight.fighters[who]).sheet.undead], key=hit_dice)
    rows = {each.id: row_of_undead(each.sheet.undead, each.sheet.body, rules) for each in undead}
    tries = {row: turning(turning_level(priest.sheet, rules), row, rules) for row in rows.values()}
    rolled = [each for each in tries.values() if isinstance(each, Throw)]
    face = (yield DueThrow(priest.id, max(rolled, key=lambda each: len(each.good)))) if rolled else 0
    ends = {row: each.then(face) if isinstance(each, Throw) else each for row, each in tries.items()}
    turnable = [each for each in undead if isinstance(end := ends[rows[each.id]], Outcome) and end.success]
    dice = {key: read_dice(rules.text(f"published.turning.{key}")) for key in ("number", "more")}
    number = (yield from throw_total("number", dice["number"], priest.id)) if turnable else 0
    reached, beyond = turnable[:number], turnable[number:]
    for row in dict.fromkeys(rows[each.id] for each in beyond if ends[rows[each.id]] is DESTROYS_MORE):
        more = yield from throw_total("number", dice["more"], priest.id)
        reached += [each for each in beyond if rows[each.id] == row][:more]
    results = {who: TargetResult(who, IMMUNE) for who in fight.pending.targets}
    for each in undead:
        tried, end = tries[rows[each.id]], ends[rows[each.id]]
        steps = (Step(tried, face),) if isinstance(tried, Throw) else ()
        brought = (Condition(TURNED if end is GIVES_WAY else DEAD),) if each in reached else ()
        result = UNREACHED if each in turnable and not brought else end.key
        results[each.id] = TargetResult(each.id, result, steps, conditions=brought)
    return list(results.values())


def _procedure_against(fight: Fight, power: Power, user: Fighter, target: Fighter, rules: Rules) -> Procedure:
    """Return one target's rolls: any touch attack, then magic resistance, then the save.

    An ally lowers its resistance.
    """
    you, foe = meeting(figures_of(user, rules, BARE), figures_of(target, rules))
    procedure = _save(fight, power, foe, rules)
    if power.is_magic and not (power.allies and user.side == target.side):
        procedure = resisting(target.sheet.magic_resistance, procedure, rules)
    if not power.touch:
        return procedure
    hit = attack_roll(you, foe, Situation(fight.light, fight.weather), rules)
    return either(hit, procedure, MISS)


def _save(fight: Fight, power: Power, target: Creature, rules: Rules) -> Procedure:
    if not power.save:
        return AFFECTED
    for_few_targets = {1: power.save_one, 2: power.save_two}.get(len(fight.pending.targets), 0)
    modifier = Term("power" if power.name else "effect", power.save_modifier + for_few_targets, about=(power.name,))
    against = MAGIC if power.is_magic else POISON if power.kind == POISON else "" if power.kind else None
    return either(own_save(target, power.save, rules, modifier, against=against), SAVED, FAILED)


def _rounds_in(unit: str, rules: Rules) -> int:
    minute = rules.number("tactics.time.rounds_per_minute") if rules.tactics else 1
    turn = minute * rules.number("tactics.time.minutes_per_turn" if rules.tactics else "published.time.rounds_per_turn")
    return {"minutes": minute, "turns": turn, "hours": turn * rules.number("tactics.time.turns_per_hour")}.get(unit, 1)


def _throw_last_round(fight: Fight, power: Power, level: int, who: int, rules: Rules) -> Generator[DueThrow, int, int]:
    length = (yield from throw_total("rounds", read_dice(power.rounds or "0"), who)) + power.rounds_per_level * level
    return fight.lasting(max(length, bool(power.rounds)) * _rounds_in(power.unit, rules))


def _conditions(power: Power, until: int, is_foe: bool, rules: Rules) -> tuple[Condition, ...]:
    """Return the condition that the power names, and the one that holds its bonus."""
    named = Condition(power.condition, until, wakes=power.wakes, points=power.levels, kind=power.kind)
    key = condition_of_spell(power.preset, rules.book)
    bonus = Condition(opposite_of(key) if key and power.foes_opposite and is_foe else key, until)
    return tuple([each for each in (named, bonus) if each.key])


def _delayed(result: TargetResult, power: Power, due: int) -> TargetResult:
    if not (result.points or result.conditions):
        return result
    brings = next((each.key for each in result.conditions), "")
    return result._replace(
        points=0, conditions=(Condition(POISONED, name=power.name, points=result.points, due=due, brings=brings),)
    )
