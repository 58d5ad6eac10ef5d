"""Powers, defences, morale and turning, in a fight."""

import pytest

from tests.rules.dm import CARDS, Dm, card

MAGE = "group=mage&level=6&hp=15&power1=fireball&power2=magic-missile&power3=sleep&power4=hold-person-wizard"
PRIEST = "group=cleric&level=5&hp=30&weapon1=club&power1=cure-light-wounds&power2=bless&power3=potion-of-healing"
MONSTER = "group=monster&hd=2&ac=6&hp=10&routine=1d6"


def meeting(foe, own=CARDS["Brann"], rules="classic", first="Hero"):
    dm = Dm(rules=rules).brings(card("Hero", own), card("Foe", f"{MONSTER}&{foe}"))
    foe_name = next(each.name for each in dm.fight.present if each.name != "Hero")
    return dm.taps("die {Hero} " + ("1" if first == "Hero" else "9"), f"die {{{foe_name}}} 5")


def hits(dm, target, *faces):
    return dm.taps(f"aim {{{target}}}", *(f"throw {face}" for face in (17, *faces)))


def test_a_ghouls_hit_asks_for_the_save_as_the_next_die():
    dm = hits(meeting("power1=ghoul-touch", first="Foe").taps("initiative"), "Hero", 3).taps("tell {Hero} race no")
    assert "Hero's Resist save" in dm.text and dm.tap("next_turn").refusal
    dm.taps("throw 2", "throw 4")
    assert (dm["Hero"].hit_points, dm["Hero"].conditions[0][:2]) == (49, ("helpless", 7))


def test_a_miss_or_an_immunity_asks_for_none():
    dm = meeting("power1=ghoul-touch", first="Foe").taps("initiative", "aim {Hero}", "throw 1")
    assert not dm.fight.pending.targets
    dm = hits(
        meeting("power1=ghoul-touch", f"{CARDS['Brann']}&immune=ghoul", first="Foe").taps("initiative"), "Hero", 3
    )
    assert not dm.fight.pending.targets and "is unaffected" in " ".join(dm.log)


def test_a_drain_adds_up_and_a_poison_follows_it():
    own = "power1=energy-drain&power2=Venom&power_when2=hit&power_save2=death&power_condition2=dead&routine=1/1"
    dm = meeting(own, first="Foe").taps("initiative", "aim {Hero}", "throw 20", "throw 20", "throw 20")
    assert "Drained: 2 levels" in dm.text
    assert dm.taps("throw 1")["Hero"].states == {"dead"}


@pytest.mark.parametrize(("rules", "due"), [("classic", 3), ("tactics", 11)])
def test_a_slow_poison_is_offered_in_its_round(rules, due):
    dm = meeting("power1=poison-d&size=tiny", rules=rules, first="Foe").taps("initiative").passes_to("Foe")
    hits(dm, "Hero", 1)
    dm.taps(*["next_turn"] * (not dm.fight.pending.targets), "throw 1", "throw 2")
    while dm.fight.round < due:
        assert "poison works" not in dm.text
        dm.ends_round().taps("initiative")
    assert "The poison works on Hero" in dm.text
    assert (dm.taps("suffer {Hero} 0")["Hero"].hit_points, dm["Hero"].conditions) == (21, ())


def test_a_weapon_that_cannot_harm_is_warned_of_and_can_be_overruled():
    dm = meeting("hit_only_by=%2B1&hp=30").taps("initiative")
    assert "cannot harm" in dm.text and "It takes a +1 weapon" in dm.taps("aim {Foe}").text
    assert dm.taps("throw 17")["Foe"].hit_points == 30
    assert dm.taps("again", "aim {Foe}", "damage 9")["Foe"].hit_points == 30
    assert dm.taps("again", "aim {Foe}", "circumstance harms", "throw 17", "throw 1")["Foe"].hit_points == 25
    assert "Overruled: That weapon cannot harm Foe." in dm.log


