"""A DM's changes to the conditions. A row may gain any column, and the table any row."""

import re
from collections.abc import Iterable

from calculators.game.conditions import LOSSES, MOMENTS, TESTS, WAYS_OUT
from calculators.game.frozen import FrozenDict
from calculators.game.modifiers import FIGURES, every_test
from calculators.rules.book import Rulebook
from calculators.rules.files import standard_book
from publishing.house_rules.overlay import Overlay, Table
from publishing.house_rules.values import Kind, kind_of, one_of

_NUMBERS = ("to_hit", "melee_to_hit", "to_be_hit", "damage", "ac", "saves", "initiative", "morale", "speed")
_MODIFIERS = 'a list such as [{ to = "saves", by = 2, against = "evil" }], in which with and from are tests too'
_A_KEY = 'the key of a condition, such as "prone"'


def columns(keys: Iterable[str] = ()) -> dict[str, Kind]:
    """Return the kind of value that each column takes. `keys` are the keys of all the conditions."""
    named, lost = one_of(keys)._replace(expected=_A_KEY), one_of(LOSSES)
    return {
        **{column: kind_of(f"conditions.row.{column}") for column in ("name", *_NUMBERS)},
        "loses": list_of(lost, f'a list in square brackets, such as ["shield"], of {lost.expected}'),
        **dict.fromkeys(("cancels", "ends"), list_of(named, 'a list of the keys of conditions, such as ["prone"]')),
        "modifiers": list_of(Kind("", _modifier), _MODIFIERS),
        "ends_on": list_of(one_of(MOMENTS), f"a list in square brackets, of {one_of(MOMENTS).expected}"),
        "out": one_of(WAYS_OUT),
        "leaves": named,
        "like": named,
        **{
            column: kind_of(f"conditions.row.{column}")
            for column in ("only_in", "by_hand", "lasting", "brief", "wards")
        },
    }


def merge_conditions(overlay: Overlay, given: object, elsewhere: Iterable[str] = ()) -> None:
    """Lay the DM's conditions over the standard ones.

    When only a part of the file is being checked, `elsewhere` holds the keys that the rest of it adds.
    """
    rows, theirs = overlay.data["conditions"], overlay.table("conditions", given)
    kinds = columns([*rows, *theirs, *elsewhere])
    for key, cells in theirs.items():
        path = f"conditions.{key}"
        if key not in rows and not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", key):
            expected = 'a short key of small letters, digits and underscores, such as "faerie_fire"'
            overlay.mistakes.append(f"{path}: expected {expected}.")
            continue
        for column, value in overlay.cells("conditions", key, cells, kinds):
            _set(overlay, key, rows[key], column, value)


def _modifier(value: object) -> object:
    if not (isinstance(value, dict) and {"to", "by"} <= value.keys() <= {"to", "by", *TESTS}):
        raise ValueError
    tests = one_of(every_test(standard_book()))
    kinds = {"to": one_of(FIGURES), "by": kind_of("conditions.row.to_hit"), **dict.fromkeys(TESTS, tests)}
    return FrozenDict({key: kinds[key].read(cell) for key, cell in value.items()})


def _set(overlay: Overlay, key: str, row: Table, column: str, value: object) -> None:
    path, was = f"conditions.{key}.{column}", row.get(column)
    if column in ("cancels", "ends", "leaves", "like") and key in (value if isinstance(value, list) else [value]):
        overlay.misfits.append(f"{path}: expected other conditions than {key} itself.")
    elif column in _NUMBERS and "." in str(was):
        # Stunned only borrows prone's number, so it may have one of its own.
        owner = next(each for each, usual in standard_book().data["conditions"].items() if usual.get(column) == was)
        usual = Rulebook(overlay.data).find(str(was))
        if str(value) == str(usual):
            return
        if owner == key:
            heading, _, last = str(was).rpartition(".")
            overlay.misfits.append(f"{path}: this number has a key of its own. Set {last} under [{heading}].")
        else:
            overlay.originals[path], row[column] = usual, value
    elif value != was:
        overlay.originals[path], row[column] = was, value


def list_of(kind: Kind, expected: str) -> Kind:
    def read(value: object) -> list[object]:
        if not isinstance(value, list):
            raise ValueError
        return list(dict.fromkeys(map(kind.read, value)))

    return Kind(expected, read)
