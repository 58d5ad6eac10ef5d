"""What is announced for a round: when it comes, what it costs, and which free attacks it draws."""

import pytest

from tests.rules.cast import ac, gives, left, meet, names, offers, tactics, throws
from tests.rules.dm import Dm, card

FAST, AVERAGE, SLOW, VERY_SLOW = 1, 2, 3, 4


@pytest.mark.parametrize(("rules", "tap"), [("tactics", "stand 0"), ("tactics", "stand 1"), ("classic", "stand 0")])
def test_standing_up_costs_an_archer_one_shot_of_two(rules, tap):
    dm = gives(meet("Wren", "Ogre", rules=rules), "Wren", "prone").rolls(Wren=1, Ogre=9).passes_to("Wren")
    assert offers(dm, tap) and left(dm, "Wren") == 2
    assert (left(dm.taps(tap), "Wren"), dm["Wren"].states) == (1, set())


def test_standing_up_for_nothing_is_logged_as_overruling():
    dm = gives(meet("Wren", "Ogre"), "Wren", "prone").rolls(Wren=1, Ogre=9).taps("relieve {Wren} 0")
    assert any(line.startswith("Overruled") for line in dm.log)


@pytest.mark.parametrize(
    ("name", "plan", "draws"),
    [
        ("Wren", "strike", True),
        ("Pell", "strike", True),
        ("Brann", "run", True),
        ("Brann", "sprint", True),
        ("Brann", "move", True),
        ("Brann", "withdraw", False),
        ("Brann", "strike", False),
    ],
)
def test_what_draws_a_free_attack(name, plan, draws):
    dm = tactics(name, "Gnoll").taps(f"announce {{{name}}} {plan}").rolls(**{name: 1, "Gnoll": 9}).passes_to(name)
    dm.taps(*["aim {Gnoll}"] * (plan == "strike"))
    assert offers(dm, f"free_attack {{Gnoll}} {{{name}}}") == draws


def test_a_free_attack_on_a_bare_fist_has_four_more_to_hit_and_to_damage():
    dm = tactics("Pell", "Gnoll").rolls(Pell=1, Gnoll=9).passes_to("Pell")
    assert dm.taps("aim {Gnoll}", "free_attack {Gnoll} {Pell}").needs == 19 - 8 - 4
    assert throws(dm, 10, 3, 1)["Pell"].hit_points == 20 - 3 - 4


def test_one_who_flees_takes_all_of_a_foes_attacks_in_the_back():
    dm = meet("Brann", "Troll").taps("announce {Brann} flee").rolls(Brann=1, Troll=9)
    assert offers(dm, "free_attack {Troll} {Brann}")
    dm.taps("free_attack {Troll} {Brann}")
    for _ in range(3):
        assert dm.needs == 13 - 5 - 2
        throws(dm, 1)
    assert (dm.acting, left(dm, "Troll")) == ("Brann", 3)


def test_a_guard_is_announced_and_strikes_before_a_charge():
    dm = tactics("Brann", "Gnoll").opens("creature 1")
    assert offers(dm, "announce {Brann} guard 0")
    dm.taps("announce {Brann} guard", "announce {Gnoll} charge").rolls(Gnoll=2, Brann=8).taps("aim {Brann}")
    assert (dm.acting, dm.needs) == ("Brann", 14 - 6 - 2)
    assert throws(dm, 1).passes_to("Gnoll").needs == 19 - 3 - 2


def test_one_who_guards_in_its_turn_strikes_before_a_charge():
    dm = tactics("Brann", "Ogre").taps("announce {Ogre} charge").rolls(Brann=1, Ogre=8)
    assert dm.taps("hold", "aim {Brann}").acting == "Brann"


