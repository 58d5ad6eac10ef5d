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
    "rows, a cell to a line": ("\n".join(cell for row in ROWS for cell in row), PAIR),
    "a page of columns, with wrapped cells": (
        "Eel\n\n\nReed\nWeir\nARMOR CLASS:\n7\n4\nHIT DICE:\n2\n5+1\nDAMAGE/ATTACK:\n1-6\n1-4/\n\n\n1-4\n"
        "SPECIAL DEFENSES:\n+1 or better\nNil\n\nweapon to hit\n\nXP VALUE:\n65\n420\n"
        "A shoal has a chief, and 2-8 guards (AC 5, HD 3, hp 17). They fear spells: fireball, and the like.",
        ["name=Reed Eel&hit_only_by=%2B1&xp=65", "name=Weir Eel&routine=1d4/1d4&xp=420"],
    ),
    "a description's table, and a cell across two columns": (
        "Eel\n\n\nReed\nWeir\nARMOR CLASS:\n7\n4\nHIT DICE:\n2\n5\nMORALE:\n6 each\nSIZE:\nS\nM\nXP VALUE:\n65\n420\n"
        "They grow.\nAge\nHD\nTHAC0\nFry\n1\n20\nElver\n2\n19",
        ["name=Reed Eel&xp=65", "name=Weir Eel&size=medium"],
    ),
    "a line after an entry": (
        "Eel\nARMOR CLASS: 7\nHIT DICE: 2\nXP VALUE: 65\nIt is slimy.\nPike: AC 4; HD 5",
        ["name=Eel&xp=65", "name=Pike&hd=5"],
    ),
    "a leader among the figures": (
        "Wreckers (3): AC 6 (leader 5); HD 1; hp 7, 6, 3, leader 8; Dmg 1-8",
        ["count=3&ac=6&hp_each=7,6,3", "name=leader&ac=5&hp=8&routine=1d8"],
    ),
    "a leader with a class": (
        "6 Orcs: AC 6; HD 1; Dmg 1-8\nOrc leader (F3): AC 4; hp 22; Dmg 1-8",
        ["count=6", "name=Orc leader&group=fighter&level=3&hp=22"],
    ),
    "a class after the colon": ("Brother Hask: C4; AC 3; hp 22", ["name=Brother Hask&group=cleric&level=4"]),
    "men of level 0, with dogs": (
        "4 guards (AC 5; LVL 0; hp 4 each; D 1-6) with 2 curs (AC 6; HD 2; D 2-8)",
        ["count=4&group=fighter&level=0", "count=2&name=curs"],
    ),
    "typed in haste": ("4 gnolls ac5 hd2 2d4", ["count=4&ac=5&hd=2&routine=2d4"]),
    "names beside a block": ("Hob: AC 4; HD 3; Dmg 1-6\n2 wolves", ["name=Hob", "count=2&name=Wolf"]),
    "attacks counted in words": ("Eel (AC 7, HD 2, hp 9): 2 attacks for 1-6 each.", ["hp=9&routine=1d6/1d6"]),
    "a heading over Statistics": ("## Eel\n**Statistics:** AC 7, C1, hp 5", ["name=Eel&ac=7&group=cleric"]),
    "free text before the next block": (
        "Eel: AC 7; HD 2; SA trips on a 19 or 20\nPike: AC 4; HD 5",
        ["name=Eel", "name=Pike&ac=4"],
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


def test_nothing_is_read_from_a_description():
    text = "Eel\nARMOR CLASS: 7\nHIT DICE: 2\nXP VALUE: 65\nIt is immune to fire; spells: sleep. It has hp 9."
    (eel,) = read_stat_blocks(text)
    assert eel.inputs.keys() == {"name", "group", "ac", "hd", "xp"} and "immune to fire" in eel.asides["notes"]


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


@pytest.mark.parametrize(
    "piece",
    [
        "AC 1 ",
        "AC 1; HD 1\n",
        "(hp 1) ",
        "SA a, ",
        "AC\tHD\n",
        "HD: 1\t2\n",
        "Orc\n",
        "AC:\n1\nHD:\n1\n",
        "AC\nHD\nOrc\n1\n",
    ],
)
def test_the_work_grows_in_step_with_the_text(piece):
    short, long = (steps_taken("Orc: AC 1; HD 1; " + piece * times) for times in (200, 800))
    assert long < 5 * short
