"""Hit points, conditions and spells in a fight."""

import pytest

from tests.rules.cast import MORE, ac, blasts, gives, meet, offers, throws
from tests.rules.dm import Dm, card


def health(dm, name):
    return dm[name].hit_points, dm[name].states


def test_one_knocked_out_in_its_own_segment_still_strikes():
    dm = meet("Brann", "Gnoll").taps("announce {Brann} sap").rolls(Brann=4, Gnoll=5).taps("aim {Gnoll}")
    assert throws(dm, 20, 4, 1, 10)["Gnoll"].has("knocked_out")
    assert dm.taps("next_turn", "aim {Brann}").needs == 19 - 3


def test_one_disarmed_in_its_own_segment_still_strikes_with_its_weapon():
    dm = meet("Brann", "Gnoll").taps("announce {Brann} disarm").rolls(Brann=4, Gnoll=5).taps("aim {Gnoll}")
    assert throws(dm, 20, 1, 7)["Gnoll"].has("disarmed")
    assert dm.taps("next_turn", "aim {Brann}", "throw 19").screen["pad"]["sides"] == 8


def test_one_put_to_sleep_in_its_own_segment_still_strikes():
    dm = meet("Ilse", "Gnoll").taps("announce {Ilse} casting 5").rolls(Gnoll=5)
    assert blasts(dm, "Gnoll", condition="helpless").taps("next_turn").acting == "Gnoll"


def test_one_killed_by_hand_in_its_own_segment_still_strikes():
    dm = meet("Brann", "Gnoll").rolls(Brann=5, Gnoll=5).taps("hit_points {Gnoll} 16", "next_turn")
    assert dm["Gnoll"].has("dead") and dm.taps("aim {Brann}").needs == 19 - 3


def fireball(*names):
    dm = meet("Ilse", "Orc", "Brann").taps("announce {Ilse} casting 3").rolls(Orc=5, Brann=8)
    return throws(blasts(dm, *names, save="reflex", damage="6d6"), 18)


def test_a_spell_has_gone_off_before_it_hurts_its_caster():
    dm = throws(fireball("Ilse", "Orc"), 18, 2)
    assert health(dm, "Ilse") == (6, set()) and "lost" not in dm.text + str(dm.log)


def test_next_waits_for_a_save():
    dm = fireball("Orc")
    assert dm.tap("next_turn").refusal and dm.acting == "Ilse"


@pytest.mark.parametrize(("face", "after"), [(17, (16, set())), (1, (7, {"stunned"}))])
def test_a_save_may_stop_the_whole_effect(face, after):
    dm = blasts(meet("Gnoll"), "Gnoll", save="reflex", damage="9", saved="none", condition="stunned")
    assert health(throws(dm, face), "Gnoll") == after


def test_a_failed_save_spoils_a_spell():
    dm = meet("Ilse", "Orc").taps("announce {Ilse} casting 9").rolls(Orc=1)
    assert "spell is lost" in throws(blasts(dm, "Ilse", save="willpower"), 1).taps("next_turn").text


@pytest.mark.parametrize(
    ("rules", "way", "dice"), [("classic", "trip", (19, 20)), ("tactics", "overbear", (15, 18, 3))]
)
def test_a_blow_that_does_no_damage_spoils_a_spell(rules, way, dice):
    dm = meet("Ilse", "Troll", rules=rules).taps("announce {Ilse} casting 9").rolls(Ilse=9, Troll=1)
    throws(dm.taps("aim {Ilse}", f"way {way}"), *dice)
    assert dm["Ilse"].states == {"prone", "spell_lost"} and "Ilse casts." not in dm.ends_round().log


@pytest.mark.parametrize(("name", "points", "after"), [("Ilse", 25, -10), ("Orc", 8, 0)])
def test_healing_does_nothing_for_the_dead(name, points, after):
    dm = meet(name).taps(f"hit_points {{{name}}} {points}").tap(f"hit_points {{{name}}} 1", how="heal")
    assert dm.refusal and health(dm, name) == (after, {"dead"})


@pytest.mark.parametrize(("points", "after"), [(4, 9), (10, 15), (11, 15)])
def test_healing_stops_at_the_maximum(points, after):
    dm = meet("Ilse").taps("hit_points {Ilse} 10").tap(f"hit_points {{Ilse}} {points}", how="heal")
    assert health(dm, "Ilse") == (after, set())


