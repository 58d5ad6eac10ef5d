"""All that a fight remembers. It is stored without the fields that have their defaults, so those must not change."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from calculators.game.combatant import Combatant, Condition
from calculators.game.creature import Creature
from calculators.game.frozen import FrozenDict, often_copied
from calculators.game.hands import Hands
from calculators.game.sheet import Sheet
from calculators.game.situation import Situation

PARTY, FOES = "party", "foe"
DEAD, DYING, UNCONSCIOUS = DOWN = ("dead", "dying", "unconscious")
WITHDRAWING, FLEEING, SURRENDERED, TURNED, PETRIFIED = BEATEN = (
    *("withdrawing", "fleeing", "surrendered", "turned", "petrified"),
)
"""The conditions of a fighter who is out of the fight, though not down."""
POISONED, DRAINED, RECHARGING = "poisoned", "drained", "recharging"
SPELL_LOST = "spell_lost"

SAVE, MORALE = "save", "morale"
HELD, MOVED, FREE, DEFENCE = "held", "moved", "free", "answer"
"""The kinds of turn besides one that comes on time. A defence is a parry or the like, and is stored as `answer`."""


class RefusalError(ValueError):
    """What was asked for cannot be done. `key` names the reason, and `about` has its particulars."""

    def __init__(self, key: str, *about: object) -> None:
        self.key, self.about = key, about


class ObjectionError(RefusalError):
    """It is against the rules, and the DM may overrule them."""


@lru_cache(maxsize=512)
def _keys(conditions: tuple[Condition, ...]) -> frozenset[str]:
    return frozenset([condition.key for condition in conditions])


@lru_cache(maxsize=512)
def are_down(conditions: tuple[Condition, ...]) -> bool:
    return not _keys(conditions).isdisjoint(DOWN)


@lru_cache(maxsize=512)
def are_out(conditions: tuple[Condition, ...]) -> bool:
    return not _keys(conditions).isdisjoint((*DOWN, *BEATEN))


@often_copied
class Fighter(NamedTuple):
    id: int = 0
    name: str = ""
    side: str = FOES
    card: Mapping[str, str] = FrozenDict()
    source: str = ""
    """The id of the saved character that the card is a copy of."""
    group_id: int = 0
    """The id of the first fighter of its kind."""
    max_hit_points: int | None = None
    wounds: int = 0
    temporary: int = 0
    burns: int = 0
    """Those of its wounds that cannot be regenerated."""
    rounds_hurt: int = 0
    """How many rounds have ended since its first wound, if it regenerates."""
    used: tuple[str, ...] = ()
    """The key of a power, for each use that is spent."""

    away: bool = False

    conditions: tuple[Condition, ...] = ()
    sheet: Sheet = Sheet("", Creature(), FrozenDict(), FrozenDict())
    """The sheet that was read from the card. It is not stored."""
    hands: Hands = Hands()
    active: tuple[str, ...] = ()
    """The card's modifiers that are switched on."""
    armed: bool = False
    """Whether the DM has said that its natural attacks are made with a weapon."""

    holds: tuple[int, ...] = ()
    """The ids of those whom it has pinned."""
    plan: str = "strike"
    casting_time: int = 0
    item: str = ""
    power: str = ""
    """The key of the power that it has announced."""
    ready_in: int = 0
    """The round in which it has reloaded."""
    last_target: int = 0

    # The rest last for one round.
    die: int = 0
    """Its initiative roll, or 0 while that has not been rolled."""
    delay: int = 0
    """Segments spent drawing a weapon, or phases spent moving."""
    half_moved: bool = False
    spent: int = 0
    """How many of its attacks have been made, given up or let pass."""
    made_announced_attack: bool = False
    """Whether it has made the attack that it announced."""
    struggled: bool = False
    shielded_from: tuple[int, ...] = ()
    free_attacks: tuple[int, ...] = ()
    """The target of each free attack that it has made."""

    @property
    def combatant(self) -> Combatant:
        """Return all that its figures rest on. Its wounds are left out, so that they do not spoil a cache."""
        return Combatant(self.sheet, self.hands, self.conditions, 0, self.active, self.armed)

    @property
    def hit_points(self) -> int | None:
        return None if self.max_hit_points is None else self.max_hit_points - self.wounds - self.temporary

    @property
    def fraction_left(self) -> float:
        """Return the fraction of its hit points that it has left, from 0 to 1."""
        return min(max(self.hit_points or 0, 0) / self.max_hit_points, 1) if self.max_hit_points else 0

    @property
    def states(self) -> frozenset[str]:
        return _keys(self.conditions)

    @property
    def is_down(self) -> bool:
        return are_down(self.conditions)

    @property
    def is_out(self) -> bool:
        return self.away or are_out(self.conditions)

    def has(self, key: str) -> bool:
        for each in self.conditions:  # noqa: SIM110 (a generator takes three times as long)
            if each.key == key:
                return True
        return False

    def gaining(self, gained: Condition) -> "Fighter":
        kept = [each for each in self.conditions if (each.key, each.name) != (gained.key, gained.name)]
        return self._replace(conditions=(*kept, gained))

    def losing(self, *keys: str) -> "Fighter":
        kept = tuple([each for each in self.conditions if each.key not in keys])
        return self if kept == self.conditions else self._replace(conditions=kept)

    def for_a_new_round(self) -> "Fighter":
        """Return it without what lasts for one round."""
        return self._replace(
            die=0,
            delay=0,
            half_moved=False,
            spent=0,
            made_announced_attack=False,
            struggled=False,
            shielded_from=(),
            free_attacks=(),
        )


