"""Whether a fighter can use a weapon, and what becomes of one that is shot or thrown."""

from calculators.game.conditions import WEAPON, taken_by
from calculators.game.creature import DISARMED, IN_A_HOLD, PINNED, sizes_larger
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.state import Fighter
from calculators.game.hands import dropping, shoots, slots_held_with
from calculators.rules.book import Rules

NO_AMMUNITION = "no_ammunition"


def is_a_missile(fighter: Fighter, slot: str, rules: Rules) -> bool:
    weapon = fighter.sheet.weapons.get(slot)
    return weapon is not None and ((fighter.hands.thrown and slot == fighter.hands.main) or shoots(weapon, rules))


def shot_key(slot: str) -> str:
    return f"ammunition{slot}"


def spares_topic(slot: str) -> str:
    """Return the topic under which the DM says that a fighter carries more of a thrown weapon."""
    return f"spares{slot}"


def shots_left(fighter: Fighter, slot: str) -> int | None:
    """Return how many are left to shoot or throw, or None if the card does not count them."""
    weapon = fighter.sheet.weapons.get(slot)
    if weapon is None or weapon.ammunition is None:
        return None
    return max(weapon.ammunition - fighter.used.count(shot_key(slot)), 0)


def after_a_shot(fighter: Fighter, slot: str, rules: Rules) -> Fighter:
    """Return the fighter with one fewer to shoot or throw.

    A thrown weapon is gone with the last of its count. With no count it is the only one, until the DM says otherwise.
    """
    if (left := shots_left(fighter, slot)) is not None:
        fighter = fighter._replace(used=(*fighter.used, shot_key(slot)))
    has_more = spares_topic(slot) in fighter.answers if left is None else left > 1
    if has_more or shoots(fighter.sheet.weapons[slot], rules):
        return fighter
    return fighter._replace(hands=dropping(fighter.sheet, fighter.hands))


def is_a_pick_up(fighter: Fighter, slot: str) -> bool:
    return slot in fighter.hands.dropped or (not slot and fighter.has(DISARMED))


def was_taken(fighter: Fighter, slot: str) -> bool:
    """Say whether a foe has grabbed this weapon, so that it is not on the ground."""
    return any(each.key == DISARMED and each.by and slot in ("", each.slot) for each in fighter.conditions)


def tied_up_by(fighter: Fighter, slot: str, rules: Rules) -> str:
    """Return the key of the condition that keeps the fighter from using this weapon, or a blank.

    A pin ties up only the weapons involved. The grappled can also use nothing larger than Small.
    """
    for each in fighter.conditions:
        is_grappled = each.key == IN_A_HOLD or (rules.tactics and each.key == PINNED)
        if is_grappled and not _is_small(fighter, slot, rules):
            return each.key
        is_free = slot not in slots_held_with(each.slot, fighter.sheet) if each.slot else is_grappled
        if not is_free and taken_by([each.key], WEAPON, rules):
            return each.key
    return ""


def _is_small(fighter: Fighter, slot: str, rules: Rules) -> bool:
    weapon = figures_of(fighter, rules, slot).weapon
    if not weapon.key:
        return weapon.natural
    return sizes_larger(rules.text(f"weapons.{weapon.key}.size"), "small", rules) <= 0
