"""An answer can be trusted without reading the form: whatever moves a result is named beside it."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from calculators.formats.fields import Choice, Flag, Number
from calculators.rules.files import standard_book
from calculators.views.catalogue import find, names
from tests.asking import on_a_page
from tests.rules.test_catalogue import extremes, making_it_apply


def another_value(field):
    if isinstance(field, Number):
        return str(field.high if field.high < 20 else min(field.high, int(field.default or field.start or 0) + 7))
    if field.trait.endswith(".group"):
        return "mage"
    usual = {"hd": "9", "damage": "2d6", "rate": "3"}.get(field.key.removeprefix("target_").rstrip("1234"))
    return usual or [text for text in extremes(field) if text != field.default][-1]


def look(name, inputs):
    """Return the results, what the titles and chips say, and the words of the answer."""
    reply = on_a_page(name, urlencode(inputs))
    titles = [part for side in reply["sides"].values() for part in side["title"]]
    said = "|".join([*titles, *(chip["text"] for chip in reply["chips"])]).lower()
    words = unescape("|".join(re.findall("<p.*?</p>", reply["summary"]))).lower()
    return re.findall('data-exact="([^"]*)"', reply["summary"]), said, words


@pytest.mark.parametrize("name", [name for name in names() if find(name).has_sides])
def test_whatever_moves_a_result_is_named_beside_it(name):
    fields, moved = find(name).form(standard_book()).fields, 0
    for rules in [find(name).only_in] if find(name).only_in else ["classic", "tactics"]:
        for key, field in {
            field.key: field for field in fields[1:] if field.owner != "dice" and not field.in_links.startswith("0")
        }.items():
            text, needed = another_value(field), making_it_apply(field, fields) | {"rules": rules}
            (was, said_before, words_before), (now, said, words) = look(name, needed), look(name, needed | {key: text})
            if now and now != was:
                moved += 1
                shown = field.options.get(text, text) if isinstance(field, Choice) else text
                expected = (field.brief or field.label if isinstance(field, Flag) else shown).lower()
                assert expected in said + words, (rules, key)
                assert said != said_before or expected not in words_before, (rules, key)
    assert moved
