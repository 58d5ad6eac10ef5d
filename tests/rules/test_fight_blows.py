"""Blows and manoeuvres in a fight. Brann has THAC0 14, +2 to hit, +4 damage and AC 3; a gnoll has THAC0 19 and AC 5."""

import pytest

from tests.rules.cast import ac, gives, left, meet, offers, tactics, throws
from tests.rules.dm import card


@pytest.mark.parametrize("plan", ["charge", "cover"])
def test_a_free_attack_does_not_use_up_what_was_announced(plan):
    dm = tactics("Brann", "Gnoll").taps(f"announce {{Brann}} {plan}").rolls(Brann=2, Gnoll=8)
    assert dm.taps("free_attack {Brann}", "aim {Gnoll}").needs == 14 - 5 - 2
    assert throws(dm, 1).passes_to("Brann").taps("aim {Gnoll}").needs == 14 - 5 - 2 - 2


def test_a_parry_costs_one_attack_and_the_next_is_the_one_announced():
    dm = meet("Cora", "Gnoll").taps("announce {Cora} disarm").rolls(Gnoll=2, Cora=6)
    dm.taps("aim {Cora}", "defend {Cora} parry", "throw 18", "next_turn", "aim {Gnoll}")
    assert (left(dm, "Cora"), dm.fight.turn.attempt.manoeuvre) == (2, "disarm")


@pytest.mark.parametrize(("plan", "need"), [("charge", 8 - 2), ("called_shot", 8 + 4)])
def test_a_block_does_not_use_up_what_was_announced(plan, need):
    dm = tactics(
        "Aldis", "Gnoll", Gnoll="ac=0&size=small&weapon1=dagger", Aldis="level=13&weapon_magic1=0&skill1=proficient"
    )
    dm.taps(f"announce {{Aldis}} {plan}").rolls(Gnoll=2, Aldis=6).passes_to("Gnoll")
    throws(dm.taps("aim {Aldis}", "defend {Aldis} block"), 10, 2).passes_to("Aldis")
    assert dm.taps("next_turn", "aim {Gnoll}").needs == need


@pytest.mark.parametrize("plan", ["called_shot", "disarm"])
def test_a_failed_block_does_not_help_the_attacker(plan):
    dm = tactics("Brann", "Gnoll").taps(f"announce {{Gnoll}} {plan}").rolls(Gnoll=2, Brann=8)
    throws(dm.taps("aim {Brann}", "defend {Brann} block"), 1, 16)
    assert (dm["Brann"].hit_points, dm["Brann"].states, dm.screen["pad"]) == (52, set(), None)


def test_a_critical_hit_gets_past_a_block_as_a_critical_hit():
    dm = tactics("Brann", "Troll").rolls(Troll=2, Brann=8).taps("aim {Brann}", "defend {Brann} block")
    assert throws(dm, 1, 20, 8).taps("next_turn")["Brann"].hit_points == 52 - (8 + 8)


@pytest.mark.parametrize(("name", "disarmed"), [("Brann", False), ("Cora", True)])
def test_a_two_handed_weapon_takes_two_disarms_and_each_is_an_attack(name, disarmed):
    dm = meet(name, "Hask").taps(f"announce {{{name}}} disarm").rolls(**{name: 1, "Hask": 9})
    assert not throws(dm.taps("aim {Hask}"), 19, 2)["Hask"].has("disarmed")
    assert bool(dm.screen["pad"]) == disarmed
    if disarmed:
        assert throws(dm, 19, 2, 7)["Hask"].has("disarmed") and left(dm, name) == 1


def pinned_by_the_troll():
    dm = tactics("Brann", "Cora", "Troll").rolls(Troll=2, Brann=8).taps("aim {Brann}")
    for _ in range(2):
        throws(dm.taps("manoeuvre overbear"), 15, 18, 3)
    return dm


def test_a_monster_holds_with_the_strength_that_it_overbore_with():
    dm = throws(pinned_by_the_troll().passes_to("Brann").taps("aim {Troll}"), 2, 11)
    assert dm["Brann"].has("pinned")


