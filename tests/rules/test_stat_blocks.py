"""Reading pasted monsters. Every case here was written for these tests."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators import InputError, calculate, read_stat_blocks
from calculators.core.dice import read_dice
from calculators.rules.files import standard_book
from calculators.stat_blocks.preview import preview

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
        "SZ M; ML 11; XP 15 each. They attack at once.",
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
    ],
)
def test_the_ordinary_forms(figures, read):
    block = one(**figures)
    assert block.questions == {}
    assert block.inputs.items() >= dict(pair.split("=") for pair in read.split()).items()


def test_what_a_hit_does_besides_is_kept():
    assert one(Dmg="1-3 + poison").inputs.items() >= {"routine": "1d3", "notes": "Damage: 1-3 + poison"}.items()


@pytest.mark.parametrize(
    ("key", "figures"),
    [
        *(
            ("hd", {"HD": words})
            for words in ("3-8", "4 3", "6 or 9", "8 (10)", "45-75 hp", "12 + 1-4 hit points", "varies", "200")
        ),
        *(("ac", {"AC": words}) for words in ("0/2/7", "4 or better", "varies", "25")),
        *(
            ("routine", {"Dmg": words})
            for words in ("by weapon", "1-6 (or weapon)", "1-4 or 2-8", "1+3", "8-1", "1-6 (x40)")
        ),
        ("routine", {"Dmg": "1-8/1-8", "#AT": "3"}),
        ("routine", {"#AT": "1 or 2"}),
        ("thac0", {"THAC0": "5-6 HD: 15 7-8 HD: 13"}),
        ("size", {"SZ": "S to L"}),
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
    assert cards(ac="2", hd="5")["cards"] == [{"name": "<i>Grub</i>", "group": "monster", "ac": "2", "hd": "5"}]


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
    notes = "Special attacks: drains a level. Magic resistance: 30%. Move: 12, Fl 30"
    assert block.asides == {"notes": notes, "mindless": "1"}


def test_attacks_may_be_named_one_by_one():
    (block,) = read_stat_blocks("Bear: AC 6; HD 5+5; #AT 3; Dmg claw 1-6, claw 1-6, bite 1-8")
    assert (block.inputs["routine"], block.inputs["routine_names"]) == ("1d6/1d6/1d8", "claw/claw/bite")
