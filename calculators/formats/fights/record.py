"""A fight as it is stored: one flat table of JSON values, without those that have their defaults."""

from functools import lru_cache
from typing import Any

from calculators.formats.cards.reading import read_card
from calculators.formats.fights import version_1
from calculators.formats.fights.notes import Notes, Tally
from calculators.formats.stored import FIGHT_VERSION, DamagedError, Record, expect, from_stored, refuse_newer, to_stored
from calculators.game.conditions import OWN
from calculators.game.dice import read_dice
from calculators.game.fight.attempts import MANOEUVRES
from calculators.game.fight.questions import with_answers_applied
from calculators.game.fight.state import FOES, PARTY, Fight, Fighter, Turn
from calculators.game.frozen import FrozenDict
from calculators.game.kinds import NO, UNDEAD
from calculators.game.turning import BY_HIT_DICE
from calculators.rules.book import Rulebook

Changes = dict[str, tuple[Any, Any]]
"""Each key with its value before and after. None means that the key is absent."""

_NOTES, _TALLY = "notes.", "tally."
_NO_NOTES = Notes()
_last_read: dict[tuple[type, int], tuple[Any, Rulebook, Any]] = {}


def write(fight: Fight, notes: Notes = _NO_NOTES) -> Record:
    record: Record = to_stored(fight) | ({"version": FIGHT_VERSION} if fight.fighters else {})
    record |= {_NOTES + key: value for key, value in to_stored(notes).items()}
    record |= {f"{_TALLY}{who}": _written(tally) for who, tally in notes.tallies.items()}
    for fighter in fight.fighters.values():
        record |= _fighter_written(fighter)
    return record | {f"turn.{place}": _written(turn) for place, turn in enumerate(fight.order)}


@lru_cache(maxsize=256)
def _fighter_written(fighter: Fighter) -> Record:
    return {f"fighter.{fighter.id}.{key}": value for key, value in to_stored(fighter).items()}


_written = lru_cache(maxsize=512, typed=True)(to_stored)


def changes(before: Record, after: Record) -> Changes:
    changed = {key: (was, now) for key, now in after.items() if (was := before.get(key)) != now}
    return changed | {key: (before[key], None) for key in before.keys() - after.keys()}


def read(record: Record, book: Rulebook) -> Fight:
    refuse_newer(record)
    own: Record = {}
    fighters: dict[int, Record] = {}
    turns: dict[int, Record] = {}
    for key, value in record.items():
        number, field = _parse_key(key)
        if field:
            fighters.setdefault(number, {})[field] = value
        elif number >= 0:
            turns[number] = value
        elif not key.startswith((_NOTES, _TALLY)):
            own[key] = value
    version = own.pop("version", 1)
    expect(version in (1, FIGHT_VERSION) and sorted(turns) == list(range(len(turns))))
    former = version_1.taken_out(fighters) if version == 1 else {}
    fight: Fight = from_stored(Fight, own)._replace(
        fighters=FrozenDict({who: _read_cached(Fighter, who, fighters[who], book) for who in sorted(fighters)}),
        order=tuple([_read_cached(Turn, place, turns[place], book) for place in range(len(turns))]),
    )
    _check_references(fight, book)
    expect(all(each.holder in (0, *fight.fighters) for each in former.values()))
    return version_1.brought_up_to_date(fight, former, book) if former else fight


def read_notes(record: Record, book: Rulebook) -> Notes:
    own = {key.removeprefix(_NOTES): value for key, value in record.items() if key.startswith(_NOTES)}
    tallies = {key.removeprefix(_TALLY): value for key, value in record.items() if key.startswith(_TALLY)}
    expect(all(map(str.isdecimal, tallies)))
    notes: Notes = from_stored(Notes, own)
    return notes._replace(
        tallies={int(who): _read_cached(Tally, int(who), each, book) for who, each in tallies.items()}
    )


@lru_cache(maxsize=2048)
def _parse_key(key: str) -> tuple[int, str]:
    """Return a key's fighter id and field, or its turn's place and a blank, or else -1 and a blank."""
    match key.split("."):
        case ["fighter", who, field] if who.isdecimal() and field:
            return int(who), field
        case ["turn", place] if place.isdecimal():
            return int(place), ""
    return -1, ""


def _read_cached(kind: Any, number: int, stored: Any, book: Rulebook) -> Any:
    """Read one stored value, or reuse its last reading if it has not changed. A tap changes only one or two."""
    if (last := _last_read.get((kind, number))) is None or last[0] != stored or last[1] is not book:
        value = from_stored(kind, stored)
        last = _last_read[kind, number] = (
            stored,
            book,
            _with_improved_invisibility(with_sheet(value, book)) if kind is Fighter else value,
        )
    return last[2]


def with_sheet(fighter: Fighter, book: Rulebook) -> Fighter:
    return with_answers_applied(
        fighter._replace(card=FrozenDict(fighter.card), sheet=read_card(fighter.card, book).sheet)
    )


def _with_improved_invisibility(fighter: Fighter) -> Fighter:
    """Migrate a fighter that was stored when this spell gave plain invisibility, and a bonus under its own name."""
    if not any((each.key, each.name) == (OWN, "Improved invisibility") for each in fighter.conditions):
        return fighter
    keys = {"invisible": "stays-invisible"}
    return fighter._replace(
        conditions=tuple([each._replace(key=keys.get(each.key, each.key)) for each in fighter.conditions])
    )


def _check_references(fight: Fight, book: Rulebook) -> None:
    """Raise `DamagedError` unless every fighter, name and place that the fight refers to exists."""
    ids, pending = fight.fighters.keys(), fight.pending
    expect(0 <= fight.at < (len(fight.order) or 1) and fight.rules in ("", *book.names("rules")))
    expect(fight.light in book.names("light") and fight.weather in book.names("weather"))
    expect(pending.by in (ids if pending.powers else (0, *ids)) and pending.kind in ("", *book.names("element")))
    expect(ids >= {*pending.targets, *pending.shocked} and pending.save in ("", *book.names("save")))
    for who, each in fight.fighters.items():
        expect(each.id == who and each.side in (PARTY, FOES) and ids >= {*each.holds})
        expect(each.answers.get(UNDEAD, NO) in (NO, BY_HIT_DICE, *book.names("undead")))
    for turn in fight.order:
        expect(
            turn.who in ids
            and {0, *ids} >= {turn.attempt.target, turn.attempt.aimed_at}
            and turn.attempt.manoeuvre in MANOEUVRES
        )
    try:
        read_dice(pending.damage or "0")
    except ValueError:
        raise DamagedError from None
