"""Who shares a die, how the order changes in mid-round, and what outlasts a round or a fight."""

import pytest

from calculators.game.fight import events
from calculators.game.fight.engine import apply
from calculators.game.fight.events import Begin
from calculators.game.fight.state import RefusalError
from tests.rules.cast import gives, left, meet, names, rules_of, tactics, throws
from tests.rules.dm import card


def four():
    return meet("Brann", "Gnoll", "Orc", "Ogre").rolls(Brann=2, Gnoll=4, Orc=6, Ogre=8)


def dice(dm):
    return [each.die for each in dm.fight.present]


@pytest.mark.parametrize(
    ("rules", "taps", "faces"),
    [
        ("classic", ["die 2 5"], [0, 5, 5, 5, 0]),
        ("classic", ["share", "die 2 5"], [0, 5, 0, 0, 0]),
        ("classic", ["change_sides 3", "die 2 5"], [0, 5, 0, 5, 0]),
        ("classic", ["change_sides 3", "die 3 5"], [0, 0, 5, 0, 0]),
        ("tactics", ["die 2 5"], [0, 5, 5, 5, 5]),
    ],
)
def test_who_shares_a_die(rules, taps, faces):
    assert dice(meet("Brann", "Orcs", "Ogre", rules=rules).taps(*taps)) == faces


def test_a_latecomer_shares_the_die_of_its_kind():
    dm = meet("Brann", "Orcs").rolls(Brann=1, Orc_1=3).taps("leave {Orc 1}", "die {Orc 2} 6", "back {Orc 1}")
    assert dice(dm) == [1, 6, 6, 6] and dm.order[-1] == ("Orc 1", 0, 6, 1)


def test_a_caster_who_comes_back_in_mid_round_is_casting():
    dm = meet("Brann", "Ilse").taps("announce {Ilse} casting 5", "leave {Ilse}").rolls(Brann=1).taps("back {Ilse}")
    assert dm["Ilse"].states == {"casting"} and dm.order[-1] == ("Ilse", 0, 5, 0)


@pytest.mark.parametrize(
    ("taps", "order"),
    [
        (["die {Ogre} 1"], "Ogre Brann Gnoll Orc"),
        (["aim {Orc}", "die {Ogre} 1"], "Brann Ogre Gnoll Orc"),
        (["next_turn", "die {Ogre} 1"], "Brann Gnoll Ogre Orc"),
        (["next_turn", "die {Brann} 9"], "Brann Gnoll Orc Ogre"),
        (["next_turn", "die {Gnoll} 1"], "Brann Gnoll Orc Ogre"),
        (["next_turn", "die {Gnoll} 7"], "Brann Orc Gnoll Ogre"),
        (["next_turn", "die {Gnoll} 6"], "Brann Orc Gnoll Ogre"),
        (["hold", "die {Ogre} 5"], "Gnoll Ogre Orc Brann"),
        (["move {Brann} 1"], "Gnoll Brann Orc Ogre"),
        (["move {Ogre} -1"], "Brann Gnoll Ogre Orc"),
        (["next_turn", "move {Orc} -2"], "Brann Orc Gnoll Ogre"),
        (["next_turn", "move {Ogre}"], "Brann Ogre Gnoll Orc"),
        (["move {Ogre} -1", "die {Ogre} 9"], "Brann Gnoll Ogre Orc"),
        (["next_turn", "hold", "hold"], "Brann Ogre Gnoll Orc"),
        (["free_attack {Orc} {Brann}", "die {Brann} 9"], "Orc Brann Gnoll Orc Ogre"),
        (["overrule announce {Gnoll} parrying"], "Brann Orc Ogre"),
        (["overrule announce {Gnoll} casting 7"], "Brann Orc Gnoll Ogre"),
        (["overrule announce {Gnoll} parrying", "announce {Gnoll} strike"], "Brann Gnoll Orc Ogre"),
    ],
)
def test_how_the_order_changes_in_mid_round(taps, order):
    assert names(four().taps(*taps)) == order.split()


