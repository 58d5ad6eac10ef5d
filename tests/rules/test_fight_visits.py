"""Seeded fights of whatever the screen offers, each roll held to its calculator."""

import re
from collections import Counter

import pytest

from calculators import calculate
from calculators.game.conditions import is_helpless
from calculators.game.fight import attempts
from calculators.game.fight.creatures import figures_of, taking
from calculators.game.hands import BARE
from calculators.game.procedure import chance
from calculators.game.saves import score
from calculators.rules.book import Rules
from calculators.views.catalogue import find
from calculators.views.sources import describe
from tests.asking import with_whole_bonuses
from tests.rules.dm import CARDS, Dm, card

PAGES = {
    **dict.fromkeys(("strike", "called_shot", "unarmed"), "to-hit"),
    **dict.fromkeys(("expert_disarm", "defensive_disarm"), "disarm"),
}
FORMS = {
    "many": lambda dm: {"save": "reflex", "damage": "2d6", **{f"target_{who}": "1" for who in (1, 3, 5, 8)}},
    "afflict": lambda dm: {"condition": dm.random.choice(("prone", "hasted", "helpless", "invisible")), "rounds": "1"},
    "hit_points": lambda dm: {"how": dm.random.choice(("damage", "heal", "heal", "temporary", "set")), "points": "30"},
}
RARE = ("leave", "end", "change_sides", "damage", "hit_points", "announce", "creature", "die", "scene")


def facts(dm, fighter, slot, rules):
    """What the calculators make of the same card, with its conditions as a player would tick them."""
    is_thrown = (
        fighter.hands.thrown
        and slot == fighter.hands.main
        and not (dm.fight.turn.is_extra and fighter.id == dm.fight.turn.who)
    )
    changes = {"attack": "missile"} if is_thrown else {}
    changes |= dict.fromkeys(fighter.states - {"charge", "run", "sprint"}, "1")
    creature = figures_of(fighter, rules, slot)
    changes |= {"helpless": "1"} if is_helpless(creature, rules) else {}
    manoeuvre, situation = dm.fight.turn.attempt.manoeuvre, dm.fight.turn.attempt.situation
    by_a_check = manoeuvre == "trip" and (situation.method == "contest" or not rules.tactics)
    checks = creature.is_monster and (by_a_check or manoeuvre in ("grab", "pin", "shield_rush"))
    scores = {key: str(score(creature, key, rules).amount) for key in ("str", "dex") if checks}
    if paces := [pace for pace in ("charge", "run", "sprint") if fighter.has(pace)]:
        changes["pace"] = paces[0]
    card = {**fighter.card, **({"armed": "1"} if fighter.armed else {})}
    card |= {} if fighter.hands.off and slot != BARE else {"two_weapons": ""}
    if slot == BARE:
        card, slot = card | {"weapon4": "bare-hands", "weapon3": "club", "weapon2": "club", "weapon1": "club"}, "4"
    return describe(dm.book, card, slot, changes, rules.set)["derived"] | changes | scores


def as_a_form(dm, rules):
    fight = dm.fight
    manoeuvre, (_, _, situation) = fight.turn.attempt.manoeuvre, attempts.sides(fight, rules)
    actor, target = taking(fight, fight.turn, rules), fight.fighters[fight.turn.attempt.target]
    circumstances = {
        key: str(int(value) if isinstance(value, bool) else value) for key, value in situation._asdict().items()
    }
    circumstances |= {
        "expert": str(int(manoeuvre == "expert_disarm")),
        "defensive": str(int(manoeuvre == "defensive_disarm")),
    }
    if manoeuvre == "called_shot" and situation.called_shot == "none":
        circumstances["called_shot"] = "normal"
    theirs = attempts.slot_due(met, rules) if (met := attempts.attack_being_met(fight)) else target.hands.main
    known = {
        "you": facts(dm, actor, attempts.slot_due(fight, rules), rules),
        "foe": facts(dm, target, theirs, rules),
        "dice": {},
        "scene": circumstances,
        "attempt": circumstances,
    }
    name, inputs = form_of(PAGES.get(manoeuvre, manoeuvre.replace("_", "-")), known, dm)
    own = {"target_bonus": known["foe"]["attack_bonus"]} if manoeuvre == "defensive_disarm" else {}
    return name, with_whole_bonuses(name, inputs | own | {"method": situation.method})


def form_of(name, known, dm):
    traits = {field.key: field.trait.split(".") for field in find(name).fields(dm.book) if field.trait}
    return name, {"rules": dm.rules, **{key: known[whose].get(trait, "") for key, (whose, trait) in traits.items()}}


def check_against_calculator(dm, seen):
    fight = dm.fight
    if not (fight.order and dm.screen["pad"]) or dm.view or fight.pending.targets:
        return
    rules, attempt = Rules(dm.book, dm.rules), fight.turn.attempt
    _, foe, situation = attempts.sides(fight, rules)
    # A page takes these whole, where a fight plays them in parts, against the real blow or for a group.
    in_parts = foe.weapon.two_handed and attempt.manoeuvre in ("disarm", "expert_disarm") and not rules.tactics
    if (
        in_parts
        or attempt.manoeuvre in ("break_free", "block")
        or attempt.entered is not None
        or situation.attackers > 1
    ):
        return
    if situation.braced:  # No form asks for it.
        return
    name, inputs = as_a_form(dm, rules)
    assert calculate(name, inputs).values["chance"] == chance(attempts.procedure_of(fight, rules)), (name, inputs)
    if attempt.thrown and name != "overrun" and not is_helpless(foe, rules):
        first, *then = attempt.thrown
        due = calculate(name, inputs | {"roll": str(first), "then": ",".join(map(str, then))}).strip
        pad = dm.screen["pad"]
        assert (due.dice, due.sides, sorted(due.faces)) == (pad["dice"], pad["sides"], pad["faces"]), (name, inputs)
    seen[attempt.manoeuvre] += 1


def tap_something(dm):
    offered = re.findall(r'data-(do|view)="([^"]*)"', dm.html)
    offered += [("do", "next_turn" if dm.screen["rolled"] else "initiative")] * 2 + [("view", "more")]
    if pad := dm.screen["pad"]:
        totals = pad["faces"] * 9 + list(range(pad["dice"], pad["dice"] * pad["sides"] + 1))
        offered += [("do", f"{pad['key']} {dm.random.choice(totals)}")] * 6 + [("view", "manoeuvres")] * 4
    weights = [0.04 if words.partition(" ")[0] in RARE else 1 for _, words in offered]
    ((kind, words),) = dm.random.choices(offered, weights)
    if kind == "view":
        dm.opens(words)
    else:
        dm.tap(words, **FORMS.get(words.split()[0], lambda _: {})(dm))


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_every_number_is_its_calculators_and_undoing_all_returns_to_the_start(rules):
    seen = Counter()
    for seed in range(4):
        dm = Dm(*CARDS, rules=rules, seed=seed)
        for count in range(500):
            if count % 100 == 99:
                dm.brings(card("Ogre"))
            tap_something(dm)
            check_against_calculator(dm, seen)
            assert dm.html.count("data-creature=") == len(dm.fight.present)
            assert dm.html.count("data-acting") == bool(dm.fight.order)
        while dm.steps:
            dm.undo()
        assert dm.stored == {}
    assert len(seen) >= 10 and seen["strike"] > 100, seen
