"""Every result of a release, for seeded inputs, and every house-rule key that it took. `tools/record.py` makes them."""

import json
import lzma
from copy import deepcopy
from fractions import Fraction
from pathlib import Path

import pytest

from calculators import InputError, calculate
from calculators.catalogue import NAMES
from calculators.rules.book import Rulebook, Rules
from calculators.rules.files import standard_book
from publishing.house_rules.keys import SECTIONS, key_list
from publishing.house_rules.values import kind_of
from tests.asking import rendered
from tests.rules.kick_0_1 import CALCULATOR

RELEASED = json.loads(lzma.decompress(Path(__file__).with_name("released-0.1.0.json.xz").read_bytes()))


def as_it_was_read(case):
    """Inputs that ask what the release answered, where it misread them."""
    name, inputs = case["calculator"], case["inputs"]
    if name in ("knockdown", "options"):
        # A bow was taken for a melee weapon.
        return {"attack": "melee", **inputs}
    if name == "initiative" and inputs["rules"] == "tactics":
        # A spell was given the weapon's phase.
        return {**inputs, "casting_time": ""}
    if name == "character":
        # A card with armour and no AC showed 10, whatever the armour came to.
        return {"ac": "10", **inputs}
    return inputs


def has_been_corrected(case, book):
    inputs = case["inputs"]
    throws_a_sword = inputs.get("thrown") and not book.find(f"weapons.{inputs.get('weapon', 'long-sword')}.thrown")
    return case.get("errors") == ["fastdraw"] or (throws_a_sword and inputs.get("half_move"))


def found(case, book):
    try:
        values = calculate(case["calculator"], as_it_was_read(case), book).values
    except InputError as error:
        return {"errors": sorted(error.fields)}
    return {"values": {key: str(values.get(key)) for key in case.get("values", values)}}


@pytest.mark.parametrize("table", RELEASED["tables"], ids=["standard", "every ruling switched"])
@pytest.mark.parametrize("name", NAMES)
def test_released_results_stand(house, name, table):
    book = house(table["house_rules"]).book
    cases = [case for case in table["cases"] if case["calculator"] == name and not has_been_corrected(case, book)]
    assert len(cases) >= 30
    for case in cases:
        assert {"calculator": name, "inputs": case["inputs"], **found(case, book)} == case


def test_released_house_rule_keys_take_what_they_took():
    groups = [group for section in SECTIONS for group in key_list(section)]
    now = {f"{group.heading}.{key}": group.expected for group in groups for key in group.standard}
    assert {key: now.get(key) for key in RELEASED["house_rule_keys"]} == RELEASED["house_rule_keys"]


def test_a_calculator_written_by_the_releases_guide_still_works():
    data = deepcopy(standard_book().data)
    data["classic"]["kick"] = {"attack": -2}
    book = Rulebook(data)

    def kick(**given):
        return CALCULATOR.explain(CALCULATOR.read(given, book), Rules(book, "classic"))

    answer = kick(level="7", target_ac="5", prone="1")
    assert (answer.values["need"], answer.values["chance"], answer.values["effect"]) == (
        7,
        Fraction(7, 10),
        "The foe staggers back.",
    )
    assert '<a href="kick/">Kick (−2)</a>' in rendered(answer)
    assert [kick(roll=roll).values["after_roll"] for roll in ("11", "12")] == [0, 1]
    assert kick(helpless="1").values["chance"] == 1
    assert kind_of("classic.kick.attack").expected == "a whole number from -30 to 30"
