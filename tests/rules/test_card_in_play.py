"""A whole round on a saved card, against foes that only the DM knows."""

from random import Random

import pytest

from calculators import InputError, calculate
from calculators.formats.cards.reading import read_card
from calculators.formats.cards.spells import power_names
from calculators.rules.book import NotFetchedError, Rulebook
from calculators.rules.files import standard_book
from calculators.views.at_the_table.replacing import take_over
from calculators.worker.pages import show_card
from tests.rules.dm import CARDS, Dm, card
from tests.rules.player import Player

BOOK = standard_book()
HEDDA = card(
    "Hedda", "level=7&hp=48&str=17&worn=chain-mail&shield=small&weapon1=long-sword&weapon2=long-bow&ammunition2=3"
)
ODO = card(
    "Odo",
    "group=cleric&level=5&hp=30&weapon1=club&power1=Hold person&power2=cure light wounds&power_uses2=2&power3=Light"
    "&power4=Aid&power5=Augury&power6=potion-of-healing&power_uses6=2",
)


def in_tactics(saved):
    return Player(saved, Dm(rules="tactics"))


def test_an_attack_goes_from_the_ac_that_it_hits_to_its_damage():
    # THAC0 14, with 1 to hit and to damage for Strength.
    hedda = Player(HEDDA).taps("weapon 1", 10)
    assert (hedda.said, hedda.shown["pad"]["choices"]) == ("You hit AC 3", [["Missed", "miss"]])
    assert (hedda.taps(5).said, hedda.shown["pad"]) == ("6 damage", None)
    assert hedda.taps("weapon 1", 10, "throw miss").said == "Missed"
    assert hedda.taps("weapon 1", 10, "set bonus -1", "set large").said == "You hit AC 4"
    assert hedda.taps(12).said == "13 damage"


def test_in_tactics_a_weapon_shows_its_phase_and_die_and_a_hit_ends_with_the_knockdown():
    hedda = in_tactics(HEDDA)
    assert "Long sword +1 · 1d8+1 · average · knockdown d8" in hedda.part("actions")
    assert hedda.taps("weapon 1", 10, 8, 7).said == "9 damage. Knockdown 7: Medium or smaller saves against Death."
    assert hedda.taps("weapon 1", 10, "set large", 8).said == "9 damage"
    assert hedda.taps("open initiative", 4).said == "Average phase, on 4"
    assert "Grab Draws a free attack." in hedda.taps("open manoeuvres").part("controls")


def test_initiative_begins_a_round_and_a_split_rate_has_its_second_attack_in_the_even_ones():
    hedda = Player(HEDDA).taps("open initiative", 6)
    assert (hedda.said, "Round 1 1 attack" in hedda.part("status")) == ("Segment 6", True)
    assert "Round 2 2 attacks" in hedda.taps("open initiative", 3).part("status")
    assert "Next is attack 2 of 2" in hedda.taps("weapon 1", 10, 5).part("words")
    assert (hedda.taps(12).said, hedda.taps(1).shown["pad"]) == ("You hit AC 1", None)
    assert "Round 1 1 attack" in hedda.taps("round -1").part("status")


def test_a_pair_of_weapons_strike_in_turn_and_a_heavy_crossbow_reloads():
    cora = Player(card("Cora")).taps("weapon 1", 10, 1)
    assert "attack 2 of 3: long sword" in cora.part("words") and "3 of 3: dagger" in cora.taps(10, 1).part("words")
    assert cora.taps(10).shown["pad"]["sides"] == 4
    hob = Player(card("Hob", "hp=8&weapon1=heavy-crossbow")).taps("open initiative", 1, "weapon 1", 2)
    assert "reloading" in hob.taps("open initiative", 1).part("status")
    assert "1 attack" in hob.taps("open initiative", 1).part("status")


