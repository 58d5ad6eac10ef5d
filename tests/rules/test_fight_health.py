"""Hit points, conditions and spells in a fight."""

import pytest

from calculators.game.creature import hit_point_dice
from calculators.game.dice import Dice
from tests.rules.cast import MORE, ac, blasts, gives, health, left, meet, offers, rules_of, tactics, throws
from tests.rules.dm import Dm, card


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
    assert health(dm, "Ilse") == (6, {"stood-to-cast"}) and "lost" not in dm.text + str(dm.log)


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
    ("rules", "manoeuvre", "dice"), [("classic", "trip", (19, 20)), ("tactics", "overbear", (15, 18, 3))]
)
def test_a_blow_that_does_no_damage_spoils_a_spell(rules, manoeuvre, dice):
    dm = meet("Ilse", "Troll", rules=rules).taps("announce {Ilse} casting 9").rolls(Ilse=9, Troll=1)
    throws(dm.taps("aim {Ilse}", f"manoeuvre {manoeuvre}"), *dice)
    assert dm["Ilse"].states - {"stood-to-cast"} == {"prone", "spell_lost"} and "Ilse casts." not in dm.ends_round().log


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
    assert (dm["Ogre"].hit_points, dm["Ogre"].max_hit_points) == (19, 19)
    assert dm.tap("hit_points {Ogre} 12", how="maximum")["Ogre"].max_hit_points == 12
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
    dm.tap("many", damage="8", **{f"target_{each.id}": "1" for each in dm.fight.present[1:]})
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


@pytest.mark.parametrize(("hit_dice", "dice"), [("1/2", Dice(1, 4)), ("1", Dice(1, 8)), ("4%2B1", Dice(4, 8, 1))])
def test_the_dice_for_a_monsters_hit_points(hit_dice, dice):
    dm = meet("Orc", Orc=f"hd={hit_dice}")
    assert hit_point_dice(dm["Orc"].sheet.body, rules_of(dm)) == dice


@pytest.mark.parametrize(("points", "after"), [(2, (1, 4)), (3, (0, 4)), (5, (0, 2)), (9, (0, 0))])
def test_real_wounds_heal_before_temporary_ones(points, after):
    ilse = meet("Ilse").taps("hit_points 1 3").tap("hit_points 1 4", how="temporary").taps(f"heal 1 {points}")["Ilse"]
    assert (ilse.wounds, ilse.temporary) == after


@pytest.mark.parametrize(
    ("taps", "after"),
    [
        (["hit_points 1 18", "heal 1 1"], (1, {"prone", "weak-for-a-day"})),
        (["hit_points 1 18", "heal 1 9"], (1, {"prone", "weak-for-a-day"})),
        (["hit_points 1 18", "bind 1", "hit_points 1 1"], (-4, {"dying"})),
        (["hit_points 1 18", "bind 1", "set 1 -1"], (-1, {"unconscious"})),
        (["hit_points 1 18", "end"], (-3, {"unconscious"})),
        (["hit_points 1 18", "rest"], (-2, {"unconscious"})),
        (["hit_points 1 18", "rest full"], (15, set())),
        (["hit_points 1 25", "overrule set 1 5"], (5, {"prone"})),
        (["hit_points 1 3", "bind 1"], (12, set())),
        (["hit_points 1 3", "set 1 20 1"], (17, set())),
        (["set 1 18", "set 1 20 1"], (20, set())),
    ],
)
def test_falling_and_getting_up(taps, after):
    assert health(meet("Ilse").taps(*taps), "Ilse") == after


def test_one_real_hit_point_left_is_not_bleeding():
    dm = meet("Ilse").taps("hit_points 1 14").tap("hit_points 1 1", how="temporary")
    assert health(dm, "Ilse") == (0, {"unconscious"})
    assert health(dm.taps("set 1 4"), "Ilse") == (4, {"prone"})


@pytest.mark.parametrize(("points", "full", "states"), [(6, 10, set()), (-3, 1, {"dying"}), (-4, 1, {"dying"})])
def test_unknown_hit_points_are_worked_back_from_what_is_left(points, full, states):
    dm = meet().brings(card("Anon", "level=1")).taps("hit_points 1 4")
    assert health(dm, "Anon") == (None, set())
    assert health(dm.taps(f"set 1 {points}"), "Anon") == (points, states) and dm["Anon"].max_hit_points == full


def test_the_dying_do_not_bleed_while_they_are_out_of_the_fight():
    dm = meet("Ilse", "Orc").taps("hit_points 1 17", "leave 1", "initiative").ends_round()
    assert dm["Ilse"].hit_points == -2


