"""Which powers a fighter has left, whom they can touch, and how each is announced."""

from typing import NamedTuple

from calculators.game.creature import CASTING, sizes_larger
from calculators.game.fight.actions import ITEM, POWER
from calculators.game.fight.state import RECHARGING, Fight, Fighter, RefusalError
from calculators.game.powers import SPELLS, TURNING, Power, preset
from calculators.game.sheet import turning_level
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
    if turning_level(fighter.sheet, rules) and any(
        fight.fighters[who].sheet.undead for who in fight.standing_against(fighter.side)
    ):
        found.append(preset(TURNING, rules.book))
    return found


def uses_left(fighter: Fighter, power: Power) -> int | None:
    return max(power.uses - fighter.used.count(power.key), 0) if power.uses else None


def reason_unready(fighter: Fighter, power: Power) -> str:
    """Return the key of the reason why the power cannot be used, or a blank if it can."""
    is_waiting = any((each.key, each.name) == (RECHARGING, power.name) for each in fighter.conditions)
    return "spent" if uses_left(fighter, power) == 0 else RECHARGING * is_waiting


def announcing(fighter: Fighter, power: Power, rules: Rules) -> Fighter:
    """Return the fighter with this power as its plan for the round."""
    is_item = rules.has("published.items.phase", power.source)
    plan = CASTING if power.source in SPELLS else ITEM if is_item else POWER
    return fighter._replace(
        plan=plan, casting_time=power.casting_time, item=power.source * (plan != CASTING), power=power.key
    )


def is_immune(fighter: Fighter, power: Power, rules: Rules) -> bool:
    sheet, body = fighter.sheet, fighter.sheet.body
    if power.key == TURNING:
        return not sheet.undead
    is_too_large = power.largest and sizes_larger(body.size, power.largest, rules) > 0
    is_too_strong = power.spares_dice and hit_dice(fighter) >= (power.spares_dice, power.spares_plus)
    has_no_other_effect = not (power.damage or power.damage_step or power.bonus)
    kinds = (power.kind, power.condition * has_no_other_effect, "paralysis" * (power.kind == "ghoul"))
    return bool(is_too_large or is_too_strong or not sheet.immune.isdisjoint(kinds))


class HitDice(NamedTuple):
    number: int
    plus: int


def hit_dice(fighter: Fighter) -> HitDice:
    """Return the fighter's Hit Dice. A character's are its highest level."""
    return max([HitDice(each.level, each.bonus) for each in fighter.sheet.body.classes])
