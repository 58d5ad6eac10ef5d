"""Seeded fights of whatever the screen offers, each roll held to its calculator."""

import re
from collections import Counter

import pytest

from calculators import calculate
from calculators.catalogue import find
from calculators.game.fight import attempts
from calculators.game.fight.bodies import slot_in_hand
from calculators.game.fight.state import SENSELESS
from calculators.game.procedure import chance
from calculators.rules.book import Rules
from calculators.worker.sides import describe
from tests.asking import with_whole_bonuses
from tests.rules.dm import CARDS, Dm, card

PAGES = {
    **dict.fromkeys(("strike", "called_shot"), "to-hit"),
    **dict.fromkeys(("expert_disarm", "defensive_disarm"), "disarm"),
}
FORMS = {
    "blast": lambda dm: {"save": "reflex", "damage": "2d6", **{f"target_{who}": "1" for who in (1, 3, 5, 8)}},
    "afflict": lambda dm: {"condition": dm.random.choice(("prone", "hasted", "helpless", "invisible")), "rounds": "1"},
    "hit_points": lambda dm: {"how": dm.random.choice(("damage", "heal", "heal", "temporary", "set")), "points": "30"},
}
RARE = ("leave", "end", "change_sides", "damage", "hit_points", "announce", "creature", "die", "scene")


def facts(dm, fighter, slot, rules):
    """What the calculators make of the same card, with its conditions as a player would tick them."""
    changes = {"attack": "missile"} if fighter.thrown and slot == slot_in_hand(fighter) else {}
    changes |= dict.fromkeys(fighter.states - {"charge", "run", "sprint"}, "1")
    changes |= {"helpless": "1"} if fighter.states & SENSELESS else {}
    if paces := [pace for pace in ("charge", "run", "sprint") if fighter.has(pace)]:
        changes["pace"] = paces[0]
    card = {**fighter.card, **({"armed": "1"} if fighter.armed else {})}
    changes |= {"weapon": ""} if fighter.has("disarmed") else {}
    return describe(dm.book, card, slot, changes, rules.set)["derived"] | changes


def as_a_form(dm, rules):
    fight = dm.fight
    way, (_, _, situation) = fight.turn.attempt.way, attempts.sides(fight, rules)
    actor, target = fight.fighters[fight.turn.who], fight.fighters[fight.turn.attempt.target]
    circumstances = {
        key: str(int(value) if isinstance(value, bool) else value) for key, value in situation._asdict().items()
    }
    circumstances |= {"expert": str(int(way == "expert_disarm")), "defensive": str(int(way == "defensive_disarm"))}
    if way == "called_shot" and situation.called_shot == "none":
        circumstances["called_shot"] = "normal"
    theirs = attempts.slot_due(fight._replace(at=fight.at + 1)) if fight.turn.kind == "answer" else slot_in_hand(target)
    known = {
        "you": facts(dm, actor, attempts.slot_due(fight), rules),
        "foe": facts(dm, target, theirs, rules),
        "dice": {},
        "scene": circumstances,
        "attempt": circumstances,
    }
    if way == "block":
        known["you"]["ac"] = str(calculate(*form_of("armour-class", known | {"attempt": {}}, dm)).values["ac"])
    name, inputs = form_of(PAGES.get(way, way.replace("_", "-")), known, dm)
    own = {"target_bonus": known["foe"]["attack_bonus"]} if way == "defensive_disarm" else {}
    return name, with_whole_bonuses(name, inputs | own | {"method": situation.method})


def form_of(name, known, dm):
    traits = {field.key: field.trait.split(".") for field in find(name).fields(dm.book) if field.trait}
    return name, {"rules": dm.rules, **{key: known[whose].get(trait, "") for key, (whose, trait) in traits.items()}}


def check_against_calculator(dm, seen):
    fight = dm.fight
    if not (fight.order and dm.screen["pad"]) or dm.view or fight.blast.targets:
        return
    rules, attempt = Rules(dm.book, dm.rules), fight.turn.attempt
    # A form takes a weapon for granted.
    is_unarmed = fight.fighters[fight.turn.who].has("disarmed") and attempt.way in ("sap", "knockdown")
    if attempt.landed or attempt.way == "break_free" or is_unarmed:
        return
    name, inputs = as_a_form(dm, rules)
    assert calculate(name, inputs).values["chance"] == chance(attempts.procedure_of(fight, rules)), (name, inputs)
    if attempt.thrown and name != "overrun" and not fight.fighters[attempt.target].states & SENSELESS:
        first, *then = attempt.thrown
        due = calculate(name, inputs | {"roll": str(first), "then": ",".join(map(str, then))}).strip
        pad = dm.screen["pad"]
        assert (due.dice, due.sides, sorted(due.faces)) == (pad["dice"], pad["sides"], pad["faces"]), (name, inputs)
    seen[attempt.way] += 1


def tap_something(dm):
    offered = re.findall(r'data-(do|view)="([^"]*)"', dm.html)
    offered += [("do", "next_turn" if dm.screen["rolled"] else "initiative")] * 2 + [("view", "more")]
    if pad := dm.screen["pad"]:
        totals = pad["faces"] * 9 + list(range(pad["dice"], pad["dice"] * pad["sides"] + 1))
        offered += [("do", f"{pad['key']} {dm.random.choice(totals)}")] * 6 + [("view", "ways")] * 4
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
