"""Each creature that once had different numbers in different places, with its right ones."""

import json
from fractions import Fraction
from urllib.parse import parse_qsl

import pytest

from calculators import InputError, calculate, read_stat_blocks
from calculators.formats.inputs import settle
from calculators.rules.files import standard_book
from calculators.views.card.figures import listed_figures
from calculators.views.catalogue import find
from calculators.worker.pages import respond
from tests.asking import rendered
from tests.rules.cast import MORE, ac, gives, meet, offers, tactics
from tests.rules.dm import CARDS, Dm, card
from tests.rules.player import Player
from tests.rules.test_agreement import exact

BOOK = standard_book()
WOLF = card("Wolf", "group=monster&hd=3&size=small&move=18&ac=7&hp=15&routine=1d4%2B1")
MIA = card("Mia", "group=mage&level=9&dex=16&hp=24&power1=glitterdust&power2=fireball")
ARCHER = "weapon_magic1=2&skill1=specialised"


def cast(name, more=""):
    return card(name, f"{(CARDS | MORE)[name]}&{more}")


def asks(name, you=None, foe=None, book=None, **inputs):
    return calculate(name, inputs, book, you=you, foe=foe).values


class Device:
    """A saved card, whose wounds and conditions are kept with the fight."""

    def __init__(self, saved):
        self.dm, self.card = Dm(), saved

    def taps(self, *taps):
        Player(self.card, self.dm, "id").taps(*taps)
        return self

    @property
    def side(self):
        own = {key.removeprefix("fighter.1."): value for key, value in self.dm.stored.items()}
        return {"card": self.card, "stored": json.loads(json.dumps(own))}

    def page(self, name, owner="you", other=None, **kept):
        sides = {"you": other or {}, "foe": other or {"changes": {"ac": "10"}}, owner: self.side | kept}
        return respond(BOOK, name, "classic", "", sides)


def chips(reply):
    return [chip["text"] for chip in reply["chips"]]


def test_a_cards_conditions_reach_a_calculator_and_go_when_they_do():
    brann = Device(cast("Brann"))
    usual = int(exact(brann.page("to-hit"))["need"])
    slowed = brann.taps("effect slow").page("to-hit")
    assert int(exact(slowed)["need"]) == usual + 4 and "Slowed −4" in chips(slowed)
    assert int(exact(brann.taps("end 0").page("to-hit", **slowed["kept"]["you"]))["need"]) == usual


def test_a_condition_that_is_taken_off_on_a_page_is_back_when_the_card_next_has_it():
    brann = Device(cast("Brann")).taps("effect slow")
    without = brann.page("to-hit", changes={"slowed": ""})
    assert exact(without)["need"] == "2" and "Not: Slowed" in chips(without)
    assert brann.taps("end 0").page("to-hit", **without["kept"]["you"])["kept"]["you"]["changes"] == {}


def test_a_card_is_a_foe_with_its_wounds_and_conditions():
    hero = Device(card("Hero", "level=7&hp=58&ac=1&weapon1=long-sword"))
    hero.taps("open damage", 27, "effect prone")
    reply = hero.page("to-hit", "foe", {"card": cast("Troll")})
    assert exact(reply)["need"] == "8" and {"Foe: Prone +4", "Foe: 31 hp"} <= {*chips(reply)}
    assert listed_figures(BOOK, "classic", [hero.side]) == ["AC 1 · 31/58 hp"]


def test_the_cards_own_figures_move_with_its_conditions():
    def figures(conditions):
        answer = calculate("character", cast("Brann", f"weapon_magic1=2&conditions={conditions}"))
        return tuple(answer.values[key] for key in ("ac", "hit1", "rate", "move"))

    assert figures("") == (3, 4, Fraction(3, 2), 12)
    assert figures("slowed") == (8, 0, Fraction(3, 4), 6)
    assert figures("hasted") == (3, 4, 3, 24)
    assert [figures(each)[1] for each in ("blessed", "cursed", "Slowed, prone")] == [5, 3, -4]


@pytest.mark.parametrize(
    ("query", "need"), [("group=cleric&level=5", 4), ("level=7&paladin=1", 4), ("level=9&group2=cleric&level2=4", 7)]
)
def test_turning_goes_by_the_card(query, need):
    assert asks("turning-undead", card("Priest", query), undead="ghoul")["need"] == need
    assert asks("turning-undead", card("Priest", query), card("Ghoul", "group=monster&hd=2"))["need"] == need


def test_one_who_is_no_priest_turns_nothing():
    assert asks("turning-undead", cast("Brann"))["chance"] == 0


def test_initiative_times_as_many_attacks_as_there_are():
    archer = card("Archer", "level=7&weapon1=long-bow")
    assert len(asks("initiative", archer, rules="tactics")["phases"].split(",")) == 3
    assert len(asks("initiative", cast("Brann", "conditions=hasted"), rules="tactics")["phases"].split(",")) == 3
    assert asks("character", archer)["rate"] == 3