def test_one_who_pins_by_overbearing_is_holding_a_pin():
    dm = pinned_by_the_troll().taps("aim {Cora}")
    assert dm["Troll"].has("pinning") and "tied up in the pin" in dm.text


def test_the_stunned_are_floored_before_they_are_pinned():
    dm = gives(tactics("Brann", "Gnoll"), "Gnoll", "stunned").rolls(Brann=2, Gnoll=8)
    assert throws(dm.taps("aim {Gnoll}", "manoeuvre overbear"), 15, 15, 2)["Gnoll"].states == {"stunned", "prone"}


@pytest.mark.parametrize(("name", "need"), [("Aldis", 14 - 10), ("Cora", 16 - 10)])
def test_weapons_play_no_part_in_an_overbear(name, need):
    dm = tactics(name, "Gnoll", Cora="level=5").rolls(**{name: 2, "Gnoll": 8}).passes_to(name)
    assert dm.taps("aim {Gnoll}", "manoeuvre overbear").needs == need and offers(
        dm, f"free_attack {{Gnoll}} {{{name}}}"
    )


def test_all_who_join_in_an_overbear_spend_their_attack():
    dm = tactics("Brann", "Orcs").rolls(Orc_1=1, Brann=9).taps("aim {Brann}", "manoeuvre overbear")
    assert offers(dm, "circumstance attackers 3") and not offers(dm, "circumstance attackers 4")
    assert dm.taps("circumstance attackers 3").needs == 19 - 9 - 2
    assert [left(throws(dm, 1), "Orc 2"), left(dm, "Orc 3")] == [0, 0]


def test_one_alone_has_nobody_to_overbear_with():
    dm = tactics("Brann", "Orc").rolls(Orc=1, Brann=9).taps("aim {Brann}", "manoeuvre overbear")
    assert not offers(dm, "circumstance attackers 2") and dm.tap("circumstance attackers 6").refusal


def test_a_grab_takes_nothing_from_a_bow():
    assert meet("Wren", "Gnoll").rolls(Wren=1, Gnoll=8).taps("aim {Gnoll}", "manoeuvre grab").needs == 18 - 5 + 4


def test_bare_hands_may_sap():
    assert meet("Pell", "Orc").taps("announce {Pell} sap").rolls(Pell=1, Orc=8).taps("aim {Orc}").needs == 18 - 6 + 8
    dm = gives(meet("Brann", "Orc"), "Brann", "disarmed").taps("announce {Brann} sap").rolls(Brann=1, Orc=8)
    assert dm.taps("aim {Orc}").needs == 14 - 6 - 2 + 8


def test_each_pin_holds_until_it_is_broken():
    dm = meet("Brann", "Cora", "Gnoll").rolls(Brann=2, Cora=4, Gnoll=8)
    for _ in range(2):
        throws(dm.taps("aim {Gnoll}", "manoeuvre pin"), 19, 20).taps("next_turn")
    throws(dm.taps("aim {Cora}"), 9, 20)
    assert [each.states for each in dm.fight.present] == [{"pinning"}, set(), {"pinned"}]


def test_a_shot_is_no_charge():
    dm = tactics("Wren", "Orc").taps("announce {Wren} charge").rolls(Wren=2, Orc=8).passes_to("Wren")
    assert dm.taps("aim {Orc}").needs == 18 - 6 - 2


def test_a_rider_who_is_knocked_down_leaves_the_saddle():
    dm = gives(tactics("Brann", "Ogre"), "Brann", "mounted").rolls(Ogre=1, Brann=9).passes_to("Ogre")
    assert throws(dm.taps("aim {Brann}"), 17, 4, 12, 1)["Brann"].states == {"prone"}


def test_it_takes_a_polearm_to_pull_a_rider_down():
    dm = (
        gives(meet("Brann", "Rider"), "Rider", "mounted")
        .rolls(Brann=1, Rider=9)
        .taps("aim {Rider}")
        .opens("manoeuvres")
    )
    assert "Pull or trip" in dm.text.partition("Not with this gear")[2]


