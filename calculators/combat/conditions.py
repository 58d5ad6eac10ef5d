"""A flag for each condition that a form does not ask for itself, wherever it would change the answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from calculators.combat.fields import flag_of, key_for
from calculators.combat.reading import CONDITIONS, condition_trait
from calculators.core.fields import Field
from calculators.core.form import Group, shown_if
from calculators.game.creature import KNOCKED_OUT, SLOWED
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook

_ASKED_FOR = {*CONDITIONS, "higher_ground", "set_for_charge", "waiting", KNOCKED_OUT}
"""The forms have their own flags for these. One who is knocked out is asleep or held."""
_ATTACKS = ("{}.thac0",)
_DEFENDS = ("{}.ac", "{}.armour", "{}.natural_ac")
_FIGURES = {
    "to_hit": _ATTACKS,
    "melee_to_hit": _ATTACKS,
    "to_be_hit": ("{}.off_balance",),
    "senses": ("{}.off_balance",),
    "ac": _DEFENDS,
    "dexterity": _DEFENDS,
    "shield": ("{}.shield_specialised",),
    "saves": ("{}.save_bonus",),
    "damage": ("{}.damage_bonus", "{}.strength_damage"),
    "speed": ("{}.move", "{}.rate"),
    "initiative": ("{}.delay",),
}
"""For each column or loss, the traits that show that a form's answer rests on what it changes."""
_STANDS_FOR = {"attempt.manoeuvre": f"{YOU}.delay", "attempt.target_modifier": f"{FOE}.delay"}


def with_conditions(groups: Sequence[Group], book: Rulebook) -> tuple[Group, ...]:
    """Each goes beside that side's haste and slow, or else in a group of its own."""
    asked = [field for group in groups for field in group.fields]
    flags = {side: tuple(_flags(asked, side, book)) for side in (YOU, FOE)}
    placed = []
    for group in groups:
        here = [side for side in flags if any(field.trait == f"{side}.{SLOWED}" for field in group.fields)]
        placed.append(replace(group, fields=(*group.fields, *(flag for side in here for flag in flags.pop(side)))))
    rest = tuple(flag for each in flags.values() for flag in each)
    return (*placed, Group("Conditions", rest, folded=True)) if rest else tuple(placed)


def _flags(asked: Sequence[Field], side: str, book: Rulebook) -> Iterator[Field]:
    changed = {path.split(".")[1] for path in book.originals if path.startswith("conditions.")}
    for key, row in book.data["conditions"].items():
        trait = condition_trait(key)
        if (key in _ASKED_FOR and key not in changed) or not row.get("by_hand", True):
            continue
        figures = _figures(asked, side, row)
        if figures and not any(field.trait in (f"{side}.{trait}", f"attempt.{key}") for field in asked):
            label = f"Foe: {row['name'].lower()}" if side == FOE else row["name"]
            flag: Field = flag_of(side, trait, key_for(side, f"is_{key}"), label, row["name"])
            shared = tuple(clause for clause in figures[0].when if all(clause in each.when for each in figures))
            flag = replace(flag, when=shared)
            yield from shown_if({"rules": (row["only_in"],)}, flag) if "only_in" in row else (flag,)


def _figures(asked: Sequence[Field], side: str, row: Mapping[str, Any]) -> list[Field]:
    """The fields for what this row changes, and for the conditions that it cancels."""
    traits = {trait.format(side) for effect in (*row, *row.get("loses", ())) for trait in _FIGURES.get(effect, ())}
    traits |= {f"{side}.{condition_trait(other)}" for other in row.get("cancels", ())}
    return [field for field in asked if _STANDS_FOR.get(field.trait, field.trait) in traits]
