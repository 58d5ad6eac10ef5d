"""All that is known of one side: a saved card with one weapon in hand, and the changes that lie over it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TypedDict

from calculators.catalogue import find
from calculators.combat.reading import classes, defence
from calculators.combat.terms import class_name
from calculators.core.fields import Field
from calculators.core.form import read_given
from calculators.core.text import capitalised
from calculators.game.creature import CASTING, MONSTER, PARRYING, SHIELD_USED, Creature, LevelZeroError
from calculators.game.defence import beyond_armour, parry_points, unarmoured_ac
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules

NAMING = ("group", "level", "hd")
_ONE_WEAPONS = ("attack", "thrown", "damage", "die", "natural", "two_handed")
TRAITS = {
    "naming": NAMING,
    "monster": MONSTER,
    "outlastClass": ("level", "attack_bonus", "save_bonus"),
    "ofOneWeapon": _ONE_WEAPONS,
    "ofWeaponInHand": ("weapon", *_ONE_WEAPONS, "attack_bonus", "damage_bonus", "weapon_magic", "skill", "specialist"),
    "armourClasses": ("ac", "armour"),
    "defences": ("dex_adjustment", "shield", "shield_magic", "shield_specialised"),
    "derived": ("ac", "armour", "natural_ac", "parry"),
    "bonuses": ("attack_bonus", "damage_bonus", "save_bonus"),
    "conditions": (PARRYING, CASTING, SHIELD_USED, "pace"),
}
"""What the browser has to know of how a creature's traits hang together: see `Traits` in the site's `types.d.ts`."""


class Description(TypedDict):
    """See `Description` in the site's `types.d.ts`."""

    card: dict[str, str]
    derived: dict[str, str]
    name: str
    weapon: str
    slot: str
    loadouts: list[tuple[str, str]]


def describe(
    book: Rulebook, sheet: Mapping[str, str], slot: str, changes: Mapping[str, str], rule_set: str
) -> Description:
    rules, weapons = Rules(book, rule_set), book.names("weapon")
    fields = find("character").fields(book)
    sheet = {**sheet, **read_given(fields, sheet)[0]}
    loadouts = [(place, weapons.get(key, key)) for place in "1234" if (key := sheet.get(f"weapon{place}"))]
    slot = slot if slot in dict(loadouts) else loadouts[0][0] if loadouts else ""
    if "weapon" in changes:
        slot = next((place for place, _ in loadouts if sheet[f"weapon{place}"] == changes["weapon"]), "")
    card = {}
    for field in fields:
        trait, _, place = field.trait.partition(".")[2].partition("#")
        if trait and place in ("", slot) and sheet.get(field.key):
            card[trait] = sheet[field.key]
    card = _reconciled(card, rules) if sheet else {}
    base = {trait: text for trait, text in card.items() if trait not in ("ac", "natural_ac")}
    facts = _reconciled({**base, **changes}, rules)
    name = sheet.get("name", "")
    if not name and any(trait in changes for trait in NAMING):
        known = _checked(facts, book)
        name = capitalised(" / ".join(class_name(each, rules) for each in classes(known)))
    weapon = weapons.get(facts.get("weapon", ""), "")
    derived = {trait: text for trait, text in facts.items() if trait not in changes}
    return Description(card=card, derived=derived, name=name, weapon=weapon, slot=slot, loadouts=loadouts)


def _checked(facts: Mapping[str, str], book: Rulebook) -> dict[str, str]:
    by_key = _fields_by_key(book)
    read, _ = read_given([by_key[key] for key in facts if key in by_key], facts)
    return {key: text for key, text in read.items() if text}


@lru_cache(maxsize=4)
def _fields_by_key(book: Rulebook) -> dict[str, Field]:
    return {field.key: field for field in find("character").fields(book)}


def _reconciled(facts: dict[str, str], rules: Rules) -> dict[str, str]:
    """The AC and the AC from armour alone are two views of one thing. Whichever is known gives the other."""
    known = _checked(facts, rules.book)
    worn = defence(known)
    parts = total(beyond_armour(worn, rules))
    armour = worn.ac - parts if "ac" in known else int(known.get("armour", worn.ac))
    derived = {"ac": str(armour + parts), "natural_ac": str(unarmoured_ac(worn, rules))}
    if facts.get(PARRYING):
        with suppress(LevelZeroError):
            derived["parry"] = str(total(parry_points(Creature(classes(known)), rules)))
    return {**derived, **facts, **({"armour": str(armour)} if "ac" in known or "armour" not in facts else {})}