class Attempt(NamedTuple):
    """The attack that is being made."""

    target: int = 0
    manoeuvre: str = "strike"
    situation: Situation = Situation()
    thrown: tuple[int, ...] = ()
    by_hand: bool = False
    """Whether its damage is to be entered by hand, in place of the dice to hit and for damage."""
    entered: int | None = None
    """The damage that was entered by hand. 0 is a miss."""
    landed: bool = False
    """Whether it is known to hit."""

    @property
    def is_under_way(self) -> bool:
        return self.landed or self.thrown != ()

    def afresh(self) -> "Attempt":
        """Return the attempt as it was before any die was thrown or damage entered."""
        return Attempt(self.target, self.manoeuvre, self.situation)


@lru_cache(maxsize=256)
def plain_attempt(target: int) -> Attempt:
    return Attempt(target)


class When(NamedTuple):
    """The moment of a turn, by which turns are sorted."""

    stage: int
    """In Classic this is how many turns the fighter has had. In Tactics it is the phase."""
    roll: int
    """In Classic this is the segment. In Tactics it is the side's initiative roll."""


@often_copied
class Turn(NamedTuple):
    who: int = 0
    when: When = When(0, 0)
    attacks: tuple[str, ...] = ()
    """The slot of each weapon or natural attack."""
    made: int = 0
    attempt: Attempt = Attempt()
    lost: bool = False
    """Whether one of its attacks was given up for something else."""
    kind: str = ""
    reload: int = 0
    """How many rounds must pass after an attack, where the rate is below one a round."""
    simultaneous: tuple[str, ...] = ()
    """Conditions that came at the very moment of this turn, and so do not count in it."""

    @property
    def left(self) -> int:
        return len(self.attacks) - self.made

    @property
    def is_extra(self) -> bool:
        return self.kind in (FREE, DEFENCE)


class PendingEffect(NamedTuple):
    """A power while its dice are being thrown. It is one of a creature's own, or else is filled in on the spot."""

    targets: tuple[int, ...] = ()
    save: str = ""
    modifier: int = 0
    damage: str = ""
    halved: bool = True
    """Whether a save leaves half the damage, or none."""
    conditions: tuple[Condition, ...] = ()
    kind: str = ""
    magic: bool = False
    by: int = 0
    powers: tuple[str, ...] = ()
    """The key of the creature's power that is in hand, and then those of any that are to follow."""
    overruled: bool = False
    """Whether immunities are set aside."""
    check: str = ""
    """`SAVE` or `MORALE`, if the effect is only a save or a morale check."""
    thrown: tuple[int, ...] = ()


@often_copied
class Fight(NamedTuple):
    fighters: FrozenDict[int, Fighter] = FrozenDict()
    order: tuple[Turn, ...] = ()
    """The turns of this round. It is empty until initiative is rolled."""
    at: int = 0
    round: int = 1
    rules: str = ""
    """The rule set, which is blank until the first round begins."""
    light: str = "clear"
    weather: str = "clear"
    shared: bool = True
    """Whether foes of one kind use one initiative die."""
    pending: PendingEffect = PendingEffect()
    morale_marks: tuple[str, ...] = ()
    """What bears on morale and cannot be seen from the fighters: see `morale.py`."""

    @property
    def present(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.away]

    @property
    def turn(self) -> Turn:
        if not self.order:
            raise RefusalError("not_rolled")
        return self.order[self.at]

    def with_fighters(self, *fighters: Fighter) -> "Fight":
        """Return the fight with these fighters, each in place of any that has its id."""
        return self._replace(fighters=self.fighters.updated([(each.id, each) for each in fighters]))

    def with_turn(self, place: int, turn: Turn) -> "Fight":
        order = list(self.order)
        order[place] = turn
        return self._replace(order=tuple(order))

    def with_attempt(self, attempt: Attempt) -> "Fight":
        """Return the fight with this as the attack in hand."""
        return self.with_turn(self.at, self.turn._replace(attempt=attempt))

    def turns_to_come(self, who: int) -> list[int]:
        """Return the places in the order of this fighter's own turns, from the present one on."""
        coming = enumerate(self.order[self.at :], self.at)
        return [place for place, turn in coming if turn.who == who and not turn.is_extra]

    def has_had_a_turn(self, who: int) -> bool:
        return any(turn.who == who and not turn.is_extra for turn in self.order[: self.at])

    def attacks_left(self, who: int) -> int:
        return sum([self.order[place].left for place in self.turns_to_come(who)])

    def standing_against(self, side: str) -> list[int]:
        """Return the ids of those who are still fighting against this side."""
        return [
            each.id
            for each in self.fighters.values()
            if each.side != side and not (each.away or (each.conditions and are_out(each.conditions)))
        ]

    def holders(self, who: int) -> list[int]:
        return [each.id for each in self.fighters.values() if who in each.holds]

    def lasting(self, rounds: int) -> int:
        """Return the last round of something that begins now and lasts so many rounds.

        The rest of a round that is under way is not counted.
        """
        return rounds and self.round + rounds - (0 if self.order else 1)
