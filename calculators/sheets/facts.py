"""A saved card as the facts that the calculators' forms take."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from calculators.core.fields import ON
from calculators.core.form import read_given
from calculators.core.text import signed
from calculators.game.creature import Creature, LevelZeroError
from calculators.game.rates import attack_rate
from calculators.game.sheet import Sheet, equipped, pair_of
from calculators.game.skill import skill_terms
from calculators.game.terms import total
from calculators.rules.book import Rules
from calculators.sheets.fields import all_fields
from calculators.sheets.reading import read_card

_CLASSES = ("group", "level", "hd", "group2", "level2", "group3", "level3", "thac0", "mindless")
_AS_TYPED = (
    *_CLASSES,
    "hp",
    "size",
    "move",
    "str",
    "dex",
    "con",
    "int",
    "wis",
    "race",
    "hit_only_by",
    "elfsight",
    "armour",
    "shield",
    "shield_magic",
    "shield_specialised",
)
_FOLLOWED = (*_CLASSES, "size", "str", "dex", "strength_damage", "two_weapons")
_CHANGED_BY = {
    "hit": ["attack_bonus"],
    "damage": ["damage_bonus"],
    "saves": ["save_bonus"],
    "ac": ["ac", "armour", "natural_ac"],
}
_MOST_ATTACKS = Fraction(20)

Offer = tuple[str, str, bool, list[str]]
"""Something to switch on or off: its trait, its label, whether it is on, and the traits that it changes."""


def facts_of(card: Mapping[str, str], slot: str, changes: Mapping[str, str], rules: Rules) -> dict[str, str]:
    """With one weapon in hand. A change of level or score is followed through to all that rests on it."""
    card = {**card, **{key: changes[key] for key in _FOLLOWED if key in changes}}
    sheet, _ = read_card(card, rules.book)
    thrown = changes.get("attack") == "missile" or bool(changes.get("thrown"))
    you = equipped(sheet, slot, rules, thrown, [key for key in sheet.modifiers if changes.get(key)])
    typed = {key: card[key] for key in _AS_TYPED if card.get(key)}
    # What cannot be read is passed on as it is, for the calculator to name.
    typed |= read_given(all_fields(rules.book), typed)[0]
    if sheet.ac is None:
        typed.pop("armour", None)
    figures = {**_defence(you), **_weapon(you, rules), "save_bonus": total(you.to_save)}
    for save in dict(you.to_one_save):
        figures[f"bonus_{save}"] = total([term for only, term in you.to_one_save if only == save])
    return typed | {
        trait: ON if value is True else str(value)
        for trait, value in figures.items()
        if value not in (None, "") and value is not False
    }


def offers(sheet: Sheet, changes: Mapping[str, str], rules: Rules) -> list[Offer]:
    found = [
        (
            key,
            f"{each.name} {signed(each.amount)}",
            bool(changes.get(key)),
            [trait for change in sorted(each.changes) for trait in _CHANGED_BY[change]],
        )
        for key, each in sheet.modifiers.items()
        if not each.always
    ]
    if pair_of(sheet, rules):
        found.append(("two_weapons", "Two weapons", bool(changes.get("two_weapons", ON)), ["attack_bonus"]))
    return found


def _defence(you: Creature) -> dict[str, object]:
    defence, change = you.defence, total(you.defence.changes)
    figures = {
        "ac": defence.ac,
        "natural_ac": defence.unarmoured,
        "ac_missile": defence.missile,
        "ac_rear": defence.rear,
    }
    return {"dex_adjustment": defence.dexterity, **{key: ac + change for key, ac in figures.items() if ac is not None}}


def _weapon(you: Creature, rules: Rules) -> dict[str, object]:
    weapon, attacks = you.weapon, Fraction(1)
    with suppress(LevelZeroError):
        attacks = min(attack_rate(you, rules).per_round, _MOST_ATTACKS)
    # A form asks for skill and magic apart from the rest of a bonus.
    groups = [each.group for each in you.classes]
    hit, damage = (total(skill_terms(weapon, groups, column, rules)) for column in ("hit", "damage"))
    return {
        "weapon": weapon.key,
        "attack_bonus": total(weapon.to_hit) - hit - weapon.magic,
        "damage": weapon.damage,
        "damage_large": weapon.damage_large,
        "damage_bonus": total(weapon.to_damage) - damage,
        "strength_damage": you.strength_damage,
        "weapon_magic": weapon.magic,
        "die": weapon.knockdown,
        "skill": weapon.skill,
        "rate": weapon.rate,
        "attacks": attacks,
        "two_weapons": weapon.paired,
        "two_handed": weapon.two_handed,
        "natural": weapon.natural,
        "silver": weapon.silver,
    }
