"""Each choice that a forecast makes for a creature, as the manual's page on forecasts gives it."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from calculators import forecast
from calculators.game.fight import events
from calculators.game.forecast import policy
from tests.rules.cast import gives, rules_of
from tests.rules.dm import Dm, card

FIGHTER = "level=9&hp=900&weapon1=long-sword"
MAGE = "group=mage&level=9&hp=900&weapon1=dagger"
MONSTER = "group=monster&hd=1&hp=900&routine=1"


def meeting(hero, foe="", rules="classic"):
    """The hero is 1, and the foes are numbered from 2."""
    return Dm(rules=rules).brings(card("Hero", hero), card("Foe", f"{MONSTER}&{foe}"))


def knowing(*powers):
    return MAGE + "".join(f"&power{slot}={key}" for slot, key in enumerate(powers, 1))


def stunned(dm):
    for foe in dm.fight.present[1:]:
        gives(dm, foe.name, "stunned")
    return dm


class EnoughError(Exception):
    pass


def choices(dm, kind, rounds=3, seed=0, who=1):
    """Return each event of this kind by `who`, or by anyone, in the first rounds, with the fight as it stood."""
    made = []

    def step(fight, event, rules):
        if fight.round > rounds:
            raise EnoughError
        if isinstance(event, kind) and who in (None, getattr(event, "who", fight.order and fight.turn.who)):
            made.append((event, fight))
        return policy.after_event(fight, event, rules)

    with suppress(EnoughError):
        list(policy.played(dm.fight, rules_of(dm), Random(seed).random, step=step))
    return made


def cast(dm, rounds=3, who=1):
    return [(fight.round, event.power) for event, fight in choices(dm, events.Use, rounds, who=who)]


def test_it_keeps_to_one_foe_until_that_falls():
    aims = choices(meeting(FIGHTER, "count=4&hp=12"), events.Aim, rounds=40)
    assert len({event.target for event, _ in aims}) == 4 < len(aims)
    for (last, _), (event, fight) in pairwise(aims):
        assert (event.target != last.target) == fight.fighters[last.target].is_down


def test_it_picks_its_foe_at_random_from_those_who_are_fighting():
    dm = gives(meeting(FIGHTER, "count=4").taps("set {Foe 1} 0"), "Foe 2", "fleeing")
    assert {choices(dm, events.Aim, 1, seed)[0][0].target for seed in range(12)} == {4, 5}


def test_it_keeps_the_weapon_in_hand():
    dm = meeting(f"{FIGHTER}&weapon2=dagger").taps("take_up 1 2")
    assert {fight.fighters[1].hands.main for _, fight in choices(dm, events.Aim)} == {"2"}


def test_it_draws_the_one_weapon_that_can_do_harm():
    dm = meeting(f"{FIGHTER}&weapon2=dagger&weapon_magic2=2", "hit_only_by=%2B2")
    assert {fight.fighters[1].hands.main for _, fight in choices(dm, events.Aim)} == {"2"}


def test_it_changes_weapon_when_its_arrows_run_out():
    dm = meeting("level=1&hp=900&weapon1=short-bow&ammunition1=2&weapon2=dagger")
    assert {fight.round: fight.fighters[1].hands.main for _, fight in choices(dm, events.Aim)} == {
        1: "1",
        2: "2",
        3: "2",
    }


def test_it_picks_up_a_dropped_weapon_between_rounds():
    dm = gives(meeting(FIGHTER).rolls(Hero=1, Foe=9), "Hero", "disarmed")
    held = {fight.round: fight.fighters[1].hands.main for _, fight in choices(dm, events.Aim, rounds=2)}
    assert held == {1: "bare", 2: "1"}


@pytest.mark.parametrize(("rules", "half_move"), [("classic", False), ("tactics", True)])
def test_it_stands_up_before_it_attacks_and_by_a_half_move_if_it_can(rules, half_move):
    made = choices(gives(meeting(FIGHTER, rules=rules), "Hero", "prone"), events.StandUp | events.Aim)
    assert [event for event, _ in made[:2]] == [events.StandUp(half_move), events.Aim(2)]


def test_it_struggles_against_the_one_who_has_pinned_it():
    dm = meeting(FIGHTER, "count=3&armed=1").rolls(Hero=9, Foe_1=1).passes_to("Foe 3")
    dm.taps("aim {Hero}", "manoeuvre pin", "throw 20", "throw 20")
    assert dm["Hero"].has("pinned")
    for seed in range(4):
        (_, fight), *_ = choices(dm, events.RollAll, 1, seed)
        assert (fight.turn.attempt.manoeuvre, fight.turn.attempt.target) == ("break_free", 4)


def test_it_casts_its_highest_spell_first_one_a_round_and_then_fights():
    dm = meeting(knowing("magic-missile", "cone-of-cold", "fireball"), "routine=0")
    dm = gives(dm, "Foe", "stunned")
    assert cast(dm, rounds=5) == [(1, "cone-of-cold"), (2, "fireball"), (3, "magic-missile")]
    assert {fight.round for _, fight in choices(dm, events.Aim, rounds=5)} == {4, 5}


@pytest.mark.parametrize(
    ("key", "is_cast"),
    [
        *((key, True) for key in ("ice-storm", "fireball", "slow", "curse")),
        *((key, False) for key in ("haste", "blur", "bless", "prayer", "cure-light-wounds", "potion-of-speed")),
    ],
)
def test_it_casts_only_what_harms(key, is_cast):
    assert cast(gives(meeting(knowing(key)), "Foe", "stunned")) == [(1, key)] * is_cast


def test_it_passes_over_a_spell_that_would_do_nothing():
    dm = gives(meeting(knowing("hold-monster", "fireball", "magic-missile"), "immune=fire,hold"), "Foe", "stunned")
    assert cast(dm) == [(1, "magic-missile")]


@pytest.mark.parametrize(
    ("key", "foes", "caught"),
    [
        *(("fireball", foes, caught) for foes, caught in ((1, 1), (4, 2), (5, 3))),
        ("hold-monster", 12, 4),
        ("disintegrate", 6, 1),
        ("magic-missile", 6, 1),
    ],
)
def test_an_area_catches_half_and_any_other_spell_as_many_as_it_may_but_missiles_go_together(key, foes, caught):
    dm = stunned(meeting(knowing(key), f"count={foes}"))
    assert [len(event.targets) for event, _ in choices(dm, events.Use, rounds=1)] == [caught]


def test_a_spell_goes_first_at_the_foe_that_it_last_struck():
    dm = stunned(meeting(knowing("magic-missile"), "count=5")).rolls(Hero=1)
    dm = dm.taps("aim {Foe 4}", "throw 1").ends_round()
    assert {choices(dm, events.Use, 2, seed)[0][0].targets for seed in range(6)} == {(5,)}


def test_a_spell_leaves_out_the_immune():
    dm = stunned(meeting(knowing("fireball"), "count=3&immune=fire").brings(card("Other", MONSTER)))
    assert [event.targets for event, _ in choices(dm, events.Use, rounds=1)] == [(5,)]


def test_turning_reaches_all_the_undead_and_nothing_else():
    dm = meeting("group=cleric&level=3&hp=900", "count=5&undead=skeleton").brings(card("Wolf", MONSTER))
    assert [(event.power, sorted(event.targets)) for event, _ in choices(dm, events.Use)] == [
        ("turning", [2, 3, 4, 5, 6])
    ]


def test_a_breath_is_used_whenever_it_is_ready():
    dm = meeting(FIGHTER, "power1=Breath&power_source1=breath&power_damage1=1&power_wait1=2")
    assert [number for number, _ in cast(dm, rounds=7, who=2)] == [1, 4, 7]
    assert {fight.round for _, fight in choices(dm, events.Aim, rounds=7, who=2)} == {2, 3, 5, 6}


def test_a_power_that_leaves_its_attacks_comes_once_a_round_and_they_follow():
    dm = meeting(FIGHTER, "power1=Breath&power_damage1=1&power_keeps_attacks1=1")
    made = choices(dm, events.Use | events.Aim, rounds=2, who=2)
    assert [type(event) for event, _ in made] == [events.Use, events.Aim] * 2


def test_morale_and_slow_poison_come_between_rounds():
    dm = meeting(FIGHTER, "count=2&morale=20&thac0=-20&power1=poison-n").taps("set {Foe 2} 0")
    checks, poisons = choices(dm, events.CheckMorale, who=None), choices(dm, events.PoisonWorks)
    assert [(fight.round, fight.order) for _, fight in (checks[0], poisons[0])] == [(2, ()), (2, ())]


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_nobody_parries_and_a_shot_draws_no_free_attack(rules):
    dm = meeting(f"{FIGHTER}&weapon1=long-bow", "armed=1", rules)
    assert choices(dm, events.Aim) and not any(
        choices(dm, events.Defend | events.FreeAttack, who=who) for who in (1, 2)
    )


def test_what_was_announced_stands_for_the_round_under_way_and_no_longer():
    dm = meeting(FIGHTER).taps("announce {Hero} parrying").rolls(Hero=1, Foe=9)
    assert {fight.round for _, fight in choices(dm, events.Aim)} == {2, 3}


def test_a_troll_that_is_down_counts_as_beaten():
    result = forecast([card("Hero", FIGHTER)], [card("Troll", f"{MONSTER}&hp=1&regeneration=30")], fights=20)
    assert result.wins == 1 and result.rounds < 2
