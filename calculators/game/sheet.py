"""A character sheet, and the creature that it comes to with one weapon in hand."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from calculators.core.dice import Dice
from calculators.game.creature import Creature, Defence, Weapon, sizes_larger
from calculators.game.defence import beyond_armour, unarmoured_ac
from calculators.game.powers import Power
from calculators.game.rates import can_be_thrown, only_shoots
from calculators.game.skill import skill_terms
from calculators.game.terms import Term, ruled, total, without_zeros
from calculators.rules.book import Rules

BRACERS = "bracers"


class Arm(NamedTuple):
    """A weapon or natural attack as the sheet has it. Each figure that is given replaces the derived one."""

    name: str
    key: str = ""
    magic: int = 0
    skill: str = "proficient"
    strength_bow: bool = False
    silver: bool = False
    to_hit: int | None = None
    damage: Dice | None = None
    damage_large: Dice | None = None
    damage_bonus: int | None = None
    rate: Fraction | None = None
    knockdown: str = ""
    of_routine: bool = False
    """One of the attacks that are made together. Its figures hold all that the creature's body adds."""


class OwnModifier(NamedTuple):
    name: str
    amount: int
    """More is better, for AC too."""
    changes: frozenset[str]
    """Of `hit`, `damage`, `ac` and `saves`."""
    always: bool
    slot: str = ""
    """The one weapon whose attacks and damage it changes, if it is not for all."""
    saves: tuple[str, ...] = ()
    """The saves that it changes, if it is not for all."""


class Sheet(NamedTuple):
    name: str
    body: Creature
    """All that is taken as it stands, with the shield."""
    arms: Mapping[str, Arm]
    modifiers: Mapping[str, OwnModifier]
    percentile: int = 0
    """Of exceptional Strength, with 100 for 00."""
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
    """Its row of the turning table."""
    immune: frozenset[str] = frozenset()
    """Kinds of power, and conditions."""
    magic_resistance: int = 0
    regeneration_delay: int = 0
    morale: int | None = None
    xp: int | None = None

    def __hash__(self) -> int:
        """It is the key to a fighter's cached figures, and to hash all of it would take a tenth of an attack."""
        return hash(self.name)

    @property
    def has_usual_ac(self) -> bool:
        """With neither armour nor an AC given, Dexterity and a shield are not counted."""
        return self.ac is None and self.armour is None and not self.worn


def equipped(sheet: Sheet, slot: str, rules: Rules, thrown: bool = False, active: Collection[str] = ()) -> Creature:
    """`active` is the keys of the modifiers that are switched on, of those that are not always."""
    own = _Own(sheet, active, slot)
    strength, weapon = _strength(sheet, "damage", rules), _weapon(sheet, slot, thrown, own, rules)
    return sheet.body._replace(
        weapon=weapon,
        defence=_defence(sheet, own, rules),
        to_save=(*sheet.body.to_save, *protection(sheet, "saves", rules), *own.terms("saves")),
        to_one_save=tuple(
            [(save, term) for save in rules.book.names("save") for term in own.terms("saves", only=save)]
        ),
        strength_damage=total(strength),
    )


def with_hands_busy(sheet: Sheet, creature: Creature, rules: Rules) -> Creature:
    """A shield does not count while both hands hold weapons, except for a buckler with a bow or crossbow."""
    weapon, defence = creature.weapon, creature.defence
    if not (weapon.two_handed or weapon.paired) or (defence.shield == "buckler" and weapon.missile):
        return creature
    shield = 0 if sheet.has_usual_ac else total(beyond_armour(defence._replace(dexterity=0), rules))
    return creature._replace(defence=defence._replace(ac=defence.ac - shield, shield="none", shield_magic=0))


