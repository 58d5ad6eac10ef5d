"""What a late choice costs, how groups act together, and who is out of the fight."""

import pytest

from calculators.views.tracker.players import spectate
from tests.rules.cast import gives, health, left, meet, names, offers, tactics, throws
from tests.rules.dm import Dm, card

ORCS = "group=monster&hd=1&ac=6&hp=8&routine=1d8&armed=1&morale=11&count="


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_a_spell_or_a_defensive_parry_is_announced_before_initiative(rules):
    dm = meet("Ilse", "Gnoll", rules=rules, Ilse="power1=fireball&weapon1=quarterstaff&move=6").rolls(Ilse=7, Gnoll=2)
    assert "before initiative" in dm.taps("aim 1").tap("announce 1 parrying").refusal and "Overrule" in dm.text
    assert "would have spoiled it" in dm.taps("hit_points 1 4").tap("ready 1 fireball").refusal


def test_next_does_not_spend_an_announced_spell_unless_overruled():
    def due():
        return meet("Ilse", "Gnoll", Ilse="power1=fireball").taps("ready 1 fireball").rolls(Gnoll=9)

    assert "has yet to use Fireball" in due().tap("next_turn").refusal
    assert due().taps("announce 1 strike").ends_round()["Ilse"].used == ()
    assert due().taps("overrule next_turn")["Ilse"].used == ("fireball",)


def test_a_potion_that_is_tapped_in_the_turn_takes_its_time():
    dm = meet("Brann", "Gnoll", Brann="power1=potion-of-healing").rolls(Brann=2, Gnoll=4)
    assert offers(dm, "ready 1 potion-of-healing") and dm.taps("ready 1 potion-of-healing").order[1][:3] == (
        "Brann",
        0,
        6,
    )


def test_the_prone_do_not_charge_and_nobody_parries_a_backstab():
    assert "stand up first" in gives(meet("Brann", "Gnoll"), "Brann", "prone").tap("announce 1 charge").refusal
    dm = gives(meet("Brann", "Gnoll"), "Brann", "prone").rolls(Brann=1, Gnoll=9).taps("aim 2")
    assert "stand up first" in dm.tap("circumstance charging").refusal
    dm = meet("Nim", "Hask").rolls(Nim=1, Hask=9).taps("aim 2", "circumstance backstab")
    assert "does not see" in dm.tap("defend 2 parry").refusal


def test_binding_wounds_takes_an_allys_round_and_the_dying_fall_from_the_saddle():
    dm = gives(meet("Cora", "Ilse", "Gnoll"), "Ilse", "mounted").taps("set 2 -1").rolls(Cora=1, Gnoll=9)
    assert "an ally's round" in dm.tap("bind 2").refusal and offers(dm.tap(""), "bind 2 1")
    assert (health(dm.taps("bind 2 1"), "Ilse"), left(dm, "Cora")) == ((-1, {"unconscious"}), 0)


def test_next_says_that_it_passes_over_a_knockdown():
    dm = throws(tactics("Brann", "Gnoll").rolls(Brann=1, Gnoll=9).taps("aim 2"), 10, 1).taps("next_turn")
    assert "The knockdown die is not thrown." in dm.log


def test_a_parry_can_be_called_off_but_not_aimed_elsewhere():
    dm = meet("Brann", "Ogre").rolls(Brann=9, Ogre=1).taps("aim 1", "defend 1 parry")
    assert dm.tap("aim 2").refusal and dm.tap("manoeuvre strike").refusal and "Target" not in dm.tap("").text
    assert (names(dm.taps("aim 0")), dm.acting, dm.needs, left(dm, "Brann")) == (["Ogre", "Brann"], "Ogre", 14, 1)


def test_a_groups_switches_hold_for_all_of_it():
    archers = card("Archers", "group=monster&hd=1&hp=8&count=4&weapon1=short-bow")
    dm = Dm().brings(card("Brann", "level=7&hp=90&ac=6"), archers).rolls(Brann=9, Archer_1=1)
    dm.taps("aim 1", "circumstance range long").tap("volley", target_1="1")
    assert len([line for line in dm.log if "needing 18 or more" in line]) == 4


def test_a_group_announces_and_charges_together():
    dm = Dm().brings(card("Brann", "level=7&hp=900&ac=6"), card("Orcs", f"{ORCS}9"))
    assert 'data-view="together 2"' in dm.opens("group 2").html and offers(
        dm.opens("together 2"), "all announce 2 charge 0"
    )
    assert dm.taps("all announce 2 charge").screen["log"] == ["Orc 1 announces: charge. So do 8 more."]
    dm.rolls(Brann=9, Orc_1=1).tap("volley", target_1="1")
    assert len([line for line in dm.log if "needing 11 or more" in line]) == 9


def test_a_groups_objection_can_be_overruled_for_all_of_it():
    dm = gives(Dm().brings(card("Brann"), card("Orcs", f"{ORCS}3")), "Orc 2", "prone").tap("all announce 2 charge")
    assert offers(dm, "overrule all announce 2 charge") and dm["Orc 1"].plan == "strike"
    assert {each.plan for each in dm.taps("overrule all announce 2 charge").fight.present[1:]} == {"charge"}


def test_each_group_checks_its_own_morale_for_its_own_losses():
    ghouls = card("Ghouls", "group=monster&hd=2&hp=9&count=3&morale=11")
    dm = (
        Dm()
        .brings(card("Brann"), card("Orcs", f"{ORCS}8"), ghouls)
        .taps("initiative", *(f"set {who} 0" for who in range(2, 6)))
    )
    assert dm.text.count("Check morale") == 1 and "Orcs: heavy losses" in dm.text
    dm.taps("morale {Orc 8}", "throw 20")
    assert [each.name[:3] for each in dm.fight.present if each.has("fleeing")] == ["Orc"] * 4


def test_sleepers_are_losses_and_neither_they_nor_the_mindless_check():
    dm = Dm().brings(card("Brann"), card("Orcs", f"{ORCS}8")).taps("initiative")
    for number in range(1, 8):
        gives(dm, f"Orc {number}", "helpless")
    assert "Check morale" in dm.text and "7 asleep or held" in dm.text
    assert [each.name for each in dm.taps("morale 2", "throw 20").fight.present if each.has("fleeing")] == ["Orc 8"]
    assert Dm().brings(card("Brann"), card("Orcs", f"{ORCS}8&mindless=1")).tap("morale 2").refusal


def test_tactics_offers_a_check_only_once_the_round_is_over():
    dm = tactics("Brann", "Orc", Orc="morale=11").taps("initiative", "hit_points 2 5")
    assert "Check morale" not in dm.text and "Check morale" in dm.ends_round().text


def test_one_who_backs_off_loses_a_turn_and_is_not_beaten():
    dm = meet("Brann", "Orc", Orc="morale=11").rolls(Brann=1, Orc=9).taps("morale 2", "throw 11")
    assert "End fight" not in dm.text and dm.taps("next_turn").rolls(Brann=9, Orc=1).acting == "Orc"
    assert gives(dm, "Orc", "withdrawing").taps("end").notes.summary.xp == 0


@pytest.mark.parametrize("taps", [["next_turn"], ["next_turn", "leave 2"], ["leave 2"]])
def test_one_who_takes_the_flee_action_is_routed(taps):
    dm = meet("Brann", "Orc", Orc="xp=15").taps("announce 2 flee").rolls(Brann=9, Orc=1).taps(*taps, "end")
    assert dm.notes.summary.xp == 15 and "15 experience: 15 for Brann." in dm.log


def test_a_knocked_out_foe_is_no_kept_target():
    dm = throws(meet("Brann", "Gnoll").rolls(Brann=1, Gnoll=9).taps("aim 2", "manoeuvre sap"), 20, 1, 1, 15)
    assert "15 rd" in dm.text and "End fight" in dm.text
    assert dm.ends_round().taps("initiative").screen["pad"] is None and offers(dm, "aim 2")


def test_a_hero_who_changed_sides_comes_back_with_her_wounds_and_is_worth_nothing():
    dm = meet("Brann", "Cora", "Orc").taps("set 2 13", "initiative", "change_sides 2")
    assert (gives(dm, "Cora", "surrendered").taps("end")["Cora"].hit_points, dm.notes.summary.xp) == (13, 0)


def test_a_death_is_reported_once():
    dm = meet("Brann", "Ilse", "Orc").taps("initiative", "hit_points 2 30", "end")
    assert "Dead: Ilse." in dm.notes.summary.lines
    assert "Ilse" not in str(dm.brings(card("Ogre")).taps("initiative", "end").notes.summary)


def test_the_players_see_who_has_fled_and_not_who_joins_hidden():
    dm = gives(meet("Brann", "Orc"), "Orc", "fleeing").taps("hide_arrivals").brings(card("Ogre"), card("Wren"))
    seen = spectate(dm.book, dm.stored, "classic")["html"]
    assert ">fled<" in seen and "Wren" in seen and "Ogre" not in seen


def test_the_numbers_of_a_forecast_can_be_kept():
    dm = Dm().brings(card("Brann"), card("Orcs", f"{ORCS}3"), card("Ogre")).taps("recount 2 3")
    assert [each.name for each in dm.fight.present] == ["Brann", "Orc 1", "Orc 2", "Ogre", "Ogre 2", "Ogre 3"]
