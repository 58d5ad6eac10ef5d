"""Every result of a release, for seeded inputs, and every house-rule key that it took. `tools/record.py` makes them."""

import json
import lzma
from pathlib import Path

import pytest

from calculators import InputError, calculate
from calculators.catalogue import NAMES
from publishing.house_rules.keys import SECTIONS, key_list

RELEASED = json.loads(lzma.decompress(Path(__file__).with_name("released-0.1.0.json.xz").read_bytes()))


def found(case, book):
    try:
        values = calculate(case["calculator"], case["inputs"], book).values
    except InputError as error:
        return {"errors": sorted(error.fields)}
    return {"values": {key: str(values.get(key)) for key in case.get("values", values)}}


@pytest.mark.parametrize("table", RELEASED["tables"], ids=["standard", "every ruling switched"])
@pytest.mark.parametrize("name", NAMES)
def test_released_results_stand(house, name, table):
    book = house(table["house_rules"]).book
    cases = [case for case in table["cases"] if case["calculator"] == name]
    assert len(cases) >= 50
    for case in cases:
        assert {"calculator": name, "inputs": case["inputs"], **found(case, book)} == case


def test_released_house_rule_keys_take_what_they_took():
    groups = [group for section in SECTIONS for group in key_list(section)]
    now = {f"{group.heading}.{key}": group.expected for group in groups for key in group.standard}
    assert {key: now.get(key) for key in RELEASED["house_rule_keys"]} == RELEASED["house_rule_keys"]
