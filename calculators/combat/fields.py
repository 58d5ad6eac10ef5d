"""The fields that describe a creature. Each is declared once, and made for either side."""

import re
from collections.abc import Iterable
from dataclasses import replace

from calculators.combat.hit_dice import HitDiceField
from calculators.core.fields import (
    FILLED,
    ON,
    Choice,
    Clause,
    DiceField,
    DieRoll,
    Field,
    Flag,
    Menu,
    Modifier,
    Number,
    Ratio,
    Share,
    Throws,
)
from calculators.core.form import Group, if_given, shown_if
from calculators.core.text import tidy
from calculators.game.creature import HASTED, MONSTER, SLOWED, Weapon
from calculators.game.rates import SPECIALISED
from calculators.game.rolls import D20, FOE, YOU
from calculators.game.skill import skill_terms
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules

CLASSIC: Clause = {"rules": ("classic",)}
TACTICS: Clause = {"rules": ("tactics",)}
FURTHER_CLASSES = ("2", "3")
_HIGHEST_LEVEL = 99
_USUAL_LEVELS = (1, 20)
_USUAL_ACS = (10, -9)
_PROPER_NAMES = ("hd", "str", "dex", "con", "int", "wis", "dex_adjustment", "horsemanship")


def key_for(side: str, key: str) -> str:
    return f"target_{key}" if side == FOE else key


def ticked(key: str) -> Clause:
    return {key: (ON,)}


def unticked(key: str) -> Clause:
    return {key: ("",)}


class Strength(Number):
    control = "score"

    def read(self, text: str) -> str:
        """A score, or 18 with its percentile: 18/76, 18(76) and 18/76% are one, and 18/100 is 18/00."""
        exceptional = re.fullmatch(r"18 ?(?:/ ?([0-9]{1,2}|100)%?|\( ?([0-9]{1,2}|100) ?\))", tidy(text))
        return f"18/{int(exceptional[1] or exceptional[2]) % 100:02}" if exceptional else super().read(text)


def choice(book: Rulebook, key: str, label: str, default: str = "", family: str = "", brief: str = "") -> Choice:
    """A choice among one family of names; the first is the default unless another is given."""
    options, aliases = book.names(family or key), book.aliases(family or key)
    return Choice(key, label, default or next(iter(options)), brief=brief, options=options, aliases=aliases)


def modifier(key: str, label: str, hint: str = "", brief: str = "") -> Number:
    return Modifier(key, label, "0", hint, brief=brief, low=-30, high=30, picks=(-5, 7))


def of(side: str, field: Field, trait: str = "") -> Field:
    """The field as a fact about one creature, which follows it from page to page and across a swap."""
    label = field.label
    brief = field.brief or (label if isinstance(field, Flag) else f"{label} {{}}")
    if side == FOE:
        proper = label[1].isupper() or field.key in _PROPER_NAMES
        label = f"Foe's {label if proper else label[0].lower() + label[1:]}"
    return replace(field, key=key_for(side, field.key), label=label, brief=brief, trait=f"{side}.{trait or field.key}")


def flag_of(side: str, trait: str, key: str, label: str, brief: str = "") -> Flag:
    """A fact about one creature whose key and label say for themselves whose it is."""
    return Flag(key, label, trait=f"{side}.{trait}", brief=brief)


def of_the_scene(field: Field) -> Field:
    """The field as a fact that holds for everyone, until it is changed."""
    return replace(field, trait=f"scene.{field.key}")


def of_the_attempt(field: Field, trait: str = "") -> Field:
    """The field as a fact that holds until a side or the weapon changes."""
    return replace(field, trait=f"attempt.{trait or field.key}")


def _a_character(book: Rulebook, side: str) -> Clause:
    return {key_for(side, "group"): tuple(group for group in book.names("group") if group != MONSTER)}


def a_monster(side: str = YOU) -> Clause:
    return {key_for(side, "group"): (MONSTER,)}


def class_and_level(book: Rulebook, side: str = YOU) -> tuple[Field, ...]:
    level = Number("level", "Level", "1", low=0, high=_HIGHEST_LEVEL, picks=_USUAL_LEVELS)
    ladder = ("1/2", "1-1", *map(str, range(1, 41)))
    hit_dice = HitDiceField("hd", "Hit Dice", "1", blank="such as 4+1", brief="{} Hit Dice", ladder=ladder)
    return (
        of(side, choice(book, "group", "Class", brief="{}")),
        *shown_if(_a_character(book, side), of(side, level)),
        *shown_if(a_monster(side), of(side, hit_dice)),
    )