def test_one_who_is_acting_does_not_go_back_in_time():
    assert four().taps("next_turn", "die {Gnoll} 1").order[1] == ("Gnoll", 0, 4, 1)


def test_a_turn_that_was_passed_over_does_not_fix_the_order():
    dm = gives(meet("Brann", "Gnoll", "Orc"), "Brann", "stunned").rolls(Brann=1, Gnoll=4, Orc=6)
    assert dm.taps("die {Orc} 2").acting == "Orc"


def test_a_guard_does_not_fix_the_order_and_stays_last():
    dm = tactics("Brann", "Ilse", "Orc").taps("announce {Brann} guard").rolls(Brann=5, Orc=2)
    assert names(dm.taps("die {Ilse} 1")) == ["Ilse", "Orc", "Brann"]
    assert names(dm.taps("announce {Brann} strike", "overrule announce {Ilse} casting 9")) == ["Orc", "Brann", "Ilse"]


def test_a_held_attack_comes_after_a_guard_and_before_psionics():
    dm = (
        tactics("Brann", "Ilse", "Orc").taps("announce {Brann} guard", "announce {Ilse} psionics").rolls(Brann=5, Orc=2)
    )
    assert names(dm.taps("hold")) == ["Brann", "Orc", "Ilse"]


@pytest.mark.parametrize(("rules", "order"), [("classic", ["Ilse", "Nim"]), ("tactics", ["Nim", "Ilse"])])
def test_spells_of_a_whole_round_go_by_the_sides_roll_only_in_tactics(rules, order):
    dm = meet("Ilse", "Nim", rules=rules).taps("change_sides 2", "announce 1 casting 10", "announce 2 casting 10")
    assert names(dm.rolls(Ilse=9, Nim=1)) == order
    assert (dm.fight.order[0].when == dm.fight.order[1].when) == (rules == "classic")


@pytest.mark.parametrize(
    ("taps", "before", "hasted"),
    [([], 3, 6), (["aim 2", "throw 1"], 2, 5), (["aim 2", "throw 1", "next_turn"], 1, 4), (["next_turn"], 1, 4)],
)
def test_haste_in_mid_round_adds_attacks_but_gives_back_none(taps, before, hasted):
    dm = meet("Cora", "Gnoll").rolls(Cora=3, Gnoll=8).taps(*taps)
    assert (left(dm, "Cora"), left(gives(dm, "Cora", "hasted"), "Cora")) == (before, hasted)
    assert left(dm.taps("relieve {Cora} 0"), "Cora") == before


def test_one_slowed_after_its_attacks_keeps_the_turn_and_loses_the_rest():
    dm = meet("Troll", "Brann").rolls(Troll=1, Brann=8).taps("aim {Brann}", "throw 1", "throw 1")
    assert gives(dm, "Troll", "slowed").order == [("Troll", 0, 1, 2), ("Brann", 0, 8, 1)] and not left(dm, "Troll")


def test_a_slowed_routine_goes_on_where_it_left_off():
    dm = meet("Troll")
    first, second, third = dm["Troll"].sheet.weapons
    gives(dm, "Troll", "slowed")
    rounds = [dm.ends_round().rolls(Troll=1).fight.turn.attacks for _ in range(3)]
    assert rounds == [(first,), (second, third), (first,)]


def test_a_hasted_routine_is_made_twice():
    assert gives(meet("Troll"), "Troll", "hasted").rolls(Troll=5).order == [("Troll", 0, 3, 3), ("Troll", 1, 3, 3)]


def test_a_spell_brings_no_second_turn_when_its_caster_is_hasted():
    dm = meet("Ilse", "Orc").taps("announce {Ilse} casting 1").rolls(Orc=5).taps("next_turn")
    assert names(gives(dm, "Ilse", "hasted")) == ["Ilse", "Orc"]


def test_a_turn_with_attacks_left_is_the_one_that_is_moved():
    dm = throws(meet("Cora", "Gnoll").rolls(Cora=1, Gnoll=8).taps("aim 2"), 1, 1).taps("move {Cora}")
    assert dm.order[0] == ("Cora", 1, 1, 1)