def test_a_save_a_sap_a_disarm_and_turning_are_put_into_words():
    hedda = Player(HEDDA)
    assert [hedda.taps("open save death", face).said for face in (10, 9)] == ["Saved", "Failed"]
    assert hedda.taps("set bonus 1").said == "Saved"
    assert hedda.taps("manoeuvre sap", 15, 5).said == "6 damage: 1 real, 5 temporary. 30% to knock out."
    assert hedda.taps("manoeuvre disarm", 15).said.startswith(
        "You hit AC 2. If that hits: the foe saves against Resist"
    )
    assert "open turning" not in hedda.offered
    assert Player(ODO).taps("open turning", 10).said == "Wight or weaker is turned"


def test_a_dwarf_is_asked_whether_a_save_is_against_magic():
    dwarf = Player(HEDDA | {"race": "dwarf", "con": "14"}).taps("open save reflex")
    assert [dwarf.said, dwarf.taps("set against magic").said] == ["Reflex: 11 or more", "Reflex: 7 or more"]
    assert dwarf.values["move"] == "6"


def test_an_effect_moves_every_figure_and_counts_down_without_a_line_in_the_log():
    hedda = Player(HEDDA).taps("effect bless")
    assert "Blessed 6 rd" in hedda.part("status") and "Long sword +2" in hedda.part("actions")
    left = [hedda.taps("open initiative", 1).part("status").partition("Blessed ")[2] for _ in range(7)]
    assert left == [*(f"{rounds} rd ×" for rounds in (5, 4, 3, 2, 1)), "last round ×", ""]
    assert hedda.taps("open damage", 7).shown["log"] == [] and hedda.dm.fight.present == []


def test_an_effect_whose_length_is_not_known_has_no_count_until_it_is():
    hedda = Player(HEDDA).taps("effect haste")
    assert "3 attacks + Effect Hasted ×" in hedda.part("status") and hedda.values["move"] == "24"
    assert "Hasted 8 rd" in hedda.taps(5).part("status")
    assert "Hasted" not in hedda.taps("effect slow").part("status") and hedda.values["move"] == "12"
    assert "Against evil: AC 6, saves +2." in Player(card("Ilse")).taps("effect protection-from-evil-priest").part(
        "status"
    )


def test_the_points_of_aid_go_first_cannot_be_healed_and_end_with_it():
    odo = Player(ODO).taps("open damage", 2, "use aid", "effect aid own", 5)
    assert (odo.values["hp"], "Aid 6 rd" in odo.part("status")) == ("33", True)
    assert odo.taps("open damage", 3, "open heal", 9).values["hp"] == "32"
    assert odo.taps("end 0").values["hp"] == "30"
    dm = Dm().brings(ODO).taps("use 1 aid 1", "throw 4").tap("hit_points 1 6", how="damage")
    assert dm["Odo"].hit_points == 28 and dm.log[-1] == "Odo: 6 damage, 28 hp left."


def test_a_spell_gives_its_segment_and_its_dice_is_ticked_off_and_begins_a_round_in_classic():
    odo = Player(ODO).taps("use hold-person-priest")
    assert odo.said.startswith("Segment 5. Hold person: 1d4 persons; Willpower save")
    assert odo.taps("use power3").said == "Segment 4. Light." and "Round 2" in odo.part("status")
    assert odo.taps("use power5").said == "Casting time: 2 rounds. Augury."
    assert odo.taps("use power3").said == "None left. Light is spent."
    assert "Light ● segment 4" in odo.taps("give_back power3").part("spells")
    assert in_tactics(ODO).taps("use power3").said == "Average phase. Light."


def test_what_runs_out_has_one_count_on_the_card_and_in_the_fight():
    odo = Player(ODO).taps("use cure-light-wounds", "use potion-of-healing")
    dm = odo.dm.brings(ODO).taps("use 1 cure-light-wounds 1", "throw 1")
    assert "Cure light wounds ○○ spent" in odo.taps().part("spells")
    rested = odo.taps("rest rest").part("spells")
    assert "Cure light wounds ●●" in rested and "Potion of healing ●○" in rested
    odo.card = ODO | {"power_uses6": "1"}
    assert "Potion of healing ● " in odo.taps().part("spells")
    hedda = Player(HEDDA, dm).taps("weapon 2", 10, 3, 2, "set range long")
    assert "1 left" in hedda.part("actions") and dm["Hedda"].used == ("ammunition2",) * 2
    assert "3 left" in hedda.taps("rest rest", "give_back ammunition2 every").part("actions")


