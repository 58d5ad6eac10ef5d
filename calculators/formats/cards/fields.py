"""The fields of a card. Their keys are the format in which characters and foes are saved."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeVar

from calculators.formats.cards.powers import MOST_IN_A_ROUTINE, further_power_fields, immunities, power_fields
from calculators.formats.cards.sheet import CHANGES, MODIFIER_SLOTS, WEAKEST_BRACERS, WEAPON_SLOTS
from calculators.formats.fields import (
    FILLED,
    ON,
    AnyName,
    Choice,
    DiceField,
    Field,
    Flag,
    Menu,
    Number,
    Several,
    modifier,
)
from calculators.formats.inputs import Group, if_given, shown_if, ticked
from calculators.formats.traits import a_monster, fields_for, trait_fields
from calculators.game.conditions import condition_rules
from calculators.game.creature import MONSTER
from calculators.game.dice import read_dice
from calculators.game.modifiers import MELEE, MISSILE
from calculators.game.rates import can_be_thrown, only_shoots
from calculators.game.rolls import YOU
from calculators.game.sheet import BRACERS
from calculators.game.turning import BY_HIT_DICE
from calculators.rules.book import Rulebook
from calculators.text import listed, tidy

MOST_CREATURES = 100
LONGEST_NOTES = 2000
_ONE_OR_ANY = {"": "Any", **{slot: slot for slot in WEAPON_SLOTS}}


MAGIC_RESISTANCE = Number("magic_resistance", "Magic resistance, %", "0", brief="Magic resistance {}%", low=0, high=100)
_Kind = TypeVar("_Kind", bound=Field)


class AnyWeapon(AnyName, Menu):
    """A weapon menu that takes any name, so that a card still opens after a DM has removed its weapon."""

    control = Menu.control


class Routine(Field):
    def read(self, text: str) -> str:
        try:
            attacks = [str(read_dice(part)) for part in tidy(text).split("/")]
        except ValueError:
            raise ValueError("the damage of each attack, with slashes between, such as 1d3/1d3/1d6") from None
        if len(attacks) > MOST_IN_A_ROUTINE:
            raise ValueError(f"at most {MOST_IN_A_ROUTINE} attacks")
        return "/".join(attacks)


class KnockdownDice(Choice):
    control = "text"

    def read(self, text: str) -> str:
        try:
            return "/".join([super().read(part) for part in text.split("/")])
        except ValueError:
            raise ValueError(f"{listed(list(self.options))} for each attack, with slashes between") from None

    def shown(self, text: str) -> str:
        return text


class HitPointList(Field):
    def read(self, text: str) -> str:
        if not re.fullmatch(r"[1-9][0-9]{0,3}( ?[, ] ?[1-9][0-9]{0,3})*", tidy(text)):
            raise ValueError("whole numbers with commas between them, such as 7,2,5")
        return ",".join(re.findall(r"[0-9]+", text))


def _in_slot(slot: str, field: Field, name: str) -> Field:
    return replace(field, key=field.key + slot, label=f"{field.label} ({name})", short_label=field.label, trait="")


def _previous_slot_used(key: str, slot: str) -> dict[str, tuple[str, ...]]:
    """Return a clause that offers a slot once it, or the one before it, is in use."""
    return {f"{key}{slot}": (FILLED,), f"{key}{int(slot) - 1}": (FILLED,)}


def _weapon(book: Rulebook, slot: str) -> tuple[Field, ...]:
    menu = AnyWeapon(f"weapon{slot}", f"Weapon {slot}", options=_field(book, "weapon", Choice).options)
    bows = tuple(key for key, weapon in book.find("weapons").items() if weapon["kind"] == "bow")
    missiles = tuple(key for key in book.find("weapons") if only_shoots(book, key) or can_be_thrown(book, key))
    skill = Choice("skill", "Skill", "proficient", options=book.names("skill"), aliases=book.aliases("skill"))
    details = (
        replace(_field(book, "weapon_magic", Number), label="Magical plus"),
        skill,
        Flag("silver", "Silver"),
        *shown_if({menu.key: bows}, Flag("strength_bow", "Made for your Strength")),
        *shown_if(
            {menu.key: missiles},
            Number("ammunition", "How many", hint="When fully stocked", blank="not counted", low=0, high=999, start=20),
        ),
    )
    offered = (menu,) if slot == WEAPON_SLOTS[0] else shown_if(_previous_slot_used("weapon", slot), menu)
    return (*offered, *shown_if({menu.key: (FILLED,)}, *(_in_slot(slot, field, slot) for field in details)))


def _weapon_overrides(book: Rulebook, slot: str) -> tuple[Field, ...]:
    figures = (
        _derived(book, "attack_bonus"),
        replace(_field(book, "damage", Field), hint="With Strength and skill; no magic"),
        DiceField("damage_large", "Damage to Large", blank="usual"),
        replace(_derived(book, "damage_bonus"), hint="Strength and skill; no magic"),
        _field(book, "rate", Field),
    )
    named = (
        replace(_in_slot(slot, each, slot), short_label=f"Weapon {slot}: {each.label.lower()}") for each in figures
    )
    return shown_if({f"weapon{slot}": (FILLED,)}, *named)


def _field(book: Rulebook, trait: str, kind: type[_Kind]) -> _Kind:
    field = trait_fields(book, YOU)[trait]
    assert isinstance(field, kind)
    return field


def _derived(book: Rulebook, trait: str, start: int = 0) -> Field:
    """Return a trait's field with no default, so that the sheet works it out when it is left blank."""
    return replace(_field(book, trait, Number), default="", blank="auto", start=start)