def armour_terms(sheet: Sheet, rules: Rules) -> tuple[Term, ...]:
    """How the AC against melee from the front is made up, with no modifier switched on."""
    if sheet.ac is not None or sheet.has_usual_ac:
        if beyond_armour(_parts(sheet, rules), rules):
            rules.cite("rulings.typed_ac")
        if sheet.ac is not None:
            return (Term("ac_given", sheet.ac),)
        return (Term("ac_usual", Defence().ac), *_magic(sheet, rules))
    if sheet.armour is None and sheet.worn == BRACERS:
        worn = [Term(BRACERS, sheet.bracers_ac, "published.protection")]
    elif sheet.armour is None:
        worn = [
            ruled(rules, "worn", f"published.armour.ac.{sheet.worn}", sheet.worn),
            Term("worn_magic", -sheet.worn_magic),
        ]
    else:
        worn = [Term("armour_given", sheet.armour)]
    others = [*worn[1:], *beyond_armour(_parts(sheet, rules), rules), *_magic(sheet, rules)]
    return (worn[0], *without_zeros(others))


def protection(sheet: Sheet, column: str, rules: Rules) -> list[Term]:
    """What a ring and a cloak add to `ac` or to `saves`. More is better."""
    has_ring = sheet.ring and not (column == "ac" and sheet.worn_magic)
    terms = [ruled(rules, "ring", f"published.protection.ring.{sheet.ring}.{column}")] if has_ring else []
    return [*terms, Term("cloak", sheet.cloak, "published.protection")] if cloak_works(sheet) else terms


def cloak_works(sheet: Sheet) -> bool:
    is_light = sheet.worn in ("", "none", "leather", BRACERS) and not sheet.worn_magic and sheet.armour is None
    return bool(sheet.cloak) and is_light and sheet.body.defence.shield == "none"


def _magic(sheet: Sheet, rules: Rules) -> list[Term]:
    """To AC, of all that is always worn besides armour."""
    worn = [term._replace(amount=-term.amount) for term in protection(sheet, "ac", rules)]
    return [*worn, *_Own(sheet, ()).terms("ac", -1)]


def pair_of(sheet: Sheet, rules: Rules) -> list[str]:
    """The slots of the main hand and the second, if it fights with two: its first two weapons for melee."""
    held = [
        slot
        for slot, arm in sheet.arms.items()
        if sheet.two_weapons and not (arm.of_routine or (arm.key and only_shoots(rules.book, arm.key)))
    ]
    return held[:2] if held[1:] else []


def takes_two_hands(sheet: Sheet, arm: Arm, rules: Rules) -> bool:
    heavy = bool(arm.key and rules.book.find(f"weapons.{arm.key}.two_handed"))
    return heavy and sizes_larger(sheet.body.size, "medium", rules) <= 0


class _Own(NamedTuple):
    sheet: Sheet
    active: Collection[str]
    slot: str = ""

    def terms(self, change: str, sign: int = 1, always: bool = True, only: str = "") -> list[Term]:
        """Those that are switched on, and unless a typed figure holds them already, those that are `always`."""
        return [
            Term("own", sign * modifier.amount, about=(modifier.name,))
            for key, modifier in self.sheet.modifiers.items()
            if change in modifier.changes
            and (always if modifier.always else key in self.active)
            and (change in ("ac", "saves") or modifier.slot in ("", self.slot))
            and (change != "saves" or (only in modifier.saves if only else not modifier.saves))
        ]


def _parts(sheet: Sheet, rules: Rules) -> Defence:
    given = sheet.dex_adjustment
    return sheet.body.defence._replace(
        dexterity=total(_dexterity(sheet, "defensive", rules)) if given is None else given
    )


def _defence(sheet: Sheet, own: _Own, rules: Rules) -> Defence:
    parts = _parts(sheet, rules)
    magic = total(_magic(sheet, rules)) - sheet.worn_magic
    magic += sheet.bracers_ac - Defence().ac if sheet.worn == BRACERS else 0
    ac = total(armour_terms(sheet, rules))
    unarmoured = unarmoured_ac(parts._replace(unarmoured=None), rules.aside()) + magic
    if sheet.has_usual_ac and beyond_armour(parts, rules):
        # What was never counted cannot be lost.
        missile, rear = (ac if typed is None else typed for typed in (parts.missile, parts.rear))
        parts = parts._replace(missile=missile, rear=rear, dexterity=0)
    return parts._replace(
        ac=ac,
        unarmoured=unarmoured,
        changes=tuple(own.terms("ac", -1, always=False)),
    )