def test_the_dead_have_no_other_condition_and_no_turn():
    dm = gives(gives(meet("Brann", "Orc"), "Orc", "prone").taps("hit_points 2 8"), "Orc", "hasted")
    assert dm["Orc"].states == {"dead"} and dm.rolls(Brann=1).order == [("Brann", 0, 1, 1)]


def test_one_who_dies_in_its_own_segment_keeps_its_conditions_until_the_round_ends():
    dm = gives(meet("Brann", "Orc"), "Orc", "prone").rolls(Brann=5, Orc=5).taps("hit_points 2 8")
    assert dm["Orc"].states == {"dead", "prone"} and dm.ends_round()["Orc"].states == {"dead"}


def test_one_who_is_stunned_and_then_killed_in_its_own_segment_still_strikes():
    dm = gives(meet("Brann", "Orc").rolls(Brann=5, Orc=5), "Orc", "stunned").taps("hit_points 2 8", "next_turn")
    assert (dm.acting, dm.taps("aim 1").needs) == ("Orc", 19 - 3)


def test_one_who_was_stunned_already_is_spared_nothing():
    dm = gives(meet("Brann", "Orc"), "Orc", "stunned").rolls(Brann=5, Orc=5).taps("hit_points 2 8", "next_turn")
    assert dm.fight.round == 2


@pytest.mark.parametrize("tap", ["move {Orc} 0", "free_attack {Brann}", "move {Brann}"])
def test_a_turn_out_of_its_time_is_simultaneous_with_none(tap):
    dm = meet("Brann", "Orc").rolls(Brann=5, Orc=5).taps(tap, "hit_points 2 8")
    assert not any(turn.simultaneous for turn in dm.fight.order)


def test_a_caster_keeps_its_spell_and_other_conditions_apart_when_hurt_in_its_own_segment():
    dm = gives(meet("Orc", "Ilse"), "Ilse", "invisible").taps("announce 2 casting 3").rolls(Orc=3)
    assert dm.taps("hit_points 2 1")["Ilse"].states == {"invisible", "casting"}
    assert "Ilse casts." in dm.ends_round().log


def test_a_lost_spell_is_forgotten_with_the_round():
    dm = gives(meet("Orc", "Ilse"), "Ilse", "invisible").taps("announce 2 casting 9").rolls(Orc=1)
    assert dm.taps("hit_points 2 0")["Ilse"].states == {"invisible", "casting"}
    assert dm.taps("hit_points 2 1").ends_round()["Ilse"].states == {"invisible"}


@pytest.mark.parametrize(
    ("taps", "lost"),
    [
        (["throw 1"], False),
        (["damage 0"], False),
        (["manoeuvre trip", "throw 1"], False),
        (["manoeuvre trip", "throw 19", "throw 1"], True),
    ],
)
def test_a_hit_spoils_a_spell_even_if_it_comes_to_nothing(taps, lost):
    dm = meet("Ilse", "Gnoll").taps("announce 1 casting 9").rolls(Gnoll=1).taps("aim 1", *taps)
    assert dm["Ilse"].states == ({"spell_lost", "stood-to-cast"} if lost else {"casting"})


@pytest.mark.parametrize(("form", "faces"), [({"save": "willpower"}, [20]), ({"condition": "invisible"}, [])])
def test_a_harmless_blast_spoils_no_spell(form, faces):
    dm = meet("Ilse", "Orc").taps("announce {Ilse} casting 9").rolls(Orc=1)
    assert throws(blasts(dm, "Ilse", **form), *faces)["Ilse"].has("casting") and dm["Ilse"].hit_points == 15


def test_a_blast_gives_no_condition_to_one_that_it_fells():
    assert health(blasts(meet("Ilse"), "Ilse", damage="15", condition="slowed"), "Ilse") == (0, {"dying"})


def test_a_blast_is_logged_as_a_spell_only_in_a_casters_turn():
    dm = meet("Ilse", "Orc").taps("announce {Ilse} casting 9").rolls(Orc=1)
    assert "1 damage." in blasts(dm, "Orc", damage="1").log
    assert "Ilse's spell: 2 damage." in blasts(dm.taps("next_turn"), "Orc", damage="2").log


@pytest.mark.parametrize(("points", "knockdown"), [(15, True), (16, False)])
def test_no_knockdown_is_rolled_for_one_who_drops(points, knockdown):
    dm = tactics("Cora", "Gnoll").rolls(Cora=1, Gnoll=8).taps("aim 2", f"damage {points}")
    assert (dm["Gnoll"].is_down, left(dm, "Cora")) == (not knockdown, 2 + knockdown)


def test_a_card_that_keeps_its_hit_points_leaves_a_maximum_set_by_hand():
    dm = meet("Ilse").taps("set 1 30 1")
    dm.saved = {"Ilse": card("Ilse") | {"dex": "10"}}
    assert dm.taps("initiative")["Ilse"].max_hit_points == 30
