"""A weapon's plus, skill, haste and slow mean one thing on every page."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlencode

import pytest

from calculators.views.catalogue import names
from tests.asking import applied, ask, on_a_page, rendered, values

T = "rules=tactics&"


def on_the_form(name, query):
    """The results for the address that the page writes, once it is seen to show the same."""
    if name == "character":
        return values(name, query)
    reply = on_a_page(name, query)
    found = values(name, urlencode(reply["address"]))
    assert dict(re.findall(r'data-value="(\w+)" data-exact="([^"]*)"', unescape(reply["summary"]))) == found
    return found


@pytest.mark.parametrize(
    ("name", "query", "expected"),
    [
        ("knockdown", T + "level=7&weapon=morning-star&weapon_magic=4&target_ac=5", "need=5&die=12"),
        ("to-hit", "level=7&weapon_magic=1&bonus=1&skill=specialised&target_ac=0", "need=11"),
        ("to-hit", "weapon=long-sword&weapon_magic=1&skill=double-specialised&roll=19&then=3", "damage=6"),
        ("to-hit", "weapon=long-bow&skill=specialised&roll=19&then=3", "need=10&damage=3"),
        ("to-hit", "group=mage&skill=non-proficient", "need=15"),
        ("to-hit", "group=mage&group2=cleric&skill=non-proficient", "need=13"),
        ("sap", "weapon_magic=2&roll=19&then=3", "need=16&damage=3"),
        ("sap", "weapon=bare-hands&roll=19", "next=1d2&on_hit=3/40"),
        ("parry", "level=9&weapon_magic=1&target_weapon_magic=3", "need=14"),
        ("parry", "level=7&target_skill=non-proficient&target_group=mage", "need=9"),
        ("block", T + "level=7&ac=1&dex_adjustment=-4&slowed=1", "unblocked=1/2"),
        ("defensive-parry", "level=7&ac=4&slowed=1", "ac=4"),
        ("initiative", T + "hasted=1&attacks=3/2", "phases=Very fast, Fast, Very slow"),
        ("attacks", "level=7&skill=specialised", "rate=2&drawing=2"),
        ("attacks", "level=7&hasted=1", "rate=3"),
        ("attacks", T + "two_weapons=1&hasted=1", "rate=4"),
        ("attacks", "slowed=1&round=2", "rate=1/2&this_round=0&next_round=1"),
        ("attacks", "level=7&slowed=1&hasted=1", "rate=3/2"),
        ("movement", T + "hasted=1&pace=run", "distance=48"),
        ("movement", T + "slowed=1&move=9", "distance=9/2"),
        ("initiative", T + "hasted=1", "phases=Very fast, Very slow"),
        ("initiative", T + "hasted=1&natural=1", "phases=Very fast, Very slow"),
        ("initiative", T + "slowed=1&natural=1&attacks=4", "phases=Slow, Slow"),
        ("initiative", "weapon_magic=2&target_slowed=1", "chance=79/100"),
        ("initiative", "slowed=1&target_weapon_magic=2", "chance=3/20"),
        ("initiative", "hasted=1&casting_time=3", "segment=3&modifier=0"),
        ("to-hit", "slowed=1", "need=14"),
        ("to-hit", "slowed=1&hasted=1", "need=10"),
        ("to-hit", "target_ac=3&target_dex_adjustment=-2&target_slowed=1", "need=11"),
        ("armour-class", "armour=5&dex_adjustment=-2&slowed=1", "ac=9"),
        ("block", T + "slowed=1", "need=20"),
        ("character", "str=5&weapon1=long-bow&weapon2=light-crossbow", "hit1=-2&damage1=1d6-1&hit2=0"),
        ("character", "str=18&weapon1=long-bow", "hit1=0&damage1=1d6"),
    ],
)
def test_on_a_form(name, query, expected):
    assert on_the_form(name, query).items() >= dict(parse_qsl(expected)).items()


def test_in_a_link_the_bonus_is_whole_and_the_working_gives_its_parts():
    answer = ask("to-hit", "bonus=4&weapon_magic=2&skill=specialised")
    assert answer.values["need"] == 6
    assert all(part in rendered(answer) for part in ("Your bonus (+1)", "magic (+2)", "Specialised (+1)"))
    assert values("initiative", T + "hasted=1&attacks=2")["phases"] == "Average, Slow"


@pytest.mark.parametrize("name", names())
def test_a_fact_has_one_control_on_a_page(name):
    for rules in ("classic", "tactics"):
        traits = [
            field.trait.replace("specialist", "skill") for field in applied(name, {"rules": rules}) if field.trait
        ]
        assert len(traits) == len(set(traits))


def test_haste_gives_the_attacks_for_a_two_handed_disarm():
    assert "you have only" not in ask("disarm", "two_handed=1&hasted=1").caption


def test_haste_says_that_it_leaves_a_spell_alone():
    assert ask("initiative", "hasted=1&casting_time=3").caption.startswith("Haste does not change a spell.")


@pytest.mark.parametrize("then", ["", "18", "3"])
def test_an_opposed_roll_that_cannot_win_is_one_sentence(then):
    answer = ask("disarm", T + f"defensive=1&level=9&roll=12&then={then}")
    assert (answer.headline, answer.caption) == ("Disarmed", "Foe's roll to hit cannot win, whatever it shows.")
