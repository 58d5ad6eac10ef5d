"""Reading pasted monsters. Every case here was written for these tests."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators import InputError, calculate, read_stat_blocks
from calculators.formats.stat_blocks import readings_of
from calculators.game.dice import read_dice
from calculators.rules.files import standard_book
from calculators.views.paste_preview import preview
from calculators.views.render import escape

ORCS = "6 Orcs: AC 6; MV 9; HD 1; hp 5; THAC0 19; #AT 1; Dmg 1-8; SZ M"
READ = {"name": "Orcs", "group": "monster", "ac": "6", "move": "9", "hd": "1", "hp": "5", "thac0": "19"}
READ |= {"routine": "1d8", "size": "medium"}
MANUAL = """Bog lurker
CLIMATE/TERRAIN: Any marsh
FREQUENCY: Rare
NO. APPEARING: 1-4
ARMOR CLASS: 4
MOVEMENT: 9, Sw 15
HIT DICE: 5+2
THAC0: 15
NO. OF ATTACKS: 3
DAMAGE/ATTACK: 1-4/1-4/
2-12
SPECIAL ATTACKS: Drags its prey under
SIZE: L (9' long)
MORALE: Steady (11-12)
XP VALUE: 420

It waits at 2 fathoms. Its size hides it, and its attacks do damage to boats.
"""
USUAL = {"AC": "5", "MV": "12", "HD": "2", "THAC0": "19", "Dmg": "1-6", "SZ": "M"}


def one(**figures):
    (block,) = read_stat_blocks("Beast: " + "; ".join(f"{label} {words}" for label, words in (USUAL | figures).items()))
    return block


@pytest.mark.parametrize(
    "text",
    [
        ORCS,
        ORCS.upper().replace("ORCS", "Orcs"),
        ORCS.lower().replace("orcs", "Orcs"),
        *(
            ORCS.replace("; ", separator)
            for separator in (", ", " ", "\t", " | ", "\n", "\r\n", "\r", ". ", ";", " • ", " — ")
        ),
        ORCS.replace("-", "–").replace(" ", "\u00a0"),
        ORCS.replace("-", " − ").replace("MV 9", 'MV 9"').replace("hp 5", "hp 5 each").replace("THAC0", "THACO"),
        "\ufeff**Orcs** (6): AC: 6; Move: 9”; HD: 1; HP: 5; THAC0: 19; #ATT: 1; Damage: 1d8; Size: Medium.",
        "Orcs ×6 (AC 6, MV 9, HD 1, hp 5, THAC0 19, #AT 1, D 1-8, SZ M)",
        "The door is barred.\nSix Orcs: Int Low; AL LE; AC 6 (10); MV 9; HD 1; hp 5; THAC0 19; #AT 1; Dmg 1-8;\n"
        "SZ M. They attack at once.",
    ],
)
def test_one_block_however_it_is_typed(text):
    assert [block[:3] for block in read_stat_blocks(text)] == [(6, READ, {})]


def test_the_manuals_lines():
    lurker, other = read_stat_blocks(MANUAL + "\n" + MANUAL.replace("Bog lurker", "Fen lurker").replace(":", "\t"))
    assert lurker.inputs == other.inputs | {"name": "Bog lurker"}
    assert (other.inputs["name"], other.inputs["routine"], other.inputs["size"], other.questions) == (
        "Fen lurker",
        "1d4/1d4/2d6",
        "large",
        {},
    )


@pytest.mark.parametrize("between", ["\n", "\n\n", ". "])
def test_several_blocks(between):
    blocks = read_stat_blocks(between.join([ORCS, "Chief: HD 3; AC 4; Dmg 2-8", "2 Wolves: AC 7; HD 2+2; Dmg 2-5"]))
    found = [(block.count, block.inputs["name"], block.inputs["ac"], block.inputs["routine"]) for block in blocks]
    assert found == [(6, "Orcs", "6", "1d8"), (1, "Chief", "4", "2d4"), (2, "Wolves", "7", "1d4+1")]


@pytest.mark.parametrize(
    ("figures", "read"),
    [
        ({"AC": "5 (10)"}, "ac=5"),
        ({"AC": "−2 (base)"}, "ac=-2"),
        ({"HD": "14 (base)"}, "hd=14"),
        ({"HD": "9 (40 hp)"}, "hd=9 hp=40"),
        ({"HD": "4 (hp 20)"}, "hd=4 hp=20"),
        ({"HD": "1-6 hp"}, "hd=1/2 hp_dice=1d6"),
        ({"HD": "¼"}, "hd=1/2 hp_dice=1d2"),
        ({"HD": "3-1"}, "hd=3-1"),
        ({"THAC0": "7 (at 13 HD)"}, "thac0=7 routine=1d6"),
        ({"Dmg": "1-3/1-3/1-6"}, "routine=1d3/1d3/1d6"),
        ({"Dmg": "1-8 (weapon)"}, "routine=1d8 armed=1"),
        ({"Dmg": "1-6 (x4)"}, "routine=1d6/1d6/1d6/1d6"),
        ({"Dmg": "3-16 (2d8)"}, "routine=2d8"),
        ({"Dmg": "1-4", "#AT": "2"}, "routine=1d4/1d4"),
        ({"Dmg": "1-2/2-7 (tail/bite)"}, "routine=1d2/1d6+1 routine_names=tail/bite"),
        ({"SZ": "M (6' tall)"}, "size=medium"),
        ({"MV": "6, Fl 36 (C)"}, "move=6"),
        ({"hp": "7, 2, 5"}, "hp=7 hp_each=7,2,5"),
        ({"hp": "9, 6 (x2), 3"}, "hp_each=9,6,6,3"),
        ({"AC": "4 [15]"}, "ac=4"),
        ({"AC": "15 [4]"}, "ac=4"),
        ({"AC": "1 (7 from behind)"}, "ac=1 ac_rear=7"),
        ({"AC": "1, rear AC 7"}, "ac=1 ac_rear=7"),
        ({"HD": "3 hp each"}, "hd=1/2 hp=3"),
        ({"HD": "2 (10-sided dice)"}, "hd=2 hp_dice=2d10"),
        ({"MV": "90' (30')"}, "move=9"),
        ({"Dmg": "2-12+7"}, "routine=2d6+7"),
        ({"Dmg": "1-4/1-8", "#AT": "2 claws, 1 bite"}, "routine=1d4/1d4/1d8 routine_names=claw/claw/bite"),
        ({"Dmg": "2-7 (mace)"}, "weapon1=footmans-mace"),
        ({"Dmg": "1-6 (mace)"}, "weapon1=horsemans-mace"),
        ({"Dmg": "1d8+4 (long sword +1)"}, "weapon1=long-sword weapon_magic1=1 damage_bonus1=3"),
        ({"Dmg": "1-10 (spear)", "#AT": "3/2"}, "weapon1=spear damage1=1d10 rate1=3/2"),
        ({"Dmg": "by weapon (halberd or short bow)"}, "weapon1=halberd weapon2=short-bow"),
        ({"Dmg": "2-8 (khopesh)"}, "routine=2d4 routine_names=khopesh"),
        ({"ML": "Elite (13-14)", "XP": "1,400 each", "MR": "15%"}, "morale=13 xp=1400 magic_resistance=15"),
        ({"AC": "7 (5 against missiles)"}, "ac=7 ac_missile=5"),
        ({"HD": "2 hp (see text)"}, "hd=1/2 hp=2"),
        ({"SD": "cannot be harmed by weapons of less than +2 enchantment"}, "hit_only_by=+2"),
        ({"SD": "hit only by silver (half damage) or +1 weapons"}, "hit_only_by=silver half_from=silver"),
        ({"SD": "impervious to cold"}, "immune=cold"),
        ({"SA": "paralysis (elves are immune)"}, "power_kind1=ghoul power_condition1=helpless"),
        ({"SA": "gaze causes death"}, "power_when1=action power_condition1=dead"),
        ({"SD": "+2 or better weapon to hit"}, "hit_only_by=+2"),
        ({"SD": "harmed only by silver, +1 or better weapons"}, "hit_only_by=silver"),
        ({"SD": "immune to normal weapons, regenerates 3 hit points per round"}, "hit_only_by=+1 regeneration=3"),
    ],
)
def test_the_ordinary_forms(figures, read):
    block = one(**figures)
    assert block.questions == {}
    assert block.inputs.items() >= dict(pair.split("=") for pair in read.split()).items()


def test_what_a_hit_does_besides_is_kept():
    block = one(Dmg="1-3 + poison")
    assert (block.inputs["routine"], block.asides) == ("1d3", {"notes": "Damage: 1-3 + poison"})


@pytest.mark.parametrize(
    ("figures", "key", "taken"),
    [
        ({"HD": "2 + 1-4 hit points"}, "hd", "2+1"),
        ({"MV": "40'"}, "move", "12"),
        ({"THAC0": "14"}, "thac0", "14"),
        ({"hp": "19"}, "hp", "19"),
    ],
)
def test_whatever_is_assumed_or_odd_is_remarked_on(figures, key, taken):
    text = "Beast: " + "; ".join(f"{label} {words}" for label, words in (USUAL | figures).items())
    (reading,) = readings_of(text, standard_book())
    assert (reading.questions, reading.inputs.get(key), len(reading.remarks)) == ({}, taken, 1)
    assert escape(reading.remarks[0]) in preview(standard_book(), text, {})["html"]


@pytest.mark.parametrize("words", ["+1 to hit with bows", "half damage from silver weapons", "uses a +2 weapon"])
def test_not_every_plus_is_a_weapon_that_is_needed(words):
    assert "hit_only_by" not in one(SD=words).inputs


@pytest.mark.parametrize(
    ("key", "figures"),
    [
        *(("hd", {"HD": words}) for words in ("3-8", "4 3", "6 or 9", "8 (10)", "45-75 hp", "varies", "200")),
        *(("ac", {"AC": words}) for words in ("0/2/7", "1 (shell), AC 7 (eyes)", "varies", "25", "14")),
        *(("routine", {"Dmg": words}) for words in ("by weapon", "16", "1-4 or 2-8", "1+3", "8-1", "1-6 (x40)")),
        ("routine", {"Dmg": "1-8/1-8", "#AT": "3"}),
        *(("routine", {"Dmg": words}) for words in ("1-6 (or weapon)", "1-6 or by weapon (2-12+7)", "See below")),
        *(("routine", {"Dmg": words}) for words in ("2-12+weapon", "Age 10-40 years")),
        *(("ac", {"AC": words}) for words in ("4 or better", "2 (belly AC 7)")),
        ("routine", {"Dmg": "1-3/1-3 or 2-8", "#AT": "2 or 1"}),
        ("routine", {"#AT": "1 or 2"}),
        ("size", {"SZ": "S to L"}),
        ("hp", {"hp": "2x5, 3"}),
        ("morale", {"ML": "1"}),
        ("thac0", {"THAC0": "5-6 HD: 15 7-8 HD: 13"}),
        ("size", {"SZ": "S, M or L"}),
        ("move", {"MV": "9 or 15"}),
        ("hp", {"hp": "20 (12)"}),
    ],
)
def test_a_real_choice_is_asked_and_the_rest_is_kept(key, figures):
    block = one(**figures)
    assert list(block.questions) == [key]
    assert {key, *block.inputs} >= one().inputs.keys() and key not in block.inputs


def test_nothing_is_kept_until_what_must_be_known_is_answered():
    def cards(**answers):
        return preview(
            standard_book(),
            "<i>Grub</i>: AC 2/4; HD 3-8; Dmg varies",
            {f"0.{key}": text for key, text in answers.items()},
        )

    assert "<i>" not in cards()["html"]
    assert cards(ac="2")["cards"] == cards(ac="2", hd="3-8")["cards"] == []
    (card,) = cards(ac="2", hd="5")["cards"]
    assert card.items() >= {"name": "<i>Grub</i>", "group": "monster", "ac": "2", "hd": "5"}.items()


def test_any_figure_can_be_corrected_and_a_creature_left_out():
    answers = {"0.name": "Guards", "0.count": "2", "0.hp": "8, 3", "0.thac0": "", "0.size": "large", "1.out": "1"}
    answers["0.listed"] = ""
    (card,) = preview(standard_book(), f"{ORCS}\nGrub: AC 2/4; HD 3-8", answers)["cards"]
    usual = {"group": "monster", "ac": "6", "move": "9", "routine": "1d8", "kinds": "person,evil"}
    assert card == usual | {"name": "Guards", "count": "2", "hp": "8", "hp_each": "8,3", "size": "large"}
    refused = preview(standard_book(), ORCS, {"0.ac": "six"})
    assert refused["cards"] == [] and "AC takes a whole number" in refused["html"]


def test_an_ascending_ac_is_asked_about_once():
    text = "Newt: AC 14, HD 2, Dam 1d6\nEft: AC 11, HD 1, Dam 1d4\nOrc: AC 6, HD 1, Dam 1d8"
    unanswered = preview(standard_book(), text, {})
    assert unanswered["cards"] == [] and unanswered["html"].count("looks like an ascending AC") == 1
    for answer, acs in (("convert", ["6", "9", "6"]), ("keep", ["14", "11", "6"])):
        assert [card["ac"] for card in preview(standard_book(), text, {"ascending": answer})["cards"]] == acs


@pytest.mark.parametrize("text", ["x" * 50_001, "A: AC 1; HD 1\n" * 101], ids=["long", "many"])
def test_past_a_limit(text):
    with pytest.raises(InputError, match="over the limit"):
        read_stat_blocks(text)


PIECES = [
    "AC ",
    "HD ",
    "hp ",
    "Dmg ",
    "#AT ",
    "MV ",
    "SZ ",
    "THAC0 ",
    "AL ",
    "Orc",
    "\n",
    "; ",
    ", ",
    ": ",
    "(",
    ")",
    "/",
    "-",
    "+",
]
PIECES += ["d", "x", "½", "²", "٣", "0", "1", "6", "12", "9999999999", " ", " or ", "M", "."]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_cards_that_open(text):
    for block in read_stat_blocks(f"Orc: AC {text}; HD {text}; Dmg {text}; hp {text}") + read_stat_blocks(text):
        assert block.count >= 1 and block.inputs.keys().isdisjoint(block.questions)
        assert calculate("character", block.inputs).values


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(1, 40)), min_size=1, max_size=5))
def test_damage_keeps_its_range(ranges):
    routine = one(Dmg="/".join(f"{low}-{low + spread}" for low, spread in ranges)).inputs["routine"]
    totals = [list(read_dice(dice).ways()) for dice in routine.split("/")]
    assert [(each[0], each[-1] - each[0]) for each in totals] == ranges


def test_what_no_rule_uses_is_kept_in_the_notes():
    (block,) = read_stat_blocks("Shade: AC 5; MV 12, Fl 30; HD 4; Dmg 1-4; SA drains a level; SD Nil; MR 30%; INT Non")
    notes = "Special attacks: drains a level. Move: 12, Fl 30. Also: INT Non"
    assert block.asides == {"notes": notes, "mindless": "1"}


def test_attacks_may_be_named_one_by_one():
    (block,) = read_stat_blocks("Bear: AC 6; HD 5+5; #AT 3; Dmg claw 1-6, claw 1-6, bite 1-8")
    assert (block.inputs["routine"], block.inputs["routine_names"]) == ("1d6/1d6/1d8", "claw/claw/bite")


@pytest.mark.parametrize(
    ("figures", "left"),
    [
        ({"SA": "poison (type F), swallows whole"}, ["swallows whole"]),
        ({"SA": "paralysis on a roll of 20"}, ["paralysis on a roll of 20"]),
        ({"SD": "hypnotic pattern, +2 or better weapon to hit"}, ["hypnotic pattern"]),
        ({"SA": "petrification"}, ["petrification"]),
        ({"SD": "immune to fire and psionics"}, ["psionics"]),
        ({"SD": "immune to normal cold"}, ["immune to normal cold"]),
        ({"SD": "regenerates 1 hp per turn"}, ["regenerates 1 hp per turn"]),
        ({"SD": "See below", "ML": "Special"}, ["Morale: Special", "Special defences: see below"]),
    ],
)
def test_a_special_that_is_not_data_is_shown_as_not_applied(figures, left):
    text = "Beast: " + "; ".join(f"{label} {words}" for label, words in (USUAL | figures).items())
    assert f"Not applied, and only in the notes: {'; '.join(left)}<" in preview(standard_book(), text, {})["html"]


def test_a_bonus_in_brackets_is_no_name():
    assert "routine_names" not in one(Dmg="2-7 (Strength + skill)").inputs


def test_the_list_offers_what_a_block_leaves_out_and_printed_figures_win():
    text = "Wraith: AC 4; HD 5+3; THAC0 14; Dmg 1-8; ML 12"
    (wraith,) = read_stat_blocks(text)
    assert wraith.inputs.items() >= {"thac0": "14", "routine": "1d8", "morale": "12"}.items()
    assert wraith.asides.items() >= {"power1": "energy-drain", "hit_only_by": "silver", "xp": "2000"}.items()
    assert wraith.asides.keys().isdisjoint(wraith.inputs)
    assert "power1" not in preview(standard_book(), text, {"0.listed": ""})["cards"][0]


def test_a_namesake_with_other_figures_is_given_nothing_unasked():
    text = "Wraith: AC 9; HD 1; Dmg 1-2"
    assert "power1" not in read_stat_blocks(text)[0].asides
    (card,) = preview(standard_book(), text, {"0.listed": "1"})["cards"]
    assert card["power1"] == "energy-drain" and "xp" not in card


def test_a_quick_foe_needs_its_size():
    answers = {"quick": "1", "0.ac": "5", "0.hd": "4+1", "0.routine": "1-10"}
    assert preview(standard_book(), "", answers)["cards"] == []
    (card,) = preview(standard_book(), "", answers | {"0.size": "large"})["cards"]
    assert card == {"name": "Foe", "group": "monster", "ac": "5", "hd": "4+1", "routine": "1d10", "size": "large"}
