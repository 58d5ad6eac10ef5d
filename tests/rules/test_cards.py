"""Saves that only some modifiers reach, protective magic, and a card's wounds."""

from urllib.parse import parse_qsl

import pytest

from calculators import calculate
from tests.asking import ask, rendered

SAVES = ("death", "magic", "reflex", "resist", "illusion", "willpower")


def gains(query, base="con=15"):
    with_it, without = ask("character", f"{base}&{query}").values, ask("character", base).values
    return [without[save] - with_it[save] for save in SAVES]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("race=dwarf", [4, 4, 0, 0, 4, 4]),
        ("race=halfling", [4, 4, 0, 0, 4, 4]),
        ("race=gnome", [0, 4, 0, 0, 4, 4]),
        ("modifier1=Luck&modifier_saves1=1", [1] * 6),
        ("modifier1=Periapt&modifier_amount1=3&modifier_saves1=1&modifier_death1=1", [3, 0, 0, 0, 0, 0]),
        ("ring=4", [2] * 6),
        ("ring=1&cloak=2&worn=leather", [3] * 6),
        ("cloak=2&shield=small", [0] * 6),
    ],
)
def test_what_each_adds_to_the_six_saves(query, expected):
    assert gains(query) == expected


@pytest.mark.parametrize(("con", "bonus"), [(3, 0), (4, 1), (6, 1), (7, 2), (11, 3), (13, 3), (14, 4), (18, 5)])
def test_a_dwarfs_bonus_goes_by_constitution(con, bonus):
    assert gains("race=dwarf", f"con={con}")[1] == bonus


def test_a_calculator_agrees_with_the_card():
    sheet = dict(parse_qsl("race=dwarf&con=15&modifier1=Boots&modifier_saves1=1&modifier_reflex1=1&ring=1"))
    answer, on_the_card = calculate("saving-throw", you=sheet), calculate("character", sheet)
    assert [answer.values[save] for save in SAVES] == [on_the_card.values[save] for save in SAVES]


@pytest.mark.parametrize(
    ("query", "ac"),
    [
        ("worn=bracers&bracers_ac=6&dex=16", 4),
        ("worn=bracers&bracers_ac=6&ring=2&cloak=1", 3),
        ("worn=chain-mail&ring=6", -1),
        ("worn=chain-mail&worn_magic=1&ring=2", 4),
        ("worn=chain-mail&cloak=2", 5),
        ("worn=leather&worn_magic=1&cloak=2", 7),
        ("ac=5&ring=2", 5),
    ],
)
def test_bracers_rings_and_cloaks(query, ac):
    assert ask("character", query).values["ac"] == ac


def test_bracers_count_against_an_overbear():
    sheet = {"worn": "bracers", "bracers_ac": "6", "ring": "1"}
    assert calculate("overbear", {"rules": "tactics"}, foe=sheet).values["need"] == 20 - 5


def test_a_typed_ac_wins_over_typed_armour_on_every_page():
    both = {"ac": "9", "armour": "5"}
    assert calculate("character", both).values["ac"] == calculate("armour-class", you=both).values["ac"] == 9
    assert calculate("to-hit", foe=both).values["need"] == 20 - 9


@pytest.mark.parametrize(
    ("held", "buckler", "medium"),
    [
        ("weapon1=long-sword", 4, 4),
        ("weapon1=two-handed-sword", 5, 5),
        ("weapon1=long-bow", 4, 5),
        ("weapon1=heavy-crossbow", 4, 5),
        ("weapon1=long-sword&weapon2=dagger&two_weapons=1", 5, 5),
    ],
)
def test_a_shield_needs_a_free_hand_but_a_buckler_goes_with_a_bow(held, buckler, medium):
    found = [
        ask("character", f"worn=chain-mail&{held}&shield={shield}").values["ac"] for shield in ("buckler", "medium")
    ]
    assert found == [buckler, medium]


def test_a_card_shows_all_that_was_entered():
    shown = rendered(
        ask("character", "group=monster&str=18/76&hp_each=7,5,4&morale=12&hit_only_by=%2B2&regeneration=3")
    )
    assert all(words in shown for words in ("18/76", "7, 5, 4", "Morale", "+2", "3 a round"))
