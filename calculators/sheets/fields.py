"""The fields of a card. Their keys are the format in which characters and foes are saved."""

import re
from dataclasses import replace
from functools import lru_cache

from calculators.combat import fields
from calculators.core.dice import read_dice
from calculators.core.fields import FILLED, Choice, DiceField, Field, Flag, Menu, Number
from calculators.core.form import Group, if_given, shown_if
from calculators.core.text import listed, tidy
from calculators.game.creature import MONSTER
from calculators.game.rolls import YOU
from calculators.game.sheet import BRACERS
from calculators.game.turning import BY_HIT_DICE
from calculators.rules.book import Rulebook
from calculators.sheets.powers import AnyName, immunities, power_fields

WEAPON_SLOTS = ("1", "2", "3", "4")
MODIFIER_SLOTS = ("1", "2", "3", "4", "5", "6")
CHANGES = {"hit": "To hit", "damage": "Damage", "ac": "AC", "saves": "Saves"}
MOST_IN_A_ROUTINE = 12
MOST_CREATURES = 100
LONGEST_NOTES = 2000
_ONE_OR_ANY = {"": "Any", **{slot: slot for slot in WEAPON_SLOTS}}


class AnyWeapon(AnyName, Menu):
    """A DM may since have removed the weapon, and the rest of the card must still open."""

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
    return replace(field, key=field.key + slot, label=f"{field.label} ({name})", trait="", counts_in={})


def _after(key: str, slot: str) -> dict[str, tuple[str, ...]]:
    """A slot is offered once the one before it is in use."""
    return {f"{key}{slot}": (FILLED,), f"{key}{int(slot) - 1}": (FILLED,)}


def _weapon(book: Rulebook, slot: str) -> tuple[Field, ...]:
    menu = AnyWeapon(f"weapon{slot}", f"Weapon {slot}", options=fields.weapon(book, "").options)
    bows = tuple(key for key, weapon in book.find("weapons").items() if weapon["kind"] == "bow")
    skill = Choice("skill", "Skill", "proficient", options=book.names("skill"), aliases=book.aliases("skill"))
    details = (
        replace(fields.weapon_magic(), label="Magical plus"),
        skill,
        Flag("silver", "Silver"),
        *shown_if({menu.key: bows}, Flag("strength_bow", "Made for your Strength")),
    )
    offered = (menu,) if slot == WEAPON_SLOTS[0] else shown_if(_after("weapon", slot), menu)
    return (*offered, *shown_if({menu.key: (FILLED,)}, *(_in_slot(slot, field, slot) for field in details)))


def _typed_over(slot: str) -> tuple[Field, ...]:
    figures = (
        _derived(fields.attack_bonus()),
        fields.damage("With Strength and skill; no magic"),
        DiceField("damage_large", "Damage to Large", blank="usual"),
        _derived(replace(fields.damage_bonus(), hint="Strength and skill; no magic")),
        fields.attack_rate(),
    )
    return shown_if({f"weapon{slot}": (FILLED,)}, *(_in_slot(slot, field, slot) for field in figures))


def _derived(field: Field, start: int = 0) -> Field:
    """Blank, for the sheet to work out."""
    assert isinstance(field, Number)
    return replace(field, default="", blank="auto", start=start)