def test_a_troll_rises_unless_it_is_burnt():
    dm = meeting("regeneration=3&regeneration_delay=1").taps("initiative").tap("hit_points {Foe} 12", how="damage")
    assert dm["Foe"].states == {"unconscious"} and "Finish off Foe" in dm.text
    assert dm.ends_round()["Foe"].hit_points == -2
    assert (dm.taps("initiative").ends_round()["Foe"].hit_points, dm["Foe"].states) == (1, {"prone"})
    assert dm.tap("hit_points {Foe} 1", how="burning")["Foe"].states == {"dead"}


def test_burns_do_not_come_back():
    dm = meeting("regeneration=3").tap("hit_points {Foe} 4", how="burning").tap("hit_points {Foe} 2", how="damage")
    assert dm.taps("initiative").ends_round()["Foe"].hit_points == 6


@pytest.mark.parametrize(("percentile", "left"), [(30, 40), (31, 34)])
def test_magic_resistance_comes_before_the_save(percentile, left):
    dm = meeting("magic_resistance=30&hp=40", MAGE).taps("use {Hero} fireball {Foe}", "throw 6", f"throw {percentile}")
    assert (dm.taps("throw 1") if dm.fight.pending.targets else dm)["Foe"].hit_points == left


def test_a_spell_is_timed_spent_and_rested_back():
    dm = meeting("hp=90", MAGE).taps("ready {Hero} fireball", "initiative")
    assert dm.order[0][:3] == ("Hero", 0, 3) and "6d6 fire damage" in dm.text
    dm.tap("cast {Hero} fireball", target_2="1").ends_round()
    assert dm["Foe"].hit_points < 90 and (dm["Hero"].plan, dm["Hero"].used) == ("strike", ("fireball",))
    assert dm.tap("ready {Hero} fireball").refusal == "Hero has no use of Fireball left."
    assert dm.taps("end")["Hero"].used == ("fireball",) and dm.taps("rest")["Hero"].used == ()


def test_a_spell_that_is_lost_is_spent():
    dm = meeting("hp=90", MAGE).taps("die {Foe} 1", "ready {Hero} fireball", "initiative")
    assert hits(dm, "Hero", 1)["Hero"].used == ("fireball",) and dm.ends_round()["Hero"].used == ("fireball",)


def test_sleep_takes_the_weakest_first_and_a_wound_wakes():
    foes = {"Rat": "hd=1/2", "Gnoll": "hd=2", "Bear": "hd=3", "Ogre": "hd=4%2B3", "Skeleton": "hd=1"}
    dm = Dm().brings(card("Hero", MAGE), *(card(name, f"{MONSTER}&{own}") for name, own in foes.items()))
    dm.taps("use {Hero} sleep 2 3 4 5 6", "throw 5")
    assert [name for name in foes if dm[name].has("helpless")] == ["Rat", "Gnoll"]
    assert dm.tap("hit_points {Gnoll} 1", how="damage")["Gnoll"].states == {"prone", "waking-up"}


def test_a_spell_on_the_immune_or_on_too_many_can_be_overruled():
    dm = meeting("undead=other&count=5", MAGE)
    assert dm.tap("use {Hero} hold-person-wizard 2 3 4 5 6").refusal.startswith("Hold person (wizard) takes no more")
    assert dm.tap("use {Hero} sleep 2").refusal == "Foe 1 is immune." and "overrule use 1 sleep 2" in dm.html
    assert dm.taps("overrule use 1 sleep 2", "throw 4")["Foe 1"].has("helpless")


def test_missiles_are_shared_out():
    dm = meeting("count=2", MAGE).taps("use {Hero} magic-missile 2 3", "throw 2", "throw 1")
    assert [dm[name].hit_points for name in ("Foe 1", "Foe 2")] == [6, 8]


def test_a_breath_takes_the_turn_and_then_waits():
    breath = "power1=Breath&power_source1=breath&power_save1=reflex&power_damage1=4d6&power_half1=1&power_wait1=2"
    dm = meeting(breath, first="Foe").taps("initiative", "use {Foe} power1 {Hero}", "throw 9", "throw 20")
    assert (dm["Hero"].hit_points, dm.fight.attacks_left(2)) == (48, 0)
    offered = ["ready 2 power1" in dm.ends_round().taps("initiative").passes_to("Foe").html for _ in range(3)]
    assert offered == [False, False, True]


