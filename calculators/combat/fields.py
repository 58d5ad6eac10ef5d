"""The fields that describe a combatant. Each is declared once, and made for either side."""

import re
from collections.abc import Iterable
from dataclasses import replace

from calculators.combat.combatant import FOE, FURTHER_CLASSES, YOU
from calculators.combat.hit_dice import HitDiceField
from calculators.combat.rolls import SIDES
from calculators.core.fields import FILLED, ON, Choice, Clause, DiceField, DieRoll, Field, Flag, Menu, Number
from calculators.core.form import Group, shown_if
from calculators.core.text import tidy
from calculators.rules.book import Rulebook

CLASSIC: Clause = {"rules": ("classic",)}
TACTICS: Clause = {"rules": ("tactics",)}
SCENE = "scene_"
_HIGHEST_LEVEL = 99


def ticked(key: str) -> Clause:
    return {key: (ON,)}


def unticked(key: str) -> Clause:
    return {key: ("",)}


class Strength(Number):
    def read(self, text: str) -> str:
        """A score, or 18 with its percentile: 18/76, 18(76) and 18/76% are one, and 18/100 is 18/00."""
        exceptional = re.fullmatch(r"18 ?(?:/ ?([0-9]{1,2}|100)%?|\( ?([0-9]{1,2}|100) ?\))", tidy(text))
        return f"18/{int(exceptional[1] or exceptional[2]) % 100:02}" if exceptional else super().read(text)


def choice(book: Rulebook, key: str, label: str, default: str = "", family: str = "") -> Choice:
    """A choice among one family of names; the first is the default unless another is given."""
    options = book.names(family or key)
    return Choice(key, label, default or next(iter(options)), options=options, aliases=book.aliases(family or key))


def modifier(key: str, label: str, hint: str = "") -> Number:
    return Number(key, label, "0", hint, low=-30, high=30)


def of(side: str, field: Field, trait: str = "") -> Field:
    """The field as a fact about one side, which follows that side from calculator to calculator."""
    label = field.label
    if side:
        proper = label[1].isupper() or label.startswith("Hit Dice") or field.key in ("str", "dex", "con", "int", "wis")
        label = f"Foe's {label if proper else label[0].lower() + label[1:]}"
    return replace(field, key=side + field.key, label=label, trait=side + (trait or field.key))


def of_the_scene(field: Field) -> Field:
    """The field as a fact about the fight, which holds for everyone in it."""
    return replace(field, trait=SCENE + field.key)


def _a_character(book: Rulebook, side: str) -> Clause:
    return {f"{side}group": tuple(group for group in book.names("group") if group != "monster")}


def class_and_level(book: Rulebook, side: str = YOU) -> tuple[Field, ...]:
    level = Number("level", "Level", "1", low=0, high=_HIGHEST_LEVEL)
    hit_dice = HitDiceField("hd", "Hit Dice", "1", "Such as 4+1", ladder=("1/2", "1-1", *map(str, range(1, 41))))
    return (
        of(side, choice(book, "group", "Class")),
        *shown_if(_a_character(book, side), of(side, level)),
        *shown_if({f"{side}group": ("monster",)}, of(side, hit_dice)),
    )


def further_classes(book: Rulebook, side: str = YOU) -> tuple[Field, ...]:
    options = {"": "None"} | {key: name for key, name in book.names("group").items() if key != "monster"}
    fields: list[Field] = []
    for place, ordinal in zip(FURTHER_CLASSES, ("Second", "Third"), strict=True):
        group = Choice(f"group{place}", f"{ordinal} class", options=options, aliases=book.aliases("group"))
        level = Number(f"level{place}", f"{ordinal} class level", "1", low=1, high=_HIGHEST_LEVEL)
        fields += [of(side, group), *shown_if({side + group.key: (FILLED,)}, of(side, level))]
    return shown_if(_a_character(book, side), *fields)


def thac0(side: str = YOU) -> Field:
    return of(side, Number("thac0", "THAC0", hint="Replaces the table", blank="table", low=-20, high=30, start=20))


def mindless(side: str = YOU) -> tuple[Field, ...]:
    flag = Flag(f"{side}mindless", "Foe mindless" if side else "Mindless", trait=f"{side}mindless")
    return shown_if({f"{side}group": ("monster",)}, flag)


def abilities(book: Rulebook, side: str, keys: Iterable[str]) -> tuple[Field, ...]:
    wanted = set(keys)
    return tuple(
        of(side, (Strength if key == "str" else Number)(key, name, blank="–", low=1, high=25, start=10))
        for key, name in book.names("ability").items()
        if key in wanted
    )


def size(book: Rulebook, side: str = YOU) -> Field:
    return of(side, choice(book, "size", "Size", "medium"))


def armour_class(side: str = FOE) -> Field:
    return of(side, Number("ac", "AC", "10", low=-20, high=20))


def attack_bonus(side: str = YOU) -> Field:
    return of(side, modifier("bonus", "Bonus to hit", "Strength, magic, skill"), "attack_bonus")


def save_bonus(side: str = YOU) -> Field:
    return of(side, modifier("bonus", "Bonus to save", "Magic and the like"), "save_bonus")


def weapon(book: Rulebook) -> Menu:
    options = dict(sorted(book.names("weapon").items(), key=lambda each: each[1].lower()))
    return Menu("weapon", "Weapon", "long-sword", trait="weapon", options=options)


def weapon_magic() -> Field:
    return of(YOU, Number("weapon_magic", "Weapon's magical plus", "0", low=0, high=10))


def damage(hint: str = "") -> Field:
    usual = ("1d2", "1d3", "1d4", "1d4+1", "1d6", "1d6+1", "1d8", "2d4", "1d8+1", "1d10", "1d12", "2d6", "2d8", "3d6")
    return of(YOU, DiceField("damage", "Damage", hint=hint, blank="by weapon", ladder=usual))


def armour() -> tuple[Field, ...]:
    return (
        of(YOU, Number("armour", "AC from armour", "10", "With its magic; no shield", low=-20, high=20)),
        of(YOU, Number("dex_adjustment", "Dexterity adjustment", "0", "Minus is better", low=-10, high=10)),
    )


def has_shield(book: Rulebook) -> Clause:
    return {"shield": tuple(book.find("classic.shields"))}


def shield(book: Rulebook) -> tuple[Field, ...]:
    return (
        of(YOU, choice(book, "shield", "Shield")),
        *shown_if(has_shield(book), shield_magic(), of(YOU, Flag("shield_specialised", "Specialised in the shield"))),
    )


def shield_magic() -> Field:
    return of(YOU, Number("shield_magic", "Shield's magical plus", "0", low=0, high=10))


def called_shot(book: Rulebook) -> Field:
    return replace(choice(book, "called_shot", "Called shot"), offered_if={"difficult": TACTICS})


def elfsight() -> Field:
    return of(YOU, Flag("elfsight", "Elfsight"))


def move() -> Field:
    return of(YOU, Number("move", "Movement rate", "12", low=0, high=999))


def die(key: str, label: str, sides: int) -> Field:
    return DieRoll(key, f"{label} d{sides}", blank="if rolled", low=1, high=sides, start=(sides + 1) // 2)


def d20(side: str = YOU) -> Field:
    return die(f"{side}roll", "Foe's" if side else "Your", SIDES)


def more_about_you(book: Rulebook, *fields: Field) -> Group:
    return Group("THAC0 and multi-class", (thac0(), *fields, *further_classes(book)), folded=True)