def test_a_card_and_the_fight_have_one_record_of_wounds_and_of_rounds():
    brann = Player(card("Brann")).taps("open damage", 12)
    dm = brann.dm.brings(card("Brann"), card("Orcs")).tap("hit_points {Brann} 33", how="damage")
    dm.tap("afflict {Brann}", condition="slowed").taps("initiative").ends_round()
    assert brann.taps("open initiative", 3).part("status").startswith("7/52 Damage Heal Initiative Round 2")
    assert "bind" in brann.taps("open damage", 9).offered and brann.shown["log"]
    assert brann.taps("open heal", "throw 99").values["hp"] == "1" and dm["Brann"].hit_points == 1
    assert "Damage" not in Player(card("Orcs"), dm).part("status")


def test_a_card_refuses_what_the_fight_would_and_keeps_its_pad_open():
    ilse = Player(card("Ilse")).taps("open damage", "throw 7 x")
    assert "whole number" in ilse.part("controls") and ilse.shown["pad"]
    assert "Ilse is dead." in ilse.taps(30, "open heal", 20).part("controls")
    assert ilse.taps("overrule throw 20").values["hp"] == "5"


def test_a_ranger_with_a_typed_ac_is_asked_about_armour():
    ranger = Player(card("Ren", "level=5&ac=4&weapon1=long-sword&weapon2=dagger&two_weapons=1&ranger=1"))
    assert ranger.taps("weapon 1").said == "Which armour?"
    assert ranger.taps("armour chain-mail").taps(10).said == "You hit AC 8"


def test_a_replaced_card_takes_the_newer_wounds_effects_and_counts():
    here = Player(ODO).taps("open damage", 9, "effect prone")
    there = Player(ODO, source="other").taps("open damage", 4, "use power3", "effect bless")
    here.dm.takes(take_over(BOOK, here.dm.stored, there.dm.stored, [("Odo", "other")]))
    assert [here.taps().part(name) for name in ("status", "spells")] == [
        there.part(name) for name in ("status", "spells")
    ]
    here.dm.takes(take_over(BOOK, here.dm.stored, {}, [("Odo", "other")]))
    assert here.taps().values["hp"] == "30"


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_whatever_is_tapped_the_card_answers_and_agrees_with_its_calculator(rules):
    random = Random(1)
    for saved in (HEDDA, ODO, *map(card, CARDS), card("Blank", "level=2"), card("Shade", "group=monster")):
        player = Player(saved, Dm(rules=rules))
        for _ in range(120):
            pad = player.shown["pad"]
            if pad and random.random() < 0.6:
                totals = [*range(pad["dice"], pad["dice"] * pad["sides"] + 1), *(word for _, word in pad["choices"])]
                player.taps(f"throw {random.choice(totals)}")
            else:
                player.taps(random.choice(player.offered))
            assert "None" not in player.part("words").replace("None left", "")
        fresh = Player(saved, Dm(rules=rules))
        assert fresh.values == {
            key: str(each) for key, each in calculate("character", saved | {"rules": rules}).values.items()
        }


