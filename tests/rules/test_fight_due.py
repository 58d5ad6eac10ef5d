"""What the engine waits for, offers and refuses. Ids count from 1, in the order of joining."""

import pytest

from calculators.game.dice import Dice
from calculators.game.fight import events
from calculators.game.fight.engine import apply, due
from calculators.game.fight.events import Aim, ArriveLater, Decision, Defend, Event, FreeAttack, Hold, Next, Reorder
from calculators.game.fight.state import Fight, RefusalError
from tests.rules.cast import blasts, gives, left, meet, offered, rules_of, tactics, throws


def awaited(dm):
    return due(dm.fight, rules_of(dm))


def refusal(dm, event):
    with pytest.raises(RefusalError) as raised:
        apply(dm.fight, event, rules_of(dm))
    return raised.value.args


def duel(*taps, rules="classic"):
    return meet("Brann", "Gnoll", rules=rules).rolls(Brann=1, Gnoll=8).taps(*taps)


def test_a_round_waits_for_fighters_and_then_for_a_die_from_each_who_is_alive_and_there():
    dm = meet("Brann", "Orc", "Gnoll", "Ogre").taps("hit_points {Orc} 8", "leave {Gnoll}")
    assert due(Fight(), rules_of(dm)) == Decision("join")
    assert (awaited(dm).key, awaited(dm).dice) == ("initiative", Dice(1, 10))
    assert [each.die for each in throws(dm, 4, 7).fight.fighters.values()] == [4, 0, 0, 7]
    assert awaited(dm) == Decision("begin", (events.Begin(),))


def test_a_round_begins_only_once_and_only_with_its_dice():
    assert refusal(meet("Brann"), events.Begin()) == ("not_rolled",)
    assert refusal(meet("Brann").taps("leave {Brann}"), events.Begin()) == ("nobody",)
    assert refusal(duel(), events.Begin()) == refusal(duel(), events.SwitchRules("tactics")) == ("already_rolled",)


def test_the_targets_are_the_foes_who_are_up_and_there():
    dm = meet("Brann", "Wren", "Orc", "Gnoll", "Ogre", "Troll").taps("hit_points {Orc} 8", "leave {Gnoll}")
    gives(dm, "Ogre", "prone").rolls(Brann=1, Wren=5, Ogre=5, Troll=5)
    assert awaited(dm) == Decision("target", (Aim(5), Aim(6), Next()))


@pytest.mark.parametrize(
    ("taps", "choice"),
    [
        (["aim 2", "aim 0"], Decision("target", (Aim(2), Next()))),
        (["aim 2", "by_hand"], Decision("damage", (events.Dealt(0), events.Dealt(1)))),
        (["aim 2", "throw 1"], Decision("next", (Next(),))),
        (["aim 2", "by_hand", "damage 0"], Decision("next", (Next(),))),
        (["aim 2", "hit_points 1 52"], Decision("next", (Next(),))),
    ],
)
def test_what_a_turn_waits_for(taps, choice):
    assert awaited(duel(*taps)) == choice


@pytest.mark.parametrize(
    ("taps", "key"),
    [
        ([], "attack"),
        (["by_hand", "by_hand"], "attack"),
        (["throw 19"], "damage"),
        (["throw 19", "manoeuvre trip"], "attack"),
    ],
)
def test_which_die_is_due(taps, key):
    assert awaited(duel("aim 2", *taps)).key == key


def test_a_die_has_only_its_own_faces():
    assert refusal(meet("Brann"), events.DiceThrown(11)) == ("no_such_face", 1, 10, 11)
    assert refusal(meet("Brann"), events.Initiative(1, 0)) == ("no_such_face", 1, 10, 0)
    assert refusal(duel("aim 2"), events.DiceThrown(21)) == ("no_such_face", 1, 20, 21)
    dm = blasts(duel(), "Brann", "Gnoll", save="reflex", damage="2d6")
    assert awaited(dm).dice == Dice(2, 6) and refusal(dm, events.DiceThrown(13)) == ("no_such_face", 2, 12, 13)


@pytest.mark.parametrize(
    "event", [events.DiceThrown(5), events.ChooseManoeuvre("strike"), events.ByHand(), events.Resolve()], ids=repr
)
def test_an_attack_needs_a_target_and_an_attack_left(event):
    assert refusal(duel("aim 2", "throw 1"), event) == refusal(duel(), events.ByHand()) == ("no_attempt",)