def further_classes(book: Rulebook, side: str = YOU) -> tuple[Field, ...]:
    options = {"": "None"} | {key: name for key, name in book.names("group").items() if key != MONSTER}
    fields: list[Field] = []
    for place, ordinal in zip(FURTHER_CLASSES, ("Second", "Third"), strict=True):
        aliases = book.aliases("group")
        group = of(side, Choice(f"group{place}", f"{ordinal} class", brief="Also {}", options=options, aliases=aliases))
        level = Number(f"level{place}", f"{ordinal} class level", "1", low=1, high=_HIGHEST_LEVEL, picks=_USUAL_LEVELS)
        fields += [group, *shown_if({group.key: (FILLED,)}, of(side, level))]
    return shown_if(_a_character(book, side), *fields)


def thac0(side: str = YOU) -> Field:
    typed = Number("thac0", "THAC0", hint="Replaces the table", blank="table", low=-20, high=30, start=20)
    return of(side, replace(typed, picks=(20, 1)))


def mindless(side: str = YOU) -> tuple[Field, ...]:
    label = "Foe mindless" if side == FOE else "Mindless"
    return shown_if(a_monster(side), flag_of(side, "mindless", key_for(side, "mindless"), label, "Mindless"))


def abilities(book: Rulebook, side: str, keys: Iterable[str]) -> tuple[Field, ...]:
    wanted = set(keys)
    return tuple(
        of(side, (Strength if key == "str" else Number)(key, name, blank="–", low=1, high=25, start=10, picks=(3, 22)))
        for key, name in book.names("ability").items()
        if key in wanted
    )


def size(book: Rulebook, side: str = YOU) -> Field:
    return of(side, choice(book, "size", "Size", "medium", brief="{}"))


def hit_points(side: str = FOE) -> Field:
    return of(side, Number("hp", "Hit points", blank="–", brief="{} hp", low=1, high=9999, start=8))


def armour_class(side: str = FOE) -> Field:
    return of(side, Number("ac", "AC", "10", low=-20, high=20, picks=_USUAL_ACS))


def natural_ac(book: Rulebook, key: str) -> Field:
    default, label = str(book.find("tactics.overbear.natural_ac")), "Foe's AC without armour"
    brief, hint = "AC {} without armour", "With Dexterity and magic"
    return Number(key, label, default, hint, trait=f"{FOE}.natural_ac", brief=brief, low=-20, high=20, picks=_USUAL_ACS)


def attack_bonus(side: str = YOU) -> Field:
    return of(side, modifier("bonus", "Bonus to hit", brief="{} to hit"), "attack_bonus")


def save_bonus(side: str = YOU, key: str = "bonus") -> Field:
    return of(side, modifier(key, "Bonus to save", brief="{} to save"), "save_bonus")


def bonuses_to_one_save(book: Rulebook, side: str, saves: Iterable[str]) -> tuple[Field, ...]:
    """For a saved card's modifiers that cover only some."""
    bonuses = [(save, book.names("save")[save]) for save in dict.fromkeys(saves)]
    return tuple(
        if_given(of(side, replace(modifier(f"bonus_{save}", f"Bonus to {name}", brief=f"{{}} to {name}"), default="")))
        for save, name in bonuses
    )


def magic_resistance() -> Field:
    """It is no trait, since a creature that has it does not have it against everything."""
    return Number("magic_resistance", "Magic resistance, %", "0", brief="Magic resistance {}%", low=0, high=100)


def hit_only_by(side: str = FOE) -> Field:
    grades = {"": "Any weapon", "silver": "Silver", **{f"+{plus}": f"+{plus}" for plus in range(1, 6)}}
    aliases = {key[1:]: key for key in grades if "+" in key}
    menu = of(side, Menu("hit_only_by", "Hit only by", brief="Hit only by {}", options=grades, aliases=aliases))
    return replace(menu, label="Foe is hit only by") if side == FOE else menu