def test_a_potion_stays_drunk_and_a_cure_leaves_the_dead():
    dm = meeting("", PRIEST).taps("set {Hero} 10", "use {Hero} potion-of-healing {Hero}", "throw 5", "set {Foe} 0")
    assert dm.taps("use {Hero} cure-light-wounds {Foe}", "throw 8")["Foe"].hit_points == 0
    assert (dm["Hero"].hit_points, dm.taps("end", "rest")["Hero"].used) == (17, ("potion-of-healing",))


def test_a_lone_save_is_no_spell():
    dm = meeting("", MAGE).taps("ready {Hero} sleep", "initiative", "save {Foe} death", "adjust 2")
    assert dm.needs == 12 and dm.taps("throw 12")["Hero"].has("casting")


@pytest.mark.parametrize(
    ("thrown", "state"), [(5, set()), (6, {"withdrawing"}), (7, {"withdrawing"}), (8, {"fleeing"})]
)
def test_morale_is_offered_once_with_what_the_fight_knows(thrown, state):
    dm = meeting("morale=11&count=4").taps("initiative")
    assert "Check morale" not in dm.text and "heavy losses" in dm.taps("set {Foe 1} 0", "set {Foe 2} 0").text
    # Heavy losses are at -4, and no kills at -2.
    assert dm.taps("morale {Foe 3}").screen["pad"]["faces"] == [2, 3, 4, 5]
    assert dm.taps(f"throw {thrown}")["Foe 3"].states == state and "Check morale" not in dm.text
    assert ("End fight" in dm.passes_to("Hero").ends_round().text) == ("fleeing" in state)


def test_the_fall_of_a_leader_is_a_cause_and_no_morale_is_none():
    dm = meeting("morale=11&count=8").brings(card("Chief", f"{MONSTER}&hd=4")).taps("initiative", "set {Chief} 0")
    assert "their leader is gone" in dm.text
    assert "Check morale" not in meeting("count=2").taps("initiative", "set {Foe 1} 0").text


def test_turning_takes_the_weakest_first_and_only_once():
    kinds = {"Skeletons": "hd=1&count=2", "Ghouls": "count=3", "Wight": "hd=4%2B3", "Wolf": ""}
    dm = Dm().brings(card("Hero", PRIEST), *(card(name, f"{MONSTER}&{own}") for name, own in kinds.items()))
    dm.taps("die {Hero} 1", "ready {Hero} turning", "initiative").passes_to("Hero")
    dm.taps("use {Hero} turning 2 3 4 5 6 7 8", "throw 5", "throw 4")
    assert [each.name for each in dm.fight.present if each.has("turned")] == [
        "Skeleton 1",
        "Skeleton 2",
        "Ghoul 1",
        "Ghoul 2",
    ]
    assert dm.ends_round().tap("ready {Hero} turning").refusal and dm.taps("end")["Hero"].used == ()


def test_a_great_priest_destroys_more():
    dm = meeting("undead=skeleton&count=9", f"{PRIEST}&level=8").taps(
        "use 1 turning 2 3 4 5 6 7 8 9 10", "throw 3", "throw 4"
    )
    assert len([each for each in dm.fight.present if each.has("dead")]) == 7


def test_any_other_special_is_a_reminder():
    dm = meeting("notes=Special attacks: rusts metal. Move: 6, Fl 9. Also: AL N").taps("initiative", "aim {Foe}")
    assert "Foe: Special attacks: rusts metal" in dm.text and "AL N" not in dm.text and "Fl 9" not in dm.text


def test_a_hell_hound_bites_as_well_and_a_druid_does_not_turn():
    dm = meeting("undead=other&power1=Breath&power_damage1=4&power_keeps_attacks1=1", f"{PRIEST}&druid=1", first="Foe")
    assert dm.taps("initiative", "use {Foe} power1 {Hero}").fight.attacks_left(2) == 1
    assert "Turn undead" not in dm.opens("creature 1").text