def _strength(sheet: Sheet, column: str, rules: Rules) -> list[Term]:
    if column == "damage" and sheet.strength_damage is not None:
        return [Term("strength_damage", sheet.strength_damage)]
    if (score := sheet.body.score("str")) is None:
        return []
    table, number = ("exceptional", sheet.percentile) if sheet.percentile else ("score", score)
    shown = f"{score}/{sheet.percentile % 100:02}" if sheet.percentile else score
    return [ruled(rules, "ability_bonus", f"{rules.row(f'published.strength.{table}', number)}.{column}", "str", shown)]


def _dexterity(sheet: Sheet, column: str, rules: Rules) -> list[Term]:
    if (score := sheet.body.score("dex")) is None:
        return []
    return [ruled(rules, "ability_bonus", f"{rules.row('published.dexterity.score', score)}.{column}", "dex", score)]


def _weapon(sheet: Sheet, slot: str, thrown: bool, own: _Own, rules: Rules) -> Weapon:
    arm, book = sheet.arms.get(slot, Arm("")), rules.book
    missile = thrown or bool(arm.key and only_shoots(book, arm.key))
    paired = not missile and slot in pair_of(sheet, rules)
    natural = not sheet.armed and (arm.of_routine or (sheet.body.is_monster and slot not in sheet.arms))
    weapon = Weapon(
        key=arm.key,
        missile=missile,
        magic=arm.magic,
        damage=arm.damage,
        damage_large=arm.damage_large,
        knockdown=arm.knockdown
        or (rules.text("rulings.natural_knockdown") if arm.of_routine and rules.tactics else ""),
        skill=arm.skill,
        rate=arm.rate,
        paired=paired,
        two_handed=takes_two_hands(sheet, arm, rules),
        natural=natural,
        silver=arm.silver,
    )
    if arm.to_hit is None:
        hand = _two_weapons(sheet, slot, rules) if paired else []
        to_hit = [
            *_from_body(sheet, arm, weapon, "hit", rules),
            Term("weapon_magic", arm.magic),
            *hand,
            *own.terms("hit"),
        ]
    else:
        to_hit = [Term("bonus_given", arm.to_hit), *own.terms("hit", always=False)]
    if arm.damage_bonus is not None:
        to_damage = [Term("bonus_given", arm.damage_bonus)]
    else:
        to_damage = [] if arm.damage else _from_body(sheet, arm, weapon, "damage", rules)
    return weapon._replace(to_hit=without_zeros(to_hit), to_damage=without_zeros([*to_damage, *own.terms("damage")]))


def _from_body(sheet: Sheet, arm: Arm, weapon: Weapon, column: str, rules: Rules) -> list[Term]:
    """What Strength, Dexterity and skill add to `hit` or to `damage`."""
    if arm.of_routine:
        return []
    kind = rules.book.find(f"weapons.{arm.key}.kind") if arm.key else "melee"
    terms = [] if kind.endswith("crossbow") else _strength(sheet, column, rules)
    if kind == "bow" and not arm.strength_bow:
        terms = [term for term in terms if term.amount < 0]
    if weapon.missile and column == "hit":
        terms += _dexterity(sheet, "missile", rules)
    terms += skill_terms(weapon, [each.group for each in sheet.body.classes], column, rules)
    if kind == "other-missile" or (arm.skill == "non-proficient" and sheet.body.classes[1:]):
        rules.cite("rulings.sheet_weapons")
    return terms


def _two_weapons(sheet: Sheet, slot: str, rules: Rules) -> list[Term]:
    if sheet.ranger:
        lightest = rules.text("published.two_weapons.ranger_armour")
        if sheet.worn in ("", BRACERS) or rules.rank("armour", sheet.worn) <= rules.rank("armour", lightest):
            return []
    hand = "main" if slot == pair_of(sheet, rules)[0] else "second"
    penalty = ruled(rules, f"{hand}_hand", f"published.two_weapons.{hand}")
    eased = min(penalty.amount + total(_dexterity(sheet, "reaction", rules)), max(penalty.amount, 0))
    return [penalty, Term("reaction", eased - penalty.amount, "published.dexterity")]


def can_throw(sheet: Sheet, slot: str, rules: Rules) -> bool:
    return bool((key := sheet.arms[slot].key) and can_be_thrown(rules.book, key))