@pytest.mark.parametrize("event", [Aim(2), Hold(), Reorder(2), FreeAttack(2, 1), events.Draw(1, "2"), Next()], ids=repr)
def test_nothing_comes_between_the_dice_of_a_blow_or_of_a_blast(event):
    for dm in (duel("aim 2", "throw 19"), blasts(duel(), "Gnoll", damage="2d6")):
        assert refusal(dm, event) == ("throw_due",) and not offered(dm, Event)


def test_another_may_draw_between_the_dice_of_a_blow():
    assert duel("aim 2", "throw 19", "take_up {Gnoll} bare")["Gnoll"].hands.main == "bare"


def test_a_parry_is_finished_before_anything_else_is_offered_or_moved():
    dm = duel("aim 2", "defend {Gnoll} parry")
    assert refusal(dm, Reorder(1)) == ("throw_due",) and not offered(dm, Event)


@pytest.mark.parametrize(("tap", "key"), [("cancel", "target"), ("leave 2", "target"), ("leave 1", "damage")])
def test_a_blast_is_called_off_by_hand_or_when_a_target_leaves(tap, key):
    assert awaited(blasts(duel(), "Gnoll", damage="2d6").taps(tap)).key == key


@pytest.mark.parametrize(
    ("taps", "event", "reason"),
    [
        ([], events.Announce(1, "disarm"), ("not_announced",)),
        (["next_turn"], events.Announce(1, "move"), ("has_acted", "Brann")),
        (["aim 2", "throw 1"], events.Announce(1, "move"), ("has_acted", "Brann")),
        (["aim 2"], events.ChooseManoeuvre("disarm"), ("not_announced",)),
        ([], events.Again(), ("no_attack_left", "Brann")),
        (["aim 2", "throw 1"], events.StandUp(), ("no_attack_left", "Brann")),
        (["next_turn"], Reorder(1), ("no_turn_left", "Brann")),
        (["hit_points 2 16"], FreeAttack(2, 1), ("cannot_act", "Gnoll")),
        (["hit_points 2 16"], events.SetHitPoints(2, 5), ("dead", "Gnoll")),
    ],
)
def test_each_refusal_has_its_reason(taps, event, reason):
    assert refusal(duel(*taps), event) == reason


def test_a_lost_spell_cannot_be_swapped_for_an_attack():
    dm = meet("Ilse", "Orc").taps("announce {Ilse} casting 9").rolls(Orc=1).taps("hit_points {Ilse} 1")
    assert refusal(dm, events.Announce(1, "strike")) == ("has_acted", "Ilse")
    assert (dm.taps("overrule announce {Ilse} strike")["Ilse"].states, left(dm, "Ilse")) == (set(), 1)


@pytest.mark.parametrize("plan", ["casting 1", "item 0 wand", "psionics"])
def test_a_spell_or_an_item_may_bring_an_attack_roll(plan):
    dm = tactics("Ilse").taps(f"announce {{Ilse}} {plan}").rolls(Ilse=1).taps("again")
    assert left(dm, "Ilse") == 1 and "Overruled" not in str(dm.log)


def test_nothing_is_overruled_that_the_rules_allow():
    dm = (
        meet("Brann", "Gnoll").taps("announce {Brann} disarm").rolls(Brann=1, Gnoll=8).taps("aim 2", "manoeuvre disarm")
    )
    gives(dm, "Brann", "invisible").taps("manoeuvre trip", "throw 1", "relieve {Brann} 0").ends_round()
    assert "Overruled" not in str(gives(dm, "Brann", "prone").taps("relieve {Brann} 0").log)


def test_only_an_enemys_turn_or_an_allys_can_be_waited_for():
    assert offered(duel(), Event) == [Hold()]
    assert offered(duel("aim 2", "throw 1"), Event) == offered(duel("next_turn"), Event) == []
    assert offered(duel("free_attack {Gnoll}"), Event) == offered(duel("hit_points {Brann} 52"), Event) == []
    assert offered(duel("move {Gnoll}"), Event) == [Hold()]


def test_one_who_waits_may_be_called_on_while_it_can_act():
    assert offered(duel("hold"), Reorder) == [Reorder(1)]
    assert offered(gives(duel("hold"), "Brann", "stunned"), Reorder) == []
    assert offered(duel("hold", "move {Brann}"), Event) == []
    assert offered(duel("hold", "aim 1", "defend {Brann} parry", "throw 1"), Reorder) == []
    assert offered(meet("Cora", "Orc").rolls(Cora=1, Orc=5).taps("hold", "next_turn"), Reorder) == []


