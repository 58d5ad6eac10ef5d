"""What a fight remembers, rule by rule. The numbers needed are worked out by hand."""

import pytest

from calculators.formats.cards.standing import as_it_stands
from calculators.formats.plurals import singular
from calculators.formats.stored import NewerVersionError
from calculators.rules.book import Rules
from calculators.views.tracker.service import play
from tests.rules.dm import Dm, card


def test_a_group_is_numbered_with_hit_points_given_or_rolled():
    dm = Dm().brings(card("Wolves", "group=monster&hd=2%2B2&count=3&hp_each=7,2,5"))
    dm.brings(card("Wolves", "group=monster&hd=2%2B2"), count="40")
    assert [(each.name, each.hit_points) for each in dm.fight.present[:3]] == [
        ("Wolf 1", 7),
        ("Wolf 2", 2),
        ("Wolf 3", 5),
    ]
    rolled = {each.hit_points for each in dm.fight.present[3:]}
    assert dm.fight.present[-1].name == "Wolf 43" and len(rolled) > 5 and rolled <= set(range(4, 19))


@pytest.mark.parametrize(
    "pair",
    [
        "Harpies Harpy",
        "Zombies Zombie",
        "Lizardmen Lizardman",
        "Leeches Leech",
        "ORCS ORC",
        "Pegasus Pegasus",
        "Elves Elf",
        "Horses Horse",
    ],
)
def test_one_of_a_group(pair):
    many, one = pair.split()
    assert singular(many) == one


def test_the_limit_is_refused_whole():
    dm = Dm().brings(card("Orcs"), count="99").brings(card("Orcs"), count="2")
    assert (len(dm.fight.present), dm.refusal) == (
        99,
        "A fight holds at most 100 creatures, and that would make 101. Nobody was added.",
    )
    assert "1 to 100" in dm.brings(card("Orcs"), count="six").refusal


def test_classic_goes_by_segment_and_further_attacks_follow_the_round():
    dm = Dm("Brann", "Ilse", "Troll", "Orcs").taps("announce {Ilse} casting 3", "announce {Brann} expert_disarm")
    orcs = [(f"Orc {number}", 0, 5, 1) for number in (1, 2, 3)]
    assert dm.rolls(Brann=2, Troll=1, Orc_2=5).order == [
        ("Troll", 0, 1, 3),
        ("Ilse", 0, 3, 0),
        ("Brann", 0, 4, 1),
        *orcs,
    ]
    dm.ends_round().rolls(Brann=2, Troll=1, Orc_1=5)
    assert (dm.fight.round, dm.order[1], dm.order[-1]) == (2, ("Ilse", 0, 3, 0), ("Brann", 1, 4, 1))


def test_tactics_goes_by_phase_and_side():
    dm = Dm("Cora", "Ilse", "Troll", "Orcs", rules="tactics").taps("announce {Ilse} casting 8").rolls(Cora=7, Troll=2)
    orcs = [(f"Orc {number}", 1, 2, 1) for number in (1, 2, 3)]
    assert dm.order == [*orcs, ("Troll", 2, 2, 3), ("Cora", 2, 7, 2), ("Cora", 3, 7, 1), ("Ilse", 3, 7, 0)]


def test_haste_doubles_the_attacks_and_quickens_the_die():
    dm = Dm("Cora").tap("afflict {Cora}", condition="hasted").rolls(Cora=5)
    assert [(when, attacks) for _, _, when, attacks in dm.order] == [(3, 2), (3, 2), (3, 1), (3, 1)]


def test_a_held_attack_waits_and_one_who_joins_takes_a_place():
    dm = Dm("Brann", "Ogre", "Troll").rolls(Brann=1, Ogre=4, Troll=6).taps("hold")
    assert dm.acting == "Ogre" and "Brann acts now" in dm.text
    dm.brings(card("Ilse")).taps("die {Ilse} 5", "move {Brann}")
    assert [name for name, *_ in dm.order] == ["Brann", "Ogre", "Ilse", "Troll"]
    assert dm.taps("leave {Brann}").acting == "Ogre"


