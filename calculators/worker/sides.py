"""All that is known of one side: a saved card with one weapon in hand, and the changes that lie over it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypedDict

from calculators.catalogue import NAMES, find
from calculators.combat import fields
from calculators.combat.reading import classes, defence
from calculators.core.fields import Field
from calculators.core.form import read_given
from calculators.core.text import capitalised
from calculators.game.creature import CASTING, PARRYING, SHIELD_USED, Creature, LevelZeroError
from calculators.game.defence import beyond_armour, parry_points, unarmoured_ac
from calculators.game.rolls import FOE, YOU
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.words.terms import class_name

NAMING = ("group", "level", "hd", "group2", "level2", "group3", "level3")
_ONE_WEAPONS = ("attack", "thrown", "damage", "damage_large", "die", "rate", "natural", "two_handed", "silver")
TRAITS = {
    "naming": NAMING,
    "usualClass": "Fighter 1",
    "ofOneWeapon": _ONE_WEAPONS,
    "ofWeaponInHand": ("weapon", *_ONE_WEAPONS, "attack_bonus", "damage_bonus", "weapon_magic", "skill"),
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
    offers: list[tuple[str, str, bool, list[str]]]
    problem: str
    brought: list[str]


def describe(
    book: Rulebook,
    sheet: Mapping[str, str],
    slot: str,
    changes: Mapping[str, str],
    rule_set: str,
    brought: Sequence[str] = (),
) -> Description:
    """`brought` is the traits, of those that are changed, that are to be named."""
    rules = Rules(book, rule_set)
    labels = list(filter(None, (_label(trait, changes[trait], book) for trait in brought)))
    found = Description(
        card={}, derived={}, name="", weapon="", slot="", loadouts=[], offers=[], problem="", brought=labels
    )
    base = _saved(found, sheet, slot, changes, rules) if sheet else {}
    facts = _reconciled(base, changes, rules)
    if not sheet and any(trait in changes for trait in NAMING):
        found["name"] = capitalised(" / ".join(class_name(each, rules) for each in classes(_checked(facts, book))))
    if weapon := book.find("weapons").get(facts.get("weapon")):
        found["weapon"] = weapon["name"]
    found["derived"] = {trait: text for trait, text in facts.items() if trait not in changes}
    return found


def _label(trait: str, text: str, book: Rulebook) -> str:
    """As the first calculator that asks for it names it. Blank if it is as usual."""
    traits = (f"{YOU}.{trait}", f"{FOE}.{trait}")
    field = next((field for name in NAMES for field in find(name).fields(book) if field.trait in traits), None)
    read = field and read_given([field], {field.key: text})[0].get(field.key)
    return field.named(read) if field and read and read != field.default else ""


def _saved(
    found: Description, card: Mapping[str, str], slot: str, changes: Mapping[str, str], rules: Rules
) -> dict[str, str]:
    """Fill in what a saved card adds to a description, and return its facts."""
    # Imported here, so that a player with nobody saved does not wait for it.
    from calculators.sheets.facts import facts_of, offers
    from calculators.sheets.reading import read_card

    sheet, errors = read_card(card, rules.book)
    slot = slot if slot in sheet.arms else next(iter(sheet.arms), "")
    found["card"] = _reconciled(facts_of(card, slot, {}, rules), {}, rules)
    if (picked := changes.get("weapon")) is not None:
        slot = next((place for place, arm in sheet.arms.items() if picked and arm.key == picked), "")
        if picked and not slot:
            # It is taken up as any proficient wielder would.
            slot, card = (
                "4",
                {key: text for key, text in card.items() if not key.endswith("4") or "modifier" in key}
                | {"weapon4": picked},
            )
    else:
        found["slot"] = slot
    found["name"], found["offers"] = sheet.name, offers(sheet, changes, rules)
    found["loadouts"] = [(place, arm.name) for place, arm in sheet.arms.items()]
    if arm := sheet.arms.get(found["slot"]):
        found["weapon"] = "" if arm.of_routine and len(sheet.arms) == 1 and arm.name == "Attack" else arm.name
        if not (arm.key or arm.of_routine):
            errors = {**errors, "weapon": f"{arm.name} is no longer in the weapons table."}
    found["problem"] = " ".join(errors.values())
    return facts_of(card, slot, changes, rules)


def _checked(facts: Mapping[str, str], book: Rulebook) -> dict[str, str]:
    """The classes and defences, without any that cannot be read."""
    return {key: text for key, text in read_given(_fields(book), facts)[0].items() if text}


@lru_cache(maxsize=4)
def _fields(book: Rulebook) -> tuple[Field, ...]:
    defences = (fields.armour_class(YOU), fields.armour(), fields.dex_adjustment(), *fields.shield(book))
    return (*fields.class_and_level(book), *fields.further_classes(book), *defences)


def _reconciled(card: Mapping[str, str], changes: Mapping[str, str], rules: Rules) -> dict[str, str]:
    """The AC and the AC from armour alone are two views of one thing. Whichever was set gives the other."""
    facts = {**card, **changes}
    known, changed = _checked(facts, rules.book), _checked(changes, rules.book)
    was, now = defence(_checked(card, rules.book)), defence(known)
    parts = total(beyond_armour(now, rules))
    worn = was.ac - total(beyond_armour(was, rules))
    armour = now.ac - parts if "ac" in changed else int(changed.get("armour", worn))
    unarmoured = int(card.get("natural_ac") or unarmoured_ac(was, rules)) + now.dexterity - was.dexterity
    derived = {"ac": armour + parts, "armour": armour, "natural_ac": unarmoured}
    if "armour" in (typed := _checked(card, rules.book)) and changed.keys().isdisjoint(("ac", "armour")):
        # A card may have both typed in, as every one of format 1 that has armour does.
        derived["armour"] = int(typed["armour"])
    derived |= {side: int(card[side]) + armour - worn for side in ("ac_missile", "ac_rear") if card.get(side)}
    if facts.get(PARRYING):
        with suppress(LevelZeroError):
            derived["parry"] = total(parry_points(Creature(classes(known)), rules))
    return {**card, **{trait: str(figure) for trait, figure in derived.items()}, **changes}
