"""When a side's morale is to be checked, with which modifiers, and what comes of it.

A fight's `alarms` are texts such as `foe:slain:4`: that a side has used magic, has lost someone to it, or has checked.
"""

from fractions import Fraction

from calculators.game.creature import PINNED, SURPRISED
from calculators.game.damage import can_harm
from calculators.game.fight.creatures import creature_of
from calculators.game.fight.events import Fate
from calculators.game.fight.fates import Asking
from calculators.game.fight.state import SURRENDERED, Condition, Fight, Fighter
from calculators.game.fight.uses import hit_dice
from calculators.game.morale import for_hit_dice, modifier, morale_check
from calculators.game.procedure import Outcome, Step, Throw
from calculators.game.terms import Term
from calculators.rules.book import Rules


def checking(fight: Fight, camp: str) -> list[Fighter]:
    """One with no morale on its card fights on."""
    return [each for each in fight.fighters.values() if each.sheet.morale and each.camp == camp and not each.is_out]


def causes(fight: Fight, camp: str, rules: Rules) -> list[str]:
    """Those that no check has yet answered, the gravest first. Each starts with its kind."""
    if not (fight.rules and (members := checking(fight, camp)) and fight.standing_against(camp)):
        return []
    side = _side(fight, camp)
    fallen = [each for each in side if each.is_down]
    found = ["leader"] * bool((leader := _leader(side)) and leader.is_out)
    losses = _losses(side, members[0] if not side[1:] else None, rules)
    found += [f"{losses}:{len(fallen)}" if losses == "lost_half" else losses] * bool(losses)
    found += [each.partition(":")[2] for each in fight.alarms if each.startswith(f"{camp}:slain")]
    found += [SURPRISED] * (fight.round > 1 and f"{camp}:{SURPRISED}" in fight.alarms)
    found += ["cannot_harm"] * (fight.round > 1 and all(_is_useless(fight, each, rules) for each in members))
    return [each for each in found if f"{camp}:checked:{each}" not in fight.alarms]


def answered(fight: Fight, camp: str, rules: Rules) -> Fight:
    """With the present causes, and this round's check, noted."""
    marks = [*causes(fight, camp, rules), f"round:{fight.round}"]
    return fight._replace(alarms=(*fight.alarms, *(f"{camp}:checked:{each}" for each in marks)))


def check_of(fight: Fight, fighter: Fighter, rules: Rules) -> Throw:
    """With each modifier that the fight knows of."""
    camp, side = fighter.camp, _side(fight, fighter.camp)
    friends, foes = len([each for each in side if not each.is_out]), len(fight.standing_against(camp))
    odds, others = rules.number("published.morale.odds"), [each for each in fight.present if each.camp != camp]
    known = {
        _losses(side, fighter, rules): True,
        SURPRISED: f"{camp}:{SURPRISED}" in fight.alarms and fight.round <= 2,
        "enemy_magic": any(each.endswith(":magic") and not each.startswith(camp) for each in fight.alarms),
        "allied_magic": f"{camp}:magic" in fight.alarms,
        "strongest_ally_dead": bool((leader := _leader(side)) and leader.is_down),
        "no_kills": not any(each.is_down for each in others),
        "outnumbered": foes >= odds * friends,
        "outnumbering": friends >= odds * foes,
        "cannot_harm": _is_useless(fight, fighter, rules),
    }
    again = fight.alarms.count(f"{camp}:checked:round:{fight.round}")
    terms = [
        for_hit_dice(max(fighter.sheet.body.classes, key=lambda each: each.level), rules),
        *(modifier(key, rules) for key, holds in known.items() if key and holds),
        *[modifier("extra_check", rules)] * again,
        *(Term("own", each.amount, about=(each.name,)) for each in fighter.conditions if "morale" in each.changes),
        Term("blast", fight.blast.modifier),
    ]
    return morale_check(fighter.sheet.morale or 0, terms, rules)


def of_a_check(fight: Fight, rules: Rules) -> Asking:
    """One throw for all, against each one's own figure. One who cannot get away surrenders."""
    checks = {who: check_of(fight, fight.fighters[who], rules) for who in fight.blast.targets}
    total = yield fight.blast.targets[0], checks[fight.blast.targets[0]]
    fates = []
    for who, check in checks.items():
        end, fighter = check.then(total), fight.fighters[who]
        assert isinstance(end, Outcome)
        key = SURRENDERED if fighter.has(PINNED) or not fighter.sheet.body.move else end.key
        fates.append(Fate(who, end.key, (Step(check, total),), conditions=() if end.success else (Condition(key),)))
    return fates


def _side(fight: Fight, camp: str) -> list[Fighter]:
    return [each for each in fight.present if each.camp == camp]


def _losses(side: list[Fighter], own: Fighter | None, rules: Rules) -> str:
    """The key of the modifier: for the group's losses, or for its `own` wounds if those are worse."""
    share = Fraction(len([each for each in side if each.is_down]), len(side))
    share = max(share, Fraction(max(own.wounds + own.temporary, 0), own.full)) if own and own.full else share
    first, heavy = (Fraction(rules.number(f"published.morale.{key}_losses"), 100) for key in ("first", "heavy"))
    return "lost_half" if share >= heavy else "lost_quarter" if share >= first else ""


def _leader(side: list[Fighter]) -> Fighter | None:
    """The leader is the one with the most Hit Dice, or of those the most hit points, if it is one of a kind."""
    leader = max(side, key=lambda each: (hit_dice(each), each.full or 0))
    is_alone = len([each for each in side if each.batch == leader.batch]) == 1
    return leader if side[1:] and is_alone else None


def _is_useless(fight: Fight, fighter: Fighter, rules: Rules) -> bool:
    foes = [fight.fighters[who].sheet.body for who in fight.standing_against(fighter.camp)]
    return bool(foes) and all(foe.hit_only_by and not can_harm(creature_of(fighter, rules), foe, rules) for foe in foes)
