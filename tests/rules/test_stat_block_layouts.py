"""Each layout that people paste. The monsters are invented, and their readings are model-labelled."""

import sys
from random import Random
from urllib.parse import parse_qsl

import pytest

from calculators import InputError, calculate, read_stat_blocks
from calculators.rules.files import standard_book
from calculators.views.paste_preview import preview

PAIR = ["name=Reed Eel&ac=7&hd=2&routine=1d6", "name=Weir Pike&ac=4&hd=5%2B1&routine=1d4/1d4"]
ROWS = [
    ("Name", "AC", "HD", "#AT", "Dmg"),
    ("Reed Eel", "7", "2", "1", "1-6"),
    ("Weir Pike", "4", "5+1", "2", "1-4/1-4"),
]
LABELS = ("", "ARMOR CLASS:", "HIT DICE:", "NO. OF ATTACKS:", "DAMAGE/ATTACK:")
COLUMNS = list(zip(LABELS, *ROWS[1:], strict=True))
CASES = {
    **{f"rows by {mark!r}": ("\n".join(map(mark.join, ROWS)), PAIR) for mark in ("\t", " | ", ",", ";", "   ", " ")},
    **{f"columns by {mark!r}": ("\n".join(map(mark.join, COLUMNS)), PAIR) for mark in ("\t", " | ", "   ", "\n")},
    "columns by one space": (
        "Eel Pike\nARMOR CLASS: 7 4\nMOVEMENT: 3, Sw 12 Sw 18\nHIT DICE: 2 5+1\nSIZE: S (3' long) L (9' long)",
        ["name=Eel&ac=7&move=3&size=small", "name=Pike&ac=4&move=18&hd=5%2B1&size=large"],
    ),
    "a Markdown table with no names": (
        "## Reed Eel\n\n| AC | HD | Dmg |\n|---|---|---|\n| 7 | 2 | 1d6 |",
        PAIR[:1],
    ),
    "a Markdown list": (
        "## Reed Eel (2)\n*Thin as a rush*\n\n- **Armor Class:** 7\n- **Hit Dice**: 2\n- **Damage:** `1d6`",
        [f"{PAIR[0]}&count=2"],
    ),
    "a wrapped name and figures": (
        "9 Sedge\nWhisperers: AC 8; HD\n1+2; hp 6 each; Dmg 1-\n4; SZ S",
        ["count=9&name=Sedge Whisperers&hd=1%2B2&hp=6&routine=1d4&size=small"],
    ),
    "a title above": ("Room 4\nEels (3): AC 7; HD 2; Dmg 1-6", ["count=3&name=Eels"]),
    "prose": (
        "The weir is 20 feet long. Under it wait three reed eels (AC 7; HD 2; Dmg 1-6), and in the pool beyond lives "
        "a weir pike (AC 4; HD 5+1; #AT 2; Dmg 1-4/1-4). The gate has AC 5.",
        ["count=3&name=reed eels&ac=7", "name=weir pike&ac=4&routine=1d4/1d4"],
    ),
    "a label's word in a special": (
        "Eel: AC 7; HD 2; Dmg 1-6; SA slime leaves its victim AC 10 and MV 3, damage 1d4 a round; SZ S",
        ["ac=7&routine=1d6&size=small"],
    ),
    "a leader in the heading": (
        "Wreckers (5, and a captain with 9 hp): AC 7; HD 1+1; hp 5 each; Dmg 1-6",
        ["count=5&name=Wreckers&hp=5", "name=captain&hp=9&ac=7&routine=1d6"],
    ),
    "a leader below": (
        "5 Wreckers: AC 7; HD 1; hp 5; Dmg 1-6\nLeader: AC 5; hp 8",
        ["count=5&ac=7", "name=Leader&ac=5&hp=8&hd=1"],
    ),
    "an NPC": (
        "Maud Tarn, hf F6: AC 2; hp 41; THAC0 15; Dmg 1d8 (long sword); S 18/23, D 12, C 15, I 9, W 11, Ch 13",
        ["name=Maud Tarn&group=fighter&level=6&str=18/23&dex=12&con=15&int=9&wis=11&weapon1=long-sword"],
    ),
    "an NPC whose THAC0 holds its bonuses": (
        "Maud Tarn (6th-level ranger): AC 2; hp 41; THAC0 13; Dmg 1d8+2 (long sword +1); Str 17",
        ["name=Maud Tarn&group=fighter&level=6&thac0=13&bonus1=0&weapon_magic1=1&damage_bonus1=1"],
    ),
    "two classes": (
        "Lio: AC 6; C4/M3; hp 17; Dmg 1-6 (quarterstaff)",
        ["group=cleric&level=4&group2=mage&level2=3&weapon1=quarterstaff"],
    ),
    "a room's code": ("C3 Eels: AC 7; HD 2; Dmg 1-6", ["group=monster&hd=2"]),
    "each attack with its damage": (
        "Weir Pike\nAC 4 [15], HD 5+1* (23hp), Att 2 × fin (1d4), 1 × bite (2d6 + disease), THAC0 14 [+5], "
        "MV 180’ (60’), SV D10 W11 P12 B13 S14 (5), ML 9, XP 400",
        ["ac=4&hd=5%2B1&hp=23&routine=1d4/1d4/2d6&routine_names=fin/fin/bite&thac0=14&move=18&xp=400"],
    ),
    "a challenge level": (
        "Eel: HD 2; AC 7[12]; Atk bite (1d6); Move 9; Save 16; CL/XP 2/30",
        ["ac=7&routine=1d6&move=9&xp=30"],
    ),
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("kind", CASES)
def test_a_layout(kind, ending):
    text, creatures = CASES[kind]
    blocks = read_stat_blocks(text.replace("\n", ending))
    assert [block.questions for block in blocks] == [{}] * len(creatures)
    for block, query in zip(blocks, creatures, strict=True):
        assert ({"count": str(block.count)} | block.inputs).items() >= ({"count": "1"} | dict(parse_qsl(query))).items()


def test_cells_that_cannot_be_told_apart_are_asked_for():
    (block,) = read_stat_blocks("Name AC HD hp Dmg\nEel 7 2 9 8 1-6")
    assert {"ac", "hd"} <= block.questions.keys() and "Eel 7 2 9 8 1-6" in block.asides["notes"]


def test_what_is_left_over_is_in_the_notes():
    (block,) = read_stat_blocks("It is damp here. Two eels (AC 7; HD 2; slippery; Dmg 1-6; AL N) lurk in the sluice.")
    assert all(words in block.asides["notes"] for words in ("It is damp", "slippery", "AL N", "lurk in the sluice"))


def test_mangled_pastes_give_cards_that_open():
    random, texts = Random(19), [text for text, _ in CASES.values()]
    for _ in range(500):
        text = random.choice(texts)
        for _ in range(random.randint(1, 4)):
            start, other = random.randrange(len(text) + 1), random.choice(texts)
            piece = other[(at := random.randrange(len(other))) : at + random.choice((0, 1, 3, 12))]
            text = text[:start] + piece + text[start + random.choice((0, 1, 6)) :]
        for card in preview(standard_book(), text, {})["cards"]:
            assert calculate("character", card).values, text
        assert all(block.inputs.keys().isdisjoint(block.questions) for block in read_stat_blocks(text)), text


def steps_taken(text):
    """Calls, which unlike time are the same on every run. `python -m tools.benchmark.reader` times the patterns."""
    calls = [0]
    sys.setprofile(lambda *_: calls.__setitem__(0, calls[0] + 1))
    try:
        read_stat_blocks(text)
    except InputError:
        pass
    finally:
        sys.setprofile(None)
    return calls[0]


@pytest.mark.parametrize("piece", ["AC 1 ", "AC 1; HD 1\n", "(hp 1) ", "SA a, ", "AC\tHD\n", "HD: 1\t2\n", "Orc\n"])
def test_the_work_grows_in_step_with_the_text(piece):
    short, long = (steps_taken("Orc: AC 1; HD 1; " + piece * times) for times in (200, 800))
    assert long < 5 * short
