"""Bringing a foe to the ground: a trip, an overbear, an overrun, and unhorsing."""

from collections.abc import Sequence

from calculators.game.attack import called_shot, manoeuvre_roll, thac0
from calculators.game.conditions import is_helpless, terms_for
from calculators.game.contests import highest_success, struggle
from calculators.game.creature import HURRIED, MOUNTED, PINNED, PRONE, UNAWARE, Creature, sizes_larger
from calculators.game.defence import unarmoured_ac
from calculators.game.effects import Gain, Lose
from calculators.game.manoeuvres.holds import FREED, STILL_PINNED
from calculators.game.manoeuvres.manoeuvre import Manoeuvre, Option, is_polearm, melee_weapon, mounted_foe
from calculators.game.modifiers import AC, Modifier, modifier_of
from calculators.game.procedure import Outcome, Procedure, either
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.saves import check, paralysation_save, score, victims_score
from calculators.game.situation import Situation
from calculators.game.strike import FOE_FALLS, MISS
from calculators.game.terms import Term, ruled
from calculators.rules.book import Rules

STAYS_UP = Outcome("stays_up", False)
_HELD_DOWN = Outcome("held_down", True, (Gain(FOE, PINNED),))
_UNHORSED = (Lose(FOE, MOUNTED), *FOE_FALLS)