@pytest.mark.parametrize(("face", "state"), [(16, "mounted"), (17, "prone")])
def test_a_rider_checks_horsemanship_against_a_polearm(face, state):
    dm = gives(meet("Dara", "Rider", Rider="horsemanship=16"), "Rider", "mounted").rolls(Dara=1, Rider=9)
    assert throws(dm.taps("aim {Rider}", "manoeuvre trip"), 18, face)["Rider"].states == {state}


def test_a_sap_whose_damage_is_entered_is_still_a_sap():
    dm = (
        meet("Brann", "Orc").taps("announce {Brann} sap").rolls(Brann=1, Orc=8).taps("aim {Orc}", "by_hand", "damage 8")
    )
    assert dm.screen["pad"]["sides"] == 100
    orc = throws(dm, 41)["Orc"]
    assert (orc.wounds, orc.temporary, orc.states) == (2, 6, {"unconscious"})


def test_a_shield_punch_whose_damage_is_entered_still_uncovers():
    dm = meet("Brann", "Orc").rolls(Brann=1, Orc=8).taps("aim {Orc}", "manoeuvre shield_punch", "by_hand", "damage 5")
    assert (dm["Orc"].hit_points, ac(dm, "Brann")) == (3, 4)


@pytest.mark.parametrize("manoeuvre", ["strike", "knockdown"])
def test_a_knockdown_follows_damage_that_is_entered(manoeuvre):
    dm = tactics("Brann", "Gnoll").rolls(Brann=1, Gnoll=8).passes_to("Brann")
    gnoll = throws(dm.taps("aim {Gnoll}", f"manoeuvre {manoeuvre}", "by_hand", "damage 6"), 8, 1)["Gnoll"]
    assert (gnoll.hit_points, gnoll.states) == (10, {"prone"})


def test_next_waits_for_damage_that_has_to_be_entered():
    dm = meet("Brann").brings(card("Orc", "group=monster&hd=1")).rolls(Orc=1, Brann=8).taps("aim {Brann}", "throw 19")
    assert "The whole damage" in dm.text and dm.tap("next_turn").refusal
    assert dm.taps("damage 3")["Brann"].hit_points == 49


def test_next_waits_for_the_damage_of_a_fist():
    dm = meet("Pell", "Orc").rolls(Pell=1, Orc=8).taps("aim {Orc}", "throw 19")
    assert dm.tap("next_turn").refusal and dm.acting == "Pell"


def test_a_parry_needs_an_attack_to_give_up_unless_the_dm_overrules():
    dm = meet("Brann", "Troll").rolls(Brann=1, Troll=8).taps("aim {Troll}", "throw 1", "next_turn", "aim {Brann}")
    assert not offers(dm.opens("manoeuvres"), "defend {Brann} parry") and offers(dm, "overrule defend {Brann} parry")
    assert dm.tap("defend {Brann} parry").refusal and "Overruled" not in str(dm.log)
    assert dm.taps("overrule defend {Brann} parry").acting == "Brann" and dm.log[-1].startswith("Overruled")


@pytest.mark.parametrize("plan", ["parrying", "casting 9"])
def test_one_who_makes_no_attack_has_none_to_parry_with(plan):
    dm = meet("Brann", "Troll").taps(f"announce {{Brann}} {plan}").rolls(Troll=1).taps("aim {Brann}")
    assert dm.tap("defend {Brann} parry").refusal


def test_only_a_polearm_parries_for_another():
    dm = meet("Brann", "Dara", "Cora", "Gnoll").rolls(Gnoll=1, Brann=7, Dara=8, Cora=9).taps("aim {Brann}")
    assert offers(dm.opens("manoeuvres"), "defend {Dara} parry") and not offers(dm, "defend {Cora} parry")
    dm.taps("defend {Dara} parry", "throw 19")
    assert [left(dm, name) for name in ("Gnoll", "Dara", "Brann")] == [0, 0, 1]