def test_a_monster_goes_through_its_claws_and_bite():
    dm = Dm("Brann", "Troll").rolls(Brann=9, Troll=1).taps("aim {Brann}", "throw 20", "throw 1", "throw 1", "throw 20")
    assert dm.screen["pad"]["sides"] == 8 and "Bite, attack 3 of 3" in dm.text
    assert dm.taps("throw 8")["Brann"].hit_points == 52 - 5 - 12 and not dm.screen["pad"]
    assert "Troll's attack: 1, needing 10 or more." in dm.log


def test_the_log_says_when_next_cuts_a_monsters_attacks_short():
    dm = Dm("Brann", "Troll").rolls(Brann=9, Troll=1).taps("aim {Brann}", "throw 1", "next_turn")
    assert "Troll leaves 2 attacks unused." in dm.log
    assert "Brann leaves 1 attack unused." in dm.taps("next_turn").log


def test_a_shield_covers_only_so_many_foes_a_round():
    dm = Dm("Brann", "Orcs").rolls(Brann=9, Orc_1=1)
    for _ in range(2):
        assert dm.taps("aim {Brann}").needs == 16
        dm.taps("throw 1", "next_turn")
    assert dm.taps("aim {Brann}").needs == 15 and "busy with other foes" in dm.text
    assert dm.ends_round().rolls(Brann=9, Orc_1=1).passes_to("Orc 3").taps("aim {Brann}").needs == 16


@pytest.mark.parametrize(
    ("plan", "need", "reason"),
    [
        ("strike", 16, ""),
        ("parrying", 20, "Parrying"),
        ("charge", 14, "after a charge"),
        ("casting 9", 15, "while casting"),
    ],
)
def test_what_was_announced_changes_ac_and_shows_in_the_working(plan, need, reason):
    dm = Dm("Brann", "Orcs", rules="tactics").taps(f"announce {{Brann}} {plan}").rolls(Brann=9, Orc_1=1)
    assert dm.taps("aim {Brann}").needs == need and reason in dm.text


def test_a_shield_attack_uncovers_until_the_next_attack():
    dm = (
        Dm("Brann", "Orcs")
        .rolls(Brann=1, Orc_1=2)
        .taps("aim {Orc 1}", "manoeuvre shield_punch", "throw 1", "next_turn")
    )
    assert dm.taps("aim {Brann}").needs == 15
    assert not dm.ends_round().rolls(Brann=1, Orc_1=2).taps("aim {Orc 1}", "throw 1")["Brann"].has("shield_attack")


@pytest.mark.parametrize(("segment", "lost"), [(2, True), (3, False)])
def test_a_caster_who_is_hurt_first_loses_the_spell(segment, lost):
    dm = (
        Dm("Ogre", "Ilse")
        .taps("announce {Ilse} casting 3")
        .rolls(Ogre=segment)
        .taps("aim {Ilse}", "damage 2", "next_turn")
    )
    assert ("the spell is lost" in dm.text, "The spell goes off" in dm.text) == (lost, not lost)


@pytest.mark.parametrize(("segment", "strikes"), [(4, True), (5, False)])
def test_one_who_falls_in_its_own_segment_still_strikes(segment, strikes):
    dm = Dm("Brann", "Ogre").rolls(Brann=4, Ogre=segment).taps("aim {Ogre}", "damage 19", "next_turn")
    assert dm["Ogre"].has("dead") and bool(dm.fight.order) == strikes


def test_a_sap_does_temporary_damage_and_its_victim_wakes_on_time():
    dm = (
        Dm("Ilse", "Orcs")
        .rolls(Ilse=1, Orc_1=2)
        .taps("aim {Orc 1}", "manoeuvre sap", "throw 20", "throw 4", "throw 1", "throw 3")
    )
    assert (dm["Orc 1"].wounds, dm["Orc 1"].temporary, dm.taps("next_turn").acting) == (1, 3, "Orc 2")
    for _ in range(3):
        assert dm.ends_round().taps("initiative")["Orc 1"].has("knocked_out")
    assert dm.ends_round()["Orc 1"].states == {"prone"}


