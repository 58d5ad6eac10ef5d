"""What holds for every calculator."""

import re
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, product
from random import Random
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators import InputError, calculate
from calculators.formats.fields import Choice, Flag, Number
from calculators.formats.links.reading import link_fields
from calculators.rules.files import standard_book
from calculators.views.answer import Bars
from calculators.views.catalogue import find, names
from calculators.worker.pages import respond
from tests.asking import EXAMPLES, applied, ask, rendered

BOOK = standard_book()
LONG_MENU = 12
DICE = ("0", "1d1-999", "20d100+999")
EXTREME_TEXT = {
    **dict.fromkeys(("damage", "damage_large", "hp_dice"), DICE),
    **dict.fromkeys(("name", "modifier", "routine_names", "notes"), ("x" * 100,)),
    "hd": ("1/2", "99-99", "99+99"),
    "then": ("1", "99999"),
    **dict.fromkeys(("rate", "attacks"), ("1/9", "20")),
    "routine": ("0", "/".join(["20d100"] * 12)),
    "hp_each": ("1,9999",),
    **dict.fromkeys(("power_damage", "power_rounds", "power_onset"), DICE),
}


def extremes(field):
    """Every option, or both limits."""
    if isinstance(field, Choice):
        return list(field.options)
    if isinstance(field, Number):
        return [str(field.low), str(field.high)]
    return (
        ["", "1"]
        if isinstance(field, Flag)
        else list(EXTREME_TEXT[field.key.removeprefix("target_").rstrip("0123456789")])
    )


def making_it_apply(field, fields):
    """Inputs under which this field is part of the question."""
    inputs = {}
    for clause in field.when[0]:
        key, allowed = next(iter(clause.items()))
        other = next((each for each in fields if each.key == key), None)
        assert other, f"{field.key} is never shown, as it waits for {key}, which is not on the form"
        inputs |= ({} if other is field else making_it_apply(other, fields)) | {
            key: extremes(other)[-1] if allowed[0] == "*" else allowed[0]
        }
    return inputs


def check(name, inputs):
    try:
        answer = calculate(name, inputs)
    except InputError as error:
        assert error.fields and set(error.fields) <= set(inputs)
        return
    found = answer.values
    assert answer.headline and "{" not in rendered(answer)
    assert all(
        0 <= found[key] <= 1 and isinstance(found[key], Fraction) for key in ("chance", "hit", "on_hit") if key in found
    )
    if "on_hit" in found:
        assert found["chance"] == found["hit"] * found["on_hit"]


@pytest.mark.parametrize("name", names())
def test_every_option_and_limit_gives_an_answer_or_a_field_error(name):
    """A card's later weapons, modifiers and powers are like its first. A long menu takes the rule sets in turn."""
    fields, only_in = find(name).form(BOOK).fields, find(name).only_in
    for rules in ("classic", "tactics"):
        check(name, {"rules": only_in or rules})
    for field in (field for field in fields if name != "character" or not re.search(r"([3-9]|\d\d)$", field.key)):
        needed, texts = making_it_apply(field, fields), [text for text in extremes(field) if text != field.default]
        sets = [one] if (one := needed.get("rules", only_in)) else ["classic", "tactics"]
        for rules, text in zip(cycle(sets), texts) if len(texts) > LONG_MENU else product(sets, texts):
            check(name, {"rules": rules, **needed, field.key: text})


@pytest.mark.parametrize("name", names())
def test_past_a_limit_is_a_field_error(name):
    for field in find(name).form(BOOK).fields:
        for text in (field.low - 1, field.high + 1) if isinstance(field, Number) else ("?" * (field.longest + 1),):
            with pytest.raises(InputError) as error:
                calculate(name, {field.key: str(text)})
            assert list(error.value.fields) == [field.key]


@pytest.mark.parametrize("name", names())
@settings(max_examples=20)
@given(data=st.data())
def test_any_mix_of_extremes(name, data):
    choices = {field.key: st.sampled_from(extremes(field)) for field in find(name).form(BOOK).fields}
    check(name, data.draw(st.fixed_dictionaries({}, optional=choices)))


@settings(max_examples=50)
@given(st.sampled_from(find("sap").form(BOOK).fields), st.text() | st.text("0123456789dD+-−/½. ", max_size=8))
def test_any_text_is_read_or_refused(field, text):
    with suppress(InputError):
        assert 0 <= calculate("sap", {field.key: text}).values["chance"] <= 1


@pytest.mark.parametrize(("name", "query"), EXAMPLES)
def test_an_example_uses_all_its_inputs_and_shows_its_working(name, query):
    answer = ask(name, query)
    assert answer.values and answer.working
    assert "Not used" not in rendered(answer)
    assert {pair.split("=")[0] for pair in query.split("&")} <= link_fields(find(name).form(BOOK), BOOK).keys()


def on_a_page(name, rules, typed):
    """The answer for the address that a page writes. `typed` has the text of each fact, by its owner."""
    sides = {owner: {"changes": typed.get(owner, {})} for owner in ("you", "foe")}
    return calculate(name, respond(BOOK, name, rules, "", sides, typed)["address"])


def with_inputs(typed, fields, inputs):
    typed = {owner: dict(facts) for owner, facts in typed.items()}
    for field in (field for field in fields if field.key in inputs):
        typed.setdefault(field.owner or "page", {})[field.fact] = inputs[field.key]
    return typed


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_each_option_links_to_a_calculator_that_agrees(rules):
    """The linked page is given the same facts, as the site would give them."""
    fields, random = find("options").form(BOOK).fields, Random(0)
    usual = {"level": ("3", "12"), "damage": ("1d6+1",), "bonus": ("-3", "5"), "damage_bonus": ("-3", "5")}
    for _ in range(20):
        share = random.choice((0.1, 0.3, 0.5))
        inputs = {
            each.key: random.choice(usual.get(each.key.removeprefix("target_")) or extremes(each))
            for each in fields
            if random.random() < share
        } | {"rules": rules}
        typed = with_inputs({}, applied("options", inputs), inputs)
        working = on_a_page("options", rules, typed).working
        for bar in (bar for block in working if isinstance(block, Bars) for bar in block.bars):
            name, _, query = bar.link.partition("?")
            linked = with_inputs(typed, find(name).form(BOOK).fields, dict(parse_qsl(query)))
            assert on_a_page(name, rules, linked).values["chance"] == bar.chance, (bar.label, typed)


def test_options_gives_each_manoeuvre_the_bonus_and_ac_that_it_needs():
    foe = "level=7&target_level=3&target_ac=5&target_bonus=3&target_save_bonus=1&target_natural_ac=8"
    classic, tactics = ask("options", foe).values, ask("options", f"rules=tactics&{foe}").values
    assert classic["disarm"] == Fraction(2, 5) * Fraction(14, 20)
    assert classic["parry"] == Fraction(1, 5)
    assert tactics["overbear"] == ask("overbear", "rules=tactics&level=7&target_ac=8").values["chance"]
