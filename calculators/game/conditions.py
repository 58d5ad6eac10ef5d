"""What conditions do, as their rows of the rule data say."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from calculators.game.creature import HURRIED, Creature
from calculators.game.terms import Term, ruled
from calculators.rules.book import Rulebook, Rules

DEXTERITY, SHIELD, WEAPON, SPELL, ACTIONS, SENSES = LOSSES = (
    *("dexterity", "shield", "weapon", "spell", "actions", "senses"),
)
_WITH_THE_SENSES = (SPELL, ACTIONS)
_TERM_KEYS = {"melee_to_hit": "from_{}", "ac": "target_{}"}


class Brought(NamedTuple):
    """What a term that comes from a condition is about."""

    condition: str
    column: str


def row_of(key: str, book: Rulebook) -> Mapping[str, Any]:
    """Empty for a name that the DM has typed in a fight, or has since taken out of the house rules."""
    row: Mapping[str, Any] = book.data["conditions"].get(key, {})
    return row


def cell_path(book: Rulebook, key: str, column: str) -> str:
    """Where the number is kept: in the row, or under the key that the row names."""
    cell = str(row_of(key, book)[column])
    return cell if "." in cell else f"conditions.{key}.{column}"


def terms_of(creature: Creature, column: str, rules: Rules) -> list[Term]:
    """Two conditions that share one rule's number, as prone and stunned do, count it once."""
    found: dict[str, Term] = {}
    for key, path in _cells(creature.conditions, column, rules.book, rules.set):
        rules.cite(f"conditions.{key}.{column}")
        name = "pace" if key in HURRIED else _TERM_KEYS.get(column, "{}").format(key)
        found.setdefault(path, ruled(rules, name, path, Brought(key, column)))
    return list(found.values())


def speed(creature: Creature, rules: Rules) -> Fraction:
    """What its move and its attacks are multiplied by."""
    cells = _cells(creature.conditions, "speed", rules.book, rules.set)
    rules.cite(*(f"conditions.{key}.speed" for key, _ in cells))
    return prod((rules.fraction(path) for _, path in cells), start=Fraction(1))


def taken_by(keys: Collection[str], what: str, rules: Rules) -> str:
    """The first of these conditions that takes away one of the `LOSSES`, if any does."""
    if key := _losses(frozenset(keys), rules.book, rules.set).get(what, ""):
        rules.cite(f"conditions.{key}.loses")
    return key


def is_helpless(creature: Creature, rules: Rules) -> bool:
    return bool(taken_by(creature.conditions, SENSES, rules))


def _in_force(keys: frozenset[str], book: Rulebook, rule_set: str) -> dict[str, Mapping[str, Any]]:
    rows = book.data["conditions"]
    held = {key: row for key, row in rows.items() if key in keys and row.get("only_in", rule_set) == rule_set}
    cancelled = {other for row in held.values() for other in row.get("cancels", ())}
    return {key: row for key, row in held.items() if key not in cancelled}


@lru_cache(maxsize=512)
def _cells(keys: frozenset[str], column: str, book: Rulebook, rule_set: str) -> tuple[tuple[str, str], ...]:
    """Each condition that has this column, with the path at which its value is found."""
    rows = _in_force(keys, book, rule_set)
    return tuple([(key, cell_path(book, key, column)) for key in rows if column in rows[key]])


@lru_cache(maxsize=256)
def _losses(keys: frozenset[str], book: Rulebook, rule_set: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, row in _in_force(keys, book, rule_set).items():
        lost = row.get("loses", ())
        found = dict.fromkeys((*lost, *(_WITH_THE_SENSES if SENSES in lost else ())), key) | found
    return found
