"""A power, a save or a morale check, from its first die to what it leaves behind."""

from calculators.game.creature import CASTING
from calculators.game.fight import fates, health, morale
from calculators.game.fight.changes import changed
from calculators.game.fight.events import Blasted, Fate, Happened
from calculators.game.fight.order import giving_up
from calculators.game.fight.state import DEAD, MORALE, RECHARGING, Blast, Condition, Fight, Fighter, RefusalError
from calculators.game.fight.uses import power_of, unready
from calculators.game.powers import TURNING, Power
from calculators.game.procedure import Throw
from calculators.game.saves import FAILED
from calculators.rules.book import Rules

_BURNING = ("fire", "acid")


def power_in_hand(fight: Fight, rules: Rules) -> Power:
    blast = fight.blast
    if blast.powers:
        try:
            return power_of(fight.fighters[blast.by], blast.powers[0], rules)
        except RefusalError:
            # Its card has been changed meanwhile.
            return Power()
    source = "innate" if blast.magic else Power().source
    figures = {"save": blast.save, "save_modifier": blast.modifier, "damage": blast.damage, "half": blast.halved}
    return Power(source=source, kind=blast.kind)._replace(**figures)  # type: ignore[arg-type]


def course_of(fight: Fight, rules: Rules) -> tuple[int, Throw] | list[Fate]:
    """The throw that is due, with the id of its thrower, or else how it ends for each."""
    if fight.blast.check == MORALE:
        asking = morale.of_a_check(fight, rules)
    elif fight.blast.powers[:1] == (TURNING,):
        asking = fates.of_turning(fight, rules)
    else:
        asking = fates.of_a_power(fight, power_in_hand(fight, rules), rules)
    try:
        due = next(asking)
        for total in fight.blast.thrown:
            due = asking.send(total)
    except StopIteration as end:
        ended: list[Fate] = end.value
        return ended
    return due


def after_a_hit(fight: Fight, attacker: Fighter, target: int, rules: Rules, told: list[Happened]) -> Fight:
    """What follows each of its hits, unless that could only do again what it has done."""
    victim = fight.fighters[target]
    following = [
        each.key
        for each in attacker.sheet.powers
        if each.when == "hit" and not unready(attacker, each) and (each.levels or not victim.has(each.condition))
    ]
    if victim.has(DEAD) or not following:
        return fight
    return carried_on(fight._replace(blast=Blast((target,), by=attacker.id, powers=tuple(following))), rules, told)


def carried_on(fight: Fight, rules: Rules, told: list[Happened]) -> Fight:
    """Once every die is in, it takes effect. If it is a spell, that has gone off before anyone is hurt."""
    if not isinstance(ended := course_of(fight, rules), list):
        return fight
    blast, power = fight.blast, power_in_hand(fight, rules)
    is_a_spell = fight.order and not (blast.by or blast.check) and fight.fighters[fight.turn.who].has(CASTING)
    user = fight.turn.who if is_a_spell else blast.by
    told.append(Blasted(fight, user, tuple(ended)))
    if blast.check == MORALE:
        fight = morale.answered(fight, fight.fighters[blast.targets[0]].camp, rules)
    fight = _used(fight, fight.fighters[user], power) if user else fight
    for fate in ended:
        was = fight.fighters[fate.who]
        fight = changed(fight, _suffering(was, fate, power, rules), rules)
        if power.is_magic and fight.fighters[fate.who].has(DEAD) and not was.has(DEAD):
            fight = fight._replace(alarms=(*fight.alarms, f"{was.camp}:slain:{was.id}"))
    if blast.powers[1:] and not fight.fighters[blast.targets[0]].has(DEAD):
        return carried_on(fight._replace(blast=blast._replace(powers=blast.powers[1:], thrown=())), rules, told)
    return fight._replace(blast=Blast())


def _used(fight: Fight, user: Fighter, power: Power) -> Fight:
    """It is spent, and if it takes the action, so is the rest of the turn."""
    key = power.key or user.power
    user = health.spending(user, key) if power.uses or not power.key else user
    user = user.gaining(Condition(RECHARGING, fight.round + power.wait, power.name)) if power.wait else user
    if power.is_magic and (mark := f"{user.camp}:magic") not in fight.alarms:
        fight = fight._replace(alarms=(*fight.alarms, mark))
    if power.when == "hit" or power.keeps_attacks:
        return fight.having(user)
    fight = fight.having(user.losing(CASTING)._replace(opened=bool(fight.order)))
    return giving_up(fight, user.id, fight.attacks_left(user.id))


def _suffering(fighter: Fighter, fate: Fate, power: Power, rules: Rules) -> Fighter:
    if fate.points < 0:
        fighter = fighter if fighter.has(DEAD) else health.healed(fighter, -fate.points, rules)
    else:
        fighter = health.hurt(fighter, fate.points, rules, burning=power.kind in _BURNING)
    fighter = health.interrupted(fighter) if fate.result == FAILED.key else fighter
    for condition in fate.conditions:
        is_lasting = rules.book.find("conditions").get(condition.key, {}).get("lasting")
        fighter = health.afflicted(fighter, condition, rules) if is_lasting or not fighter.is_down else fighter
    return fighter
