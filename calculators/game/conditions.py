"""What conditions do. Their rows of the rule data are read here, and no other rule sees a column."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from calculators.game.creature import Creature
from calculators.game.modifiers import FIGURES, MELEE, TO_HIT, Modifier, bonus_to
from calculators.game.terms import Term
from calculators.rules.book import Rulebook, Rules

DEXTERITY, OTHER_DEXTERITY, SHIELD, WEAPON, SPELL, ACTIONS, SENSES, DODGE, HEALING = LOSSES = (
    *("dexterity", "other_dexterity", "shield", "weapon", "spell", "actions", "senses", "dodge", "healing"),
)
ATTACK, ATTACKED, STRUCK_AT, REST = MOMENTS = ("attack", "attacked", "struck_at", "rest")
"""A condition can end at any of these."""
WAYS_OUT = ("down", "fled", "surrendered", "charmed", "helpless")
"""A creature that is out of the fight in several of these ways goes by the first."""
SHORTHAND = {figure: (figure, "") for figure in FIGURES} | {"melee_to_hit": (TO_HIT, MELEE)}
"""Each of these columns is short for one modifier, with this figure and this test."""
TESTS = ("against", "with", "from", "light")
"""A modifier that is written out in full may have any of these keys."""
_LOST_WITH_THE_SENSES = (SPELL, ACTIONS, DODGE)
OWN = "own"
"""This is the key of a condition that the DM names on the spot."""


class Condition(NamedTuple):
    key: str = OWN
    until: int = 0
    """The last round that it lasts, or 0 if it lasts until it is removed."""
    name: str = ""
    amount: int = 0
    changes: tuple[str, ...] = ()
    """`name`, `amount` and `changes` describe a condition that the DM names on the spot, as in an `OwnModifier`."""
    kind: str = ""
    """The kind of the power that gave this condition."""
    wakes: bool = False
    """Whether a wound ends it."""
    points: int = 0
    """The levels that have been drained, the damage that a poison will do, or the rounds that a hold has lasted."""
    due: int = 0
    brings: str = ""
    """`due` is the round in which a poison takes effect, and `brings` is the condition that it then gives."""
    source: str = ""
    """The name of the power that gave it. Conditions from different powers each run their own course."""
    length: int = 0
    """How many rounds it was given for. A poison's is that of the condition that it brings."""
    began: int = 0
    """The round in which it was gained, where a rule needs that."""
    lingers: int = 0
    """How many rounds it goes on for once its victim has left the area, or 0 if it has left or there is none."""
    by: int = 0
    """The id of the fighter who keeps it up."""
    slot: str = ""
    """The one weapon that is pinned, or that was taken."""
    extra_points: int = 0
    """The hit points that it gives. They are lost first, cannot be healed, and go when it ends."""

    def replaces(self, other: "Condition") -> bool:
        is_untimed = not (self.until or other.until)
        return (self.key, self.name) == (other.key, other.name) and (self.source == other.source or is_untimed)


class ConditionRule(NamedTuple):
    """A condition's row. The heading of `conditions.toml` explains each column."""

    name: str
    modifiers: tuple[Modifier, ...] = ()
    speed: str = ""
    """The path, in the rule data, of the factor that multiplies movement and attacks."""
    loses: Sequence[str] = ()
    source: str = ""
    cancels: Sequence[str] = ()
    like: str = ""
    ends: Sequence[str] = ()
    leaves: str = ""
    only_in: str = ""
    by_hand: bool = True
    lasting: bool = False
    spell: str = ""
    ends_on: Sequence[str] = ()
    brief: bool = False
    wards: bool = False
    out: str = ""
    each_round: Sequence[Mapping[str, int | str]] = ()


@lru_cache(maxsize=4)
def condition_rules(book: Rulebook) -> Mapping[str, ConditionRule]:
    """Return every condition by its key. A spell with a bonus has one, even if no row names the spell."""
    found = {key: _read_row(key, book) for key in book.find("conditions")}
    with_a_row = {rule.spell: key for key, rule in found.items()}
    for spell, row in book.find("powers").items():
        if row.get("bonus"):
            key = with_a_row.get(spell, spell)
            rule = found.get(key) or ConditionRule(row["name"], by_hand=False, spell=spell)
            found[key] = _with_spell_bonus(key, rule, spell, 1, book)
            if row.get("foes_opposite"):
                opposed = ConditionRule(f"Foe's {row['name'].lower()}", by_hand=False)
                found[opposite_of(key)] = _with_spell_bonus(opposite_of(key), opposed, spell, -1, book)
    return found


def rule_of(key: str, book: Rulebook) -> ConditionRule:
    """Return what a condition does. One that the DM has since taken out of the house rules does nothing."""
    return condition_rules(book).get(key) or ConditionRule(key)


def condition_of_spell(spell: str, book: Rulebook) -> str:
    """Return the key of the condition that holds a spell's bonus, or a blank if it has none."""
    return next((key for key, rule in condition_rules(book).items() if spell and rule.spell == spell), "")


def opposite_of(key: str) -> str:
    """Return the key of what a spell such as Prayer gives to the caster's foes."""
    return f"{key}-foe"


