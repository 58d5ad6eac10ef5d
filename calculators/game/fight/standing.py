"""Who is still in the fight, and who is in melee with whom."""

from calculators.game.conditions import way_out
from calculators.game.fight.state import PARTY, Fight, Fighter
from calculators.rules.book import Rules


def why_out(fighter: Fighter, rules: Rules) -> str:
    """Return which of the `WAYS_OUT` has taken the fighter out of the fight, or a blank if none has.

    Targets, morale, the summary, the players' view and the forecast all go by this.
    """
    return way_out(fighter.conditions, rules.book) if fighter.conditions else ""


def is_out(fighter: Fighter, rules: Rules) -> bool:
    return fighter.away or bool(why_out(fighter, rules))


def standing_against(fight: Fight, side: str, rules: Rules) -> list[int]:
    """Return the ids of those who are still fighting against this side."""
    return [
        each.id
        for each in fight.fighters.values()
        if each.side != side and not (each.away or (each.conditions and why_out(each, rules)))
    ]


def group_of(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Return the fighter and all on its side who are of its kind, whether or not they are still present."""
    return [each for each in fight.fighters.values() if (each.group_id, each.side) == (fighter.group_id, fighter.side)]


def opponents(fight: Fight, fighter: Fighter, rules: Rules) -> list[Fighter]:
    """Return those still fighting who have traded melee blows with the fighter, in this round or the last."""

    def has_attacked(one: Fighter, other: Fighter) -> bool:
        return other.id in one.fought or other.id in one.fought_before

    others = [fight.fighters[who] for who in standing_against(fight, fighter.side, rules)]
    return [each for each in others if has_attacked(each, fighter) or has_attacked(fighter, each)]


def is_in_melee(fight: Fight, fighter: Fighter, rules: Rules) -> bool:
    return not is_out(fighter, rules) and bool(opponents(fight, fighter, rules))


def melee_around(fight: Fight, fighter: Fighter, rules: Rules) -> list[Fighter]:
    """Return the fighter, and then its opponents, and theirs, and so on."""
    found = [fighter]
    for each in found:
        found += [other for other in opponents(fight, each, rules) if other not in found]
    return found


def foes_by_group(fight: Fight, rules: Rules) -> list[list[Fighter]]:
    """Return the foes who are still fighting, a list for each kind."""
    found: dict[int, list[Fighter]] = {}
    for who in standing_against(fight, PARTY, rules):
        found.setdefault(fight.fighters[who].group_id, []).append(fight.fighters[who])
    return list(found.values())
