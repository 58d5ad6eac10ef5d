"""Turning a card's checked keys into the game's sheet. A key that is left out has its default."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from calculators.formats.cards.kinds import nature_of, suggested, usual_keys
from calculators.formats.hit_dice import read_hit_dice
from calculators.formats.inputs import InputError
from calculators.formats.traits import FURTHER_CLASSES
from calculators.game.creature import MONSTER, Class, Creature, Defence
from calculators.game.dice import Dice, read_dice
from calculators.game.frozen import FrozenDict
from calculators.game.modifiers import SAVES, Modifier, only_save
from calculators.game.sheet import OwnModifier, Sheet, SheetWeapon
from calculators.rules.book import Rulebook
from calculators.text import capitalised

Texts = Mapping[str, str]
WEAPON_SLOTS = ("1", "2", "3", "4")
MODIFIER_SLOTS = ("1", "2", "3", "4", "5", "6")
CHANGES = {"hit": "To hit", "damage": "Damage", "ac": "AC", "saves": "Saves"}
WEAKEST_BRACERS = 8
_SCORES = ("str", "dex", "con", "int", "wis", "horsemanship")


def read_sheet(given: Texts, book: Rulebook) -> Sheet:
    given = {**usual_keys(given, book), **given}
    percentile = given.get("str", "").partition("/")[2]
    weapons = {slot: _weapon(given, slot, book) for slot in WEAPON_SLOTS if f"weapon{slot}" in given}
    modifiers = {
        f"modifier{slot}": _modifier(given, slot, book) for slot in MODIFIER_SLOTS if f"modifier{slot}" in given
    }
    nature, body = nature_of(given, book), read_body(given)
    move = book.find("published.races.move").get(nature.race) if body.move is None else body.move
    return Sheet(
        name=given.get("name", ""),
        body=body._replace(kinds=nature.kinds, race=nature.race, move=move),
        weapons=FrozenDict(_routine(given) | weapons),
        modifiers=FrozenDict(modifiers),
        percentile=int(percentile) or 100 if percentile else 0,
        ac=_number(given, "ac"),
        armour=_number(given, "armour"),
        worn=given.get("worn", ""),
        worn_magic=int(given.get("worn_magic", 0)),
        bracers_ac=int(given.get("bracers_ac", WEAKEST_BRACERS)),
        ring=given.get("ring", ""),
        cloak=int(given.get("cloak", 0)),
        dex_adjustment=_number(given, "dex_adjustment"),
        strength_damage=_number(given, "strength_damage"),
        two_weapons="two_weapons" in given,
        ranger="ranger" in given,
        fastdraw="fastdraw" in given,
        armed="armed" in given,
        paladin="paladin" in given,
        druid="druid" in given,
        undead=nature.undead,
        unknown=nature.unknown,
        likely=FrozenDict(suggested(given.get("name", ""), book)[0].as_answers),
        immune=frozenset(several(given, "immune")),
        side=given.get("camp", ""),
        magic_resistance=int(given.get("magic_resistance", 0)),
        regeneration_delay=int(given.get("regeneration_delay", 0)),
        morale=_number(given, "morale"),
        xp=_number(given, "xp"),
    )


def read_body(given: Texts) -> Creature:
    """Return the creature with those of the card's figures that are used just as they are written."""
    to_one_save = [
        Modifier(SAVES, int(text), frozenset([only_save(key.removeprefix("bonus_"))]))
        for key, text in given.items()
        if key.startswith("bonus_")
    ]
    return Creature(
        classes=_classes(given),
        thac0=_number(given, "thac0"),
        # Exceptional Strength is 18 wherever the score itself is wanted.
        scores=tuple([(key, int(given[key].partition("/")[0])) for key in _SCORES if key in given]),
        size=given.get("size", "medium"),
        move=_number(given, "move"),
        hit_points=_number(given, "hp"),
        defence=Defence(
            shield=given.get("shield", "none"),
            shield_magic=int(given.get("shield_magic", 0)),
            shield_specialised="shield_specialised" in given,
            unarmoured=_number(given, "natural_ac"),
            missile=_number(given, "ac_missile"),
            rear=_number(given, "ac_rear"),
            parry=_number(given, "parry"),
        ),
        modifiers=(Modifier(SAVES, int(given.get("bonus", 0))), *to_one_save),
        against=frozenset(several(given, "against")),
        hit_only_by=given.get("hit_only_by", ""),
        half_from=frozenset(several(given, "half_from")),
        regeneration=int(given.get("regeneration", 0)),
        elfsight="elfsight" in given,
        mindless="mindless" in given,
        many_legs="many_legs" in given,
    )