@pytest.mark.parametrize(
    ("rules", "plan", "kept"),
    [
        *[("tactics", plan, True) for plan in ("casting", "psionics", "parrying", "guard", "cover", "run", "sprint")],
        *[("tactics", plan, False) for plan in ("item 0 wand", "charge", "withdraw", "move")],
        ("classic", "charge", False),
    ],
)
def test_which_actions_are_kept_for_the_next_round(rules, plan, kept):
    brann = meet("Brann", "Orc", rules=rules).taps(f"announce 1 {plan}", "initiative").ends_round()["Brann"]
    assert (brann.plan, brann.casting_time, brann.item, brann.states) == (plan if kept else "strike", 0, "", set())


@pytest.mark.parametrize(
    ("rules", "plan", "deed"),
    [
        ("tactics", "casting 1", "Ilse casts."),
        ("tactics", "psionics", "Ilse uses psionics."),
        ("tactics", "item 0 wand", "Ilse uses: wand."),
        ("tactics", "withdraw", "Ilse withdraws."),
        ("classic", "flee", "Ilse: fleeing."),
    ],
)
def test_a_turn_without_attacks_is_logged_if_it_is_taken(rules, plan, deed):
    dm = meet("Ilse", rules=rules).taps(f"announce 1 {plan}", "initiative")
    assert dm.order[0][-1] == 0 and dm.taps("next_turn").log[-2:] == [deed, "Round 1 is over."]
    dm = gives(meet("Ilse", rules=rules).taps(f"announce 1 {plan}", "initiative"), "Ilse", "stunned")
    assert deed not in dm.taps("next_turn").log


def test_one_who_is_down_or_stunned_begins_no_spell():
    dm = gives(meet("Ilse", "Orc"), "Ilse", "stunned").taps("overrule announce 1 casting 3", "initiative")
    assert dm["Ilse"].states == {"stunned"}
    ilse = dm.taps("hit_points {Ilse} 15").ends_round()["Ilse"]
    assert (ilse.plan, ilse.casting_time) == ("strike", 0)


def test_a_change_of_rules_forgets_the_dice_and_an_action_that_the_new_rules_lack():
    dm = tactics("Brann").taps("announce 1 run", "initiative").ends_round().taps("die 1 4")
    dm.rules = "classic"
    assert dice(dm.taps("switch_rules")) == [0]
    assert (left(dm.rolls(Brann=1), "Brann"), dm["Brann"].states, dm.fight.rules) == (2, set(), "classic")


@pytest.mark.parametrize(("party", "foes", "surprised"), [(3, 4, ["Brann"]), (4, 3, ["Orc"]), (1, 3, []), (4, 10, [])])
def test_a_side_is_surprised_on_one_to_three_unless_both_are(party, foes, surprised):
    dm = meet("Brann", "Orc", "Gnoll").taps("hit_points {Gnoll} 16", "surprise party")
    fight, _ = apply(dm.fight, events.SurpriseDice(party, foes), rules_of(dm))
    assert [each.name for each in fight.present if each.has("surprised")] == surprised


@pytest.mark.parametrize(("rolled", "last"), [(False, 2), (True, 3)])
def test_the_rest_of_a_round_under_way_does_not_count_against_a_duration(rolled, last):
    dm = meet("Brann").taps(*["initiative"] * rolled).tap("afflict 1", condition="invisible", rounds="2")
    while dm["Brann"].has("invisible") and dm.fight.round < 5:
        dm.ends_round() if dm.fight.order else dm.taps("initiative")
    assert dm.fight.round == last + 1