def test_a_pin_holds_until_a_struggle_breaks_it():
    dm = (
        Dm("Brann", "Ogre")
        .rolls(Brann=1, Ogre=2)
        .taps("aim {Ogre}", "manoeuvre pin", "throw 20", "throw 20", "next_turn")
    )
    assert (dm["Ogre"].states, dm["Brann"].states) == ({"pinned"}, {"pinning"})
    dm.taps("aim {Brann}", "throw 9", "throw 3")
    assert (dm["Ogre"].states, dm["Brann"].states, dm.fight.turn.made) == (set(), set(), 0)


@pytest.mark.parametrize(("dice", "lands"), [((10, 19), False), ((1, 19), True)])
def test_a_block_costs_an_attack_and_a_blow_that_gets_past_it_needs_no_roll(dice, lands):
    dm = Dm("Brann", "Orcs", rules="tactics").rolls(Brann=9, Orc_1=1).taps("aim {Brann}", "defend {Brann} block")
    dm.taps(*(f"throw {face}" for face in dice))
    assert dm.acting == "Orc 1" and (dm.screen["pad"] or {}).get("sides") == (8 if lands else None)
    assert not dm.fight.attacks_left(dm["Brann"].id)


def test_free_attacks_count_against_their_caps():
    dm = Dm("Ilse", "Orcs", rules="tactics").rolls(Ilse=9, Orc_1=1).taps("free_attack {Ilse}", "aim {Orc 1}", "throw 1")
    assert dm.acting == "Orc 1"
    assert "already made a free attack on Orc 1" in dm.taps("free_attack {Ilse}").tap("aim {Orc 1}").refusal
    assert "in a round: 2" in dm.taps("aim {Orc 2}", "throw 1").tap("free_attack {Ilse}").refusal


def test_the_surprised_lose_a_round_and_their_dexterity():
    dm = Dm("Ilse", "Orcs").taps("surprise party", "scene light twilight").rolls(Ilse=1, Orc_1=5)
    assert (dm.acting, dm.taps("aim {Ilse}").needs) == ("Orc 1", 19 - 10 - 1 + 1)
    assert dm.ends_round().rolls(Ilse=1, Orc_1=5).acting == "Ilse"


def test_the_dying_bleed_until_bound_and_keep_their_wounds_until_they_rest():
    dm = (
        Dm("Ilse", "Wren", "Brann", "Ogre")
        .taps("hit_points {Ilse} 23", "hit_points {Wren} 21", "initiative")
        .ends_round()
    )
    dm.taps("bind {Wren}", "initiative").ends_round().tap("hit_points {Brann} 9", how="temporary").taps("end")
    assert [(each.hit_points, each.states) for each in dm.fight.present] == [
        (-10, {"dead"}),
        (-1, {"unconscious"}),
        (52, set()),
    ]
    dm.taps("leave {Wren}").brings(card("Wren"))
    assert dm["Wren"].hit_points == -1
    assert [each.hit_points for each in dm.taps("rest").fight.present] == [-10, 0, 52]
    assert [each.hit_points for each in dm.taps("rest full").fight.present] == [-10, 21, 52]


def test_a_house_rule_gives_death_at_zero_and_changes_nothing_that_has_happened(house):
    dm = Dm("Ilse", "Wren").taps("hit_points {Ilse} 15")
    dm.book = house("[rulings]\ndeath_at_zero = true").book
    assert [each.states for each in dm.taps("hit_points {Wren} 21").fight.present] == [{"dying"}, {"dead"}]


def test_many_at_once():
    dm = Dm("Wren", "Orcs", "Troll")
    ticks = {f"target_{dm[name].id}": "1" for name in ("Orc 1", "Troll", "Wren")}
    dm.tap("many", save="reflex", damage="3d6", condition="prone", **ticks).taps(
        "throw 13", "throw 20", "throw 1", "throw 2"
    )
    assert [(dm[name].hit_points, dm[name].states) for name in ("Wren", "Orc 1", "Troll")] == [
        (15, set()),
        (-5, {"dead"}),
        (23, {"prone"}),
    ]
    assert "Wren: saves (20, needing 8); 6 damage, 15 hp left." in dm.log
    assert "Damage takes dice such as" in dm.tap("many", damage="lots", **ticks).refusal