@pytest.mark.parametrize(
    ("name", "points", "how", "after"),
    [
        ("Orc", 7, "damage", (1, set())),
        ("Orc", 8, "damage", (0, {"dead"})),
        ("Orc", 8, "temporary", (0, {"unconscious"})),
        ("Ilse", 14, "damage", (1, set())),
        ("Ilse", 15, "damage", (0, {"dying"})),
        ("Ilse", 24, "damage", (-9, {"dying"})),
    ],
)
def test_a_creature_falls_at_exactly_no_hit_points(name, points, how, after):
    assert health(meet(name).tap(f"hit_points {{{name}}} {points}", how=how), name) == after


def test_temporary_damage_does_not_open_bound_wounds():
    dm = meet("Ilse").taps("hit_points {Ilse} 17", "bind {Ilse}").tap("hit_points {Ilse} 1", how="temporary")
    assert health(dm, "Ilse") == (-3, {"unconscious"})


@pytest.mark.parametrize(
    ("name", "points", "full", "after"),
    [("Ilse", 10, "8", (-2, {"dying"})), ("Orc", 5, "4", (-1, {"dead"})), ("Ilse", 17, "25", (8, {"prone"}))],
)
def test_new_hit_points_on_a_card_decide_who_is_down(name, points, full, after):
    dm = meet(name, "Brann").taps(f"hit_points {{{name}}} {points}")
    dm.saved = {name: card(name, MORE.get(name, "")) | {"hp": full}}
    assert health(dm.taps("initiative"), name) == after


def test_a_slip_in_setting_hit_points_leaves_the_maximum_alone():
    dm = meet("Ogre").tap("hit_points {Ogre}", how="set", points="91").tap("hit_points {Ogre} 19", how="set")
    assert (dm["Ogre"].hit_points, dm["Ogre"].full) == (19, 19)
    assert dm.tap("hit_points {Ogre} 12", how="maximum")["Ogre"].full == 12
    assert meet("Ilse").tap("hit_points {Ilse} 51", how="set").taps("end", "rest")["Ilse"].hit_points == 15


def test_dexterity_that_was_never_counted_is_not_lost():
    assert ac(meet("Nim").taps("surprise party"), "Nim") == 10
    assert ac(meet("Nim", rules="tactics").taps("announce {Nim} casting 3", "initiative"), "Nim") == 10


def test_a_foe_who_left_comes_back_with_its_wounds():
    dm = meet("Brann", "Ogre").taps("hit_points {Ogre} 12", "leave {Ogre}").opens("join")
    assert offers(dm, "back {Ogre}")
    assert [each.hit_points for each in dm.taps("back {Ogre}").fight.present] == [52, 7]


def test_the_dead_do_not_count_towards_the_limit():
    dm = Dm("Brann").brings(card("Orcs"), count="99")
    dm.tap("blast", damage="8", **{f"target_{each.id}": "1" for each in dm.fight.present[1:]})
    assert not dm.brings(card("Ogre")).refusal


def test_the_stunned_cannot_act_and_are_easier_to_hit_but_stay_on_their_feet():
    dm = gives(meet("Brann", "Gnoll"), "Gnoll", "stunned").rolls(Gnoll=1, Brann=8)
    assert (dm.acting, dm.taps("aim {Gnoll}").needs, dm["Gnoll"].states) == ("Brann", 14 - 5 - 2 - 4, {"stunned"})


def test_the_page_names_each_creatures_conditions():
    dm = gives(gives(meet("Brann", "Gnoll"), "Gnoll", "stunned"), "Gnoll", "prone")
    assert 'data-name="Gnoll" data-hp="16" data-conditions="prone stunned"' in dm.html
    assert 'data-name="Brann" data-hp="52" data-conditions=""' in dm.html


def test_healing_adds_nothing_to_one_who_is_over_the_maximum():
    dm = Dm("Ilse").taps("set {Ilse} 20", "heal {Ilse} 3")
    assert (dm["Ilse"].hit_points, dm["Ilse"].temporary) == (20, 0)


def test_the_log_says_when_healing_is_too_little_to_raise_the_dead():
    dm = Dm("Ilse").taps("hit_points {Ilse} 30", "overrule heal {Ilse} 3")
    assert dm.log[-1] == "Ilse: regains 3, now −12/15, and is still dead."
