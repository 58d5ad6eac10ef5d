"""Each threshold of morale from both sides, and each modifier. Figures are from the Dungeon Master Guide."""

import pytest

from calculators.game.fight import morale
from tests.asking import ask
from tests.rules.cast import rules_of
from tests.rules.dm import Dm, card

NO_KILLS = -2
MODIFIERS = {
    "abandoned": -6,
    "lost_quarter": -2,
    "lost_half": -4,
    "chaotic": -1,
    "lawful": 1,
    "hated_enemy": 4,
    "surprised": -2,
    "enemy_magic": -2,
    "allied_magic": 2,
    "home": 3,
    "terrain": 1,
    "leader_alignment": -1,
    "strongest_ally_dead": -4,
    "well_treated": 2,
    "ill_treated": -4,
    "no_kills": -2,
    "outnumbered": -4,
    "outnumbering": 2,
    "cannot_harm": -8,
    "extra_check": -1,
}


def test_each_modifier():
    assert {key: ask("morale", f"morale=12&{key}=1").values["need"] - 12 for key in MODIFIERS} == MODIFIERS


def test_hit_dice_at_the_edge_of_each_band():
    bands = {"1/2": -2, "1-1": -1, "1": 0, "3%2B3": 0, "4": 1, "8%2B8": 1, "9": 2, "14": 2, "15": 3}
    assert {dice: ask("morale", f"morale=12&hd={dice}").values["need"] - 12 for dice in bands} == bands


def meeting(heroes, orcs, hero="", orc=""):
    """The orcs join first, so that they are numbered from 1."""
    party = [card(f"Hero {number}", f"level=3&hp=20&weapon1=club&{hero}") for number in range(heroes)]
    foes = card("Orc", f"group=monster&hd=1&hp=100&routine=1d8&morale=12&count={orcs}&{orc}")
    return Dm().brings(foes, *party)


def modifier(dm, who=1):
    """What is added to an orc's rating, besides the penalty for having killed nobody."""
    return morale.check_of(dm.fight, dm.fight.fighters[who], rules_of(dm)).roll.need - 12 - NO_KILLS


def is_offered(dm):
    return "Check morale" in dm.text


@pytest.mark.parametrize(
    ("heroes", "orcs", "expected"), [(5, 2, 0), (6, 2, -4), (7, 2, -4), (2, 5, 0), (2, 6, 2), (2, 7, 2)]
)
def test_odds_count_from_three_to_one(heroes, orcs, expected):
    assert modifier(meeting(heroes, orcs)) == expected


@pytest.mark.parametrize(("orcs", "fallen", "expected"), [(9, 2, 0), (8, 2, -2), (9, 4, -2), (8, 4, -4)])
def test_a_groups_losses_count_from_a_quarter_and_a_half(orcs, fallen, expected):
    dm = meeting(4, orcs).taps("initiative", *(f"set {who} 0" for who in range(2, 2 + fallen)))
    assert (modifier(dm), is_offered(dm)) == (expected, bool(expected))


@pytest.mark.parametrize(("wounds", "expected"), [(24, 0), (25, -2), (49, -2), (50, -4)])
def test_a_lone_creatures_wounds_count_from_a_quarter_and_a_half(wounds, expected):
    dm = meeting(1, 1).taps("initiative", f"hit_points 1 {wounds}")
    assert (modifier(dm), is_offered(dm)) == (expected, bool(expected))


def test_the_wounds_of_one_in_a_group_count_for_it_alone_and_call_for_no_check():
    dm = meeting(2, 2).taps("initiative", "hit_points 1 50")
    assert (modifier(dm, 1), modifier(dm, 2), is_offered(dm)) == (-4, 0, False)


def test_each_death_past_a_half_calls_for_a_check_and_each_further_check_in_a_round_is_harder():
    dm = meeting(2, 8).taps("initiative", *(f"set {who} 0" for who in range(2, 6)))
    assert (modifier(dm), is_offered(dm.taps("morale {Orc 1}", "throw 2"))) == (-4, False)
    assert (is_offered(dm.taps("set 6 0")), modifier(dm)) == (True, -5)
    assert modifier(dm.ends_round()) == -4


def test_surprise_calls_for_a_check_after_the_first_round_and_counts_until_the_second_is_over():
    dm, seen = meeting(2, 2).taps("surprise foe"), []
    for _ in range(3):
        seen.append((is_offered(dm.taps("initiative")), modifier(dm)))
        dm.ends_round()
    assert seen == [(False, -2), (True, -2), (True, 0)]


def test_a_foe_that_cannot_be_harmed_calls_for_a_check_after_the_first_round():
    dm = meeting(2, 2, hero="hit_only_by=%2B1").taps("initiative")
    assert (is_offered(dm), is_offered(dm.ends_round()), modifier(dm)) == (False, True, -8)


def test_a_first_kill_lifts_the_penalty_for_none():
    assert modifier(meeting(3, 2).taps("set {Hero 0} 0")) == -NO_KILLS


def test_magic_counts_for_the_side_that_uses_it_and_against_the_other():
    spell = "power1=magic-missile"
    assert modifier(meeting(2, 2, hero=spell).taps("cast {Hero 0} magic-missile 2")) == -2
    assert modifier(meeting(2, 2, orc=spell).taps("cast 2 magic-missile {Hero 0}")) == 2


@pytest.mark.parametrize(
    ("thrown", "state"), [(10, set()), (11, {"withdrawing"}), (12, {"withdrawing"}), (13, {"fleeing"})]
)
def test_a_miss_by_two_backs_off_and_by_three_flees(thrown, state):
    assert meeting(2, 2).taps("initiative", "morale {Orc 1}", f"throw {thrown}").fight.fighters[1].states == state


def test_one_that_cannot_move_surrenders():
    dm = meeting(2, 2, orc="move=0").taps("initiative", "morale {Orc 1}", "throw 11")
    assert dm.fight.fighters[1].states == {"surrendered"}