def silver() -> Field:
    return of(YOU, Flag("silver", "Silver weapon"))


def race(book: Rulebook) -> Field:
    return of(YOU, Menu("race", "Race, for saves", brief="{}", options={"": "Any other", **book.names("race")}))


def weapon(book: Rulebook, default: str = "long-sword") -> Menu:
    options = dict(sorted(book.names("weapon").items(), key=lambda each: each[1].lower()))
    choices = options if default else {"": "None", **options}
    return Menu("weapon", "Weapon", default, trait=f"{YOU}.weapon", brief="{}", options=choices)


def weapon_magic(side: str = YOU) -> Field:
    plus = Number("weapon_magic", "Weapon's magical plus", "0", brief="Weapon +{}", low=0, high=10, picks=(0, 6))
    return of(side, replace(plus, counts_in={"attack_bonus": ((None, ()),)}))


def skill(book: Rulebook, side: str = YOU) -> Field:
    """Its shares are the game's own figures for each class, the smallest penalty first."""
    rules, key = Rules(book, book.default_rules), key_for(side, "skill")
    classes = [key_for(side, f"group{place}") for place in ("", *FURTHER_CLASSES)]

    def shares(column: str) -> tuple[Share, ...]:
        def amount(level: str, group: str = MONSTER) -> int:
            return total(skill_terms(Weapon(skill=level), [group], column, rules))

        unskilled: list[Share] = [
            (penalty, (dict.fromkeys(classes, (group,)),))
            for penalty, group in sorted([(amount("non-proficient", each), each) for each in book.names("group")])
            if penalty
        ]
        return (
            (0, ({key: SPECIALISED}, {key_for(side, "attack"): ("missile",)})),
            (amount(SPECIALISED[0]), ({key: SPECIALISED},)),
            *((penalty, ({key: ("non-proficient",)}, *when)) for penalty, when in reversed(unskilled)),
        )

    levels = choice(book, "skill", "Skill with the weapon", "proficient", brief="{}")
    return of(side, replace(levels, counts_in={"attack_bonus": shares("hit"), "damage_bonus": shares("damage")}))


def wielding(book: Rulebook, side: str = YOU) -> tuple[Field, ...]:
    """What a weapon adds to the bonus to hit."""
    return weapon_magic(side), skill(book, side)


def speed(side: str = YOU, moving: bool = False) -> tuple[Field, ...]:
    """Unless the answer is about `moving` or attacking more often, haste only cancels slow."""
    hasted, slowed = (
        flag_of(side, key, key_for(side, key), f"Foe {key}" if side == FOE else key.capitalize(), key.capitalize())
        for key in (HASTED, SLOWED)
    )
    return (hasted, slowed) if moving else (slowed, *shown_if(ticked(slowed.key), hasted))


def lost_if_slowed(book: Rulebook) -> tuple[Field, ...]:
    """For a form that takes your whole AC. A DM's condition may take Dexterity away too."""
    others = [f"is_{key}" for key in book.names("condition") if f"conditions.{key}.loses" in book.originals]
    return shown_if(
        dict.fromkeys((SLOWED, *others), (ON,)),
        replace(dex_adjustment(), hint="As counted in your AC; minus is better"),
    )


def damage(hint: str = "") -> Field:
    usual = ("1d2", "1d3", "1d4", "1d4+1", "1d6", "1d6+1", "1d8", "2d4", "1d8+1", "1d10", "1d12", "2d6", "2d8", "3d6")
    return of(YOU, DiceField("damage", "Damage", hint=hint, blank="usual", ladder=usual))


def damage_large() -> Field:
    return if_given(of(YOU, DiceField("damage_large", "Damage to Large foes", brief="{} to Large foes")))


def attack_rate() -> Field:
    ladder = ("1/2", "1", "3/2", "2", "5/2", "3", "4", "5", "6")
    return of(YOU, Ratio("rate", "Attacks a round", blank="table", brief="{} attacks a round", ladder=ladder))


def natural() -> Field:
    return of(YOU, Flag("natural", "No weapon: claws or bite", brief="No weapon"))


def two_weapons() -> Field:
    return of(YOU, Flag("two_weapons", "Two weapons"))


