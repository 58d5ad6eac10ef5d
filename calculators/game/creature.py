"""Someone who fights. Sizes, shields, skills and the like are keys of the rule data's names."""

from fractions import Fraction
from typing import NamedTuple

from calculators.game.dice import Dice
from calculators.game.frozen import often_copied
from calculators.game.modifiers import Modifier
from calculators.game.terms import Term
from calculators.rules.book import Rules

MONSTER = "monster"
BARE_HANDS = "bare-hands"
USUAL_MOVE = 12

PRONE = "prone"
HELPLESS = "helpless"
SURPRISED = "surprised"
UNAWARE = "unaware"
MOUNTED = "mounted"
HELMET = "helmet"
DISARMED = "disarmed"
PINNED = "pinned"
PINNING = "pinning"
KNOCKED_OUT = "knocked_out"
PARRYING = "parrying"
CASTING = "casting"
SHIELD_USED = "shield_attack"
HASTED = "hasted"
SLOWED = "slowed"
HIGHER_GROUND = "higher_ground"
STUNNED = "stunned"
IN_A_HOLD = "in-a-hold"
CHARGE, RUN, SPRINT = HURRIED = ("charge", "run", "sprint")
"""The kinds of move that leave a creature open for the round. Each is a condition too."""


class Class(NamedTuple):
    """A class and its level. A monster's level is its Hit Dice, 0 for half a die."""

    group: str
    level: int
    bonus: int = 0
    """The plus or minus after a monster's Hit Dice, as in 4+1."""

    @property
    def under_one_die(self) -> bool:
        return self.level == 0 or (self.level == 1 and self.bonus < 0)


class Weapon(NamedTuple):
    """What is in hand, as it is being used."""

    key: str = ""
    """The key of its row in the weapons table, if it has one."""
    missile: bool = False
    to_hit: tuple[Term, ...] = ()
    """The whole of the wielder's own bonus, magic included."""
    to_damage: tuple[Term, ...] = ()
    """The wielder's bonus to damage, without the weapon's magic."""
    magic: int = 0
    damage: Dice | None = None
    """Damage dice that replace the table's, against foes of every size."""
    damage_large: Dice | None = None
    """Damage dice that replace both the table's and `damage`, against a foe who is Large or bigger."""
    knockdown: str = ""
    """A knockdown die that replaces the table's."""
    skill: str = "proficient"
    specialist: bool = False
    """A specialist attacks more often, and sooner from cover."""
    rate: Fraction | None = None
    """Attacks a round, in place of the table's."""
    paired: bool = False
    """Whether a second weapon strikes with it."""
    two_handed: bool = False
    disarms_left: int = 0
    """In a fight, how many more disarms this round would knock it loose. Each is then a separate attack."""
    natural: bool = False
    """Whether it is a natural weapon, such as claws or teeth."""
    silver: bool = False


@often_copied
class Defence(NamedTuple):
    ac: int = 10
    """The AC against melee from the front, including Dexterity and the shield."""
    dexterity: int = 0
    shield: str = "none"
    shield_magic: int = 0
    shield_specialised: bool = False
    unarmoured: int | None = None
    """The AC that only Dexterity and magic give."""
    missile: int | None = None
    rear: int | None = None
    """`missile` and `rear` are ACs that replace those worked out from the shield and Dexterity."""
    parry: int | None = None
    """The points of AC that a defensive parry gains, if given in place of what the classes allow."""


@often_copied
class Creature(NamedTuple):
    classes: tuple[Class, ...] = (Class("fighter", 1),)
    thac0: int | None = None
    """A THAC0 that replaces the table's."""
    scores: tuple[tuple[str, int], ...] = ()
    """The abilities and proficiencies that are known."""
    size: str = "medium"
    move: int | None = None
    """The movement rate, or None if none was given: see `movement_rate`."""
    hit_points: int | None = None
    weapon: Weapon = Weapon()
    defence: Defence = Defence()
    modifiers: tuple[Modifier, ...] = ()
    """Its own modifiers, other than those already included in its weapon's bonuses and its AC."""
    kinds: frozenset[str] = frozenset()
    """What kind of creature it is, such as a person, undead or evil."""
    against: frozenset[str] = frozenset()
    """The kinds of whoever it is up against. See `meeting`."""
    race: str = ""
    worn: str = ""
    """The armour that it wears, or blank if that is not known."""
    cannot_fall: bool = False
    """Whether it is immune to being knocked down, as an ooze is."""
    hit_only_by: str = ""
    half_from: frozenset[str] = frozenset()
    """The kinds of weapon and of effect that do it only half damage."""
    """The weapon needed to harm it: `silver`, or a plus such as `+1`."""
    regeneration: int = 0
    strength_damage: int = 0
    elfsight: bool = False
    mindless: bool = False
    many_legs: bool = False
    conditions: frozenset[str] = frozenset()

    @property
    def movement_rate(self) -> int:
        return USUAL_MOVE if self.move is None else self.move

    @property
    def is_monster(self) -> bool:
        return self.classes[0].group == MONSTER

    def score(self, key: str) -> int | None:
        return dict(self.scores).get(key)

    def level_as(self, group: str) -> int:
        """Return its level in this class, or 0 if it does not have the class."""
        return max((each.level for each in self.classes if each.group == group), default=0)

    def has(self, condition: str) -> bool:
        return condition in self.conditions


def meeting(one: Creature, other: Creature) -> tuple[Creature, Creature]:
    """Return two creatures, each knowing what it is up against, so that a modifier such as "against evil" counts."""
    return one._replace(against=one.against | other.kinds), other._replace(against=other.against | one.kinds)


class LevelZeroError(ValueError):
    """A class other than fighter was given level 0, which only fighters have."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature


def classes_of(creature: Creature, rules: Rules) -> tuple[Class, ...]:
    """Return the creature's classes for looking up in a table, citing any rulings.

    Raise `LevelZeroError` if need be.
    """
    first = creature.classes[0]
    if first.level == 0 and first.group not in ("fighter", MONSTER):
        raise LevelZeroError(creature)
    if first.bonus < 0 and (first.level, first.bonus) != (1, -1):
        rules.cite("rulings.past_the_tables")
    if len(creature.classes) > 1:
        rules.cite("published.classes")
    return creature.classes


def per_levels(of: Class, path: str, rules: Rules) -> Term:
    """Return a term of one point for every so many levels, rounded down. The number of levels is at `path`."""
    levels = rules.number(path)
    if of.level % levels:
        rules.cite("rulings.halves")
    return Term("per_levels", of.level // levels, path, (of, levels))


def sizes_larger(size: str, than: str, rules: Rules) -> int:
    return rules.rank("size", size) - rules.rank("size", than)


def hit_point_dice(monster: Creature, rules: Rules) -> Dice:
    _, level, bonus = monster.classes[0]
    return Dice(level or 1, rules.number(f"published.hit_points.{'die' if level else 'half_die'}"), bonus)