def test_a_cards_whole_bonus_is_named_on_the_page():
    reply = Device(cast("Brann", "weapon_magic1=1&skill1=specialised")).page("to-hit")
    assert chips(reply) == ["+4 to hit"] and reply["sides"]["you"]["line"].endswith("+4 to hit")


def test_a_monster_has_its_own_scores_on_a_page():
    # Brann hits on 5 or more, and the wolf keeps its feet on 18 or less.
    assert asks("trip", cast("Brann"), WOLF)["chance"] == Fraction(16, 20) * Fraction(2, 20)
    assert asks("trip", cast("Brann"), WOLF | {"move": ""})["on_hit"] == Fraction(1, 2)
    assert asks("grab", cast("Brann"), cast("Ogre")) == asks("grab", cast("Brann"), cast("Ogre", "str=18"))


def test_cards_from_the_reader_and_inputs_that_type_over_them():
    (wolf,) = read_stat_blocks("Wolf: AC 7; MV 18; HD 3; Dmg 2-5; SZ S")
    brann = {"name": "Brann", "level": "7", "str": "17", "weapon1": "long-sword", "conditions": "blessed"}
    assert asks("trip", brann, wolf.inputs, facing="rear")["need"] == 14 - 7 - 1 - 1 - 2
    assert asks("trip", brann, wolf.inputs, level="9", bonus="3", target_ac="2")["need"] == 12 - 2 - 3 - 1
    with pytest.raises(InputError) as error:
        asks("trip", brann | {"conditions": "sleepy"}, {"hd": "x"})
    assert set(error.value.fields) == {"you.conditions", "foe.hd"}


@pytest.mark.parametrize(("name", "more", "usual"), [("Hask", "", 5), ("Cora", "", 5), ("Hask", "weapon1=long-bow", 5)])
def test_a_shield_that_cannot_be_held_counts_nowhere(name, more, usual):
    saved = cast(name, f"shield=medium&{more}")
    on_the_card = asks("character", saved)
    assert (on_the_card["ac"], on_the_card["ac_missile"]) == (usual, usual)
    assert asks("to-hit", None, saved)["need"] == asks("to-hit", None, saved, attack="missile")["need"] == 20 - usual
    assert ac(Dm().brings(saved), name) == usual
    assert "It does not count with the" in rendered(calculate("character", saved))
    assert asks("to-hit", None, saved, target_ac="2")["need"] == 18


def test_a_buckler_counts_with_a_bow_and_not_with_a_two_handed_sword():
    assert [
        asks("character", cast("Hask", f"shield=buckler&weapon1={each}"))["ac"]
        for each in ("long-bow", "two-handed-sword")
    ] == [4, 5]


def test_a_grab_and_an_overbear_leave_the_weapon_out():
    assert asks("grab", cast("Wren"), target_ac="5")["need"] == 17
    for rules in ("classic", "tactics"):
        with_it, without = (
            asks("options", cast("Aldis", more), rules=rules) for more in ("", "weapon_magic1=0&skill1=proficient")
        )
        assert with_it["grab"] == without["grab"] and with_it["strike"] >= without["strike"]
    assert asks("overbear", cast("Cora"), rules="tactics", target_ac="0")["need"] == 8


@pytest.mark.parametrize(("name", "need"), [("trip", 13), ("disarm", 17), ("pin", 17), ("parry", 18)])
def test_nothing_of_a_bow_counts_in_a_manoeuvre(name, need):
    answer = calculate(name, {"target_ac": "5"}, you=cast("Wren", ARCHER))
    assert answer.values["need"] == need and "It takes a melee weapon" in answer.caption


@pytest.mark.parametrize(("level", "attacks"), [(1, [1, 1, 1, 1]), (7, [1, 1, 1, 2]), (13, [1, 2, 1, 2])])
def test_slowed_with_two_weapons(level, attacks):
    dm, made = gives(meet("Cora", "Orc", Cora=f"level={level}"), "Cora", "slowed"), []
    for _ in attacks:
        made.append(
            dm.rolls().fight.attacks_left(dm["Cora"].id) or sum(count for name, *_, count in dm.order if name == "Cora")
        )
        dm.ends_round()
    cora = cast("Cora", f"level={level}&conditions=slowed")
    assert made == attacks == [asks("attacks", cora, round=number)["this_round"] for number in (1, 2, 3, 4)]


def test_the_calculators_have_a_charges_phase_and_a_set_spear():
    assert [asks("initiative", cast("Hask"), rules="tactics", charging=on)["phase"] for on in "01"] == ["slow", "fast"]
    assert asks("to-hit", rules="tactics", weapon="spear", braced="1", roll="12")["next"] == "2d6"


