"""Seeded fights of whatever the screen offers, each roll held to its calculator."""

import json
import re
from collections import Counter

import pytest

from calculators import calculate
from calculators.formats.cards.standing import as_it_stands
from calculators.formats.fights import record
from calculators.game.conditions import is_helpless
from calculators.game.fight import attempts
from calculators.game.fight.creatures import acting_fighter
from calculators.game.fight.interruptions import die_due
from calculators.game.hands import BARE
from calculators.game.procedure import chance
from calculators.rules.book import Rules
from tests.rules.cast import rules_of
from tests.rules.dm import CARDS, Dm, card

PAGES = {
    "wrestle": "unarmed",
    **dict.fromkeys(("strike", "called_shot", "unarmed"), "to-hit"),
    **dict.fromkeys(("expert_disarm", "defensive_disarm"), "disarm"),
}
FORMS = {
    "many": lambda dm: {"save": "reflex", "damage": "2d6", **{f"target_{who}": "1" for who in (1, 3, 5, 8)}},
    "afflict": lambda dm: {"condition": dm.random.choice(("prone", "hasted", "helpless", "invisible")), "rounds": "1"},
    "hit_points": lambda dm: {"how": dm.random.choice(("damage", "heal", "heal", "temporary", "set")), "points": "30"},
}
RARE = ("leave", "end", "change_sides", "damage", "hit_points", "announce", "creature", "die", "scene")


def card_of(dm, fighter):
    """Its card as it stands, which is what a page is given for one who is chosen from the fight."""
    stored = record.write(dm.fight.with_fighters(fighter))
    prefix = f"fighter.{fighter.id}."
    own = {key.removeprefix(prefix): each for key, each in stored.items() if key.startswith(prefix)}
    return as_it_stands(
        fighter.card, json.loads(json.dumps(own | {"version": stored["version"]})), Rules(dm.book, dm.rules)
    )


def as_a_question(dm, rules):
    """The calculator for the attempt in hand, its inputs and its two cards."""
    fight = dm.fight
    manoeuvre, (_, _, situation) = fight.turn.attempt.manoeuvre, attempts.sides(fight, rules)
    actor, target = acting_fighter(fight, fight.turn, rules), fight.fighters[fight.turn.attempt.target]
    inputs = {key: str(int(value) if isinstance(value, bool) else value) for key, value in situation._asdict().items()}
    del inputs["dealt"]
    inputs |= {"expert": str(int(manoeuvre == "expert_disarm")), "defensive": str(int(manoeuvre == "defensive_disarm"))}
    if manoeuvre == "called_shot" and situation.called_shot == "none":
        inputs["called_shot"] = "normal"
    if (slot := attempts.slot_due(fight, rules)) == BARE and manoeuvre not in ("grab", "overbear", "wrestle"):
        inputs |= {"weapon": "bare-hands"} if actor.hands.main != BARE else {}
    if fight.turn.is_extra and actor.hands.thrown:
        inputs["attack"] = "melee"
    theirs = attempts.slot_due(met, rules) if (met := attempts.attack_being_met(fight)) else target.hands.main
    inputs |= {"rules": dm.rules, "you.slot": slot, "foe.slot": theirs}
    cards = {"you": card_of(dm, actor), "foe": card_of(dm, target)}
    return PAGES.get(manoeuvre, manoeuvre.replace("_", "-")), inputs, cards


def check_against_calculator(dm, seen):
    fight = dm.fight
    if not (fight.order and dm.screen["pad"]) or dm.view or fight.pending.targets or die_due(fight, rules_of(dm)):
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
        or (situation.free_attack and not rules.tactics)
    ):
        return
    name, inputs, cards = as_a_question(dm, rules)
    if inputs["foe.slot"] == BARE != fight.fighters[attempt.target].hands.main:
        # A page cannot say that a foe who holds a weapon is attacking without it.
        return
    found = calculate(name, inputs, **cards).values["chance"]
    assert found == chance(attempts.procedure_of(fight, rules)), (name, inputs, cards)
    if attempt.thrown and name != "overrun" and not is_helpless(foe, rules):
        first, *then = attempt.thrown
        due = calculate(name, inputs | {"roll": str(first), "then": ",".join(map(str, then))}, **cards).strip
        pad = dm.screen["pad"]
        assert (due.dice, due.sides, sorted(due.faces)) == (pad["dice"], pad["sides"], pad["faces"]), (
            name,
            inputs,
            cards,
        )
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
    for seed in range(3):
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
