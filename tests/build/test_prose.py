"""No fixed sentence on a rule page states a number that a DM can change.

The pages are rendered twice, with every number changed differently. An unmarked number that is the same in both must
be listed in `fixed_numbers.toml`. Tables, calculators and the example round are worked out from the data, and left out.
"""

import html
import json
import re
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from calculators.rules.files import standard_book
from publishing.house_rules.keys import SECTIONS, key_list
from publishing.pages import render_pages

FIXED = tomllib.loads(Path(__file__).with_name("fixed_numbers.toml").read_text("utf-8"))
NUMBER = re.compile(
    r"(?i)[0-9½¼¾]+|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|half|halve[sd]?|twice"
    r"|(?:doubl|tripl|trebl)(?:e[sd]?|ing)|quarters?)\b"
)
NOT_PROSE = re.compile(
    r"(?s)<(mark|form|table|svg|script|template)\b.*?</\1>|<dl class=.powers.*?</dl>|\A---.*?\n---|## An example\n.*"
    r"|<[^>]*>|\]\([^)]*\)|\{[#:.][^}]*\}|\n *[0-9]+\. "
)


def another(expected, usual, step):
    value = json.loads(usual)
    if limits := re.match(r"a whole number from (-?\d+) to (\d+)", expected):
        return limits[2] if value == "-" else value + step if value + step <= int(limits[2]) else value - step
    if expected.startswith("dice"):
        return f'"{6 + step}d{6 + step}"'
    return f'"{Fraction(value) + step}"' if expected.startswith("a number") else usual


def prose(house, step):
    lines = [
        f"{keys.heading}.{key} = {another(keys.expected, usual, step)}"
        for section in SECTIONS
        for keys in key_list(section)
        for key, usual in keys.standard.items()
    ]
    # The page of conditions states the bonuses of some spells, and the numbers that its own rows hold.
    for key, row in standard_book().find("conditions").items():
        lines += [f"powers.{row['spell']}.bonus = {5 + step}"] if "spell" in row else []
        lines += [f"conditions.{key}.to_be_hit = {step}"] if isinstance(row.get("to_be_hit"), int) else []
        lines += [f'conditions.{key}.modifiers = [{{ to = "ac", by = {step} }}]'] if "modifiers" in row else []
    rules = house("\n".join(lines))
    assert len(rules.book.originals) > 900
    return {
        Path(name).stem: " ".join(html.unescape(NOT_PROSE.sub(" ", page.decode())).split())
        for name, page in render_pages(rules, "").items()
        if name.startswith(("rules/", "dm-screen/")) and name not in ("rules/house-rules.md", "rules/monsters.md")
    }


def unexplained(text):
    for patterns in FIXED.values():
        text = re.sub("(?i)" + "|".join(patterns), "~", text)
    words = text.split()
    return {
        tuple(words[max(at - 1, 0) : at + 2]): " ".join(words[max(at - 5, 0) : at + 6])
        for at, word in enumerate(words)
        if NUMBER.search(word)
    }


def test_every_number_in_prose_follows_the_house_rules(house, monkeypatch):
    monkeypatch.setattr("publishing.pages.embed", lambda *_: "")
    one, other = ({page: unexplained(text) for page, text in prose(house, step).items()} for step in (1, 2))
    fixed = [f"{page}: {words}" for page in one for place, words in one[page].items() if place in other[page]]
    assert not fixed, "\n".join(fixed)


@pytest.mark.parametrize("sentence", ["The chance stops at 40%.", "Damage is doubled.", "Move half your rate."])
def test_a_fixed_number_would_be_found(sentence):
    assert unexplained(sentence)
