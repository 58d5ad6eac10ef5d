"""All that a link or a form can say of one creature. Each trait is declared once, and has a field for either side."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from calculators.formats.fields import (
    FILLED,
    ArmourClass,
    Choice,
    Clause,
    DiceField,
    Field,
    Flag,
    Menu,
    Number,
    Ratio,
    Several,
    SignedNumber,
    choice,
    modifier,
)
from calculators.formats.hit_dice import HitDiceField
from calculators.formats.inputs import TACTICS, shown_if, ticked
from calculators.game.conditions import condition_rules
from calculators.game.creature import (
    CASTING,
    HASTED,
    HELMET,
    HELPLESS,
    HURRIED,
    MONSTER,
    MOUNTED,
    PARRYING,
    PRONE,
    RUN,
    SHIELD_USED,
    SLOWED,
    SPRINT,
    SURPRISED,
    UNAWARE,
    USUAL_MOVE,
)
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook
from calculators.text import tidy

FURTHER_CLASSES = ("2", "3")
NAMING = ("group", "level", "hd", "group2", "level2", "group3", "level3")
OF_ONE_WEAPON = (
    "attack",
    "thrown",
    "damage",
    "damage_large",
    "die",
    "rate",
    "attacks",
    "natural",
    "two_handed",
    "silver",
)
ACS = ("ac", "armour", "natural_ac")
DESCRIBING = (*NAMING, "thac0", "str", "dex", "con", "attack_bonus", "save_bonus", "weapon_magic", "skill")
"""To give any of these is to enter a foe, on a form that does not ask for its AC."""
BONUSES = ("attack_bonus", "damage_bonus", "save_bonus")
THIS_ROUND = (PARRYING, CASTING, SHIELD_USED)
FOES_PLAIN_KEYS = ("invisible", "off_balance", PRONE, SURPRISED, HELPLESS, UNAWARE, HELMET)
"""With no prefix, the keys of these conditions mean the foe's."""
_EITHER_SIDES = (*THIS_ROUND, MOUNTED, HASTED, SLOWED, "slippery", "deep_water", "foreign", "hindered")
_OTHER_KEYS = {
    YOU: {
        PRONE: "from_prone",
        SURPRISED: "caught_surprised",
        "two_handed": "own_two_handed",
        "many_legs": "own_many_legs",
    },
    FOE: {"two_handed": "two_handed", "many_legs": "many_legs"},
}
_LABELS = {
    (YOU, PRONE): "You are prone",
    (YOU, SURPRISED): "You are surprised",
    (FOE, HELMET): "Foe wears a helmet",
    (FOE, "two_handed"): "Foe's weapon is two-handed",
    (FOE, "natural"): "Foe has no weapon",
    (FOE, "mindless"): "Foe mindless",
    (FOE, "hit_only_by"): "Foe is hit only by",
}
_ROUND_NAMES = {PARRYING: "Defensive parry", CASTING: "Casting a spell", SHIELD_USED: "Shield-punched or rushed"}
_PROPER_NAMES = ("hd", "str", "dex", "con", "int", "wis", "dex_adjustment", "horsemanship")
_BOTH_ACS = ("ac", "armour")


class Strength(Number):
    control = "score"

    def read(self, text: str) -> str:
        """Read a score, or 18 with its percentile. 18/76, 18(76) and 18/76% are the same, and 18/100 is 18/00."""
        exceptional = re.fullmatch(r"18 ?(?:/ ?([0-9]{1,2}|100)%?|\( ?([0-9]{1,2}|100) ?\))", tidy(text))
        return f"18/{int(exceptional[1] or exceptional[2]) % 100:02}" if exceptional else super().read(text)


def key_for(side: str, key: str) -> str:
    return f"target_{key}" if side == FOE else key


def condition_trait(key: str) -> str:
    """Return the trait of a condition. Most have a prefix, so that a DM's key cannot clash with another trait."""
    return key if key in (*FOES_PLAIN_KEYS, *_EITHER_SIDES) else f"is_{key}"


def has_shield(book: Rulebook, side: str = YOU) -> Clause:
    return {key_for(side, "shield"): tuple(book.find("classic.shields"))}


def a_monster(side: str = YOU) -> Clause:
    return {key_for(side, "group"): (MONSTER,)}


def fields_for(book: Rulebook, side: str, *traits: str) -> tuple[Field, ...]:
    return tuple(trait_fields(book, side)[trait] for trait in traits)


@lru_cache(maxsize=8)
def trait_fields(book: Rulebook, side: str) -> Mapping[str, Field]:
    """Return the field for each of one side's traits."""
    plain = (*_classes(book, side), *_body(book), *_weapon(book), *_defence(book, side), *_saves(book))
    found = {field.key: _owned_by(side, field) for field in plain} | dict(_conditions(book, side))
    found["attack_bonus"] = replace(found["attack_bonus"], key=key_for(side, "bonus"))
    if side == FOE:
        label = f"Foe has more than {book.find('tactics.overbear.legs')} legs"
        found["many_legs"] = replace(found["many_legs"], label=label)
    return found


