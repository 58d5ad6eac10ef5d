"""When a side's morale is to be checked, with which modifiers, and what comes of it.

A fight's `morale_marks` are texts such as `foe:slain:4`. Each records that a side was surprised, has used magic, has
lost someone to magic, or has checked its morale.
"""

from fractions import Fraction

from calculators.game.combatant import Condition
from calculators.game.conditions import terms_for
from calculators.game.creature import PINNED, SURPRISED
from calculators.game.damage import can_harm
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.events import TargetResult
from calculators.game.fight.power_dice import DueThrow, ThrowRequests
from calculators.game.fight.state import SURRENDERED, Fight, Fighter
from calculators.game.fight.uses import hit_dice
from calculators.game.modifiers import MORALE
from calculators.game.morale import for_hit_dice, morale_check, morale_modifier
from calculators.game.procedure import Outcome, Step, Throw
from calculators.game.terms import Term
from calculators.rules.book import Rules


def checking(fight: Fight, side: str) -> list[Fighter]:
    """Return the side's fighters who check morale. One with no morale on its card fights on."""
    return [each for each in fight.fighters.values() if each.sheet.morale and each.side == side and not each.is_out]


def causes(fight: Fight, side: str, rules: Rules) -> list[str]:
    """Return the causes for a morale check that no check has yet covered, gravest first. Each starts with its kind."""
    if not (fight.rules and (members := checking(fight, side)) and fight.standing_against(side)):
        return []
    allies = _members(fight, side)
    fallen = [each for each in allies if each.is_down]
    found = ["leader"] * bool((leader := _leader(allies)) and leader.is_out)
    losses = _losses_key(allies, members[0] if not allies[1:] else None, rules)
    found += [f"{losses}:{len(fallen)}" if losses == "lost_half" else losses] * bool(losses)
    found += [each.partition(":")[2] for each in fight.morale_marks if each.startswith(f"{side}:slain")]
    found += [SURPRISED] * (fight.round > 1 and f"{side}:{SURPRISED}" in fight.morale_marks)
    found += ["cannot_harm"] * (fight.round > 1 and all(_cannot_harm_any_foe(fight, each, rules) for each in members))
    return [each for each in found if f"{side}:checked:{each}" not in fight.morale_marks]


def with_check_noted(fight: Fight, side: str, rules: Rules) -> Fight:
    """Return the fight with this round's morale check noted, along with the causes that it covers."""
    marks = [*causes(fight, side, rules), f"round:{fight.round}"]
    return fight._replace(morale_marks=(*fight.morale_marks, *(f"{side}:checked:{each}" for each in marks)))


def check_of(fight: Fight, fighter: Fighter, rules: Rules) -> Throw:
    """Return the fighter's morale check, with each modifier that the fight knows of."""
    side, allies = fighter.side, _members(fight, fighter.side)
    friends, foes = len([each for each in allies if not each.is_out]), len(fight.standing_against(side))
    odds, others = rules.number("published.morale.odds"), [each for each in fight.present if each.side != side]
    known = {
        _losses_key(allies, fighter, rules): True,
        SURPRISED: f"{side}:{SURPRISED}" in fight.morale_marks and fight.round <= 2,
        "enemy_magic": any(each.endswith(":magic") and not each.startswith(side) for each in fight.morale_marks),
        "allied_magic": f"{side}:magic" in fight.morale_marks,
        "strongest_ally_dead": bool((leader := _leader(allies)) and leader.is_down),
        "no_kills": not any(each.is_down for each in others),
        "outnumbered": foes >= odds * friends,
        "outnumbering": friends >= odds * foes,
        "cannot_harm": _cannot_harm_any_foe(fight, fighter, rules),
    }
    earlier_checks = fight.morale_marks.count(f"{side}:checked:round:{fight.round}")
    terms = [
        for_hit_dice(max(fighter.sheet.body.classes, key=lambda each: each.level), rules),
        *(morale_modifier(key, rules) for key, holds in known.items() if key and holds),
        *[morale_modifier("extra_check", rules)] * earlier_checks,
        *terms_for(figures_of(fighter, rules), MORALE, rules),
        Term("effect", fight.pending.modifier),
    ]
    return morale_check(fighter.sheet.morale or 0, terms, rules)


def morale_throws(fight: Fight, rules: Rules) -> ThrowRequests:
    """Yield one morale throw for all who check, and return each one's result against its own morale.

    One who fails and cannot get away surrenders.
    """
    checks = {who: check_of(fight, fight.fighters[who], rules) for who in fight.pending.targets}
    total = yield DueThrow(fight.pending.targets[0], checks[fight.pending.targets[0]])
    results = []
    for who, check in checks.items():
        end, fighter = check.then(total), fight.fighters[who]
        assert isinstance(end, Outcome)
        key = SURRENDERED if fighter.has(PINNED) or not fighter.sheet.body.movement_rate else end.key
        results.append(
            TargetResult(who, end.key, (Step(check, total),), conditions=() if end.success else (Condition(key),))
        )
    return results


def _members(fight: Fight, side: str) -> list[Fighter]:
    return [each for each in fight.present if each.side == side]


def _losses_key(allies: list[Fighter], fighter: Fighter | None, rules: Rules) -> str:
    """Return the key of the modifier for the group's losses, or for the wounds of `fighter` if those are worse."""
    lost = Fraction(len([each for each in allies if each.is_down]), len(allies))
    lost = (
        max(lost, Fraction(max(fighter.wounds + fighter.temporary, 0), fighter.max_hit_points))
        if fighter and fighter.max_hit_points
        else lost
    )
    first, heavy = (Fraction(rules.number(f"published.morale.{key}_losses"), 100) for key in ("first", "heavy"))
    return "lost_half" if lost >= heavy else "lost_quarter" if lost >= first else ""


def _leader(allies: list[Fighter]) -> Fighter | None:
    """Return the ally with the most Hit Dice, then the most hit points, if it is one of a kind and has followers."""
    leader = max(allies, key=lambda each: (hit_dice(each), each.max_hit_points or 0))
    is_alone = len([each for each in allies if each.group_id == leader.group_id]) == 1
    return leader if allies[1:] and is_alone else None


def _cannot_harm_any_foe(fight: Fight, fighter: Fighter, rules: Rules) -> bool:
    foes = [fight.fighters[who].sheet.body for who in fight.standing_against(fighter.side)]
    return bool(foes) and all(foe.hit_only_by and not can_harm(figures_of(fighter, rules), foe, rules) for foe in foes)
