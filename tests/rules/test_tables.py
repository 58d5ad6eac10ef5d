"""Every cell of every table, through the calculator that uses it."""

from fractions import Fraction

import pytest

from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from tests.asking import ask
from tests.rules import tables

SAVES = ("death", "magic", "reflex", "resist", "illusion", "willpower")
HAZARDS = (
    "acid",
    "crushing-blow",
    "disintegrate",
    "fall",
    "magical-fire",
    "normal-fire",
    "cold",
    "lightning",
    "electricity",
)
WEAPON_BY_COLUMN = ("long-sword", "long-bow", "hand-crossbow", "light-crossbow", "heavy-crossbow", "sling")


def levels(band):
    low, _, high = band.replace("+", "-99").partition("-")
    return range(int(low), int(high or low) + 1)


def first(row):
    return " ".join(row[:2])


@pytest.mark.parametrize("row", tables.THAC0, ids=first)
def test_thac0_by_class(row):
    found = [ask("to-hit", f"group={row[0]}&level={level}").values["thac0"] for level in range(1, 100)]
    assert found == [int(cell) for cell in row[1:] + row[-1:] * 79]


def test_thac0_by_hit_dice():
    found = [ask("to-hit", f"group=monster&hd={dice}").values["thac0"] for dice in ("1/2", "1-1", *range(1, 19))]
    assert found == [int(cell) for cell in tables.MONSTER_THAC0]


@pytest.mark.parametrize("row", tables.SAVES, ids=first)
def test_saves(row):
    for level in levels(row[1]):
        found = [ask("saving-throw", f"group={row[0]}&level={level}&save={save}").values["need"] for save in SAVES]
        assert found == [int(cell) for cell in row[2:]]


@pytest.mark.parametrize("row", tables.ITEM_SAVES, ids=first)
def test_item_saves(row):
    found = [ask("item-save", f"item={row[0]}&hazard={hazard}").values.get("need", "-") for hazard in HAZARDS]
    assert list(map(str, found)) == row[1:]


@pytest.mark.parametrize("row", tables.ATTACK_RATES, ids=first)
def test_attack_rates(row):
    for level in levels(row[0]):
        found = [ask("attacks", f"level={level}&weapon={weapon}").values["rate"] for weapon in WEAPON_BY_COLUMN]
        assert found == [Fraction(cell) for cell in row[1:]]


@pytest.mark.parametrize("rules", ["classic", "tactics"])
@pytest.mark.parametrize("row", tables.VISIBILITY, ids=first)
def test_visibility(row, rules):
    melee, missile, elfsight = map(int, row[2:])
    cases = {"": melee, "attack=missile": missile, "elfsight=1": melee + elfsight}
    cases["attack=missile&elfsight=1"] = missile + elfsight
    assert {
        case: 10 - ask("to-hit", f"rules={rules}&{row[0]}={row[1]}&{case}").values["need"] for case in cases
    } == cases


@pytest.mark.parametrize("row", tables.SHIELDS, ids=first)
def test_shields(row):
    plain, specialised = (f"armour=0&shield={row[0]}&shield_specialised={on}" for on in (0, 1))
    found = [
        ask("armour-class", f"{query}&attack={attack}").values[key]
        for attack, key in (("melee", "ac"), ("melee", "shield_covers"), ("missile", "ac"))
        for query in (plain, specialised)
    ]
    assert found == [int(cell) for cell in row[1:]]


def test_weapons():
    columns = ("size", "phase", "knockdown", "damage", "damage_large")
    weapons = {key: weapon for key, weapon in standard_book().find("weapons").items() if key != "bare-hands"}
    assert [[key, *(weapon[column] for column in columns)] for key, weapon in weapons.items()] == tables.WEAPONS


@pytest.mark.parametrize(
    ("situation", "classic", "tactics"),
    [
        ("higher_ground=1", 1, 1),
        ("invisible=1", -4, -4),
        ("off_balance=1", 2, 2),
        ("prone=1", 4, 4),
        ("surprised=1", 1, 1),
        ("attack=missile&range=long", -5, -5),
        ("attack=missile&range=medium", -2, -2),
        ("range=long", 0, 0),
        ("facing=rear", 2, 2),
        ("facing=flank", 0, 1),
        ("called_shot=normal", -4, -4),
        ("charging=1", 2, 2),
        ("charging=1&attack=missile", 0, 0),
        ("attack=missile&range=point-blank", 2, 2),
        ("covering=1", 0, 2),
        ("covering=1&attack=missile", 0, 2),
        ("mounted=1", 0, 1),
        ("target_mounted=1", 0, -1),
        ("mounted=1&target_mounted=1", 0, 0),
        ("mounted=1&higher_ground=1", 1, 1),
        ("free_attack=1", 0, 4),
    ],
)
def test_modifiers_to_hit(situation, classic, tactics):
    found = [10 - ask("to-hit", f"rules={rules}&{situation}").values["need"] for rules in ("classic", "tactics")]
    assert found == [classic, tactics]


def test_modifiers_to_initiative():
    flags = {"hasted": -2, "slowed": 2, "higher_ground": -1, "set_for_charge": -2, "slippery": 2, "deep_water": 4}
    flags |= {"foreign": 6, "hindered": 3, "waiting": 1, "weapon_magic": -1}
    manoeuvres = {"disarm": 1, "expert_disarm": 2, "grab": 1, "sap": 1}
    assert {key: ask("initiative", f"{key}=1").values["modifier"] for key in flags} == flags
    assert {key: ask("initiative", f"manoeuvre={key}").values["modifier"] for key in manoeuvres} == manoeuvres


def test_drawing_times():
    skills = ("non-proficient", "proficient", "specialised", "double-specialised")
    assert [ask("attacks", f"skill={skill}").values["drawing"] for skill in skills] == [5, 3, 2, 1]
    assert [ask("attacks", f"skill={skill}&fastdraw=1").values["drawing"] for skill in skills[1:]] == [2, 1, 0]


def test_tables_by_size():
    sizes = ("tiny", "small", "medium", "large", "huge", "gargantuan")

    def by_size(name, query, key):
        return [ask(name, "rules=tactics&" + query.format(size)).values[key] for size in sizes]

    assert by_size("initiative", "natural=1&size={}", "phase") == [
        "very-fast",
        "very-fast",
        "fast",
        "average",
        "slow",
        "very-slow",
    ]
    assert by_size("overbear", "target_group=monster&target_hd=1/2&target_size={}", "target_strength") == [
        3,
        7,
        10,
        14,
        17,
        21,
    ]
    faces_of_twelve = [
        chance / Fraction(13, 20) * 12 for chance in by_size("knockdown", "die=d12&target_size={}", "on_hit")
    ]
    assert faces_of_twelve == [10, 8, 6, 4, 2, 0]


def test_a_look_up_outside_a_table_fails():
    with pytest.raises(LookupError):
        Rules(standard_book(), "classic").row("classic.saves.cleric", 0)