@pytest.mark.parametrize(
    ("name", "group", "expected"),
    [
        ("Hold person", "cleric", ("hold-person-priest", "priest", 2, 5)),
        ("HOLD  PERSON", "mage", ("hold-person-wizard", "wizard", 3, 3)),
        ("Hold person (wizard)", "cleric", ("hold-person-wizard", "wizard", 3, 3)),
        ("Protection from Evil", "fighter", ("protection-from-evil-priest", "priest", 1, 4)),
        ("Light", "mage", ("", "wizard", 1, 1)),
        ("Darkness", "cleric", ("", "priest", 1, 4)),
        ("Confusion", "cleric", ("", "priest", 7, 10)),
        ("Colour spray", "mage", ("", "wizard", 1, 1)),
        ("silence 15 ft radius", "cleric", ("", "priest", 2, 5)),
        ("Melf’s acid arrow", "mage", ("", "wizard", 2, 2)),
        ("prot. from evil", "mage", ("protection-from-evil-wizard", "wizard", 1, 1)),
        ("cure serious", "cleric", ("cure-serious-wounds", "priest", 4, 7)),
        ("cure light wounds x3", "cleric", ("cure-light-wounds", "priest", 1, 5)),
        ("cure wounds", "cleric", ("", "natural", 0, 0)),
        ("Light", "monster", ("", "natural", 0, 0)),
    ],
)
def test_a_spell_is_known_by_its_name_and_the_cards_class(name, group, expected):
    (power,) = read_card({"group": group, "power1": name}, BOOK).sheet.powers
    assert (power.preset, power.source, power.level, power.casting_time) == expected


def test_a_card_holds_forty_and_the_list_has_every_spell():
    spells = BOOK.long_list("spells")
    assert sum(len(names) for source in ("wizard", "priest") for names in spells[source].values()) == 486
    names = power_names(BOOK, {"group": "mage"})
    mage = {"group": "mage", **{f"power{slot}": name for slot, name in enumerate(names[:40], 1)}, "power_attack40": "2"}
    powers = read_card(mage, BOOK).sheet.powers
    assert (len(powers), powers[-1].attack, "Bless" in names) == (40, 2, False)


def test_each_preset_spell_has_the_level_and_time_of_the_list():
    times = BOOK.long_list("spells")
    for row in [row for row in BOOK.find("powers").values() if row.get("level") and row["name"] != "Curse"]:
        listed = times[row["source"]][str(row["level"])][row["name"].partition(" (")[0]]
        assert row["casting_time"] == (10 if listed == "1 round" else listed), row["name"]


def test_an_unknown_spell_and_a_bad_count_get_a_message():
    notes = show_card(BOOK, "classic", "", {"group": "cleric", "power1": "Hold preson", "power2": "bless"})["notes"]
    assert notes == {
        "power1": "No spell has this name, so it is kept as a reminder. Did you mean Hold person?",
        "power2": "Bless: a level 1 priest spell, casting time 1 round.",
    }
    with pytest.raises(InputError, match="whole number from 1 to 99"):
        calculate("character", {"power1": "bless", "power_uses1": "two"})


def test_the_list_of_spells_is_wanted_only_for_a_name_that_is_no_preset():
    book = Rulebook({name: table for name, table in BOOK.data.items() if name != "spells"})
    assert read_card({"group": "cleric", "power1": "Hold person", "power2": "potion-of-healing"}, book).sheet.powers
    with pytest.raises(NotFetchedError):
        read_card({"group": "cleric", "power1": "Light"}, book)


@pytest.mark.parametrize(
    ("race", "weapon", "bonus"),
    [("halfling", "sling", 1), ("halfling", "short-bow", 0), ("elf", "long-bow", 1), ("elf", "light-crossbow", 0)],
)
def test_a_race_aims_better_with_some_weapons(race, weapon, bonus):
    assert calculate("character", {"race": race, "weapon1": weapon}).values["hit1"] == bonus


def test_a_large_foe_can_be_switched_off_wherever_it_stands_in_the_way_and_goes_with_the_fight():
    hedda = Player(HEDDA).taps("weapon 1", "set large", "manoeuvre sap")
    assert hedda.said.startswith("Cannot be sapped") and hedda.taps("set large").said == "Sap"
    assert hedda.taps("set large", "round 0", "weapon 1", 10).shown["pad"]["sides"] == 8