def other_acs(side: str) -> tuple[Field, ...]:
    labels = {"ac_missile": "AC against missiles", "ac_rear": "AC from the rear"}
    return tuple(of(side, Number(key, label, blank="–", low=-20, high=20, start=10)) for key, label in labels.items())


def damage_bonus() -> Field:
    return of(YOU, modifier("damage_bonus", "Bonus to damage", "Without skill or magic", "{} damage"))


def strength_damage() -> Field:
    label, brief = "Strength bonus to damage", "{} damage for Strength"
    return of(YOU, Modifier("strength_damage", label, "0", brief=brief, low=-10, high=20))


def knockdown_die(book: Rulebook) -> Field:
    die = choice(book, "die", "Knockdown die", brief="Knockdown {}")
    return of(YOU, replace(die, default="", options={"": "By weapon", **die.options}))


def two_handed() -> Field:
    return flag_of(FOE, "two_handed", "two_handed", "Foe's weapon is two-handed", "Two-handed weapon")


def specialist() -> Field:
    """The key by which links have always given a specialist's rate and phase."""
    return of(YOU, Flag("specialist", "Specialist in the weapon", follows={"skill": SPECIALISED}))


def many_legs(book: Rulebook) -> Field:
    label = f"Foe has more than {book.find('tactics.overbear.legs')} legs"
    return flag_of(FOE, "many_legs", "many_legs", label, "Many legs")


def horsemanship(side: str = FOE) -> Field:
    return of(side, Number("horsemanship", "Horsemanship", hint="For a rider", blank="–", low=1, high=25, start=10))


def armour() -> Field:
    hint = "With its magic; no shield"
    return of(YOU, Number("armour", "AC from armour", "10", hint, low=-20, high=20, picks=_USUAL_ACS))


def dex_adjustment(side: str = YOU) -> Field:
    label, brief = "Dexterity adjustment", "AC {} for Dexterity"
    return of(side, Modifier("dex_adjustment", label, "0", "Minus is better", brief=brief, low=-10, high=10))


def has_shield(book: Rulebook, side: str = YOU) -> Clause:
    return {key_for(side, "shield"): tuple(book.find("classic.shields"))}


def shield_kind(book: Rulebook, side: str = YOU) -> Field:
    return of(side, choice(book, "shield", "Shield", brief="Shield: {}"))


def shield(book: Rulebook, side: str = YOU) -> tuple[Field, ...]:
    specialised = of(side, Flag("shield_specialised", "Shield specialisation"))
    return (shield_kind(book, side), *shown_if(has_shield(book, side), shield_magic(side), specialised))


def shield_magic(side: str = YOU) -> Field:
    return of(side, Number("shield_magic", "Shield's magical plus", "0", brief="Shield +{}", low=0, high=10))


def elfsight() -> Field:
    return of(YOU, Flag("elfsight", "Elfsight"))


def move() -> Field:
    return of(YOU, Number("move", "Movement rate", "12", brief="Move {}", low=0, high=999))


def die(key: str, label: str, sides: int) -> Field:
    return DieRoll(key, f"{label} d{sides}", blank=f"d{sides}", trait=f"dice.{key}", low=1, high=sides)


def d20(side: str = YOU) -> Field:
    return die(key_for(side, "roll"), "Foe's" if side == FOE else "Your", D20)


def dice(side: str = YOU) -> Group:
    """The first die, and the throws that follow it."""
    return Group("Dice", (d20(side), Throws("then", "Later throws", trait="dice.then")))


def you(*fields: Field) -> Group:
    return Group("You", fields)


def foe(*fields: Field) -> Group:
    return Group("Foe", fields)


def more_about_you(book: Rulebook, *fields: Field, moving: bool = False) -> Group:
    return Group("More about you", (*fields, thac0(), *speed(moving=moving), *further_classes(book)), folded=True)


def more_about_the_foe(*fields: Field) -> Group:
    return Group("More about the foe", (*fields, *speed(FOE)), folded=True)


def foes_defences(book: Rulebook) -> tuple[Field, ...]:
    """The parts of the foe's AC that an attack may get round."""
    dexterity = replace(dex_adjustment(FOE), hint="As counted in its AC; minus is better")
    kind, *details = shield(book, FOE)
    return (replace(kind, hint="As counted in its AC"), *details, dexterity, *map(if_given, other_acs(FOE)))
