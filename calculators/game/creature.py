"""Someone who fights. Sizes, shields, skills and the like are keys of the rule data's names."""

from fractions import Fraction
from typing import NamedTuple

from calculators.game.dice import Dice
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
HURRIED = ("charge", "run", "sprint")
"""The kinds of move that leave a creature open for the round. Each is a condition too."""


class Class(NamedTuple):
    """A class and its level. A monster's level is its Hit Dice, 0 for half a die."""

    group: str
    level: int
    bonus: int = 0
    """The plus or minus after a monster's dice."""

    @property
    def under_one_die(self) -> bool:
        return self.level == 0 or (self.level == 1 and self.bonus < 0)


class Weapon(NamedTuple):
    """What is in hand, as it is being used."""

    key: str = ""
    """Its row of the weapons table, if it has one."""
    missile: bool = False
    to_hit: tuple[Term, ...] = ()
    """The whole of the wielder's own bonus, magic included."""
    to_damage: tuple[Term, ...] = ()
    """Without the magic."""
    magic: int = 0
    damage: Dice | None = None
    """In place of the table's, against every size."""
    damage_large: Dice | None = None
    """In place of either, against a Large foe or bigger."""
    knockdown: str = ""
    """A die in place of the table's."""
    skill: str = "proficient"
    specialist: bool = False
    """A specialist attacks more often, and sooner from cover."""
    rate: Fraction | None = None
    """Attacks a round, in place of the table's."""
    paired: bool = False
    """Whether a second weapon strikes with it."""
    two_handed: bool = False
    disarms_left: int = 0
    """In a fight, how many more disarms it takes this round. Each is then an attack of its own."""
    natural: bool = False
    """Claws or teeth."""
    silver: bool = False


class Defence(NamedTuple):
    ac: int = 10
    """Against melee from the front. It holds the Dexterity and the shield."""
    dexterity: int = 0
    shield: str = "none"
    shield_magic: int = 0
    shield_specialised: bool = False
    unarmoured: int | None = None
    """The AC that only Dexterity and magic give."""
    missile: int | None = None
    rear: int | None = None
    """These two are in place of what the shield and Dexterity would make them."""
    parry: int | None = None
    """How much better a parry makes it, in place of what the classes give."""


class Creature(NamedTuple):
    classes: tuple[Class, ...] = (Class("fighter", 1),)
    thac0: int | None = None
    """In place of the table's."""
    scores: tuple[tuple[str, int], ...] = ()
    """The abilities and proficiencies that are known."""
    size: str = "medium"
    move: int | None = None
    """It is None where none was given: see `movement_rate`."""
    hit_points: int | None = None
    weapon: Weapon = Weapon()
    defence: Defence = Defence()
    modifiers: tuple[Modifier, ...] = ()
    """These are its own, besides those that its weapon and its AC already hold."""
    kinds: frozenset[str] = frozenset()
    """They say what it is, such as a person, undead or evil."""
    race: str = ""
    """Blank unless it is one whose Constitution helps its saves."""
    hit_only_by: str = ""
    """`silver`, or a plus such as `+1`."""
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
        """0 for a class that it does not have."""
        return max((each.level for each in self.classes if each.group == group), default=0)

    def has(self, condition: str) -> bool:
        return condition in self.conditions


class LevelZeroError(ValueError):
    """Only fighters have a level 0."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature


def classes_of(creature: Creature, rules: Rules) -> tuple[Class, ...]:
    """The classes, for a rule that looks them up in a table."""
    first = creature.classes[0]
    if first.level == 0 and first.group not in ("fighter", MONSTER):
        raise LevelZeroError(creature)
    if first.bonus < 0 and (first.level, first.bonus) != (1, -1):
        rules.cite("rulings.hit_dice_minus")
    if len(creature.classes) > 1:
        rules.cite("published.classes")
    return creature.classes


def per_levels(of: Class, path: str, rules: Rules) -> Term:
    """One for every so many levels, rounded down."""
    levels = rules.number(path)
    if of.level % levels:
        rules.cite("rulings.halves")
    return Term("per_levels", of.level // levels, path, (of, levels))


def sizes_larger(size: str, than: str, rules: Rules) -> int:
    return rules.rank("size", size) - rules.rank("size", than)


def hit_point_dice(monster: Creature, rules: Rules) -> Dice:
    _, level, bonus = monster.classes[0]
    return Dice(level or 1, rules.number(f"published.hit_points.{'die' if level else 'half_die'}"), bonus)