def trip(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Procedure:
    hit = manoeuvre_roll(attacker, foe, situation, rules)
    tripped = Outcome("tripped", True, _UNHORSED if foe.has(MOUNTED) else FOE_FALLS)
    if not rules.tactics:
        return either(hit, either(_balance_check(foe, situation, rules), STAYS_UP, tripped), MISS)
    rules.cite("rulings.tactics_trip")
    if situation.method != "contest":
        return either(hit, either(paralysation_save(foe, rules), STAYS_UP, tripped), MISS)
    if is_helpless(foe, rules):
        return either(hit, tripped, MISS)
    mine = check(YOU, score(attacker, "str", rules), rules)
    better = max((score(foe, ability, rules) for ability in ("dex", "str")), key=lambda term: term.amount)
    theirs = check(FOE, better, rules)
    theirs = theirs._replace(about=tuple(dict.fromkeys((*theirs.about, "dex", "str"))))
    return either(hit, highest_success(mine, theirs, tripped, STAYS_UP), MISS)


def overbear(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Procedure:
    """Return the procedure for an overbear. A win floors the foe, or pins one who is already down."""
    rules.cite("published.overbear", "rulings.overbear")
    group_bonus = _group_bonus("tactics.overbear.attack_per_helper", situation, rules)
    hit = manoeuvre_roll(attacker, _without_armour(foe, rules), situation, rules, group_bonus)
    won = _HELD_DOWN if foe.has(PRONE) else Outcome("overborne", True, FOE_FALLS)
    if is_helpless(foe, rules):
        return either(hit, won, MISS)
    if situation.method == "save":
        return either(hit, either(paralysation_save(foe, rules), STAYS_UP, won), MISS)
    return either(hit, highest_success(*overbearing_checks(attacker, foe, situation, rules), won, STAYS_UP), MISS)


def overbearing_checks(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> tuple[Roll, Roll]:
    per_size = "tactics.overbear.strength_per_size"
    advantages = [
        Term("size_difference", sizes_larger(attacker.size, foe.size, rules) * rules.number(per_size), per_size),
        _group_bonus("tactics.overbear.strength_per_helper", situation, rules),
    ]
    if foe.many_legs:
        rules.cite("tactics.overbear.legs")
        advantages.append(ruled(rules, "many_legs", "tactics.overbear.many_legs"))
    return check(YOU, score(attacker, "str", rules), rules, *advantages), check(FOE, score(foe, "str", rules), rules)


def as_one(group: Sequence[Creature], rules: Rules) -> Creature:
    """Return the first of a group as it overbears: with the best THAC0, and the size and Strength of the largest."""
    best = min(thac0(each, rules).amount for each in group)
    leader = group[0] if best == thac0(group[0], rules).amount else group[0]._replace(thac0=best)
    largest = max(group, key=lambda each: (rules.rank("size", each.size), score(each, "str", rules).amount))
    if largest is group[0]:
        return leader
    return leader._replace(size=largest.size, scores=(("str", score(largest, "str", rules).amount),))


def struggling_up(pinned: Creature, holders: Sequence[Creature], rules: Rules) -> Procedure:
    """Return a struggle against all who hold one down. They have the advantages that they had in the overbear."""
    theirs, mine = overbearing_checks(as_one(holders, rules), pinned, Situation(attackers=len(holders)), rules)
    return struggle(mine._replace(who=YOU), theirs._replace(who=FOE), FREED, STILL_PINNED)


def overrun(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Procedure:
    rules.cite("rulings.overrun", "published.overrun")
    if (sizes := sizes_larger(attacker.size, foe.size, rules)) < 1:
        return Outcome("not_larger", False)
    save = paralysation_save(foe, rules, ruled(rules, "sizes_smaller", rules.row("tactics.overrun", sizes), sizes))
    return either(save, Outcome("forced_aside", False), Outcome("knocked_down", True, FOE_FALLS))


def unhorse(attacker: Creature, rider: Creature, situation: Situation, rules: Rules) -> Procedure:
    rules.cite("rulings.riders")
    hit = manoeuvre_roll(attacker, rider, situation, rules, called_shot(rules))
    return either(hit, Outcome("unhorsed", True, _UNHORSED), MISS)


def _without_armour(foe: Creature, rules: Rules) -> Creature:
    """Return the foe with the AC that only Dexterity and magic give. A hurried move still costs it its Dexterity."""
    bare = foe.defence._replace(ac=unarmoured_ac(foe.defence, rules), shield="none", rear=None, missile=None, parry=0)
    hurried = [term for term in terms_for(foe, AC, rules) if (by := modifier_of(term)) and by.condition in HURRIED]
    undone = [Modifier(AC, -term.amount, name="Not counted against an overbear") for term in hurried]
    return foe._replace(defence=bare, modifiers=(*foe.modifiers, *undone))


def _balance_check(foe: Creature, situation: Situation, rules: Rules) -> Roll:
    modifiers = [ruled(rules, "still", "classic.trip.still")] if situation.motion == "still" else []
    if foe.has(UNAWARE):
        modifiers.append(ruled(rules, UNAWARE, "classic.trip.unaware"))
    if foe.score("horsemanship") is None:
        return check(FOE, victims_score(foe, "dex", rules), rules, *modifiers)
    rules.cite("rulings.riders")
    return check(FOE, victims_score(foe, "horsemanship", rules), rules, *modifiers)


def _group_bonus(path: str, situation: Situation, rules: Rules) -> Term:
    helpers = situation.attackers - 1
    return Term("attackers", helpers * rules.number(path), path, (helpers,))


def _needs_reach_to_rider(attacker: Creature, foe: Creature, rules: Rules) -> str:
    return "no_polearm" if foe.has(MOUNTED) and not (rules.tactics or is_polearm(attacker.weapon, rules)) else ""


TRIP = Manoeuvre(
    "trip",
    trip,
    (melee_weapon, _needs_reach_to_rider),
    options=(Option("motion", ("still",), "classic"), Option("method", ("contest",), "tactics")),
    name="Pull or trip",
    goal="to trip",
    effect="The foe falls prone.",
    page="trip?method=save",
)
OVERBEAR = Manoeuvre(
    "overbear",
    overbear,
    only_in="tactics",
    provokes=True,
    bare=True,
    options=(Option("method", ("save",)), Option("attackers")),
    goal="to floor",
    effect="The foe is dragged to the ground.",
    page="overbear?method=contest",
)
OVERRUN = Manoeuvre(
    "overrun", overrun, only_in="tactics", provokes=True, goal="to floor", effect="The foe is knocked down."
)
UNHORSE = Manoeuvre(
    "unhorse",
    unhorse,
    (mounted_foe,),
    "tactics",
    called=True,
    assumes=(MOUNTED,),
    goal="to unhorse",
    effect="The rider falls.",
    examples=(
        ("From the ground", "rules=tactics&level=7&target_ac=4"),
        ("A joust", "rules=tactics&level=7&target_ac=2&mounted=1&charging=1"),
    ),
)