def several(given: Texts, key: str) -> list[str]:
    """Return the items of a key whose value is a list with commas between."""
    return list(filter(None, given.get(key, "").split(",")))


def _number(given: Texts, key: str) -> int | None:
    return int(given[key]) if key in given else None


def _classes(given: Texts) -> tuple[Class, ...]:
    if (group := given.get("group", "fighter")) == MONSTER:
        return (read_hit_dice(given.get("hd", "1")),)
    further = [(given[f"group{place}"], place) for place in FURTHER_CLASSES if f"group{place}" in given]
    return tuple([Class(each, int(given.get(f"level{place}", 1))) for each, place in [(group, ""), *further]])


def _dice(given: Texts, key: str) -> Dice | None:
    return read_dice(given[key]) if key in given else None


def _weapon(given: Texts, slot: str, book: Rulebook) -> SheetWeapon:
    """Return the weapon in this slot. One that is no longer in the rules has a name but no key."""
    key = given[f"weapon{slot}"]
    known, is_typed = book.find("weapons").get(key), f"damage{slot}" in given or f"damage_bonus{slot}" in given
    return SheetWeapon(
        name=known["name"] if known else capitalised(key),
        key=key if known else "",
        magic=int(given.get(f"weapon_magic{slot}", 0)),
        skill=given.get(f"skill{slot}", "proficient"),
        strength_bow=f"strength_bow{slot}" in given,
        silver=f"silver{slot}" in given,
        ammunition=_number(given, f"ammunition{slot}"),
        to_hit=_number(given, f"bonus{slot}"),
        damage=_dice(given, f"damage{slot}"),
        damage_large=_dice(given, f"damage_large{slot}"),
        # Dice that are typed on a card already include its Strength and skill.
        damage_bonus=int(given.get(f"damage_bonus{slot}", 0)) if is_typed else None,
        rate=Fraction(given[f"rate{slot}"]) if f"rate{slot}" in given else None,
    )


def _routine(given: Texts) -> dict[str, SheetWeapon]:
    if "routine" not in given:
        return {}
    damages = given["routine"].split("/")

    def for_each(key: str, label: str) -> list[str]:
        parts = [part.strip() for part in given.get(key, "").split("/")]
        if len(parts) not in (1, len(damages)):
            raise InputError({key: f"{label} takes one for all, or one for each of the {len(damages)} attacks."})
        return parts if parts[1:] else parts * len(damages)

    names = [capitalised(name) or "Attack" for name in for_each("routine_names", "Their names")]
    dice, alike, seen = for_each("routine_knockdown", "Their knockdown dice"), Counter(names), Counter[str]()
    weapons = {}
    for number, (name, damage, die) in enumerate(zip(names, damages, dice, strict=True), 1):
        seen[name] += 1
        numbered = f"{name} {seen[name]}" if alike[name] > 1 else name
        weapons[f"r{number}"] = SheetWeapon(
            numbered,
            damage=read_dice(damage),
            rate=Fraction(len(damages)),
            knockdown=die,
            of_routine=True,
            natural="armed" not in given,
        )
    return weapons


def _modifier(given: Texts, slot: str, book: Rulebook) -> OwnModifier:
    changes = tuple([key for key in CHANGES if f"modifier_{key}{slot}" in given])
    always, weapon = f"modifier_offered{slot}" not in given, given.get(f"modifier_weapon{slot}", "")
    saves = tuple([save for save in book.names("save") if f"modifier_{save}{slot}" in given])
    amount, test = int(given.get(f"modifier_amount{slot}", 1)), given.get(f"modifier_when{slot}", "")
    return OwnModifier(given[f"modifier{slot}"], amount, changes, always, weapon, saves, test)
