"""Which powers a fighter has left, whom they can touch, and how each is announced."""

from calculators.game.creature import CASTING
from calculators.game.fight.actions import ITEM, POWER, plan_of
from calculators.game.fight.creatures import figures_of, sheet_of
from calculators.game.fight.standing import is_in_melee, standing_against
from calculators.game.fight.state import RECHARGING, SPELL_LOST, TOUCH_READY, Fight, Fighter, RefusalError
from calculators.game.kinds import UNDEAD, is_immune
from calculators.game.powers import SPELLS, TURNING, Power, caster_level, preset
from calculators.game.sheet import turning_level
from calculators.game.weakening import DRAINED, WEAKENING, levels_of
from calculators.rules.book import Rules


def power_of(fighter: Fighter, key: str, rules: Rules) -> Power:
    if key == TURNING:
        return preset(TURNING, rules.book)
    for power in fighter.sheet.powers:
        if power.key == key:
            return power
    raise RefusalError("no_such_power", fighter.name)


def actions_of(fighter: Fighter, fight: Fight, rules: Rules) -> list[Power]:
    """Return the fighter's powers that take its action, spent or not.

    A priest's include turning while there are undead to turn.
    """
    found = [each for each in fighter.sheet.powers if each.when == "action"]
    if turning_level(sheet_of(fighter, rules), rules) and any(
        may_be_undead(fight.fighters[who]) for who in standing_against(fight, fighter.side, rules)
    ):
        found.append(preset(TURNING, rules.book))
    return found


def may_be_undead(fighter: Fighter) -> bool:
    """Say whether it is undead, or has a name that suggests so and has not been asked about."""
    sheet = fighter.sheet
    return bool(sheet.undead) or (UNDEAD in sheet.unknown and UNDEAD in sheet.likely)


def announced(fighter: Fighter, rules: Rules) -> Power | None:
    """Return the power that the fighter has announced and can still use this round, if any."""
    if not fighter.power or fighter.made_announced_attack or fighter.has(SPELL_LOST):
        return None
    return power_of(fighter, fighter.power, rules) if plan_of(fighter, rules) == fighter.plan else None


def is_ready_to_touch(fighter: Fighter, power: Power) -> bool:
    """Say whether the fighter has cast this spell already, and its touch is still there to use."""
    return any((each.key, each.name) == (TOUCH_READY, power.name) for each in fighter.conditions)


def must_be_cast(fighter: Fighter, power: Power) -> bool:
    return power.source in SPELLS and not is_ready_to_touch(fighter, power)


def is_left_out(fight: Fight, target: Fighter, power: Power, rules: Rules) -> bool:
    """Say whether the power does nothing to this target, for what it is or for where it stands."""
    return is_immune(sheet_of(target, rules), power, rules) or (
        power.not_in_melee and is_in_melee(fight, target, rules)
    )


def uses_left(fighter: Fighter, power: Power) -> int | None:
    return max(power.uses - fighter.used.count(power.key), 0) if power.uses else None


def reason_unready(fighter: Fighter, power: Power, rules: Rules) -> str:
    """Return the key of the reason why the power cannot be used, or a blank if it can."""
    if is_ready_to_touch(fighter, power):
        return ""
    if uses_left(fighter, power) == 0:
        return "spent"
    if fighter.has(DRAINED) and power.source in SPELLS and not _is_within_reach(fighter, power, rules):
        return DRAINED
    return RECHARGING * any((each.key, each.name) == (RECHARGING, power.name) for each in fighter.conditions)


def announcing(fighter: Fighter, power: Power, rules: Rules) -> Fighter:
    """Return the fighter with this power as its plan for the round."""
    is_item = rules.has("published.items.phase", power.source)
    plan = CASTING if must_be_cast(fighter, power) else ITEM if is_item else POWER
    return fighter._replace(
        plan=plan, casting_time=power.casting_time, item=power.source * (plan != CASTING), power=power.key
    )


def _is_within_reach(drained: Fighter, spell: Power, rules: Rules) -> bool:
    """Say whether a drained caster is still of a level to cast the spell. A level of spell takes two of a caster."""
    caster = figures_of(drained, rules)
    return levels_of(caster) > 0 and caster_level(caster, spell) >= 2 * spell.level - 1


def is_under(target: Fighter, power: Power) -> bool:
    """Say whether the target already has this power's condition, from this power, so that more would add nothing."""
    is_repeatable = power.condition in WEAKENING or power.damage or power.damage_step
    return not is_repeatable and any(
        each.key == power.condition and each.source in ("", power.name) for each in target.conditions
    )
