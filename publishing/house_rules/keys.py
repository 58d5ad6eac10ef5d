"""The keys that a DM may set, taken from the rule data."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from calculators.rules.files import standard_book
from publishing.files import SOURCE
from publishing.house_rules.values import kind_of

SECTIONS = ("rulings", "classic", "tactics", "published", "weapons")
FORMAT = 1
SETTINGS = {"format": FORMAT, "title": "AC Zero", "default_rules": standard_book().default_rules}
_WORDING = ("title", "source")


class Keys(NamedTuple):
    """Keys under one heading that take the same kind of value, each with its standard value as TOML."""

    heading: str
    expected: str
    standard: dict[str, str]


def topics() -> list[str]:
    return sorted(page.stem for page in (SOURCE / "docs" / "rules").glob("*.md"))


def settable(table: Mapping[str, Any]) -> list[str]:
    """Return a table's keys, except those that hold only wording."""
    return [
        key for key, value in table.items() if key not in _WORDING and (not isinstance(value, dict) or settable(value))
    ]


def leaves(table: Mapping[str, Any], path: str) -> Iterator[tuple[str, Any]]:
    for key in settable(table):
        if isinstance(table[key], dict):
            yield from leaves(table[key], f"{path}.{key}")
        else:
            yield f"{path}.{key}", table[key]


def as_toml(path: str) -> str:
    return ".".join(f'"{key}"' if "+" in key else key for key in path.split("."))


def key_list(section: str) -> list[Keys]:
    groups: dict[tuple[str, str], dict[str, str]] = {}
    for path, value in leaves(standard_book().find(section), section):
        heading, _, key = path.rpartition(".")
        groups.setdefault((as_toml(heading), kind_of(path).expected), {})[as_toml(key)] = json.dumps(value)
    return [Keys(heading, expected, standard) for (heading, expected), standard in groups.items()]