def terms_for(creature: Creature, figure: str, rules: Rules, *truths: str) -> list[Term]:
    """Return all that modifies one of a creature's figures. `truths` are the modifier tests that the roll meets.

    Of two conditions that are alike, as stunned and prone are, only the greater counts.
    """
    greatest: dict[object, Modifier] = {}
    truths = (*truths, *creature.against)
    for each in _in_force(creature.conditions, rules.book, rules.set).modifiers:
        if each.to == figure and each.test.issubset(truths):
            rules.cite(each.source)
            like = rule_of(each.condition, rules.book).like or each.condition
            alike = rule_of(like, rules.book).like or like, each.test
            greatest[alike] = max(greatest.get(alike, each), each, key=lambda modifier: abs(modifier.by))
    own = [each for each in creature.modifiers if each.to == figure and each.test.issubset(truths)]
    return [each.term for each in (*own, *greatest.values())]


def all_modifiers(creature: Creature, rules: Rules) -> list[Modifier]:
    """Return the creature's own modifiers and those of its conditions, whatever their tests."""
    return [*creature.modifiers, *_in_force(creature.conditions, rules.book, rules.set).modifiers]


def speed(creature: Creature, rules: Rules) -> Fraction:
    """Return the factor by which the creature's conditions multiply its movement and its attacks."""
    return prod(map(rules.fraction, _in_force(creature.conditions, rules.book, rules.set).speeds), start=Fraction(1))


def taken_by(keys: Collection[str], what: str, rules: Rules) -> str:
    """Return the first of these conditions that takes away one of the `LOSSES`, or a blank if none does."""
    if key := _in_force(frozenset(keys), rules.book, rules.set).losses.get(what, ""):
        rules.cite(f"conditions.{key}.loses")
    return key


def is_helpless(creature: Creature, rules: Rules) -> bool:
    return bool(taken_by(creature.conditions, SENSES, rules))


@lru_cache(maxsize=512)
def way_out(conditions: tuple[Condition, ...], book: Rulebook) -> str:
    """Return which of the `WAYS_OUT` these conditions come to, or a blank if their owner fights on."""
    rows = [rule_of(each.key, book) for each in conditions]
    found = {row.out or "helpless" * (SENSES in row.loses) for row in rows}
    return next((way for way in WAYS_OUT if way in found), "")


def _number_path(cell: object, own_path: str) -> str:
    """Return where a cell's number is kept: in the row itself, or under the key that the cell names."""
    return str(cell) if "." in str(cell) else own_path


def _read_row(key: str, book: Rulebook) -> ConditionRule:
    row, modifiers = dict(book.find(f"conditions.{key}")), []
    for column in [column for column in row if column in SHORTHAND]:
        (figure, test), path = SHORTHAND[column], _number_path(row.pop(column), f"conditions.{key}.{column}")
        # Classic never goes by a number of Tactics, though Tactics borrows Classic's.
        only_in, tested = "tactics" * path.startswith("tactics."), frozenset(filter(None, [test]))
        modifiers.append(Modifier(figure, book.find(path), tested, row["name"], key, path, only_in))
    for each in row.get("modifiers", ()):
        path, tests = (
            _number_path(each["by"], f"conditions.{key}.modifiers"),
            [each[test] for test in TESTS if test in each],
        )
        by = book.find(path) if isinstance(each["by"], str) else each["by"]
        modifiers.append(Modifier(each["to"], by, frozenset(tests), row["name"], key, path, each.get("only_in", "")))
    row |= {
        "modifiers": tuple(modifiers),
        "speed": _number_path(row["speed"], f"conditions.{key}.speed") if "speed" in row else "",
    }
    return ConditionRule(**row)


def _with_spell_bonus(key: str, rule: ConditionRule, spell: str, sign: int, book: Rulebook) -> ConditionRule:
    row = book.find(f"powers.{spell}")
    test = frozenset([row["against"]] if "against" in row else [])
    like = Modifier("", 0, test, rule.name, key, f"powers.{spell}.bonus")
    return rule._replace(modifiers=(*bonus_to(row["changes"], sign * row["bonus"], like), *rule.modifiers))


class _InForce(NamedTuple):
    modifiers: list[Modifier]
    speeds: list[str]
    losses: dict[str, str]
    """For each thing that is lost, the key of the first condition that takes it away."""


@lru_cache(maxsize=512)
def _in_force(keys: frozenset[str], book: Rulebook, rule_set: str) -> _InForce:
    held = {key: rule for key, rule in condition_rules(book).items() if key in keys and rule.only_in in ("", rule_set)}
    cancelled = {other for rule in held.values() for other in rule.cancels}
    found = _InForce([], [], {})
    for key, rule in held.items():
        if key not in cancelled:
            found.modifiers.extend([each for each in rule.modifiers if each.only_in in ("", rule_set)])
            found.speeds.extend([rule.speed] if rule.speed else [])
            for lost in (*rule.loses, *(_LOST_WITH_THE_SENSES if SENSES in rule.loses else ())):
                found.losses.setdefault(lost, key)
    return found
