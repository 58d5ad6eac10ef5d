"""A fight as it is stored: one flat table of JSON values, without those that are as usual."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from calculators.core.dice import read_dice
from calculators.game.fight.attempts import WAYS
from calculators.game.fight.state import FOES, PARTY, Attempt, Blast, Condition, Fight, Fighter, Hands, Turn
from calculators.game.frozen import Frozen
from calculators.game.situation import Situation
from calculators.rules.book import Rulebook
from calculators.sheets.reading import read_card
from calculators.tracker import version_1
from calculators.tracker.notes import Blow, Die, Notes, Share, Summary, Tally, Volley

Record = dict[str, Any]
Changes = dict[str, tuple[Any, Any]]
"""Each key with its value before and after. None is no value."""

_VERSION = 2
"""A record without one is of version 1. Each is read by its own, so Undo can go back from one to the other."""
_APART = ("fighters", "order", "sheet", "tallies")
_INNER: dict[str, Any] = {"attempt": Attempt, "situation": Situation, "blast": Blast, "hands": Hands}
_INNER |= {"volley": Volley, "summary": Summary, "tally": Tally}
_LISTS: dict[str, Any] = {"conditions": Condition, "blows": Blow, "faces": Die, "shares": Share}
_NOTES, _TALLY = "notes.", "tally."
_NO_NOTES = Notes()
_last_read: dict[tuple[type, int], tuple[Any, Rulebook, Any]] = {}


class DamagedError(ValueError):
    """The record is not that of a fight."""


def write(fight: Fight, notes: Notes = _NO_NOTES) -> Record:
    record: Record = _written(fight) | ({"version": _VERSION} if fight.fighters else {})
    record |= {_NOTES + key: value for key, value in _written(notes).items()}
    record |= {f"{_TALLY}{who}": _tally_written(tally) for who, tally in notes.tallies.items()}
    for fighter in fight.fighters.values():
        record |= _fighter_written(fighter)
    return record | {f"turn.{place}": _turn_written(turn) for place, turn in enumerate(fight.order)}


@lru_cache(maxsize=256)
def _fighter_written(fighter: Fighter) -> Record:
    return {f"fighter.{fighter.id}.{key}": value for key, value in _written(fighter).items()}


_turn_written = lru_cache(maxsize=256)(lambda turn: _written(turn))
_tally_written = lru_cache(maxsize=256)(lambda tally: _written(tally))


def changes(before: Record, after: Record) -> Changes:
    changed = {key: (was, now) for key, now in after.items() if (was := before.get(key)) != now}
    return changed | {key: (before[key], None) for key in before.keys() - after.keys()}


def read(record: Record, book: Rulebook) -> Fight:
    own: Record = {}
    fighters: dict[int, Record] = {}
    turns: dict[int, Record] = {}
    for key, value in record.items():
        number, field = _part_of(key)
        if field:
            fighters.setdefault(number, {})[field] = value
        elif number >= 0:
            turns[number] = value
        elif not key.startswith((_NOTES, _TALLY)):
            own[key] = value
    version = own.pop("version", 1)
    _expect(version in (1, _VERSION) and sorted(turns) == list(range(len(turns))))
    former = version_1.taken_out(fighters) if version == 1 else {}
    fight: Fight = _read(Fight, own)._replace(
        fighters=Frozen({who: _read_again(Fighter, who, fighters[who], book) for who in sorted(fighters)}),
        order=tuple([_read_again(Turn, place, turns[place], book) for place in range(len(turns))]),
    )
    _check(fight, book)
    _expect(all(each.holder in (0, *fight.fighters) for each in former.values()))
    return version_1.brought_up_to_date(fight, former, book) if former else fight


def read_notes(record: Record, book: Rulebook) -> Notes:
    own = {key.removeprefix(_NOTES): value for key, value in record.items() if key.startswith(_NOTES)}
    tallies = {key.removeprefix(_TALLY): value for key, value in record.items() if key.startswith(_TALLY)}
    _expect(all(map(str.isdecimal, tallies)))
    notes: Notes = _read(Notes, own)
    return notes._replace(tallies={int(who): _read_again(Tally, int(who), each, book) for who, each in tallies.items()})


@lru_cache(maxsize=2048)
def _part_of(key: str) -> tuple[int, str]:
    """A fighter's id and field, or a turn's place and no field, or else -1."""
    match key.split("."):
        case ["fighter", who, field] if who.isdecimal() and field:
            return int(who), field
        case ["turn", place] if place.isdecimal():
            return int(place), ""
    return -1, ""


def _read_again(kind: Any, number: int, stored: Any, book: Rulebook) -> Any:
    """A tap changes one or two, so the rest are taken as they were last read."""
    if (last := _last_read.get((kind, number))) is None or last[0] != stored or last[1] is not book:
        value = _read(kind, stored)
        last = _last_read[kind, number] = stored, book, with_sheet(value, book) if kind is Fighter else value
    return last[2]


def with_sheet(fighter: Fighter, book: Rulebook) -> Fighter:
    return fighter._replace(card=Frozen(fighter.card), sheet=read_card(fighter.card, book)[0])


def _expect(holds: object) -> None:
    if not holds:
        raise DamagedError


def _check(fight: Fight, book: Rulebook) -> None:
    """That all that it points to is there."""
    ids, blast = fight.fighters.keys(), fight.blast
    _expect(0 <= fight.at < (len(fight.order) or 1) and fight.rules in ("", *book.names("rules")))
    _expect(fight.light in book.names("light") and fight.weather in book.names("weather"))
    _expect(blast.by in (ids if blast.powers else (0, *ids)) and blast.kind in ("", *book.names("element")))
    _expect(ids >= {*blast.targets} and blast.save in ("", *book.names("save")))
    for who, each in fight.fighters.items():
        _expect(each.id == who and each.camp in (PARTY, FOES) and ids >= {*each.holds})
    for turn in fight.order:
        _expect(turn.who in ids and turn.attempt.target in (0, *ids) and turn.attempt.way in WAYS)
        _expect(len(turn.when) == 2 and all(isinstance(each, int) for each in (*turn.when, *turn.attempt.thrown)))
    try:
        read_dice(blast.damage or "0")
    except ValueError:
        raise DamagedError from None


def _written(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    if usual := getattr(value, "_field_defaults", None):
        fields = zip(usual.items(), value, strict=True)
        return {key: _written(each) for (key, default), each in fields if key not in _APART and each != default}
    return [_written(each) for each in value]


def _read(kind: Any, stored: Any) -> Any:
    _expect(isinstance(stored, Mapping) and stored.keys() <= kind._field_defaults.keys() - _APART)
    fields = {}
    for key, value in stored.items():
        usual = kind._field_defaults[key]
        if key in _INNER:
            value = _read(_INNER[key], value)
        elif key == "card":
            _expect(isinstance(value, dict) and all(isinstance(each, str) for each in value.values()))
            value = Frozen(value)
        elif isinstance(value, list):
            _expect(key in _LISTS or all(isinstance(each, int | str) for each in value))
            value = tuple([_read(_LISTS[key], each) for each in value] if key in _LISTS else value)
        _expect(isinstance(value, int if usual is None else type(usual)))
        fields[key] = value
    return kind(**fields)