def test_what_outlasts_a_fight():
    dm = meet("Brann", "Wren", "Orc").tap("afflict 1", own="Cursed").tap("afflict 1", own="Blessed", rounds="9")
    for condition in ("mounted", "hasted", "disarmed"):
        gives(dm, "Brann", condition)
    dm.tap("join", [{"card": card("Ilse"), "source": "", "count": ""}])
    dm.tap("join", [{"card": card("Cora"), "source": "", "count": ""}])
    dm.taps("share", "leave {Wren}", "leave {Ilse}", "initiative").ends_round().taps("end")
    assert [(each.name, each.away) for each in dm.fight.fighters.values()] == [
        ("Brann", False),
        ("Wren", True),
        ("Cora", False),
    ]
    assert [each.name or each.key for each in dm["Brann"].conditions] == ["Cursed", "Blessed", "mounted"]
    assert (dm["Brann"].hands.main, dm.fight.round, dm.fight.shared) == ("1", 1, False)


def test_only_the_party_rests():
    dm = meet("Brann", "Ogre").taps("hit_points 1 5", "hit_points 2 5").tap("hit_points 1 5", how="temporary")
    assert [each.hit_points for each in dm.taps("rest").fight.present] == [48, 14]


def test_a_move_is_counted_from_the_next_of_several_turns():
    dm = meet("Cora", "Gnoll", "Orc").rolls(Cora=1, Gnoll=4, Orc=6).taps("move {Cora} 1")
    assert names(dm) == ["Gnoll", "Cora", "Orc", "Cora"]


def test_a_plan_may_change_after_others_have_acted_and_after_a_free_attack():
    dm = four().taps("free_attack {Ogre} {Brann}", "throw 1", "next_turn", "announce {Ogre} withdraw")
    assert dm.order[-1] == ("Ogre", 0, 8, 0)


@pytest.mark.parametrize(
    ("rules", "plan", "said"),
    [
        ("classic", "strike", "Ilse 4"),
        ("classic", "item 0 wand", "Ilse 7 (rolled 4; Wand +3)"),
        ("classic", "parrying", "Ilse (defensive parry)"),
        ("classic", "casting 2", "Ilse (spell, casting time 2)"),
        ("classic", "item 2 scroll", "Ilse (scroll)"),
        ("tactics", "casting 2", "Party 4"),
    ],
)
def test_in_classic_a_spell_and_a_parry_take_no_die(rules, plan, said):
    assert f"Initiative: {said}." in meet("Ilse", rules=rules).taps(f"announce 1 {plan}").rolls(Ilse=4).log


def test_a_magic_weapon_quickens_only_an_attack():
    orders = [meet("Aldis").taps(f"announce 1 {plan}").rolls(Aldis=5).order[0][2] for plan in ("strike", "withdraw")]
    assert orders == [5 - 3, 5]


def test_a_move_that_is_changed_to_an_attack_leaves_one_turn():
    dm = meet("Brann", "Orc").taps("announce 1 move").rolls(Brann=5, Orc=1).taps("announce 1 strike")
    assert dm.order == [("Orc", 0, 1, 1), ("Brann", 0, 5, 1)]


def test_a_slow_creature_moves_a_phase_later():
    assert tactics("Brann", Brann="move=6").taps("announce 1 move").rolls(Brann=5).order == [("Brann", 2, 5, 0)]


def test_a_die_may_be_corrected_in_the_last_turn_of_a_round():
    assert meet("Brann").rolls(Brann=5).taps("die 1 2").order == [("Brann", 0, 2, 1)]


def test_a_slowed_routine_comes_round_again_over_many_rounds():
    dm, made = gives(meet("Troll", "Brann"), "Troll", "slowed"), []
    for _ in range(8):
        made += [slot for turn in dm.rolls().fight.order if turn.who == 1 for slot in turn.attacks]
        dm.ends_round()
    assert made == ["r1", "r2", "r3"] * 4


@pytest.mark.parametrize(("faces", "refusal"), [((3,), "not_rolled"), ((3, 4, 5), "not_rolled"), ((3, 11), "no_such")])
def test_a_round_begins_with_one_die_for_each_lot(faces, refusal):
    dm = meet("Brann", "Orcs")
    assert [each.die for each in apply(dm.fight, Begin((3, 9)), rules_of(dm))[0].present] == [3, 9, 9, 9]
    with pytest.raises(RefusalError, match=refusal):
        apply(dm.fight, Begin(faces), rules_of(dm))
