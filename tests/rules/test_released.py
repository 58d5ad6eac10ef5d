"""Every result of a release, for seeded inputs, and every house-rule key that it took. `tools/record.py` makes them."""

import json
import lzma
from collections import Counter
from copy import deepcopy
from fractions import Fraction
from pathlib import Path

import pytest
from tests.rules.kick_0_1 import CALCULATOR

from calculators import InputError, calculate
from calculators.rules.book import Rulebook, Rules
from calculators.rules.files import standard_book
from publishing.house_rules.keys import SECTIONS, key_list
from publishing.house_rules.values import kind_of
from tests.asking import rendered
from tests.rules.dm import Dm


def recorded(name):
    return json.loads(lzma.decompress(Path(__file__).with_name(f"{name}.json.xz").read_bytes()))


RELEASES = {name: recorded(f"released-{name}") for name in ("0.1.0", "e937653")}


def as_it_was_read(case):
    """Inputs that ask what the first release answered, where it misread them."""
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


def without_corrections(case):
    """Less the results that were wrong: Classic kept shield and Dexterity from the rear, and a bow took no penalty."""
    name, inputs, values = case["calculator"], case["inputs"], dict(case.get("values", {}))
    if inputs["rules"] == "classic":
        prefix = "" if name == "armour-class" else "target_"
        is_defended = inputs.get(f"{prefix}shield", "none") != "none" or "-" in inputs.get(
            f"{prefix}dex_adjustment", ""
        )
        values = {} if inputs.get("facing") == "rear" and is_defended else values
        values.pop("rear", None), values.pop("ac_rear", None)
    if name == "character" and (int(inputs.get("str", 10)) < 8 or "-" in inputs.get("strength_damage", "")):
        bows = tuple(slot for slot in "1234" if inputs.get(f"weapon{slot}", "").endswith("-bow"))
        values = {key: text for key, text in values.items() if not (key.endswith(bows) and "rate" not in key)}
    return case | {"values": values} if "values" in case else case


def found(case, inputs, book):
    try:
        values = calculate(case["calculator"], inputs, book).values
    except InputError as error:
        return {"errors": sorted(error.fields)}
    return {"values": {key: str(values.get(key)) for key in case.get("values", values)}}


@pytest.mark.parametrize("rulings", [0, 1], ids=["standard", "every ruling switched"])
@pytest.mark.parametrize("release", RELEASES)
def test_released_results_stand(house, release, rulings):
    table, first = RELEASES[release]["tables"][rulings], release == "0.1.0"
    book, held = house(table["house_rules"]).book, Counter()
    for case in map(without_corrections, table["cases"]):
        if first and has_been_corrected(case, book):
            continue
        inputs = as_it_was_read(case) if first else case["inputs"]
        assert {**case, **found(case, inputs, book)} == case
        held[case["calculator"]] += 1
    assert len(held) == 24 and min(held.values()) >= 30


@pytest.mark.parametrize("fight", recorded("fights-e937653"))
def test_a_released_fight_opens_in_mid_attack_and_undoes_to_its_start(fight):
    dm = Dm()
    for step in fight["steps"]:
        dm.takes(step)
    for was in reversed(fight["seen"]):
        now = dm.tap("").fight
        creatures = [[each.name, each.hit_points, sorted(each.states)] for each in now.present]
        assert {"round": now.round, "acting": dm.acting if now.order else None, "creatures": creatures} == was
        dm.undo()
    assert dm.stored == {}


@pytest.mark.parametrize("release", RELEASES)
def test_released_house_rule_keys_take_what_they_took(release):
    released = RELEASES[release]["house_rule_keys"]
    groups = [group for section in SECTIONS for group in key_list(section)]
    now = {f"{group.heading}.{key}": group.expected for group in groups for key in group.standard}
    assert {key: now.get(key) for key in released} == released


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