def test_a_charge_strikes_as_it_arrives_whatever_the_weapon():
    dm = tactics("Brann", "Hask").taps("announce {Hask} charge").rolls(Hask=1, Brann=8)
    assert dm.order[0] == ("Hask", FAST, 1, 1) and offers(dm, "arrive_later")
    assert ("Hask", AVERAGE, 1, 1) in dm.taps("arrive_later").order


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_the_slowed_make_half_their_attacks(rules):
    dm = gives(meet("Troll", rules=rules), "Troll", "slowed").rolls(Troll=3)
    assert dm.order[0][2] == 5 if rules == "classic" else dm.order[0][1] == 4
    assert left(dm, "Troll") + left(dm.ends_round().rolls(Troll=3), "Troll") == 3


@pytest.mark.parametrize(("plan", "armour"), [("withdraw", 3), ("move", 3), ("run", 5), ("sprint", 6)])
def test_moving_takes_the_round_and_only_running_worsens_ac(plan, armour):
    dm = tactics("Brann", "Gnoll").opens("creature 1")
    assert offers(dm, f"announce {{Brann}} {plan} 0")
    dm.taps(f"announce {{Brann}} {plan}").rolls(Brann=1, Gnoll=9)
    assert (dm.order[0], ac(dm, "Brann")) == (("Brann", FAST, 1, 0), armour)


@pytest.mark.parametrize(
    ("item", "modifier", "phase"),
    [("potion", 4, AVERAGE), ("rod", 1, FAST), ("staff", 2, FAST), ("wand", 3, FAST), ("ring", 3, FAST)],
)
def test_each_item_has_its_initiative_and_its_phase(item, modifier, phase):
    tap = f"announce {{Ilse}} item 0 {item}"
    assert offers(meet("Ilse").opens("creature 1"), tap)
    assert meet("Ilse").taps(tap).rolls(Ilse=2).order == [("Ilse", 0, 2 + modifier, 0)]
    assert tactics("Ilse").taps(tap).rolls(Ilse=2).order == [("Ilse", phase, 2, 0)]


def test_a_scroll_goes_by_its_casting_time_or_is_very_slow():
    assert meet("Ilse").taps("announce {Ilse} item 6 scroll").rolls(Ilse=2).order == [("Ilse", 0, 6, 0)]
    assert tactics("Ilse").taps("announce {Ilse} item 0 scroll").rolls(Ilse=2).order == [("Ilse", VERY_SLOW, 2, 0)]


def test_an_item_costs_no_dexterity_and_is_not_lost_to_a_wound():
    dm = tactics("Ilse", "Orc").taps("announce {Ilse} item 0 potion").rolls(Orc=1, Ilse=9)
    assert dm.taps("aim {Ilse}").needs == 19 - 8
    assert "Targets, save and damage" in dm.taps("damage 2").passes_to("Ilse").text


@pytest.mark.parametrize(
    ("rules", "plan"), [("tactics", "psionics"), ("tactics", "casting 10"), ("classic", "casting 10")]
)
def test_psionics_and_a_spell_of_a_whole_round_come_last(rules, plan):
    dm = meet("Ilse", "Cora", "Ogre", rules=rules).taps(f"announce {{Ilse}} {plan}").rolls(Ilse=1, Cora=1, Ogre=10)
    assert names(dm)[-1] == "Ilse"


def test_a_spell_of_a_whole_round_comes_after_a_held_attack():
    dm = meet("Ilse", "Brann", "Ogre").taps("announce {Ilse} casting 10").rolls(Brann=1, Ogre=5).taps("hold")
    assert names(dm) == ["Ogre", "Brann", "Ilse"]


def test_dexterity_returns_once_the_spell_is_cast():
    dm = tactics("Ilse", "Ogre").taps("announce {Ilse} casting 1").rolls(Ilse=1, Ogre=9)
    assert (ac(dm, "Ilse"), ac(dm.taps("next_turn"), "Ilse")) == (10, 8)


