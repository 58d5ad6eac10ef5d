"""The rule data as it is kept on disk. The browser never imports this: it is sent the finished book.

Beside its values, a table may declare what a DM can change them to.

- `kinds` gives the kind of a key, of a column, of all in an inner table, or with "*" of everything. A kind is a range
  such as "1..20" or "1..30 or -", a list of words, a family of `names.toml`, "dice", "ratio", "switch" or "name". A
  value with no kind is a modifier.
- `rows` says that the table, or each inner table that it names, takes new rows: "bands" or single "levels".
- `in_order` names two keys, of which the first may not be the greater.
- `usually_at_least` gives, for a key, the `paths` that the build warns of its being below, and what follows `or_else`.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from calculators.rules.book import Rulebook

MODIFIER = "-30..30"
_FILES = (
    "classic",
    "tactics",
    "published",
    "rulings",
    "weapons",
    "conditions",
    "powers",
    "creatures",
    "names",
    "spells",
    "monsters",
)


class Declarations(NamedTuple):
    """What the tables declare about changes to their values. Each mapping is keyed by the path of the table."""

    kinds: dict[str, dict[str, str | list[str]]]
    rows: dict[str, str]
    in_order: dict[str, list[str]]
    usually_at_least: dict[str, dict[str, Any]]
    """Unlike the others, this is keyed by the path of the value."""

    def kind(self, path: str) -> str | list[str]:
        """Return the kind of the value at `path`, as declared by the nearest enclosing table."""
        keys = path.split(".")
        for depth in reversed(range(1, len(keys))):
            kinds = self.kinds.get(".".join(keys[:depth]), {})
            for key in (keys[-1], keys[depth], "*"):
                if key in kinds:
                    return kinds[key]
        return MODIFIER


def standard_book() -> Rulebook:
    """Return the rule book without any DM's changes."""
    return _read()[0]


def declarations() -> Declarations:
    return _read()[1]


@cache
def _read() -> tuple[Rulebook, Declarations]:
    folder, declared = files("calculators.rules"), Declarations({}, {}, {}, {})
    data = {name: tomllib.loads((folder / f"{name}.toml").read_text("utf-8")) for name in _FILES}
    for name, table in data.items():
        _extract_declarations(name, table, declared)
    return Rulebook(data), declared


def _extract_declarations(path: str, table: dict[str, Any], declared: Declarations) -> None:
    """Move the declarations out of a table and all within it."""
    # A monster's `kinds` is a list, and says what the monster is.
    if isinstance(table.get("kinds"), dict):
        declared.kinds[path] = table.pop("kinds")
    if pair := table.pop("in_order", None):
        declared.in_order[path] = pair
    for key, floor in table.pop("usually_at_least", {}).items():
        declared.usually_at_least[f"{path}.{key}"] = floor
    rows = table.pop("rows", {})
    declared.rows.update({path: rows} if isinstance(rows, str) else {f"{path}.{key}": rows[key] for key in rows})
    for key, inner in table.items():
        if isinstance(inner, dict):
            _extract_declarations(f"{path}.{key}", inner, declared)