def tests(book: Rulebook) -> dict[str, str]:
    """Return what a modifier may be limited to, each with its wording."""
    facings = {key: f"From the {key}" for key in book.names("facing")}
    kinds = {key: f"Against {name.lower()} foes" for key, name in book.names("kind").items()}
    return {MELEE: "In melee", MISSILE: "With or against missiles", **facings, **kinds}


def _modifier(book: Rulebook, slot: str) -> tuple[Field, ...]:
    name = Field(f"modifier{slot}", f"Modifier {slot}", blank="Such as Bless")
    saves = [Flag(f"modifier_{key}", f"Only {label}") for key, label in book.names("save").items()]
    amount = replace(modifier("modifier_amount", "Amount", "Plus is better, for AC too"), default="1")
    details = (
        amount,
        Flag("modifier_offered", "Only when I tap it"),
        *(Flag(f"modifier_{key}", label) for key, label in CHANGES.items()),
        *shown_if(ticked(f"modifier_saves{slot}"), *saves),
        Menu("modifier_when", "Only", options={"": "Always", **tests(book)}),
        *shown_if(
            {"weapon2": (FILLED,), f"modifier_weapon{slot}": (FILLED,)},
            Choice("modifier_weapon", "With weapon", options=_ONE_OR_ANY),
        ),
    )
    offered = (name,) if slot == MODIFIER_SLOTS[0] else shown_if(_previous_slot_used("modifier", slot), name)
    return (
        *offered,
        *shown_if({name.key: (FILLED,)}, *(_in_slot(slot, field, f"modifier {slot}") for field in details)),
    )


def _monster(book: Rulebook) -> tuple[Field, ...]:
    routine = Routine("routine", "Attacks made together", hint="The damage of each", blank="Such as 1d3/1d3/1d6")
    dice = KnockdownDice(
        "routine_knockdown",
        "Their knockdown dice",
        hint="For Tactics: one each, or one for all",
        blank=book.find("rulings.natural_knockdown"),
        options=book.names("die"),
        aliases=book.aliases("die"),
    )
    names = Field("routine_names", "Their names", blank="Such as claw/claw/bite")
    return (
        *shown_if({**a_monster(), "routine": (FILLED,)}, routine),
        *shown_if({"routine": (FILLED,)}, names, dice, Flag("armed", "Made with weapons")),
    )


def _protection(book: Rulebook) -> tuple[Field, ...]:
    rings = {
        key: f"+{ring['ac']}" + (f" to AC, +{ring['saves']} to saves" if ring["ac"] != ring["saves"] else "")
        for key, ring in book.find("published.protection.ring").items()
    }
    return (
        Menu("ring", "Ring of protection", options={"": "None", **rings}),
        Number("cloak", "Cloak of protection", "0", brief="Cloak +{}", low=0, high=5, picks=(0, 5)),
    )


def _specials(book: Rulebook) -> tuple[Field, ...]:
    undead = {"": "By its name", "no": "No", BY_HIT_DICE: "Yes, by Hit Dice", **book.names("undead")}
    halved = {"weapons": "All weapons", "edged": "Edged weapons", "silver": "Silver", **book.names("element")}
    delay = Number("regeneration_delay", "Rounds before it starts", "0", low=0, high=99)
    return (
        Number("morale", "Morale", blank="–", low=2, high=20, start=10, picks=(2, 20)),
        Number("xp", "XP", blank="–", low=0, high=999_999),
        MAGIC_RESISTANCE,
        *fields_for(book, YOU, "hit_only_by", "kinds"),
        Number("regeneration", "Regeneration", hint="Points a round", blank="–", low=0, high=99, start=1),
        *shown_if({"regeneration": (FILLED,)}, delay),
        Menu("undead", "Undead", options=undead),
        immunities(book),
        Several("half_from", "Half damage from", blank="Such as edged, cold", options=halved),
    )