def test_a_classic_half_move_halves_the_shots():
    assert asks("attacks", cast("Wren"), half_move="1")["this_round"] == 1


def test_many_legs_count_in_a_fight():
    def strength(more):
        dm = tactics("Brann", "Gnoll", Gnoll=more).rolls(Brann=1, Gnoll=9).passes_to("Brann")
        return len(dm.taps("aim {Gnoll}", "manoeuvre overbear", "throw 20").screen["pad"]["faces"])

    assert (strength(""), strength("many_legs=1")) == (18, 14)


@pytest.mark.parametrize(("name", "doing"), [("Ilse", "casting"), ("Cora", "run")])
def test_an_overbear_does_not_give_back_lost_dexterity(name, doing):
    assert asks("overbear", cast("Gnoll"), cast(name), rules="tactics")["need"] == 11
    assert asks("overbear", cast("Gnoll"), cast(name, f"conditions={doing}"), rules="tactics")["need"] == 9


@pytest.mark.parametrize(("condition", "need"), [("", 20), ("stunned", 12), ("retching", 16)])
def test_one_who_cannot_act_does_not_parry(condition, need):
    assert asks("to-hit", cast("Gnoll"), cast("Brann", f"conditions=parrying,{condition}"))["need"] == need


@pytest.mark.parametrize(
    ("more", "need"),
    [("conditions=glitterdust", 13), ("conditions=blessed", 9), ("str=5", 11), ("skill1=non-proficient", 9)],
)
def test_a_shield_attack_drops_bonuses_and_keeps_penalties(more, need):
    assert asks("shield-punch", cast("Brann", more), cast("Gnoll"))["need"] == need


def test_slow_takes_away_every_bonus_of_dexterity():
    wren = cast("Wren", "conditions=slowed")
    assert asks("to-hit", wren, cast("Gnoll"))["need"] == 17
    assert asks("saving-throw", wren, save="reflex")["need"] == asks("character", wren)["reflex"] == 11
    assert asks("character", cast("Cora", "conditions=slowed"))["hit2"] == -8
    assert asks("character", cast("Wren", "conditions=slowed&dex=5"))["reflex"] == 13


def test_a_dwarf_has_its_bonus_against_a_fireball_wherever_it_is_asked():
    dwarf = card("Dwarf", "level=5&con=16&race=dwarf&hp=40")
    assert [asks("saving-throw", dwarf, save="reflex", **said)["need"] for said in ({}, {"magic": "1"})] == [12, 8]
    assert Player(dwarf).taps("open save reflex", "set against magic").said == "Reflex: 8 or more"
    dm = Dm().brings(dwarf, MIA).taps("save {Dwarf} reflex")
    assert dm.needs == 12 and offers(dm, "against_magic") and dm.taps("against_magic").needs == 8


def test_a_card_with_no_armour_chosen_has_its_dexterity():
    assert asks("character", cast("Nim"))["ac"] == ac(meet("Nim"), "Nim") == 6


def test_a_ranger_with_a_typed_ac_is_asked_which_armour():
    ranger = cast("Cora", "dex=12&ranger=1&ac=2") | {"worn": ""}
    asked = calculate("character", ranger)
    assert "hit1" not in asked.values and "needs this ranger's armour" in rendered(asked)
    for worn, penalties in (("plate-mail", (-2, -4)), ("leather", (0, 0))):
        figures = asks("character", ranger | {"worn": worn})
        assert (figures["hit1"], figures["hit2"]) == penalties
    assert "Ranger in light armour" in [
        chip["text"] for chip in Device(ranger).page("to-hit")["sides"]["you"]["loadouts"]
    ]


def test_whoever_is_unhorsed_is_mounted():
    assert asks("unhorse", rules="tactics", level="7", target_ac="4")["need"] == 15


@pytest.mark.parametrize(("stunned", "together"), [(2, 4), (6, 6)])
def test_stunned_and_prone_count_the_greater(house, stunned, together):
    book = house(f"[conditions.stunned]\nto_be_hit = {stunned}").book
    assert asks("to-hit", book=book, prone="1", target_is_stunned="1")["need"] == 10 - together


def test_a_changed_condition_can_be_ticked_for_each_side_that_rolls(house):
    book = house("[conditions.off_balance]\nto_hit = -2").book
    form = find("grab").form(book)
    applied = {field.trait for field in settle(form.fields, {"rules": "tactics"}).applied}
    assert {"you.off_balance", "foe.off_balance"} <= applied
    chances = [
        asks("grab", book=book, rules="tactics", level="9", target_level="9", **ticked)["chance"]
        for ticked in ({"is_off_balance": "1"}, {}, {"off_balance": "1"})
    ]
    assert chances[0] < chances[1] < chances[2]


