"""What is in hand in a fight: drawing, dropping, reloading and shields."""

import pytest

from tests.rules.cast import ac, left, meet, names, offers, tactics, throws


def cora_disarmed():
    dm = meet("Cora", "Gnoll").taps("announce {Gnoll} disarm").rolls(Gnoll=2, Cora=8)
    return throws(dm.taps("aim {Cora}"), 20, 1, 7).taps("next_turn")


def test_a_disarm_takes_one_weapon_of_two():
    dm = cora_disarmed()
    assert "Dagger" in dm.screen["head"] and "Pick up long sword" in dm.text


def test_a_dropped_weapon_stays_on_the_ground():
    dm = cora_disarmed().taps("take_up {Cora} 2", "aim {Gnoll}", "throw 1")
    assert dm["Cora"].has("disarmed") and {slot for turn in dm.fight.order[1:] for slot in turn.attacks} == {"2"}


@pytest.mark.parametrize("surprised", [False, True])
def test_a_heavy_crossbow_reloads_only_after_a_shot(surprised):
    dm = meet("Tove", "Gnoll").taps(*["surprise party"] * surprised).rolls(Tove=1, Gnoll=8).ends_round()
    assert left(dm.rolls(Tove=1, Gnoll=8), "Tove") == 1
    dm.taps("aim {Gnoll}", "throw 1")
    assert [left(dm.ends_round().rolls(Tove=1, Gnoll=8), "Tove") for _ in range(2)] == [0, 1]


def test_a_thrower_goes_on_throwing_after_a_free_attack():
    dm = tactics("Ilse", "Orc").taps("take_up {Ilse} 1 1").rolls(Ilse=2, Orc=8)
    assert dm.taps("free_attack {Ilse}", "aim {Orc}").needs == 19 - 6
    assert throws(dm, 1).passes_to("Ilse").taps("aim {Orc}").needs == 19 - 6 - 1
    assert left(dm.ends_round().rolls(Ilse=2, Orc=8), "Ilse") == 2


def test_attacks_spent_on_parries_stay_spent():
    dm = meet("Cora", "Troll").rolls(Troll=2, Cora=8).taps("aim {Cora}", *["answer {Cora} parry", "throw 18"] * 3)
    assert [left(dm.taps(f"take_up {{Cora}} {slot}"), "Cora") for slot in "12"] == [0, 0]


@pytest.mark.parametrize("slot", "12")
def test_a_held_attack_is_still_held_after_a_change_of_weapon(slot):
    dm = meet("Brann", "Gnoll", "Orc").rolls(Brann=2, Gnoll=5, Orc=8).taps("hold", f"take_up {{Brann}} {slot}")
    assert names(dm) == ["Gnoll", "Orc", "Brann"] and offers(dm, "move {Brann}")


def test_a_turn_that_was_moved_stays_put_after_a_change_of_weapon():
    dm = meet("Brann", "Gnoll", "Orc").rolls(Brann=2, Gnoll=6, Orc=8).taps("move {Brann} 1", "take_up {Brann} 2")
    assert names(dm) == ["Gnoll", "Brann", "Orc"]


def test_a_faster_weapon_brings_no_more_attacks_in_mid_round():
    dm = throws(meet("Cora", "Gnoll").rolls(Cora=2, Gnoll=8).taps("aim {Gnoll}"), 1, 1)
    assert left(dm.taps("take_up {Cora} 2 1"), "Cora") == 1


@pytest.mark.parametrize(
    ("name", "card", "armour"),
    [
        ("Hask", "shield=medium", 5),
        ("Cora", "shield=small", 5),
        ("Hask", "shield=medium&size=large", 4),
        ("Wren", "shield=buckler", 4),
        ("Wren", "shield=small", 5),
    ],
)
def test_a_shield_needs_a_free_hand(name, card, armour):
    assert ac(meet(name, **{name: card}), name) == armour


def test_a_large_wielder_holds_a_two_handed_sword_in_one_hand():
    dm = meet("Brann", "Hask", Hask="size=large").taps("announce {Brann} disarm").rolls(Brann=1, Hask=9)
    assert throws(dm.taps("aim {Hask}"), 19, 2, 7)["Hask"].has("disarmed")


@pytest.mark.parametrize(
    ("card", "segments"),
    [("", 3), ("fastdraw=1", 2), ("skill2=specialised", 2), ("skill2=specialised&fastdraw=1", 1)],
)
def test_drawing_a_weapon_takes_segments(card, segments):
    dm = meet("Wren", "Gnoll", Wren=card).rolls(Wren=4, Gnoll=5).taps("take_up {Wren} 2")
    assert ("Wren", 0, 4 + segments, 1) in dm.order and dm.acting == "Gnoll"


def test_a_weapon_drawn_in_a_later_round_takes_as_long():
    dm = meet("Wren", "Gnoll").taps("initiative").ends_round().taps("take_up {Wren} 2").rolls(Wren=4, Gnoll=5)
    assert dm.order[-1] == ("Wren", 0, 7, 1)


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_one_who_is_armed_may_fight_unarmed(rules):
    dm = meet("Brann", "Gnoll", rules=rules).opens("creature 1")
    assert offers(dm, "announce {Brann} unarmed 0") and offers(dm, "take_up {Brann} bare 0")
    dm.taps("announce {Brann} unarmed").rolls(Brann=1, Gnoll=8).passes_to("Brann").taps("aim {Gnoll}")
    assert "Bare hands" in dm.screen["head"] and dm.needs == 14 - 5 - 2
    assert throws(dm, 10).screen["pad"]["sides"] == 2