def _owned_by(side: str, field: Field) -> Field:
    """Return the field as a fact about one creature, which follows it from page to page and across a swap."""
    label, trait = field.label, field.key
    brief = field.brief or (label if isinstance(field, Flag) else f"{label} {{}}")
    if side == FOE:
        label = f"Foe's {label if label[1].isupper() or trait in _PROPER_NAMES else label[0].lower() + label[1:]}"
    key = _OTHER_KEYS[side].get(trait) or key_for(side, trait)
    return replace(field, key=key, label=_LABELS.get((side, trait), label), brief=brief, trait=f"{side}.{trait}")


def _classes(book: Rulebook, side: str) -> Iterator[Field]:
    classes = {key: name for key, name in book.names("group").items() if key != MONSTER}
    a_character: Clause = {key_for(side, "group"): tuple(classes)}
    level = Number("level", "Level", "1", in_title=True, low=0, high=99, picks=(1, 20))
    ladder = ("1/2", "1-1", *map(str, range(1, 41)))
    yield replace(choice(book, "group", "Class", brief="{}"), clears=("thac0",), ends="creature", in_title=True)
    yield from shown_if(a_character, level)
    hit_dice = HitDiceField(
        "hd", "Hit Dice", "1", blank="such as 4+1", brief="{} Hit Dice", ladder=ladder, in_title=True
    )
    yield from shown_if(a_monster(side), hit_dice, Flag("mindless", "Mindless"))
    for place, ordinal in zip(FURTHER_CLASSES, ("Second", "Third"), strict=True):
        options, aliases = {"": "None", **classes}, book.aliases("group")
        group = Choice(
            f"group{place}", f"{ordinal} class", brief="Also {}", in_title=True, options=options, aliases=aliases
        )
        its_level = replace(level, key=f"level{place}", label=f"{ordinal} class level", low=1)
        yield from shown_if(a_character, group, *shown_if({key_for(side, group.key): (FILLED,)}, its_level))
    yield Number("thac0", "THAC0", hint="Replaces the table", blank="table", low=-20, high=30, start=20, picks=(20, 1))


def _body(book: Rulebook) -> Iterator[Field]:
    for key, name in book.names("ability").items():
        yield (Strength if key == "str" else Number)(key, name, blank="–", low=1, high=25, start=10, picks=(3, 22))
    yield choice(book, "size", "Size", "medium", brief="{}")
    yield Number("hp", "Hit points", blank="–", brief="{} hp", low=1, high=9999, start=8)
    yield Number("move", "Movement rate", blank="usual", brief="Move {}", low=0, high=999, start=USUAL_MOVE)
    yield Number("horsemanship", "Horsemanship", hint="For a rider", blank="–", low=1, high=25, start=10)
    yield Several("kinds", "What it is", blank="Such as person, evil", brief="{}", options=book.names("kind"))
    yield Several("against", "Up against", brief="Against {}", options={**book.names("kind"), **book.names("element")})
    yield Flag("elfsight", "Elfsight")
    yield Flag("many_legs", f"More than {book.find('tactics.overbear.legs')} legs", brief="Many legs")
    yield Flag("fastdraw", "Fastdraw")
    yield Flag("paladin", "Paladin")
    yield Number("turning_level", "Level", "1", low=0, high=99, picks=(1, 20))
    yield Number("morale", "Morale", "10", low=2, high=20, picks=(2, 20))


def _weapon(book: Rulebook) -> Iterator[Field]:
    weapons = {"": "None", **dict(sorted(book.names("weapon").items(), key=lambda each: each[1].lower()))}
    yield Menu("weapon", "Weapon", brief="{}", clears=OF_ONE_WEAPON, ends="attempt", in_title=True, options=weapons)
    yield SignedNumber("weapon_magic", "Weapon's magical plus", "0", brief="Weapon {}", low=-5, high=10, picks=(0, 6))
    yield choice(book, "skill", "Skill with the weapon", "proficient", brief="{}")
    yield Flag("specialist", "Specialist in the weapon")
    yield modifier("attack_bonus", "Bonus to hit", brief="{} to hit")
    yield choice(book, "attack", "Attack", brief="{}")
    yield Flag("thrown", "Thrown")
    dice = ("1d2", "1d3", "1d4", "1d4+1", "1d6", "1d6+1", "1d8", "2d4", "1d8+1", "1d10", "1d12", "2d6", "2d8", "3d6")
    yield DiceField("damage", "Damage", hint="In place of the weapon's", blank="usual", ladder=dice, may_be_thrown=True)
    yield DiceField("damage_large", "Damage to Large foes", brief="{} to Large foes")
    yield modifier("damage_bonus", "Bonus to damage", "Without skill or magic", "{} damage")
    yield SignedNumber(
        "strength_damage", "Strength bonus to damage", "0", brief="{} damage for Strength", low=-10, high=20
    )
    die = choice(book, "die", "Knockdown die", brief="Knockdown {}")
    yield replace(die, default="", options={"": "By weapon", **die.options})
    rates = ("1/2", "1", "3/2", "2", "5/2", "3", "4", "5", "6")
    rate = Ratio("rate", "Attacks a round", blank="table", brief="{} attacks a round", ladder=rates)
    yield from (rate, replace(rate, key="attacks", hint="Without haste or slow"))
    yield Flag("natural", "No weapon: claws or bite", brief="No weapon")
    yield Flag("two_handed", "Two-handed weapon")
    yield Flag("two_weapons", "Two weapons")
    yield Flag("silver", "Silver weapon")