def test_what_was_typed_on_another_page_is_named_only_where_it_counts():
    foe = {"changes": {"group": "monster", "hd": "3", "ac": "7", "move": "18", "wis": "17"}}
    reply = respond(BOOK, "trip", "classic", "", {"you": {}, "foe": foe})
    assert exact(reply)["on_hit"] == "1/10" and chips(reply) == ["Foe: Move 18"]
    assert "target_wis" not in reply["address"]


@pytest.mark.parametrize(
    ("test", "counts", "does_not"),
    [
        ("missile", {"attack": "missile"}, {}),
        ("front", {}, {"facing": "flank"}),
        ("evil", {"kinds": "evil"}, {"kinds": "animal"}),
    ],
)
def test_a_cards_own_modifier_may_have_a_test(test, counts, does_not):
    warded = card("Warded", f"ac=5&modifier1=Ward&modifier_amount1=2&modifier_ac1=1&modifier_when1={test}")
    assert [asks("to-hit", None, warded, **each)["need"] for each in (counts, does_not)] == [17, 15]


SWORD = {"level": "7", "weapon1": "long-sword"}
GNOLL_SWORD = {"group": "monster", "hd": "2", "ac": "5", "weapon1": "long-sword"}
RAGING = SWORD | {"modifier1": "Rage", "modifier_amount1": "2", "modifier_hit1": "1", "modifier_when1": "melee"}
KEEN = SWORD | {"modifier1": "Keen", "modifier_amount1": "2", "modifier_hit1": "1", "modifier_weapon1": "1"}
BOWMAN = {"group": "rogue", "level": "5", "dex": "17", "weapon1": "short-bow", "weapon_magic1": "2"}
PIXIE = {"group": "monster", "hd": "1", "size": "tiny", "routine": "1d3"}


@pytest.mark.parametrize(
    ("name", "query", "you", "foe", "key", "value"),
    [
        ("initiative", "rules=tactics&roll=1&target_roll=10", SWORD, PIXIE, "chance", 0),
        ("initiative", "roll=5&manoeuvre=grab", SWORD | {"weapon_magic1": "3"}, None, "segment", 6),
        ("initiative", "rules=tactics&half_move=1", {"weapon1": "long-bow"}, None, "phases", "Average"),
        ("parry", "", RAGING, GNOLL_SWORD, "need", 12),
        ("parry", "", GNOLL_SWORD, RAGING, "need", 21),
        ("parry", "with_shield=1", {"level": "7", "weapon1": "halberd", "shield": "medium"}, GNOLL_SWORD, "need", 14),
        ("block", "rules=tactics", RAGING, GNOLL_SWORD, "need", 8),
        ("block", "rules=tactics", SWORD | {"ac": "5", "conditions": "prone"}, GNOLL_SWORD, "chance", Fraction(47, 80)),
        ("grab", "rules=tactics", RAGING, GNOLL_SWORD, "need", 12),
        ("grab", "rules=tactics", SWORD, BOWMAN, "chance", Fraction(7, 25)),
        ("grab", "", KEEN, GNOLL_SWORD, "need", 13),
        ("knockdown", "rules=tactics", RAGING, GNOLL_SWORD, "die", 10),
        ("to-hit", "rules=tactics", SWORD | {"conditions": "charge"}, GNOLL_SWORD, "need", 7),
        ("options", "rules=tactics&level=7&target_ac=4", None, None, "unhorse", Fraction(3, 10)),
        ("character", "", SWORD | {"weapon2": "halberd", "two_weapons": "1"}, None, "rate", Fraction(3, 2)),
    ],
)
def test_all_that_is_on_a_card_reaches_the_roll_that_it_bears_on(name, query, you, foe, key, value):
    assert calculate(name, dict(parse_qsl(query)), you=you, foe=foe).values[key] == value


WARDED = {"level": "7", "ac": "5", "modifier1": "Ward", "modifier_amount1": "2", "modifier_when1": "evil"}
WARDED |= {"modifier_ac1": "1", "modifier_saves1": "1"}


@pytest.mark.parametrize(("name", "key"), [("saving-throw", "need"), ("armour-class", "ac")])
def test_a_page_with_no_foe_asks_what_you_are_up_against(name, key):
    usual, warded = (calculate(name, inputs, you=WARDED).values[key] for inputs in ({}, {"against": "evil"}))
    assert warded == usual - 2
    reply = respond(standard_book(), name, "classic", "", {"you": {"card": WARDED}})
    assert [chip["tap"] for chip in reply["sides"]["you"]["loadouts"]] == [("set", "you", "against", "evil")]


def test_a_ward_counts_for_a_save_that_an_evil_foe_calls_for():
    chances = [
        calculate("disarm", {}, you=SWORD | {"kinds": kind}, foe=WARDED).values["on_hit"] for kind in ("", "evil")
    ]
    assert chances == [Fraction(11, 20), Fraction(9, 20)]
