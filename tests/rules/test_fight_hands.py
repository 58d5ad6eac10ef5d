"""What is in hand in a fight: drawing, dropping, reloading and shields."""

import pytest

from tests.rules.cast import ac, gives, left, meet, names, offers, tactics, throws
from tests.rules.dm import card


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
    dm = meet("Cora", "Troll").rolls(Troll=2, Cora=8).taps("aim {Cora}", *["defend {Cora} parry", "throw 18"] * 3)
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
    assert throws(dm, 10).screen["pad"]["sides"] == 100


@pytest.mark.parametrize(
    ("name", "drops", "taps", "hands"),
    [
        ("Cora", 0, [], ("1", "2", False, ())),
        ("Cora", 0, ["take_up 1 2"], ("2", "1", False, ())),
        ("Cora", 0, ["take_up 1 2 1"], ("2", "", True, ())),
        ("Cora", 0, ["take_up 1 bare"], ("bare", "", False, ())),
        ("Cora", 0, ["take_up 1 4 1"], ("1", "2", False, ())),
        ("Cora", 1, [], ("2", "", False, ("1",))),
        ("Cora", 1, ["take_up 1 4"], ("2", "", False, ("1",))),
        ("Cora", 1, ["take_up 1 1"], ("1", "2", False, ())),
        ("Cora", 2, [], ("bare", "", False, ("1", "2"))),
        ("Cora", 2, ["take_up 1 1"], ("1", "", False, ("2",))),
        ("Cora", 2, ["relieve 1 0"], ("2", "1", False, ())),
        ("Pell", 1, ["take_up 1 4"], ("bare", "", False, ())),
    ],
)
def test_what_each_hand_holds_and_what_is_on_the_ground(name, drops, taps, hands):
    dm = meet(name)
    for _ in range(drops):
        gives(dm, name, "disarmed")
    held = dm.taps(*taps)[name].hands
    assert (held.main, held.off, held.thrown, held.dropped) == hands
    assert dm[name].has("disarmed") == bool(held.dropped) or name == "Pell"


def test_a_routine_is_dropped_and_picked_up_whole():
    dm = gives(meet("Troll"), "Troll", "disarmed")
    routine = tuple(dm["Troll"].sheet.weapons)
    assert dm["Troll"].hands.dropped == routine
    assert dm.taps("relieve 1 0")["Troll"].hands.main == routine[0]


@pytest.mark.parametrize(
    ("name", "taps", "slot"),
    [("Tove", [], "bare"), ("Brann", ["take_up 1 2"], "2"), ("Brann", ["take_up 1 bare"], "bare")],
)
def test_a_free_attack_is_made_with_what_is_in_hand_unless_that_only_shoots(name, taps, slot):
    dm = meet(name, "Orc").taps(*taps).rolls(**{name: 9, "Orc": 1}).taps("free_attack 1 2")
    assert dm.fight.turn.attacks == (slot,)


def test_a_weapon_drawn_for_a_free_attack_is_the_one_that_strikes():
    dm = meet("Brann", "Orc").rolls(Brann=9, Orc=1).taps("free_attack 1 2", "take_up 2 bare")
    assert dm.fight.turn.attacks == ("1",)
    assert (dm.taps("take_up 1 2").fight.turn.attacks, dm.fight.turn.left) == (("2",), 1)


@pytest.mark.parametrize(
    ("name", "rules", "taps"),
    [
        ("Cora", "classic", ["take_up 1 2"]),
        ("Ilse", "classic", ["take_up 1 1 1"]),
        ("Brann", "classic", ["take_up 1 bare"]),
        ("Orc", "classic", ["take_up 1 bare", "take_up 1 {slot}"]),
        ("Brann", "tactics", ["take_up 1 2"]),
    ],
)
def test_what_takes_no_time_to_draw(name, rules, taps):
    dm = meet(name, rules=rules).rolls(**{name: 4})
    dm.taps(*(tap.format(slot=dm[name].hands.main) for tap in taps))
    assert (dm[name].delay, dm.order[0][2]) == (0, 4)


def test_a_new_plan_forgets_a_late_arrival_but_not_a_weapon_being_drawn():
    dm = meet("Brann").rolls(Brann=4).taps("take_up 1 2", "announce 1 half_move")
    assert dm.order == [("Brann", 0, 7, 1)]
    dm = tactics("Brann", "Orc").taps("announce 1 move").rolls(Brann=1, Orc=5).taps("arrive_later")
    assert ("Brann", 1, 1, 0) in dm.taps("announce 1 withdraw").order


@pytest.mark.parametrize("rules", ["classic", "tactics"])
@pytest.mark.parametrize(("name", "attacks"), [("Wren", 1), ("Cora", 3)])
def test_a_half_move_halves_shots_but_not_blows(rules, name, attacks):
    assert left(meet(name, rules=rules).taps("announce 1 half_move", "initiative"), name) == attacks


@pytest.mark.parametrize(("rules", "turn"), [("classic", ("Tove", 0, 1, 0)), ("tactics", ("Tove", 1, 1, 0))])
def test_one_who_is_reloading_has_a_turn_with_no_attack(rules, turn):
    dm = meet("Tove", "Gnoll", rules=rules).rolls(Tove=1, Gnoll=8).passes_to("Tove").taps("aim 2", "throw 1")
    assert dm.ends_round().rolls(Tove=1, Gnoll=8).order[0] == turn


def test_a_half_done_disarm_is_forgotten_with_the_round():
    dm = throws(meet("Brann", "Hask").taps("announce 1 disarm").rolls(Brann=1, Hask=9).taps("aim 2"), 19, 2)
    assert dm.taps("take_up 2 1")["Hask"].hands.loosened == 1
    assert dm.ends_round()["Hask"].hands.loosened == 0


def test_a_monsters_attacks_are_armed_for_all_of_its_kind():
    dm = meet("Orcs", "Troll", Orcs="armed=")
    assert [each.armed for each in dm.taps("arm 2").fight.present] == [True, True, True, False]
    assert not any(each.armed for each in dm.taps("arm 3").fight.present)


def test_a_changed_card_leaves_the_same_weapon_in_hand_and_arms_the_unarmed():
    dm = meet("Brann", "Pell").taps("take_up 1 2 1")
    dm.saved = {"Brann": card("Brann") | {"str": "10"}, "Pell": card("Pell", "level=3&weapon1=dagger")}
    assert [(each.hands.main, each.hands.thrown) for each in dm.taps("initiative").fight.present] == [
        ("2", True),
        ("1", False),
    ]


@pytest.mark.parametrize(
    ("taps", "counted"), [(["throw 1", "throw 1"], (2,)), (["circumstance facing rear", "throw 1"], ())]
)
def test_a_shield_counts_each_foe_once_and_none_behind_it(taps, counted):
    dm = meet("Brann", "Troll").rolls(Brann=9, Troll=1).taps("aim 1", *taps)
    assert dm["Brann"].shielded_from == counted


def test_a_parry_neither_meets_a_shield_nor_brings_one_back():
    dm = (
        meet("Cora", "Brann", Brann="level=13")
        .rolls(Brann=1, Cora=5)
        .taps("aim 1", "manoeuvre shield_punch", "throw 1")
    )
    dm.taps("next_turn", "aim 2", "defend 2 parry")
    assert dm.fight.turn.attempt.situation.with_shield and throws(dm, 1)["Brann"].has("shield_attack")
    dm = meet("Brann", "Gnoll").rolls(Brann=1, Gnoll=5).taps("aim 2", "defend 2 parry")
    assert not dm.fight.turn.attempt.situation.with_shield and throws(dm, 1)["Brann"].shielded_from == ()