def _defence(book: Rulebook, side: str) -> Iterator[Field]:
    ac = Number("ac", "AC", "10", low=-20, high=20, picks=(10, -9))
    unknown = ArmourClass(
        "ac", "AC", blank="?", in_links=ac.default, low=ac.low, high=ac.high, start=10, picks=ac.picks
    )
    yield replace(unknown if side == FOE else ac, clears=("armour",), in_title=side == FOE)
    yield replace(ac, key="armour", label="AC from armour", hint="With its magic; no shield", clears=("ac",))
    natural, hint = str(book.find("tactics.overbear.natural_ac")), "With Dexterity and magic"
    bare = replace(unknown, in_links=natural) if side == FOE else replace(ac, default=natural)
    yield replace(bare, key="natural_ac", label="AC without armour", hint=hint, brief="AC {} without armour")
    for key, label in (("ac_missile", "AC against missiles"), ("ac_rear", "AC from the rear")):
        yield Number(key, label, blank="–", low=-20, high=20, start=10)
    hint, brief = "As counted in the AC; minus is better", "AC {} for Dexterity"
    yield SignedNumber(
        "dex_adjustment", "Dexterity adjustment", "0", hint, brief=brief, pins=_BOTH_ACS, low=-10, high=10
    )
    yield replace(choice(book, "shield", "Shield", brief="Shield: {}"), pins=_BOTH_ACS)
    yield from shown_if(
        has_shield(book, side),
        Number("shield_magic", "Shield's magical plus", "0", brief="Shield +{}", pins=_BOTH_ACS, low=0, high=10),
        Flag("shield_specialised", "Shield specialisation", pins=_BOTH_ACS),
    )
    points = Number("parry", "Parry, in points of AC", "1", brief="Parry of {}", low=0, high=130)
    yield from shown_if(ticked(key_for(side, PARRYING)), points)
    paces = {"": "None", **{key: book.names("movement")[key] for key in HURRIED}}
    yield Choice(
        "pace", "Fast move", brief="After a {}", passing=True, options=paces, offered_if={RUN: TACTICS, SPRINT: TACTICS}
    )
    grades = {"": "Any weapon", "silver": "Silver", **{f"+{plus}": f"+{plus}" for plus in range(1, 6)}}
    aliases = {key[1:]: key for key in grades if "+" in key}
    yield Menu("hit_only_by", "Hit only by", brief="Hit only by {}", options=grades, aliases=aliases)


def _saves(book: Rulebook) -> Iterator[Field]:
    yield modifier("save_bonus", "Bonus to save", brief="{} to save")
    for save, name in book.names("save").items():
        yield replace(modifier(f"bonus_{save}", f"Bonus to {name}", brief=f"{{}} to {name}"), default="")
    yield Menu("race", "Race", brief="{}", options={"": "Not given", **book.names("race")})
    yield Menu("undead", "Undead", "skeleton", brief="{}", options=book.names("undead"))


def _conditions(book: Rulebook, side: str) -> Iterator[tuple[str, Field]]:
    for key, rule in condition_rules(book).items():
        trait, name = condition_trait(key), _ROUND_NAMES.get(key, rule.name)
        if key in FOES_PLAIN_KEYS:
            link_key = key if side == FOE else _OTHER_KEYS[YOU].get(key, f"is_{key}")
        else:
            link_key = key_for(side, trait)
        between = " " if key in (*FOES_PLAIN_KEYS, MOUNTED, HASTED, SLOWED) else ": "
        label = _LABELS.get((side, key)) or (f"Foe{between}{name.lower()}" if side == FOE else name)
        flag = Flag(
            link_key, label, trait=f"{side}.{trait}", brief=name if side == FOE else label, passing=key in THIS_ROUND
        )
        yield trait, shown_if({"rules": (rule.only_in,)}, flag)[0] if rule.only_in else flag
