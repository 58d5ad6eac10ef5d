"""Record this version's answers to seeded inputs, for later versions to be held to: `python -m tools.record FILE`.

Run it in a checkout of a release. `tests/rules/test_released.py` reads what it writes.
"""

import json
import lzma
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from calculators import InputError, calculate
from calculators.formats.fields import Choice, DieRoll, Field, Flag, Number
from calculators.rules.book import Rulebook
from calculators.views.catalogue import find, names
from publishing.house_rules.keys import SECTIONS, key_list
from publishing.house_rules.loading import load_house_rules

_CASES_EACH = 250
_HOUSE_RULES = (
    "",
    '[rulings]\nparalysation = "death"\nattack_naturals = false\nsave_naturals = true\nknockdown_step = "margin"',
)
_TEXTS = {
    "hd": ("1/2", "1-1", "1", "2+2", "3-1", "4+1", "6+6", "9", "12+8", "25"),
    "damage": ("1d2", "1d4-2", "1d6+1", "2d4", "3d6", "4", "0", "2-7"),
    "hp_dice": ("1d6", "2d8+2"),
    "hp_each": ("7,5,4",),
    "name": ("Brann", "Ogre"),
    "modifier": ("Bless", "Ring"),
    "notes": ("Afraid of fire",),
    "attacks": ("1", "2", "3"),
    "rate": ("1/2", "3/2", "2"),
    "routine": ("1d8", "1d3/1d3/1d6"),
    "then": ("",),
    "power_rounds": ("1d4", "3"),
    "power_onset": ("1d4", "3"),
}
_USUAL_SPREAD = 10
_ON_NO_FORM = {"attacks": ("specialist",), "initiative": ("specialist", "unhasted")}
"""These flags are still read from a link."""


def _text(field: Field, random: Random) -> str:
    """Mostly what a table would see, and now and then anything within the limits."""
    if isinstance(field, Choice):
        return random.choice(list(field.options))
    if isinstance(field, Flag):
        return "1"
    if not isinstance(field, Number):
        return random.choice(next(texts for kind, texts in _TEXTS.items() if kind in field.key))
    middle = int(field.default or field.start or 0)
    spread = field.high - field.low if isinstance(field, DieRoll) or random.random() < 0.1 else _USUAL_SPREAD
    return str(random.randint(max(field.low, middle - spread), min(field.high, middle + spread)))


def _thrown(name: str, inputs: dict[str, str], book: Rulebook, random: Random) -> dict[str, str]:
    """With some of the throws that follow the first die."""
    with suppress(InputError):
        while (due := calculate(name, inputs, book).strip) and due.key == "then" and random.random() < 0.8:
            total = random.randint(due.dice, due.dice * due.sides)
            inputs = inputs | {"then": f"{inputs.get('then', '')},{total}".lstrip(",")}
    return inputs


def _cases(book: Rulebook, count: int, random: Random) -> Iterator[dict[str, object]]:
    for name in names():
        calculator = find(name)
        fields = (*calculator.form(book).fields, *(Flag(key, key) for key in _ON_NO_FORM.get(name, ())))
        for _ in range(count):
            share = random.choice((0.15, 0.3, 0.6))
            inputs = {field.key: _text(field, random) for field in fields if random.random() < share}
            inputs["rules"] = calculator.only_in or random.choice(list(book.names("rules")))
            inputs = _thrown(name, inputs, book, random)
            try:
                values = {key: str(value) for key, value in calculate(name, inputs, book).values.items()}
                yield {"calculator": name, "inputs": inputs, "values": values}
            except InputError as error:
                yield {"calculator": name, "inputs": inputs, "errors": sorted(error.fields)}


def record(path: Path) -> None:
    random, tables = Random(0), []
    with tempfile.TemporaryDirectory() as folder:
        for text, count in zip(_HOUSE_RULES, (_CASES_EACH, _CASES_EACH // 5), strict=True):
            (file := Path(folder, "house-rules.toml")).write_text(text, "utf-8")
            tables.append({"house_rules": text, "cases": list(_cases(load_house_rules(file).book, count, random))})
    groups = [group for section in SECTIONS for group in key_list(section)]
    keys = {f"{group.heading}.{key}": group.expected for group in groups for key in group.standard}
    path.write_bytes(lzma.compress(json.dumps({"tables": tables, "house_rule_keys": keys}, indent=0).encode()))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