def test_a_pinned_weapon_cannot_parry():
    dm = meet("Brann", "Cora", "Gnoll").rolls(Brann=2, Cora=4, Gnoll=8).taps("aim {Gnoll}", "manoeuvre pin")
    assert throws(dm, 19, 20).taps("next_turn", "aim {Gnoll}").tap("defend {Gnoll} parry").refusal


@pytest.mark.parametrize(("name", "weapon", "parried"), [("Wren", "1 0", False), ("Ilse", "1 1", True)])
def test_a_hurled_weapon_can_be_parried_and_an_arrow_cannot(name, weapon, parried):
    dm = meet(name, "Gnoll").taps(f"take_up {{{name}}} {weapon}").rolls(**{name: 1, "Gnoll": 9}).taps("aim {Gnoll}")
    assert offers(dm.opens("manoeuvres"), "defend {Gnoll} parry") == parried


def test_only_the_first_attack_is_made_as_announced():
    dm = meet("Cora", "Gnoll").taps("announce 1 called_shot").rolls(Cora=1, Gnoll=8).taps("aim 2")
    assert dm.fight.turn.attempt.manoeuvre == "called_shot"
    assert throws(dm, 1).fight.turn.attempt.manoeuvre == dm.taps("aim 2").fight.turn.attempt.manoeuvre == "strike"


def test_higher_ground_counts_for_every_attack_and_a_charge_for_one():
    dm = gives(tactics("Troll", "Pell"), "Troll", "higher_ground").rolls(Troll=1, Pell=9).passes_to("Troll")
    assert dm.taps("aim 2").needs == 13 - 8 - 1
    assert dm.taps("overrule circumstance charging").needs == 13 - 8 - 1 - 2 and not dm["Troll"].has("charge")
    assert throws(dm, 1).needs == 13 - 8 - 1 and dm["Troll"].has("charge")
    assert not dm.ends_round()["Troll"].has("charge")


def test_a_free_attack_on_one_who_grabs_has_four_more_and_on_another_has_none():
    dm = tactics("Brann", "Wren", "Gnoll").rolls(Brann=1, Gnoll=9).passes_to("Brann").taps("aim 3", "manoeuvre grab")
    assert dm.taps("free_attack 3 1").needs == 19 - 3 - 4
    assert throws(dm, 1).taps("free_attack 3 2").needs == 19 - 5


def test_an_overbear_or_a_sword_gives_a_free_attack_no_bonus():
    for manoeuvre in ("overbear", "strike"):
        dm = tactics("Brann", "Gnoll").rolls(Brann=1, Gnoll=9).taps("aim 2", f"manoeuvre {manoeuvre}")
        assert dm.taps("free_attack 2 1").needs == 19 - 3


def test_a_routine_is_one_free_attack():
    dm = tactics("Brann", "Troll").rolls(Brann=1, Troll=9).taps("free_attack 2 1")
    assert (throws(dm, 1, 1).acting, throws(dm, 1).acting, dm["Troll"].free_attacks) == ("Troll", "Brann", (1,))


def test_classic_limits_free_attacks_only_on_one_who_flees():
    dm = meet("Ilse", "Orc").rolls(Ilse=9, Orc=1).taps(*["free_attack 1 2", "throw 1"] * 3)
    assert (dm["Ilse"].free_attacks, left(dm, "Ilse")) == ((2, 2, 2), 1)


def test_one_who_flees_takes_every_attack_of_one_who_was_casting():
    dm = meet("Cora", "Orc").taps("announce 1 casting 9", "announce 2 flee").rolls(Orc=1).taps("free_attack 1 2")
    assert dm.fight.turn.attacks == ("1", "2", "1")


def test_a_free_attack_that_fells_the_one_who_acts_ends_its_turn():
    dm = meet("Brann", "Orc", "Gnoll").rolls(Brann=9, Orc=1, Gnoll=5).taps("aim 1", "free_attack 1 2", "damage 8")
    assert dm.acting == "Gnoll"