def _modifier(book: Rulebook, slot: str) -> tuple[Field, ...]:
    name = Field(f"modifier{slot}", f"Modifier {slot}", blank="Such as Bless")
    saves = [Flag(f"modifier_{key}", f"Only {label}") for key, label in book.names("save").items()]
    amount = replace(fields.modifier("modifier_amount", "Amount", "Plus is better, for AC too"), default="1")
    details = (
        amount,
        Flag("modifier_offered", "Only when I tap it"),
        *(Flag(f"modifier_{key}", label) for key, label in CHANGES.items()),
        *shown_if(fields.ticked(f"modifier_saves{slot}"), *saves),
        *shown_if({"weapon2": (FILLED,)}, Choice("modifier_weapon", "With weapon", options=_ONE_OR_ANY)),
    )
    offered = (name,) if slot == MODIFIER_SLOTS[0] else shown_if(_after("modifier", slot), name)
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
        *shown_if({**fields.a_monster(), "routine": (FILLED,)}, routine),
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
    delay = Number("regeneration_delay", "Rounds before it starts", "0", low=0, high=99)
    return (
        Number("morale", "Morale", blank="–", low=2, high=20, start=10, picks=(2, 20)),
        Number("xp", "XP", blank="–", low=0, high=999_999),
        fields.magic_resistance(),
        fields.hit_only_by(YOU),
        Number("regeneration", "Regeneration", hint="Points a round", blank="–", low=0, high=99, start=1),
        *shown_if({"regeneration": (FILLED,)}, delay),
        Menu("undead", "Undead", options=undead),
        immunities(book),
    )


def _listing() -> tuple[Field, ...]:
    count = Number("count", "How many appear", "1", low=1, high=MOST_CREATURES)
    return (
        Choice("camp", "Listed under", options={"": "By class", "party": "Party", "foe": "Foes"}),
        *shown_if({"group": (MONSTER,), "camp": ("foe",)}, count),
        if_given(HitPointList("hp_each", "Hit points of each")),
        if_given(DiceField("hp_dice", "Dice for hit points")),
        Field("notes", "Notes", longest=LONGEST_NOTES),
    )


@lru_cache(maxsize=4)
def form(book: Rulebook) -> tuple[Group, ...]:
    armours = {"": "Not chosen", **book.names("armour"), BRACERS: "Bracers of defence"}
    worn = (
        Menu("worn", "Armour", options=armours, aliases=book.aliases("armour")),
        *shown_if({"worn": (BRACERS,)}, Number("bracers_ac", "Their AC", "8", low=2, high=8, picks=(8, 2))),
    )
    worn_magic = Number("worn_magic", "Armour's plus", "0", low=0, high=10, picks=(0, 6))
    ac = replace(_derived(fields.armour_class(YOU), 10), hint="Type it, or choose armour")
    two = (fields.two_weapons(), *shown_if(fields.ticked("two_weapons"), Flag("ranger", "Ranger")))
    typed = (
        fields.thac0(),
        _derived(fields.armour(), 10),
        _derived(fields.dex_adjustment()),
        *fields.other_acs(YOU),
        _derived(fields.strength_damage()),
        *(field for slot in WEAPON_SLOTS for field in _typed_over(slot)),
    )
    body = (fields.size(book), fields.move(), fields.save_bonus(), fields.elfsight(), *fields.mindless())
    modifiers = [field for slot in MODIFIER_SLOTS for field in _modifier(book, slot)]
    skills = (Flag("fastdraw", "Fastdraw"), fields.horsemanship(YOU))
    return (
        Group("Who", (Field("name", "Name"), *fields.class_and_level(book), fields.hit_points(YOU))),
        Group("Abilities", (*fields.abilities(book, YOU, book.names("ability")), fields.race(book))),
        Group(
            "Defence", (*worn, ac, *shown_if({"worn": tuple(book.names("armour"))}, worn_magic), *fields.shield(book))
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
            (Flag("paladin", "Paladin: turns undead"), Flag("druid", "Druid: does not"), *power_fields(book)),
            folded=True,
        ),
        Group("Morale and special defences", _specials(book), folded=True),
        Group("Size, move and further classes", (*body, *skills, *fields.further_classes(book)), folded=True),
        Group("Type over a figure", typed, folded=True),
        Group("Listing and notes", _listing(), folded=True),
    )


@lru_cache(maxsize=4)
def all_fields(book: Rulebook) -> tuple[Field, ...]:
    return tuple(field for group in form(book) for field in group.fields)
