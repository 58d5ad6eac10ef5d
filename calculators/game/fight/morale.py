"""When a group's morale is to be checked, with which modifiers, and what comes of it.

A fight's `morale_marks` are texts such as `foe:slain:4`. Each records that a side was surprised, has used magic or has
lost someone to magic, or that a group has checked its morale.
"""

from fractions import Fraction

from calculators.game.conditions import Condition, terms_for
from calculators.game.creature import PINNED, SURPRISED
from calculators.game.damage import can_harm
from calculators.game.fight.creatures import can_act, figures_of
from calculators.game.fight.events import TargetResult
from calculators.game.fight.standing import group_of, is_out, standing_against, why_out
from calculators.game.fight.state import SURRENDERED, Fight, Fighter
from calculators.game.fight.throwing import DueThrow, Throwing
from calculators.game.kinds import hit_dice
from calculators.game.modifiers import MORALE
from calculators.game.morale import for_hit_dice, morale_check, morale_modifier
from calculators.game.procedure import Outcome, Step, Throw
from calculators.game.terms import Term
from calculators.rules.book import Rules


def checking(fight: Fight, member: Fighter, rules: Rules) -> list[Fighter]:
    """Return those of this member's group who check morale. The mindless do not, nor one with none on its card."""
    if not member.sheet.morale or member.sheet.body.mindless:
        return []
    return [each for each in group_of(fight, member) if can_act(each, rules)]


def causes(fight: Fight, member: Fighter, rules: Rules) -> list[str]:
    """Return the causes for its group to check that no check has yet covered, gravest first.

    Each starts with its kind.
    """
    side = member.side
    if not (fight.rules and (members := checking(fight, member, rules)) and standing_against(fight, side, rules)):
        return []
    group = _group(fight, member, rules)
    found = ["leader"] * bool((leader := _leader(_members(fight, side))) and is_out(leader, rules))
    losses = _losses_key(group, None if group[1:] else member, rules)
    fallen = [each for each in group if why_out(each, rules)]
    found += [f"{losses}:{len(fallen)}" if losses == "lost_half" else losses] * bool(losses)
    found += [each.partition(":")[2] for each in fight.morale_marks if each.startswith(f"{side}:slain")]
    found += [SURPRISED] * (fight.round > 1 and f"{side}:{SURPRISED}" in fight.morale_marks)
    found += ["cannot_harm"] * (fight.round > 1 and all(_cannot_harm_any_foe(fight, each, rules) for each in members))
    return [each for each in found if not _times_checked(fight, member, each)]


def with_check_noted(fight: Fight, member: Fighter, rules: Rules) -> Fight:
    """Return the fight with this round's check by the member's group noted, along with the causes that it covers."""
    marks = [f"{member.group_id}:checked:{each}" for each in (*causes(fight, member, rules), f"round:{fight.round}")]
    return fight._replace(morale_marks=(*fight.morale_marks, *marks))


def check_of(fight: Fight, fighter: Fighter, rules: Rules) -> Throw:
    """Return the fighter's morale check, with each modifier that the fight knows of."""
    side, allies = fighter.side, _members(fight, fighter.side)
    friends, foes = len([each for each in allies if not is_out(each, rules)]), len(standing_against(fight, side, rules))
    odds, others = rules.number("published.morale.odds"), [each for each in fight.present if each.side != side]
    known = {
        _losses_key(_group(fight, fighter, rules), fighter, rules): True,
        SURPRISED: f"{side}:{SURPRISED}" in fight.morale_marks and fight.round <= 2,
        "enemy_magic": any(each.endswith(":magic") and not each.startswith(side) for each in fight.morale_marks),
        "allied_magic": f"{side}:magic" in fight.morale_marks,
        "strongest_ally_dead": bool((leader := _leader(allies)) and leader.is_down),
        "no_kills": not any(each.is_down for each in others),
        "outnumbered": foes >= odds * friends,
        "outnumbering": friends >= odds * foes,
        "cannot_harm": _cannot_harm_any_foe(fight, fighter, rules),
    }
    earlier_checks = _times_checked(fight, fighter, f"round:{fight.round}")
    terms = [
        for_hit_dice(max(fighter.sheet.body.classes, key=lambda each: each.level), rules),
        *(morale_modifier(key, rules) for key, holds in known.items() if key and holds),
        *[morale_modifier("extra_check", rules)] * earlier_checks,
        *terms_for(figures_of(fighter, rules), MORALE, rules),
        Term("effect", fight.pending.modifier),
    ]
    return morale_check(fighter.sheet.morale or 0, terms, rules)


def morale_throws(fight: Fight, rules: Rules) -> Throwing[list[TargetResult]]:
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


def _group(fight: Fight, member: Fighter, rules: Rules) -> list[Fighter]:
    """Return the member's group, without any who left the fight unbeaten."""
    return [each for each in group_of(fight, member) if why_out(each, rules) or not each.away] or [member]


def _times_checked(fight: Fight, member: Fighter, cause: str) -> int:
    """Count the group's checks that covered this cause. A stored fight may have one that its whole side made."""
    return sum([fight.morale_marks.count(f"{whose}:checked:{cause}") for whose in (member.group_id, member.side)])


def _losses_key(group: list[Fighter], fighter: Fighter | None, rules: Rules) -> str:
    """Return the key of the modifier for the group's losses, or for the wounds of `fighter` if those are worse."""
    lost = Fraction(len([each for each in group if why_out(each, rules)]), len(group))
    lost = (
        max(lost, Fraction(max(fighter.wounds + fighter.temporary, 0), fighter.max_hit_points))
        if fighter and fighter.max_hit_points
        else lost
    )
    first, heavy = (Fraction(rules.number(f"published.morale.{key}_losses"), 100) for key in ("first", "heavy"))
    return "lost_half" if lost >= heavy else "lost_quarter" if lost >= first else ""


def _leader(allies: list[Fighter]) -> Fighter | None:
    """Return the ally with the most Hit Dice, then the most hit points, if it is one of a kind and has followers."""
    leader = max(allies, key=lambda each: (hit_dice(each.sheet.body), each.max_hit_points or 0))
    is_alone = len([each for each in allies if each.group_id == leader.group_id]) == 1
    return leader if allies[1:] and is_alone else None


def _cannot_harm_any_foe(fight: Fight, fighter: Fighter, rules: Rules) -> bool:
    foes = [fight.fighters[who].sheet.body for who in standing_against(fight, fighter.side, rules)]
    return bool(foes) and all(foe.hit_only_by and not can_harm(figures_of(fighter, rules), foe, rules) for foe in foes)