@pytest.mark.parametrize(
    ("rules", "answers"),
    [
        ("classic", [Defend(3, "parry"), Defend(1, "parry")]),
        ("tactics", [Defend(3, "block"), Defend(3, "defensive_disarm")]),
    ],
)
def test_the_target_is_offered_its_answers_first(rules, answers):
    dm = meet("Dara", "Hask", "Brann", "Orc", rules=rules, Hask="weapon1=halberd")
    dm.rolls(Dara=9, Brann=9, Hask=5, Orc=1).taps("aim {Brann}")
    assert offered(dm, Defend) == answers
    assert offered(gives(gives(dm, "Brann", "stunned"), "Dara", "stunned"), Defend) == []


def test_there_is_no_blocking_what_has_no_roll_to_hit():
    assert refusal(duel("aim 2", "manoeuvre grab", rules="tactics"), Defend(2, "block")) == ("no_blow",)


@pytest.mark.parametrize(("rules", "half_moves"), [("classic", [False]), ("tactics", [False, True])])
def test_the_prone_may_stand_by_a_half_move_once_a_round_in_tactics(rules, half_moves):
    dm = gives(meet("Brann", rules=rules), "Brann", "prone").rolls(Brann=1)
    assert offered(dm, events.StandUp) == [events.StandUp(each) for each in half_moves]
    assert left(dm.taps("stand 1"), "Brann") == 1
    assert offered(gives(dm, "Brann", "prone"), events.StandUp) == [events.StandUp(False)]


@pytest.mark.parametrize(
    ("rules", "plan", "taps", "may"),
    [
        ("tactics", "charge", [], True),
        ("tactics", "charge", ["aim 2", "throw 1"], False),
        ("tactics", "strike", [], False),
        ("classic", "move", [], False),
    ],
)
def test_who_may_arrive_a_phase_later(rules, plan, taps, may):
    dm = meet("Brann", "Gnoll", rules=rules).taps(f"announce {{Brann}} {plan}").rolls(Brann=1, Gnoll=8).taps(*taps)
    assert bool(offered(dm, ArriveLater)) == may


def second_round(name, plan, rules="tactics"):
    """The third orc has attacked it, and the gnoll is stunned."""
    dm = gives(meet(name, "Orcs", "Gnoll", "Ilse", rules=rules), "Gnoll", "stunned").rolls(**{name: 9, "Orc_1": 1})
    dm.passes_to("Orc 3").taps("aim 1", "throw 1").ends_round().taps(f"announce 1 {plan}")
    return dm.rolls(**{name: 1, "Orc_1": 9}).passes_to(name)


@pytest.mark.parametrize(
    ("name", "plan", "rules", "taps", "foes"),
    [
        ("Wren", "strike", "tactics", [], [4, 2, 3]),
        ("Wren", "strike", "tactics", ["aim 3"], [4, 3, 2]),
        ("Wren", "strike", "tactics", ["aim 3", "throw 1"], []),
        ("Wren", "charge", "tactics", [], [4, 2, 3]),
        ("Wren", "strike", "classic", [], []),
        ("Brann", "charge", "tactics", [], [4]),
        ("Brann", "charge", "tactics", ["aim 3", "throw 1"], []),
        ("Brann", "strike", "tactics", ["aim 3", "manoeuvre grab"], [3]),
        ("Brann", "strike", "classic", ["aim 3", "manoeuvre grab"], []),
        ("Brann", "flee", "classic", [], [4, 2, 3]),
        ("Brann", "move", "classic", [], []),
    ],
)
def test_who_is_offered_a_free_attack_with_the_engaged_first(name, plan, rules, taps, foes):
    assert offered(second_round(name, plan, rules).taps(*taps), FreeAttack) == [FreeAttack(who, 1) for who in foes]


def test_a_fist_draws_no_free_attack_from_another_fist():
    dm = tactics("Pell", "Gnoll").taps("take_up {Gnoll} bare").rolls(Pell=1, Gnoll=9).taps("aim 2")
    assert offered(dm, FreeAttack) == []


def test_no_die_is_taken_for_one_who_can_no_longer_act():
    assert refusal(gives(duel("aim 2"), "Brann", "stunned"), events.DiceThrown(5)) == ("no_attempt",)
