"""Laying a DM's tables over the standard rule data, and noting every mistake on the way."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from difflib import get_close_matches
from itertools import pairwise
from math import inf
from typing import Any

from calculators.rules.bands import span
from calculators.rules.book import Rulebook
from calculators.rules.files import declarations, standard_book
from calculators.text import listed
from publishing.house_rules.keys import settable
from publishing.house_rules.values import Kind, kind_of

Table = dict[str, Any]


def _is_row(key: str, by_level: bool) -> bool:
    try:
        return key == str(span(key)[0]) or not by_level
    except ValueError:
        return False


def _weapon_defaults(given: Table) -> Table:
    """Return the defaults for the columns that a new weapon may leave out."""
    switches = {
        "thrown": given.get("kind") == "knife",
        "charge": False,
        "two_handed": False,
        "polearm": False,
        "blunt": False,
    }
    switches |= {"spear": given.get("polearm") is True, "strength": "crossbow" not in str(given.get("kind"))}
    return {"kind": "melee", "damage_large": given.get("damage", "1"), **switches}


def _lacks_cells(given: object, row: object) -> bool:
    return isinstance(given, dict) and isinstance(row, dict) and bool(row.keys() - given.keys())


def _overlap(one: str, other: str) -> bool:
    return max(span(one)[0], span(other)[0]) <= min(span(one)[1], span(other)[1])


def nearest_row(key: str, rows: Table) -> str:
    """Return a sentence that names the row which a new key may be a slip for, or a blank."""
    return "".join(f" The nearest standard one is {each}." for each in get_close_matches(key, rows, 1, 0.7))


class Overlay:
    def __init__(self) -> None:
        self.data: Table = deepcopy(dict(standard_book().data))
        self.originals: Table = {}
        self.mistakes: list[str] = []
        self.misfits: list[str] = []
        """The faults where each line is valid by itself, but they do not fit together."""

    def read(self, path: str, value: object, kind: Kind) -> Any:
        """Return the value as the rule data keeps it, or note the mistake and return None."""
        try:
            return kind.read(value)
        except ValueError:
            found = json.dumps(value, ensure_ascii=False, default=str)
            found = found if len(found) <= 40 else f"{found[:40]}…"
            self.mistakes.append(f"{path}: expected {kind.expected}, not {found}.")
            return None

    def table(self, path: str, value: object) -> Table:
        """Return the value if it is a table, or note the mistake and return an empty one."""
        if isinstance(value, dict):
            return value
        self.mistakes.append(f"{path}: expected a table, with its keys under a heading.")
        return {}

    def unknown(self, path: str, key: str, valid: list[str]) -> None:
        where = f"{path}.{key}" if path else key
        expected = listed(valid if len(valid) <= 10 else [*get_close_matches(key.lower(), valid, 3, 0), "the like"])
        self.mistakes.append(f"{where}: there is no such key. Expected {expected}.")

    def cells(self, family: str, key: str, given: object, kinds: Mapping[str, Kind]) -> Iterator[tuple[str, Any]]:
        """Yield each valid column of a row with its value, noting any mistakes. Add the row if it is new."""
        path, rows = f"{family}.{key}", self.data[family]
        cells = self.table(path, given)
        if key not in rows and "name" not in cells:
            self.misfits.append(f"{path}: this is new, so it also needs name.{nearest_row(key, rows)}")
        rows.setdefault(key, {})
        for column, cell in cells.items():
            if column not in kinds:
                self.unknown(path, column, list(kinds))
            elif (value := self.read(f"{path}.{column}", cell, kinds[column])) is not None:
                yield column, value

    def merge(self, path: str, ours: Table, given: object) -> None:
        theirs = self.table(path, given)
        new = {key: value for key, value in theirs.items() if key not in settable(ours)}
        for key in settable(ours):
            if key in theirs and isinstance(ours[key], dict):
                self.merge(f"{path}.{key}", ours[key], theirs[key])
            elif key in theirs:
                self._change(path, ours, key, theirs[key])
        if new and path in declarations().rows:
            self._add_rows(path, ours, new, kept=[key for key in theirs if key not in new])
        elif path == "weapons":
            self._add_weapons(ours, new)
        else:
            for key in new:
                self.unknown(path, key, settable(ours))

    def check_order(self) -> None:
        for table, pair in declarations().in_order.items():
            lesser, greater = (f"{table}.{key}" for key in pair)
            if self._exceeds(lesser, greater):
                limit = Rulebook(self.data).find(greater)
                self.misfits.append(f"{lesser}: expected no more than {greater}, which is {limit}.")

    def warnings(self) -> list[str]:
        """Return a warning for each value that is allowed, but unlikely to be meant."""
        find = Rulebook(self.data).find
        return [
            f"{path} is {find(path)}, below {other}, which is {find(other)}. {floor['or_else']}"
            for path, floor in declarations().usually_at_least.items()
            for other in floor["paths"]
            if self._exceeds(other, path)
        ]

    def _exceeds(self, *paths: str) -> bool:
        book = Rulebook(self.data)
        sizes = list(book.names("size"))
        one, other = (sizes.index(value) if value in sizes else value for value in map(book.find, paths))
        return one > other

    def _change(self, path: str, table: Table, key: str, given: object) -> None:
        value = self.read(f"{path}.{key}", given, kind_of(f"{path}.{key}"))
        if value is not None and value != table[key]:
            self.originals[f"{path}.{key}"], table[key] = table[key], value

    def _new_entry(self, path: str, given: object, like: object, replaced: Sequence[Any] = ()) -> object:
        """Read a value or a whole row that the standard data lacks. `replaced` is whatever stood in its place."""
        if not isinstance(like, dict):
            value = self.read(path, given, kind_of(path))
            if differing := [was for was in replaced or [None] if was != value]:
                self.originals[path] = differing[0]
            return value
        row = self.table(path, given)
        for key in row:
            if key not in like:
                self.unknown(path, key, list(like))
        if isinstance(given, dict) and (missing := [key for key in like if key not in row]):
            self.misfits.append(f"{path}: this is new, so it also needs {listed(missing, 'and')}.")
        return {
            key: self._new_entry(f"{path}.{key}", row[key], None, [was[key] for was in replaced])
            for key in like
            if key in row
        }

    def _add_weapons(self, weapons: Table, new: Table) -> None:
        standard = list(weapons)
        for key, given in new.items():
            if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", key) or len(key) > 40:
                expected = 'a short key of small letters, digits and hyphens, such as "bec-de-corbin"'
                self.mistakes.append(f"weapons.{key}: expected {expected}.")
            else:
                if isinstance(given, dict) and "name" not in given:
                    for usual in get_close_matches(key, standard, 1, 0.8):
                        self.misfits.append(f"weapons.{key}: there is no such weapon. The nearest is {usual}.")
                filled = _weapon_defaults(given) | given if isinstance(given, dict) else given
                weapons[key] = self._new_entry(f"weapons.{key}", filled, weapons[standard[0]])

    def _add_rows(self, path: str, table: Table, new: Table, kept: list[str]) -> None:
        """Add the DM's new rows to a table. Each takes the place of every standard row that it overlaps."""
        standard = standard_book().find(path)
        by_level = declarations().rows[path] == "levels"
        for band, given in new.items():
            if not _is_row(band, by_level):
                expected = "one level, such as 21" if by_level else 'a row such as 7, 7-8 or "17+"'
                self.mistakes.append(f"{path}.{band}: expected {expected}.")
                continue
            replaced = [old for old in standard if _overlap(old, band)]
            if len(replaced) == 1 and _lacks_cells(given, standard[replaced[0]]):
                row = f"the row is {replaced[0]}. To split it, give every column of each part"
                self.misfits.append(f"{path}.{band}: {row}.")
                self._new_entry(f"{path}.{band}", standard[replaced[0]] | given, standard[replaced[0]])
                continue
            for old in replaced:
                if old not in kept:
                    table.pop(old, None)
            was = [standard[old] for old in replaced]
            table[band] = self._new_entry(f"{path}.{band}", given, next(iter(standard.values())), was)
        for band in sorted(table, key=span):
            table[band] = table.pop(band)
        self._check_rows(path, list(table), first=span(next(iter(standard)))[0], endless=not by_level)

    def _check_rows(self, path: str, bands: list[str], first: int, endless: bool) -> None:
        if span(bands[0])[0] != first:
            self.misfits.append(f"{path}: expected the first row to start at {first}, not at {span(bands[0])[0]}.")
        for lower, upper in pairwise(bands):
            if _overlap(lower, upper):
                self.misfits.append(f"{path}: the rows {lower} and {upper} overlap.")
            elif span(upper)[0] > (following := int(span(lower)[1]) + 1):
                self.misfits.append(
                    f"{path}: there is a gap. Expected a row for {following}, between {lower} and {upper}."
                )
        if endless and span(bands[-1])[1] != inf:
            self.misfits.append(f'{path}: there is a gap. Expected a last row "{int(span(bands[-1])[1]) + 1}+".')