def test_nobody_goes_on_aiming_at_one_that_a_blast_has_felled():
    dm = Dm("Brann", "Troll").rolls(Brann=1, Troll=9).taps("aim {Troll}")
    dm.tap("many", save="", damage="99", **{f"target_{dm['Troll'].id}": "1"})
    assert dm["Troll"].is_down and not dm.fight.turn.attempt.target


def test_a_condition_of_the_dms_own_is_text_and_changes_the_roll_while_it_lasts():
    dm = Dm("Ilse", "Ogre").tap("afflict {Ilse}", own="<b>Bless", amount="+1", rounds="1", changes_hit="1")
    assert dm.rolls(Ilse=1, Ogre=2).taps("aim {Ogre}").needs == 13
    assert "&lt;b&gt;Bless +1" in dm.html and "<b>Bless" not in dm.html
    assert dm.ends_round().rolls(Ilse=1, Ogre=2).taps("aim {Ogre}").needs == 14


def test_damage_that_was_thrown_is_kept_when_the_knockdown_is_skipped():
    dm = Dm("Ilse", "Ogre", rules="tactics").rolls(Ilse=9, Ogre=1).passes_to("Ogre")
    dm.taps("aim {Ilse}", "throw 12", "throw 5", "next_turn")
    assert dm["Ilse"].hit_points == 10


def test_a_card_that_has_changed_is_taken_up_and_the_wounds_stay():
    dm = Dm("Ilse").taps("hit_points {Ilse} 4")
    dm.saved = {"Ilse": card("Ilse") | {"hp": "19"}}
    assert dm.taps("initiative")["Ilse"].hit_points == 15


@pytest.mark.parametrize(
    "damage", [{"round": "x"}, {"at": 9}, {"turn.0": {"who": 7}}, {"fighter.1.conditions": [3]}, {"new": 1}]
)
def test_a_damaged_fight_is_reported(damage):
    dm = Dm("Ilse").taps("initiative")
    assert play(dm.book, dm.stored | damage, "classic") == "is damaged"


def test_a_fight_of_a_later_version_is_not_called_damaged():
    dm = Dm("Ilse").taps("initiative")
    later = dm.stored | {"version": 3, "new": 1}
    assert play(dm.book, later, "classic") == "was saved by a newer version of this site"
    with pytest.raises(NewerVersionError):
        as_it_stands(card("Ilse"), {"version": 3}, Rules(dm.book, "classic"))


def test_the_disarmed_strike_with_bare_hands_until_they_are_armed_again():
    dm = Dm("Brann", "Ogre").rolls(Brann=1, Ogre=2).tap("afflict {Brann}", condition="disarmed")
    assert "Bare hands" in dm.text and dm.taps("aim {Ogre}", "throw 19").screen["pad"]["sides"] == 100
    assert (dm.taps("throw 99")["Ogre"].wounds, dm["Ogre"].temporary) == (1, 5)
    assert dm.taps("relieve {Brann} 0", "again", "throw 19").screen["pad"]["sides"] == 12


def test_a_block_is_against_the_ac_of_this_round():
    dm = Dm("Brann", "Orcs", rules="tactics").taps("announce {Brann} charge").rolls(Brann=9, Orc_1=1)
    assert dm.taps("aim {Brann}", "defend {Brann} block", "throw 1").needs == 14
    assert dm.taps("throw 1").ends_round()["Brann"].plan == "strike"


def test_next_does_not_throw_a_hit_away():
    dm = Dm("Brann", "Ogre").rolls(Brann=1, Ogre=2).taps("aim {Ogre}", "throw 19")
    assert "still due" in dm.tap("next_turn").refusal and dm.acting == "Brann"


def test_an_archers_free_attack_is_made_by_hand():
    dm = Dm("Wren", "Orcs", rules="tactics").rolls(Wren=9, Orc_1=1).taps("free_attack {Wren}")
    assert "Short sword" in dm.screen["head"]


def test_a_block_does_no_damage():
    dm = Dm("Brann", "Ogre", rules="tactics").rolls().passes_to("Brann").taps("aim {Ogre}", "defend {Ogre} block")
    assert "Damage only" not in dm.text and dm.tap("damage 3").refusal == "That does no damage."