def _listing(book: Rulebook) -> tuple[Field, ...]:
    conditions = {key: rule.name for key, rule in condition_rules(book).items()}
    count = Number("count", "How many appear", "1", low=1, high=MOST_CREATURES)
    return (
        Choice("camp", "Listed under", options={"": "By class", "party": "Party", "foe": "Foes"}),
        *shown_if({"group": (MONSTER,), "camp": ("foe",)}, count),
        if_given(HitPointList("hp_each", "Hit points of each")),
        if_given(DiceField("hp_dice", "Dice for hit points")),
        if_given(Several("conditions", "Conditions", longest=LONGEST_NOTES, options=conditions)),
        Field("notes", "Notes", longest=LONGEST_NOTES),
    )


@lru_cache(maxsize=4)
def card_form(book: Rulebook) -> tuple[Group, ...]:
    own = partial(fields_for, book, YOU)
    armours = {"": "Not chosen", **book.names("armour"), BRACERS: "Bracers of defence"}
    worn = (
        Menu("worn", "Armour", options=armours, aliases=book.aliases("armour")),
        *shown_if(
            {"worn": (BRACERS,)},
            Number(
                "bracers_ac", "Their AC", str(WEAKEST_BRACERS), low=2, high=WEAKEST_BRACERS, picks=(WEAKEST_BRACERS, 2)
            ),
        ),
    )
    worn_magic = Number("worn_magic", "Armour's plus", "0", low=0, high=10, picks=(0, 6))
    ac = replace(_derived(book, "ac", 10), hint="Type it, or choose armour")
    two = (*own("two_weapons"), *shown_if(ticked("two_weapons"), Flag("ranger", "Ranger")))
    typed = (
        *own("thac0"),
        _derived(book, "armour", 10),
        _derived(book, "dex_adjustment"),
        *own("ac_missile", "ac_rear"),
        _derived(book, "strength_damage"),
        *(field for slot in WEAPON_SLOTS for field in _weapon_overrides(book, slot)),
    )
    sizes = book.find("published.races.size")
    small = tuple(race for race, size in sizes.items() if size == "small")
    size = replace(_field(book, "size", Field), implied=("small", {"race": small}))
    sight = replace(_field(book, "elfsight", Field), implied=(ON, {"race": ("elf",)}))
    body = (size, *own("move"), replace(_field(book, "save_bonus", Field), key="bonus"), sight, *own("mindless"))
    strength = replace(_field(book, "str", Field), hint="For 18/76, tap Type")
    modifiers = [field for slot in MODIFIER_SLOTS for field in _modifier(book, slot)]
    skills = (replace(_field(book, "many_legs", Field), key="many_legs"), *own("fastdraw", "horsemanship"))
    return (
        Group("Who", (Field("name", "Name"), *own("group", "level", "hd", "hp"))),
        Group("Abilities", (strength, *own(*book.names("ability"), "race")[1:])),
        Group(
            "Defence",
            (
                *worn,
                ac,
                *shown_if({"worn": tuple(book.names("armour"))}, worn_magic),
                *own("shield", "shield_magic", "shield_specialised"),
            ),
        ),
        Group(
            "Attacks",
            (
                *_monster(book),
                *(field for slot in WEAPON_SLOTS for field in _weapon(book, slot)),
                *shown_if({"weapon2": (FILLED,)}, *two),
            ),
        ),
        Group("Ring, cloak and own modifiers", (*_protection(book), *modifiers), folded=True),
        Group(
            "Spells and powers",
            (Flag("paladin", "Paladin: turns undead"), Flag("druid", "Druid: cannot turn undead"), *power_fields(book)),
            folded=True,
        ),
        Group("Morale and special defences", _specials(book), folded=True),
        Group(
            "Size, move and further classes",
            (*body, *skills, *own("group2", "level2", "group3", "level3")),
            folded=True,
        ),
        Group("Type over a figure", typed, folded=True),
        Group("Listing and notes", _listing(book), folded=True),
    )


@lru_cache(maxsize=4)
def all_fields(book: Rulebook) -> tuple[Field, ...]:
    return tuple(field for group in card_form(book) for field in group.fields)


@lru_cache(maxsize=4)
def fields_by_key(book: Rulebook) -> dict[str, Field]:
    return {field.key: field for field in all_fields(book)}


def fields_for_card(card: Mapping[str, str], book: Rulebook) -> list[Field]:
    """Return the fields of the keys that a card has."""
    known = fields_by_key(book)
    return [*(known[key] for key in card if key in known), *further_power_fields(card, book)]