def test_the_slowed_attack_every_other_round_and_an_effect_with_no_length_ends_with_a_rest():
    tam, counts = Player(card("Tam", "hp=8&weapon1=long-sword")).taps("effect slow"), []
    for _ in range(4):
        counts.append("1 attack" in tam.taps("open initiative", 5).part("status"))
        tam.taps(*["weapon 1", 2] * counts[-1])
    assert counts == [True, False, True, False] and "Slowed" not in tam.taps("rest rest").part("status")


def test_a_shield_rush_costs_the_shield_and_may_floor_its_maker():
    hedda = Player(HEDDA | {"shield": "medium"}).taps("manoeuvre shield_rush", 12, 20, 1)
    assert "You fall prone" in hedda.said and "Prone" in hedda.part("status") and hedda.values["ac"] == "5"
    assert hedda.taps("weapon 1", 10).said == "You hit AC 7" and hedda.values["ac"] == "4"


def test_a_manoeuvre_takes_up_a_melee_weapon_and_a_cure_has_its_own_dice():
    assert Player(HEDDA).taps("weapon 2", "manoeuvre sap", 15).shown["pad"]["sides"] == 8
    assert (
        Player(ODO).taps("open damage", 20, "use potion-of-healing", "open heal potion-of-healing", 5).values["hp"]
        == "17"
    )


def test_a_halfling_is_small_and_slow_unless_its_card_says_otherwise():
    def phase(**keys):
        return calculate(
            "initiative", {"rules": "tactics"}, you={"race": "halfling", "weapon1": "dagger", **keys}
        ).values["phase"]

    assert (phase(), phase(size="medium"), phase(size="medium", move="12")) == ("fast", "average", "fast")


MAELIS = {"name": "Maelis", "group": "mage", "level": "5", "hp": "20", "dex": "16", "worn": "none", "race": "elf"}
MAELIS |= {"weapon1": "dagger", "power1": "Sleep x3", "power2": "Thorn whip", "power3": "Mirror image"}


@pytest.mark.parametrize("ending", [("round 1",), ("open initiative", 4), ("rest rest",), ("round 0",)])
def test_a_caster_has_no_dexterity_in_its_ac_for_that_round(ending):
    maelis = Player(MAELIS).taps("open initiative", 3)
    assert maelis.values["ac"] == "8"
    assert maelis.taps("use sleep").values["ac"] == maelis.taps("round -1").values["ac"] == "10"
    assert maelis.taps(*ending).values["ac"] == "8" and "Ended" not in maelis.part("words")


def test_what_the_card_cannot_show_of_a_spell_is_said():
    maelis = Player(MAELIS, Dm(rules="tactics"))
    assert "Until it goes off, your AC is 10." in maelis.taps("use sleep").part("words")
    assert "does not apply its effect" in maelis.taps("use power3").part("words")
    assert maelis.taps("use power2").said == "Thorn whip"


def test_a_defensive_parry_lasts_for_the_round():
    maelis = Player(MAELIS | {"group": "fighter", "level": "6"}).taps("open initiative", 3, "effect parrying")
    assert (maelis.values["ac"], maelis.values["ac_missile"]) == ("4", "8")
    assert maelis.taps("open initiative", 5).values["ac"] == "8"


@pytest.mark.parametrize("tap", ["use sleep", "weapon 1", "manoeuvre trip"])
def test_one_who_is_dying_does_nothing_unless_that_is_overruled(tap):
    maelis = Player(MAELIS).taps("open damage", 23, tap)
    assert "Maelis is dying, and cannot do that." in maelis.part("controls") and maelis.values["hp"] == "-3"
    assert "cannot" not in maelis.taps(f"overrule {tap}").part("controls")


@pytest.mark.parametrize(("keys", "need"), [({}, 10), ({"elfsight": "0"}, 12), ({"race": "human"}, 12)])
def test_an_elf_has_elfsight_unless_the_card_says_not(keys, need):
    answer = calculate("to-hit", {"light": "no-moon", "target_ac": "10"}, you=MAELIS | keys)
    assert int(answer.values["need"]) == need
