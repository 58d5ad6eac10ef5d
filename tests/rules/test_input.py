"""What players really type, and what they are told when it will not do."""

from fractions import Fraction
from urllib.parse import urlencode

import pytest

from calculators import InputError, calculate
from calculators.formats.hit_dice import read_hit_dice, write_hit_dice
from calculators.game.dice import read_dice
from calculators.text import percent
from tests.asking import on_a_page, rendered


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("group", " Thief ", "rogue"),
        ("group", "PALADIN", "fighter"),
        ("group", "druid", "cleric"),
        ("group", "Magic User", "mage"),
        ("bonus", "+2", "2"),
        ("bonus", " 2", "2"),
        ("target_ac", "−3", "-3"),
        ("target_ac", "\u2014 3", "-3"),
        ("level", "07", "7"),
        ("str", "18 (76)", "18/76"),
        ("str", "18/5", "18/05"),
        ("str", "18/100", "18/00"),
        ("light", "Full Moon", "full-moon"),
        ("prone", "true", "1"),
    ],
)
def test_other_spellings(key, typed, meant):
    reply = on_a_page("grab", urlencode({key: typed}))
    assert reply["read"] == {key: meant}
    assert reply["summary"] == on_a_page("grab", urlencode({key: meant}))["summary"] != ""
    assert calculate("grab", {key: typed}).values == calculate("grab", {key: meant}).values


def test_a_link_may_spell_the_rule_set_with_a_capital():
    capital, small, other = (calculate("grab", {"rules": each}).values for each in ("Tactics", "tactics", "classic"))
    assert capital == small != other


def test_a_link_turns_a_flag_off_with_a_zero():
    assert [calculate("to-hit", {"prone": each}).values["need"] for each in ("0", "1")] == [10, 6]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("½", "1/2"), ("0.5", "1/2"), ("1–1", "1-1"), ("4 + 3", "4+3"), ("4 3", "4+3"), ("4D8+3", "4+3"), ("4+", "4")],
)
def test_hit_dice(typed, meant):
    assert write_hit_dice(read_hit_dice(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d6", "1d6"),
        ("1D6 + 1", "1d6+1"),
        ("1d6 1", "1d6+1"),
        ("1d4−1", "1d4-1"),
        ("2-7", "1d6+1"),
        ("2–8", "2d4"),
        ("3-18", "3d6"),
        ("3-9", "2d4+1"),
        ("4", "4"),
        ("20d100", "20d100"),
    ],
)
def test_damage(typed, meant):
    assert str(read_dice(typed)) == meant


@pytest.mark.parametrize(
    ("key", "typed", "sentence"),
    [
        ("level", "seven", "Level takes a whole number from 0 to 99."),
        ("level", "7.5", "Level takes a whole number"),
        ("level", "-1", "Level takes a whole number"),
        ("level", "1_0", "Level takes a whole number"),
        ("level", "9" * 101, "Level takes at most 100 characters."),
        ("target_ac", "-21", "Foe's AC takes a whole number from −20 to 20."),
        ("roll", "21", "Your d20 takes a whole number from 1 to 20."),
        ("group", "ninja", "Class takes fighter, cleric, rogue, mage or monster."),
        ("rules", "5e", "Rule set takes classic or tactics."),
        ("hd", "4d6", "Hit Dice takes 1/2, 1-1"),
        ("hd", "0", "Hit Dice takes 1/2, 1-1"),
        ("damage", "21d6", "Damage takes at most 20 dice of at most 100 sides"),
        ("damage", "1d101", "Damage takes at most 20 dice"),
        ("damage", "1-5000", "Damage takes at most 20 dice"),
        ("damage", "1d0", "Damage takes dice such as"),
        ("damage", "7-2", "Damage takes a range that runs from low to high"),
        ("prone", "maybe", "Foe prone takes 1 for on or 0 for off."),
    ],
)
def test_bad_input_names_the_field_and_what_it_takes(key, typed, sentence):
    with pytest.raises(InputError) as error:
        calculate("sap", {key: typed})
    assert list(error.value.fields) == [key]
    assert error.value.fields[key].startswith(sentence)


@pytest.mark.parametrize(
    ("name", "inputs", "keys"),
    [
        ("to-hit", {"level": "x", "bonus": "y", "target_ac": "5"}, {"level", "bonus"}),
        ("to-hit", {"group": "mage", "level": "0"}, {"level"}),
        ("disarm", {"target_group": "rogue", "target_level": "0"}, {"target_level"}),
        ("to-hit", {"called_shot": "difficult"}, {"called_shot"}),
        ("fireball", {}, {"calculator"}),
    ],
)
def test_inputs_that_cannot_go_together(name, inputs, keys):
    with pytest.raises(InputError) as error:
        calculate(name, inputs)
    assert set(error.value.fields) == keys


def test_a_blank_is_the_default():
    assert calculate("to-hit", {"level": " ", "light": ""}).values == calculate("to-hit", {}).values


def test_unknown_keys_are_ignored():
    assert calculate("to-hit", {"utm_source": "chat", "q": "x" * 500}).values == calculate("to-hit", {}).values


def test_a_name_stays_text():
    page = rendered(calculate("character", {"name": '<b x="1">{thac0}</b>'}))
    assert "&lt;b x=&quot;1&quot;&gt;{thac0}&lt;/b&gt;" in page
    assert "<b x" not in page


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/100000", "<0.1%"), ("7/400", "1.8%"), ("9/20", "45%"), ("99999/100000", ">99.9%"), ("1", "100%")],
)
def test_a_percentage_never_rounds_to_a_false_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown
