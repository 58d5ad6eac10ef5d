"""The order of a form's groups, and how several forms are joined into one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from calculators.formats.fields import Clause, DieRoll, Field, Throws
from calculators.formats.inputs import Group, shown_if
from calculators.formats.traits import key_for, trait_fields
from calculators.game.rolls import D20, FOE, YOU
from calculators.rules.book import Rulebook

THE_ATTEMPT, DICE, WEAPON_AND_DAMAGE = "The attempt", "Dice", "Weapon and damage"
SPECIAL_ATTACKS, SITUATION, SCENE = "Missiles and special attacks", "Situation", "Light and weather"
ABOUT = {YOU: "You", FOE: "Foe"}
_MORE_ABOUT = {FOE: "More about the foe", YOU: "More about you"}
_IN_VIEW = (THE_ATTEMPT, *ABOUT.values(), DICE)
_ORDER = (*_IN_VIEW, WEAPON_AND_DAMAGE, SPECIAL_ATTACKS, SITUATION, SCENE, *_MORE_ABOUT.values())
_FOLDS_INTO = {THE_ATTEMPT: SITUATION, **{ABOUT[side]: _MORE_ABOUT[side] for side in ABOUT}}


def group(title: str, *fields: Field) -> Group:
    return Group(title, fields, folded=title not in _IN_VIEW)


def about(book: Rulebook, side: str, *traits: str | Field) -> Group:
    """Return the unfolded group of fields about one side. Each item is a trait's name, or else a field."""
    return group(ABOUT[side], *(trait_fields(book, side)[each] if isinstance(each, str) else each for each in traits))


def more_about(book: Rulebook, side: str, *traits: str | Field) -> Group:
    return group(_MORE_ABOUT[side], *about(book, side, *traits).fields)


def only_if(clause: Clause, *groups: Group) -> list[Group]:
    return [replace(each, fields=shown_if(clause, *each.fields)) for each in groups]


def folded_away(*groups: Group) -> list[Group]:
    return [group(_FOLDS_INTO.get(each.title, each.title), *each.fields) for each in groups]


def by_case(*cases: tuple[Sequence[Clause], Iterable[Group]]) -> list[Group]:
    """Return the groups for several cases that between them cover every input.

    Each field applies only in the cases that have it.
    """
    forms = [(clauses, merge_groups(*groups)) for clauses, groups in cases]
    asked = [{(field.key, field.trait) for each in groups for field in each.fields} for _, groups in forms]
    always = set.intersection(*asked)

    def limited_to(clauses: Sequence[Clause], field: Field) -> Field:
        when = tuple((*clauses, *case) for case in field.when)
        return field if (field.key, field.trait) in always else replace(field, when=when)

    return [
        group(each.title, *(limited_to(clauses, field) for field in each.fields))
        for clauses, groups in forms
        for each in groups
    ]


def merge_groups(*groups: Group) -> tuple[Group, ...]:
    """Merge groups into one form. A repeated field stays in the earlier group, and applies whenever either would."""
    found: dict[tuple[str, str], tuple[str, Field]] = {}
    for each in sorted(groups, key=lambda each: _ORDER.index(each.title)):
        for field in each.fields:
            title, first = found.setdefault((field.key, field.trait), (each.title, field))
            if cases := [case for case in field.when if case not in first.when]:
                when = (*first.when, *cases)
                found[field.key, field.trait] = title, replace(first, when=((),) if () in when else when)
    titles = dict.fromkeys(title for title, _ in found.values())
    return tuple(group(title, *(field for place, field in found.values() if place == title)) for title in titles)


def of_the_attempt(field: Field, trait: str = "") -> Field:
    """Return the field as a fact that holds until a side or the weapon changes."""
    return replace(field, trait=f"attempt.{trait or field.key}")


def die(key: str, label: str, sides: int) -> Field:
    return DieRoll(key, f"{label} d{sides}", blank=f"d{sides}", trait=f"dice.{key}", low=1, high=sides)


def dice(side: str = YOU) -> Group:
    """Return the group of fields for the first die and the throws that follow it."""
    first = die(key_for(side, "roll"), "Foe's" if side == FOE else "Your", D20)
    return group(DICE, first, Throws("then", "Later throws", trait="dice.then"))