def test_next_skips_the_knockdown_of_a_free_attack_but_not_the_turn_that_it_interrupted():
    dm = tactics("Brann", "Gnoll").rolls(Brann=9, Gnoll=1).taps("free_attack 1 2", "damage 3", "next_turn")
    assert (dm.acting, dm["Gnoll"].hit_points) == ("Gnoll", 13)


def test_next_skips_a_knockdown_and_ends_the_turn_unless_the_knockdown_was_asked_for():
    dm = tactics("Brann", "Gnoll").rolls(Brann=1, Gnoll=9).taps("aim 2", "manoeuvre knockdown", "damage 3")
    assert dm.tap("next_turn").refusal
    assert dm.taps("manoeuvre strike", "damage 3", "next_turn").acting == "Gnoll"


@pytest.mark.parametrize(("face", "attacks"), [(20, 2), (1, 3)])
def test_a_parry_stops_one_attack_or_leaves_it_to_be_rolled(face, attacks):
    dm = meet("Brann", "Troll").rolls(Brann=9, Troll=1).taps("aim 1", "defend 1 parry", f"throw {face}")
    assert (dm.acting, left(dm, "Troll"), dm.needs, left(dm, "Brann")) == ("Troll", attacks, 13 - 3, 0)


@pytest.mark.parametrize(
    ("taps", "first"),
    [
        (["aim 1"], "Brann"),
        (["move 1", "aim 2", "throw 1", "move 2", "aim 1", "overrule circumstance charging"], "Gnoll"),
    ],
)
def test_a_guard_strikes_first_only_with_its_attack_unspent(taps, first):
    assert tactics("Brann", "Gnoll").taps("announce 1 guard").rolls(Brann=9, Gnoll=1).taps(*taps).acting == first


def test_a_stunned_guard_does_not_strike_first():
    dm = gives(tactics("Brann", "Gnoll"), "Brann", "stunned").taps("announce 1 guard", "announce 2 charge")
    assert "on guard, and strikes" not in str(dm.rolls(Brann=9, Gnoll=1).taps("aim 1").log)


def test_an_overbear_takes_its_own_kind_first_and_the_best_thac0():
    def group(count):
        dm = gives(tactics("Brann", "Troll", "Orcs"), "Orc 2", "stunned").rolls(Orc_1=1, Brann=9)
        return dm.taps("aim 1", "manoeuvre overbear", f"circumstance attackers {count}")

    assert (group(2).needs, group(3).needs) == (19 - 9 - 1, 13 - 9 - 2)
    assert [left(throws(group(2), 1), name) for name in ("Troll", "Orc 2", "Orc 3")] == [3, 1, 0]
    assert left(throws(group(3), 1), "Troll") == 2
    assert group(3).tap("circumstance attackers 4").refusal


def test_a_modifier_of_the_dms_own_counts_only_with_an_amount():
    dm = meet("Brann", "Gnoll").tap("afflict 2", own="Shielded", amount="2", changes_ac="1")
    dm.tap("afflict 2", own="Marked").tap("afflict 2", own="Shielded", amount="3", changes_ac="1")
    assert (len(dm["Gnoll"].conditions), ac(dm, "Gnoll")) == (2, 2)
    assert "Gnoll: Marked." in dm.log and "Gnoll: prone." in gives(dm, "Gnoll", "prone").log


def test_horsemanship_is_of_no_use_on_foot():
    dm = meet("Dara", "Rider", Rider="horsemanship=16").rolls(Dara=1, Rider=9).taps("aim {Rider}", "manoeuvre trip")
    assert throws(dm, 18, 10)["Rider"].states == {"prone"}


def test_a_free_attack_is_made_once_in_the_last_turn_of_a_round_and_the_turn_goes_on():
    dm = meet("Brann", "Orc").rolls(Brann=1, Orc=5).taps("next_turn", "free_attack 1 2", "throw 1")
    assert (dm.acting, left(dm, "Orc")) == ("Orc", 1)
