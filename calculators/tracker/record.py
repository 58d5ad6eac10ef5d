"""A fight as it is stored: one flat table of JSON values, without those that are as usual."""

from collections.abc import Mapping
from typing import Any

from calculators.game.fight.state import Attempt, Blast, Condition, Fight, Fighter, Turn
from calculators.game.situation import Situation
from calculators.rules.book import Rulebook
from calculators.sheets.reading import read_card

Record = dict[str, Any]
Changes = dict[str, tuple[Any, Any]]
"""Each key with its value before and after. None is no value."""

_APART = ("fighters", "order", "sheet")
_INNER: dict[str, Any] = {"attempt": Attempt, "situation": Situation, "blast": Blast}


def write(fight: Fight) -> Record:
    record: Record = _written(fight)
    for fighter in fight.fighters.values():
        record |= {f"fighter.{fighter.id}.{key}": value for key, value in _written(fighter).items()}
    return record | {f"turn.{place}": _written(turn) for place, turn in enumerate(fight.order)}


def changes(before: Record, after: Record) -> Changes:
    return {key: (before.get(key), after.get(key)) for key in before | after if before.get(key) != after.get(key)}


def read(record: Record, book: Rulebook) -> Fight:
    """A KeyError, TypeError or ValueError means that it is damaged."""
    own: Record = {}
    fighters: dict[int, Record] = {}
    turns: dict[int, Record] = {}
    for key, value in record.items():
        match key.split("."):
            case ["fighter", who, field]:
                fighters.setdefault(int(who), {})[field] = value
            case ["turn", place]:
                turns[int(place)] = value
            case _:
                own[key] = value
    fight: Fight = _read(Fight, own)
    return fight._replace(
        fighters={who: with_sheet(_read(Fighter, fighters[who]), book) for who in sorted(fighters)},
        order=tuple([_read(Turn, turns[place]) for place in range(len(turns))]),
    )


def with_sheet(fighter: Fighter, book: Rulebook) -> Fighter:
    return fighter._replace(sheet=read_card(fighter.card, book)[0])


def _written(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    if usual := getattr(value, "_field_defaults", None):
        fields = zip(usual.items(), value, strict=True)
        return {key: _written(each) for (key, default), each in fields if each != default and key not in _APART}
    return [_written(each) for each in value]


def _read(kind: Any, stored: Mapping[str, Any]) -> Any:
    fields = {}
    for key, value in dict(stored).items():
        usual = kind._field_defaults[key]
        if key in _INNER:
            value = _read(_INNER[key], value)
        elif isinstance(value, list):
            value = tuple([_read(Condition, each) for each in value] if key == "conditions" else value)
        if not isinstance(value, int if usual is None else type(usual)):
            raise TypeError(key)
        fields[key] = value
    return kind(**fields)