def test_a_free_attack_is_made_in_melee_in_classic_too():
    dm = meet("Wren", "Orc").taps("announce {Orc} flee").rolls(Orc=1, Wren=9).taps("free_attack {Wren} {Orc}")
    assert "Short bow" not in dm.screen["head"]


def test_a_defensive_parry_cannot_follow_an_attack():
    dm = meet("Brann", "Troll").rolls(Brann=1, Troll=8).taps("aim {Troll}", "throw 1", "next_turn")
    assert dm.tap("announce {Brann} parrying").refusal and ac(dm, "Brann") == 3


def test_one_in_a_defensive_parry_makes_no_free_attack():
    dm = meet("Brann", "Orc").taps("announce {Brann} parrying", "announce {Orc} flee").rolls(Orc=1)
    assert not offers(dm, "free_attack {Brann} {Orc}")


def test_one_who_flees_is_struck_only_once_by_each_foe():
    dm = meet("Brann", "Orc").taps("announce {Orc} flee").rolls(Orc=1, Brann=9)
    assert not offers(dm.taps("free_attack {Brann} {Orc}", "throw 1"), "free_attack {Brann} {Orc}")


def test_a_caster_who_makes_a_free_attack_loses_the_spell():
    dm = tactics("Ilse", "Orc").taps("announce {Ilse} casting 9", "announce {Orc} run").rolls(Orc=1, Ilse=9)
    assert dm.taps("free_attack {Ilse} {Orc}", "throw 1")["Ilse"].has("spell_lost")


def test_a_spell_allows_no_half_move_to_stand_up():
    dm = gives(tactics("Ilse", "Ogre"), "Ilse", "prone").taps("announce {Ilse} casting 1").rolls(Ilse=1, Ogre=9)
    assert not offers(dm, "stand 1")


def test_a_spear_that_is_set_against_a_charge_does_double_damage_once():
    dm = tactics("Brann", "Troll", Brann="weapon1=spear").taps("announce {Brann} guard", "announce {Troll} charge")
    dm.rolls(Brann=9, Troll=1).taps("aim {Brann}")
    assert dm.acting == "Brann" and "circumstance braced" in dm.html
    assert dm.taps("throw 12").screen["pad"]["dice"] == 2
    assert not dm.taps("roll_all").fight.turn.attempt.situation.braced


def test_a_full_move_may_end_in_the_next_phase():
    dm = Dm("Brann", "Orcs", rules="tactics").taps("announce {Brann} move").rolls(Brann=1, Orc_1=2)
    assert dm.order[0] == ("Brann", 1, 1, 0) and "arrive_later" in dm.html
    assert dm.taps("arrive_later").order[-1] == ("Brann", 2, 1, 0)
    assert "arrive_later" not in dm.passes_to("Brann").html


@pytest.mark.parametrize(("weapon", "dice"), [("light-lance", 2), ("long-sword", 1)])
def test_only_a_weapon_made_for_it_does_double_damage_in_a_charge(weapon, dice):
    dm = Dm("Orcs", rules="tactics").brings(card("Knight", f"level=5&hp=30&weapon1={weapon}"))
    dm.taps("announce {Knight} charge").rolls(Knight=1, Orc_1=9).taps("aim {Orc 1}", "throw 10")
    assert dm.screen["pad"]["dice"] == dice


def test_a_slow_creature_sets_off_on_its_charge_a_phase_later():
    dm = Dm("Orcs", rules="tactics").brings(card("Dwarf", "level=1&hp=9&move=6&weapon1=dagger"))
    assert dm.taps("announce {Dwarf} charge").rolls(Dwarf=1, Orc_1=9).order[-1] == ("Dwarf", 2, 1, 1)


def test_a_latecomer_goes_ahead_of_one_who_is_waiting():
    dm = Dm("Brann", "Ogre").rolls(Brann=1, Ogre=4).taps("hold").brings(card("Ilse")).taps("die {Ilse} 9")
    assert [name for name, *_ in dm.order] == ["Ogre", "Ilse", "Brann"]
