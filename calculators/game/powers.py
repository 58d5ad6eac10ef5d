"""A spell, a potion, a breath or a ghoul's touch: each is a row of figures."""

from typing import NamedTuple

from calculators.game.creature import Creature
from calculators.game.dice import MOST_FOR_A_POWER, Dice, read_dice
from calculators.rules.book import Rulebook

TURNING = "turning"
SPELLS = {"wizard": "mage", "priest": "cleric"}
"""Each kind of spell, with the class that casts it."""


class Extra(NamedTuple):
    """A further condition that a power gives, with a duration and a chance of its own."""

    condition: str = ""
    rounds: str = ""
    rounds_per_level: int = 0
    always: bool = False
    """Whether it comes even after a save."""
    only: str = ""
    """The one kind of creature that gets it, even if that is immune to the rest."""
    chance: int = 0
    """The chance in a hundred for one Hit Die, or 0 if it is certain."""
    chance_per_die: int = 0


class Power(NamedTuple):
    """A spell or other power. The manual's page on house rules says what each field does."""

    key: str = ""
    preset: str = ""
    """The key of the row of `powers.toml` that it was made from, if any."""
    name: str = ""
    source: str = "natural"
    level: int = 0
    when: str = "action"
    attack: int = 0
    casting_time: int = 0
    other_time: str = ""
    """Its casting time in words, if no moment in this round can be given for it."""
    uses: int = 0
    wait: int = 0
    keeps_attacks: bool = False

    targets: str = "one"
    allies: bool = False
    most: int = 0
    most_per_level: int = 0
    most_dice: str = ""
    not_in_melee: bool = False
    kind: str = ""
    only: str = ""
    largest: str = ""
    spares_dice: int = 0
    spares_plus: int = 0
    hit_dice: str = ""

    touch: bool = False
    touch_rounds: int = 0
    touch_per_level: int = 0
    discharges: bool = False
    save: str = ""
    save_modifier: int = 0
    save_one: int = 0
    save_two: int = 0
    save_per_wound: int = 0

    damage: str = ""
    damage_step: str = ""
    every: int = 1
    after: int = 0
    most_steps: int = 0
    split: bool = False
    half: bool = False
    saved_damage: str = ""
    heal: str = ""
    heal_all: bool = False
    extra_points: str = ""

    condition: str = ""
    wakes: bool = False
    breaks_at: int = 0
    dispels: str = ""
    also: tuple[Extra, ...] = ()
    levels: int = 0
    bonus: int = 0
    changes: tuple[str, ...] = ()
    against: str = ""
    foes_opposite: bool = False
    rounds: str = ""
    rounds_per_level: int = 0
    area_per_level: int = 0
    onset: str = ""
    ingested: bool = False
    unit: str = "rounds"
    lasts_in: str = ""
    note: str = ""

    @property
    def is_magic(self) -> bool:
        return self.source in (*SPELLS, "wand", "innate")

    @property
    def has_figures(self) -> bool:
        """Say whether it does anything that the fight can work out. Any other is only a reminder."""
        amounts = (self.damage, self.damage_step, self.heal, self.heal_all, self.bonus)
        return any((*amounts, self.condition, self.dispels, self.also, self.key == TURNING))

    @property
    def as_delivered(self) -> "Power":
        """Return it as it works here. A poison that is meant to be swallowed does only its lesser harm by a wound."""
        is_lesser = self.ingested and self.when == "hit"
        return self._replace(damage=self.saved_damage, saved_damage="", condition="") if is_lesser else self

    def steps(self, level: int) -> int:
        """Return how many times a caster of this level adds `damage_step`."""
        steps = max(level - self.after, 0) // self.every if self.damage_step else 0
        return min(steps, self.most_steps or steps)

    def dice(self, steps: int) -> Dice:
        base, step = read_dice(self.damage or "0", MOST_FOR_A_POWER), read_dice(self.damage_step or "0")
        sides = base.sides if base.count else step.sides
        return Dice(base.count + step.count * steps, sides, base.bonus + step.bonus * steps)

    def most_targets(self, level: int) -> int:
        """Return the most targets that a caster of this level can affect, or 0 if there is no limit."""
        if self.targets != "many":
            return 1
        return 1 + self.steps(level) if self.split else self.most + self.most_per_level * level


def preset(key: str, book: Rulebook) -> Power:
    """Return the power with this key in the rule data. A spell or potion has one use, unless its row says otherwise."""
    row = book.find("powers")[key]
    extras = tuple([Extra(**each) for each in row.get("also", ())])
    power = Power(key, key, **{**row, "changes": tuple(row.get("changes", ())), "also": extras})
    return power._replace(
        uses=row.get("uses", int(power.source in (*SPELLS, "potion"))),
        save=book.find("rulings.paralysation") if power.save == "paralysation" else power.save,
    )


def caster_level(caster: Creature, power: Power) -> int:
    """Return the caster's level in the class that casts the power, or else its highest level or its Hit Dice."""
    return caster.level_as(SPELLS.get(power.source, "")) or max(1, *(each.level for each in caster.classes))


POWER_COLUMNS = tuple([column for column in Power._fields if column not in ("key", "preset", "other_time")])
