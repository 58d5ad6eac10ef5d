"""A character sheet: all that is written down of a creature, before anything is worked out."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from calculators.game.creature import Creature
from calculators.game.dice import Dice
from calculators.game.frozen import FrozenDict, often_copied
from calculators.game.modifiers import SAVES, Modifier, bonus_to, only_save
from calculators.game.powers import Power
from calculators.game.terms import Term, ruled
from calculators.game.turning import paladin_level
from calculators.rules.book import Rules

BRACERS = "bracers"


class SheetWeapon(NamedTuple):
    """A weapon or natural attack as the sheet has it. Each figure that is given replaces the derived one."""

    name: str
    key: str = ""
    magic: int = 0
    skill: str = "proficient"
    strength_bow: bool = False
    silver: bool = False
    ammunition: int | None = None
    """How many there are to shoot or throw, if they are counted."""
    to_hit: int | None = None
    damage: Dice | None = None
    damage_large: Dice | None = None
    damage_bonus: int | None = None
    rate: Fraction | None = None
    knockdown: str = ""
    of_routine: bool = False
    """Whether it is part of a routine of attacks made together. Its figures then include all the body's bonuses."""
    natural: bool = False
    shoots: bool | None = None
    two_handed: bool | None = None
    specialist: bool | None = None


class OwnModifier(NamedTuple):
    """A named bonus on a card. A plus is better, for AC too."""

    name: str
    amount: int
    changes: tuple[str, ...]
    always: bool = True
    slot: str = ""
    """This is the one weapon whose attacks and damage it changes, if it is not for all."""
    saves: tuple[str, ...] = ()
    """These are the saves that it changes, if it is not for all."""
    test: str = ""

    def modifiers(self) -> Iterator[Modifier]:
        for each in bonus_to(self.changes, self.amount, Modifier("", 0, name=self.name)):
            for save in (self.saves if each.to == SAVES else ()) or ("",):
                yield each._replace(test=frozenset(filter(None, (save and only_save(save), self.test))))


@often_copied
class Sheet(NamedTuple):
    name: str
    body: Creature
    """The figures that are used just as they are written, including the shield."""
    weapons: Mapping[str, SheetWeapon]
    modifiers: Mapping[str, OwnModifier]
    bonus_to_hit: int = 0
    bonus_to_damage: int = 0
    """A calculator's form adds `bonus_to_hit` and `bonus_to_damage` to every weapon."""
    scores_count: bool = True
    """Whether abilities add to the bonuses and the AC. They do not for a link with no card, which gives those whole."""
    percentile: int = 0
    """The percentile of exceptional Strength, with 100 for 00."""
    ac: int | None = None
    armour: int | None = None
    worn: str = ""
    worn_magic: int = 0
    bracers_ac: int = 0
    ring: str = ""
    cloak: int = 0
    dex_adjustment: int | None = None
    strength_damage: int | None = None
    two_weapons: bool = False
    ranger: bool = False
    fastdraw: bool = False
    armed: bool = False
    """Whether its routine is made with weapons."""
    powers: tuple[Power, ...] = ()
    paladin: bool = False
    druid: bool = False
    undead: str = ""
    """Its row of the turning table, if it is undead."""
    unknown: frozenset[str] = frozenset()
    """The kinds that it may or may not be, and `race` if that is not known."""
    likely: Mapping[str, str] = FrozenDict()
    """The answers that its name suggests: see `kinds.answered`."""
    immune: frozenset[str] = frozenset()
    """The kinds of power and the conditions that it is immune to."""
    magic_resistance: int = 0
    regeneration_delay: int = 0
    side: str = ""
    """The side that its card lists it under, if that is not by its class."""
    morale: int | None = None
    xp: int | None = None

    def __hash__(self) -> int:
        """Hash the name alone.

        A sheet is the key to a fighter's cached figures, and hashing all of it would take a tenth of an attack's time.
        """
        return hash(self.name)

    @property
    def routine(self) -> tuple[str, ...]:
        """Return the slots of the attacks that are made together."""
        return tuple([slot for slot, weapon in self.weapons.items() if weapon.of_routine])


def strength_terms(sheet: Sheet, column: str, rules: Rules) -> list[Term]:
    """Return what Strength adds to `hit` or to `damage`."""
    if column == "damage" and sheet.strength_damage is not None:
        return [Term("strength_damage", sheet.strength_damage)]
    if (score := sheet.body.score("str")) is None or not sheet.scores_count:
        return []
    table, number = ("exceptional", sheet.percentile) if sheet.percentile else ("score", score)
    shown = f"{score}/{sheet.percentile % 100:02}" if sheet.percentile else score
    return [ruled(rules, "ability_bonus", f"{rules.row(f'published.strength.{table}', number)}.{column}", "str", shown)]


def dexterity_terms(sheet: Sheet, column: str, rules: Rules) -> list[Term]:
    """Return the figure for its Dexterity in one column of that table."""
    if (score := sheet.body.score("dex")) is None or not sheet.scores_count:
        return []
    return [ruled(rules, "ability_bonus", f"{rules.row('published.dexterity.score', score)}.{column}", "dex", score)]


def turning_level(sheet: Sheet, rules: Rules) -> int:
    """Return the level of priest that it turns undead as, which is 0 for one who cannot."""
    as_paladin = paladin_level(sheet.body.level_as("fighter"), rules) if sheet.paladin else 0
    return max(0 if sheet.druid else sheet.body.level_as("cleric"), as_paladin)
