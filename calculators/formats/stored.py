"""The game's named tuples as they are stored: JSON objects, without the fields that have their defaults."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from calculators.game.frozen import FrozenDict

Record = dict[str, Any]
FIGHT_VERSION = 2
"""A record with no version is version 1. Each is read by its own version, so Undo can go back from 2 to 1."""
_STORED_AS = {
    "side": "camp",
    "manoeuvre": "way",
    "pending": "blast",
    "full_hit_points": "full",
    "group_id": "batch",
    "made_announced_attack": "opened",
    "morale_marks": "alarms",
    "simultaneous": "spared",
}
"""These fields have other names in the stored format."""
_APART = ("fighters", "order", "sheet", "tallies")
"""The fields that are stored under keys of their own, or not at all."""


class DamagedError(ValueError):
    """What is stored is not in the format."""

    problem = "is damaged"
    """The words that follow "The stored fight" when the player is told."""


class NewerVersionError(DamagedError):
    """What is stored is in a later version of the format."""

    problem = "was saved by a newer version of this site"


def expect(holds: object) -> None:
    """Raise `DamagedError` unless `holds` is true."""
    if not holds:
        raise DamagedError


def refuse_newer(stored: Record) -> None:
    """Raise `NewerVersionError` if a fight, or a creature out of one, is of a later version than this site reads."""
    if isinstance(version := stored.get("version"), int) and version > FIGHT_VERSION:
        raise NewerVersionError


def to_stored(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    if usual := getattr(value, "_field_defaults", None):
        fields = [
            (key, each) for key, each in zip(usual, value, strict=True) if key not in _APART and each != usual[key]
        ]
        return {_STORED_AS.get(key, key): to_stored(each) for key, each in fields}
    return [to_stored(each) for each in value]


def from_stored(kind: Any, stored: Any) -> Any:
    """Return a named tuple of this kind, having checked each field against the type of its default."""
    names = stored_names(kind)
    expect(isinstance(stored, Mapping) and stored.keys() <= names.keys())
    return kind(**{names[key]: _read_field(kind, names[key], value) for key, value in stored.items()})


@cache
def stored_names(kind: Any) -> dict[str, str]:
    """Return the name of each field of a named tuple, by the name that it is stored under."""
    return {_STORED_AS.get(name, name): name for name in kind._fields if name not in _APART}


def _read_field(kind: Any, name: str, value: Any) -> object:
    usual = kind._field_defaults[name]
    if getattr(usual, "_field_defaults", None):
        return from_stored(type(usual), value)
    if hasattr(usual, "_fields"):
        # One with no defaults is stored as a list.
        expect(isinstance(value, list) and list(map(type, value)) == list(map(type, usual)))
        return type(usual)(*value)
    if isinstance(usual, FrozenDict):
        expect(isinstance(value, dict) and all(isinstance(each, str) for each in value.values()))
        return FrozenDict(value)
    if isinstance(usual, tuple):
        item = kind.__annotations__[name].__args__[0]
        expect(isinstance(value, list) and (hasattr(item, "_fields") or all(isinstance(each, item) for each in value)))
        return tuple([from_stored(item, each) for each in value] if hasattr(item, "_fields") else value)
    expect(isinstance(value, int if usual is None else type(usual)))
    return value
