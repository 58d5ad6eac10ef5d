"""From a card's keys to the game's sheet."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from calculators.combat.reading import creature, optional
from calculators.core.dice import Dice, read_dice
from calculators.core.form import InputError, Inputs, read_given, settle
from calculators.core.text import capitalised
from calculators.game.creature import MONSTER
from calculators.game.frozen import Frozen
from calculators.game.rolls import YOU
from calculators.game.sheet import Arm, OwnModifier, Sheet
from calculators.rules.book import Rulebook
from calculators.sheets.fields import CHANGES, MODIFIER_SLOTS, WEAPON_SLOTS, all_fields
from calculators.sheets.powers import read_powers


def read_card(card: Mapping[str, str], book: Rulebook) -> tuple[Sheet, dict[str, str]]:
    """A saved card as far as it can be read, and a sentence for each key that cannot."""
    return _read_card(tuple(card.items()), book)


@lru_cache(maxsize=256)
def _read_card(card: tuple[tuple[str, str], ...], book: Rulebook) -> tuple[Sheet, dict[str, str]]:
    read, errors = read_given(all_fields(book), dict(card))
    try:
        return read_sheet(settle(all_fields(book), read), book), errors
    except InputError as error:
        rest = {key: text for key, text in read.items() if key not in error.fields}
        return read_sheet(settle(all_fields(book), rest), book), errors | error.fields


def read_sheet(inputs: Inputs, book: Rulebook) -> Sheet:
    given = {key: text for key, text in inputs.texts.items() if text}
    percentile = given.get("str", "").partition("/")[2]
    weapons = {slot: _arm(given, slot, book) for slot in WEAPON_SLOTS if f"weapon{slot}" in given}
    modifiers = {
        f"modifier{slot}": _modifier(given, slot, book) for slot in MODIFIER_SLOTS if f"modifier{slot}" in given
    }
    undead = _undead(given, book)
    spared = [kind for kind, is_spared in book.find("published.powers.undead").items() if is_spared and undead]
    return Sheet(
        name=given.get("name", ""),
        body=creature(inputs.facts(YOU))._replace(regeneration=int(given.get("regeneration", 0))),
        arms=Frozen(_routine(given) | weapons),
        modifiers=Frozen(modifiers),
        percentile=int(percentile) or 100 if percentile else 0,
        ac=optional(given, "ac"),
        armour=optional(given, "armour"),
        worn=given.get("worn", ""),
        worn_magic=int(given["worn_magic"]),
        bracers_ac=int(given["bracers_ac"]),
        ring=given.get("ring", ""),
        cloak=int(given["cloak"]),
        dex_adjustment=optional(given, "dex_adjustment"),
        strength_damage=optional(given, "strength_damage"),
        two_weapons="two_weapons" in given,
        ranger="ranger" in given,
        fastdraw="fastdraw" in given,
        armed="armed" in given,
        powers=read_powers(given, book),
        paladin="paladin" in given,
        druid="druid" in given,
        undead=undead,
        immune=frozenset([*filter(None, given.get("immune", "").split(",")), *spared]),
        magic_resistance=int(given["magic_resistance"]),
        regeneration_delay=int(given["regeneration_delay"]),
        morale=optional(given, "morale"),
        xp=optional(given, "xp"),
    )


def _undead(given: Mapping[str, str], book: Rulebook) -> str:
    """A monster with the name of a row of the turning table is one of those, unless its card says not."""
    words = re.findall(
        "[a-z]+", given.get("name", "").lower().replace("specter", "spectre").replace("mummies", "mummy")
    )
    last = next((word for word in reversed(words) if len(word) > 2), "") if given["group"] == MONSTER else ""
    named = (key for key in book.names("undead") if key != "special" and last in (key, f"{key}s", f"{key}es"))
    return given.get("undead", next(named, "")).replace("no", "")


def _dice(given: Mapping[str, str], key: str) -> Dice | None:
    return read_dice(given[key]) if key in given else None


def _arm(given: Mapping[str, str], slot: str, book: Rulebook) -> Arm:
    """One whose weapon is no longer in the rules has a name but no key."""
    key = given[f"weapon{slot}"]
    known = book.find("weapons").get(key)
    return Arm(
        name=known["name"] if known else capitalised(key),
        key=key if known else "",
        magic=int(given[f"weapon_magic{slot}"]),
        skill=given[f"skill{slot}"],
        strength_bow=f"strength_bow{slot}" in given,
        silver=f"silver{slot}" in given,
        to_hit=optional(given, f"bonus{slot}"),
        damage=_dice(given, f"damage{slot}"),
        damage_large=_dice(given, f"damage_large{slot}"),
        damage_bonus=optional(given, f"damage_bonus{slot}"),
        rate=Fraction(given[f"rate{slot}"]) if f"rate{slot}" in given else None,
    )


def _routine(given: Mapping[str, str]) -> dict[str, Arm]:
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
    arms = {}
    for number, (name, damage, die) in enumerate(zip(names, damages, dice, strict=True), 1):
        seen[name] += 1
        numbered = f"{name} {seen[name]}" if alike[name] > 1 else name
        arms[f"r{number}"] = Arm(
            numbered, damage=read_dice(damage), rate=Fraction(len(damages)), knockdown=die, of_routine=True
        )
    return arms


def _modifier(given: Mapping[str, str], slot: str, book: Rulebook) -> OwnModifier:
    changes = frozenset(key for key in CHANGES if f"modifier_{key}{slot}" in given)
    always, weapon = f"modifier_offered{slot}" not in given, given.get(f"modifier_weapon{slot}", "")
    saves = tuple([save for save in book.names("save") if f"modifier_{save}{slot}" in given])
    return OwnModifier(given[f"modifier{slot}"], int(given[f"modifier_amount{slot}"]), changes, always, weapon, saves)
