"""How a pin lasts, what a struggle costs, and what ends it."""

import pytest

from calculators.game.fight.engine import due
from calculators.game.fight.events import Aim, Decision, Defend, FreeAttack, Next
from tests.rules.cast import gives, left, meet, offered, rules_of, throws


def pinned(name="Gnoll"):
    dm = meet("Brann", name, "Orc").rolls(Brann=1, Orc=9, **{name: 5})
    return throws(dm.taps("aim 2", "manoeuvre pin"), 20, 20)


def struggles(dm, frees):
    return throws(dm, *((8, 20) if frees else (20,)))


@pytest.mark.parametrize(
    ("name", "condition", "lasts"),
    [
        ("Brann", "stunned", False),
        ("Brann", "prone", True),
        ("Gnoll", "helpless", False),
        ("Gnoll", "stunned", True),
    ],
)
def test_a_pin_needs_a_holder_who_can_act_and_a_victim_with_its_senses(name, condition, lasts):
    dm = gives(pinned(), name, condition)
    assert (dm["Brann"].has("pinning"), dm["Gnoll"].has("pinned"), dm["Brann"].holds) == (lasts, lasts, (2,) * lasts)


@pytest.mark.parametrize("tap", ["leave 1", "leave 2", "relieve 1 0", "relieve 2 0"])
def test_a_pin_ends_at_both_ends(tap):
    assert [(each.states, each.holds) for each in pinned().taps(tap).fight.fighters.values()] == [(set(), ())] * 3


def test_a_pin_that_is_broken_at_once_costs_its_victim_one_attack():
    dm = throws(meet("Brann", "Cora").rolls(Brann=1, Cora=5).taps("aim 2", "manoeuvre pin"), 20, 8, 20)
    assert (dm["Cora"].states, left(dm, "Cora")) == (set(), 2)
    assert str(dm.ends_round().log).count("Cora leaves 1 attack") == 2


def test_the_first_struggle_of_a_round_is_free_and_each_later_one_is_an_attack():
    dm = pinned("Cora").taps("next_turn", "aim 1")
    assert offered(dm, Defend) == []
    assert [left(struggles(dm, False), "Cora") for _ in range(2)] == [3, 2]
    assert dm.fight.turn.attempt.manoeuvre == "break_free" and not dm["Cora"].made_announced_attack
    assert left(struggles(dm.taps("next_turn", "next_turn", "aim 1"), True), "Cora") == 0 and not dm["Cora"].states
    assert "Overruled" not in str(dm.log)


def test_one_who_has_struggled_free_strikes_next():
    dm = struggles(pinned().taps("next_turn", "aim 1"), True)
    assert (dm.fight.turn.attempt.manoeuvre, dm.needs) == ("strike", 19 - 3)


def test_one_with_no_attack_still_struggles_once():
    dm = pinned().taps("announce 2 withdraw", "next_turn")
    assert due(dm.fight, rules_of(dm)) == Decision("target", (Aim(1), Next()))
    struggles(dm.taps("aim 1"), False)
    assert (due(dm.fight, rules_of(dm)).key, dm["Gnoll"].spent) == ("next", 0)


def test_to_strike_with_a_pinned_weapon_is_logged_once_as_overruling():
    dm = throws(pinned().taps("next_turn", "aim {Orc}"), 19, 1)
    assert [line for line in dm.log if "Overruled" in line] == ["Overruled: Gnoll cannot use that weapon."]


def test_a_pinned_weapon_makes_no_free_attack():
    dm = pinned().taps("overrule announce 1 flee")
    assert dm.tap("free_attack 2 1").refusal == "Gnoll cannot use that weapon."
    assert FreeAttack(2, 1) not in offered(dm, FreeAttack)


def test_a_miss_with_a_pinned_weapon_is_overruling_too():
    assert "Overruled: Gnoll cannot use that weapon." in throws(pinned().taps("next_turn", "aim {Orc}"), 1).log
