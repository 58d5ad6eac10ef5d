"""All that a fight remembers. It is stored without the fields that have their defaults, so those must not change."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from calculators.game.combatant import Combatant
from calculators.game.conditions import Condition
from calculators.game.creature import Creature
from calculators.game.frozen import FrozenDict, often_copied
from calculators.game.hands import Hands
from calculators.game.sheet import Sheet
from calculators.game.situation import Situation
from calculators.game.weakening import DRAINED, drained_hit_points

PARTY, FOES = "party", "foe"
DEAD, DYING, UNCONSCIOUS = DOWN = ("dead", "dying", "unconscious")
FLEEING, SURRENDERED, TURNED, CHARMED, PETRIFIED = "fleeing", "surrendered", "turned", "charmed", "petrified"
POISONED, RECHARGING, TOUCH_READY = "poisoned", "recharging", "touch-ready"
SPELL_LOST, STOOD_TO_CAST = "spell_lost", "stood-to-cast"
WEAK, BEDRIDDEN = "weak-for-a-day", "helpless-for-a-day"
BERSERK = "attacking-nearest"
FLOORED = "floored"
"""This is the `kind` of a prone condition that no knockdown caused. In Tactics it takes longer to get up from."""
SAVE, MORALE, MASSIVE_DAMAGE = "save", "morale", "massive_damage"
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
    full_hit_points: int | None = None
    """Its maximum, before any drain."""
    wounds: int = 0
    temporary: int = 0
    burns: int = 0
    """Those of its wounds that cannot be regenerated."""
    rounds_hurt: int = 0
    """How many rounds have ended since its first wound, if it regenerates."""
    used: tuple[str, ...] = ()
    """The key of a power, or the `shot_key` of a weapon, for each use that is spent."""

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
    answers: Mapping[str, str] = FrozenDict()
    """What the DM has said of it, by topic. Its sheet includes these."""
    fought_before: tuple[int, ...] = ()
    """Whom it attacked in melee last round."""
    own_round: int = 0
    """The round that its player has counted on the card, while it is in no fight."""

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
    fought: tuple[int, ...] = ()
    fresh_wounds: int = 0
    owed: int = 0
    """How many attacks it gave up before the round began."""
    has_behaved: bool = False
    """Whether it has thrown the die that a condition such as confusion asks for."""

    @property
    def combatant(self) -> Combatant:
        """Return all that its figures rest on. Its wounds are left out, so that they do not spoil a cache."""
        return Combatant(self.sheet, self.hands, self.conditions, 0, self.active, self.armed)

    @property
    def max_hit_points(self) -> int | None:
        full = self.full_hit_points
        return drained_hit_points(full, self.sheet.body, self.conditions) if full and self.has(DRAINED) else full

    @property
    def hit_points(self) -> int | None:
        extra = sum([each.extra_points for each in self.conditions]) if self.conditions else 0
        return None if (most := self.max_hit_points) is None else most - self.wounds - self.temporary + extra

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

    def has(self, key: str) -> bool:
        for each in self.conditions:  # noqa: SIM110 (a generator takes three times as long)
            if each.key == key:
                return True
        return False

    def gaining(self, gained: Condition) -> "Fighter":
        kept = [each for each in self.conditions if not gained.replaces(each)]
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
            fought_before=self.fought,
            fought=(),
            fresh_wounds=0,
            owed=0,
            has_behaved=False,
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
    aimed_at: int = 0
    """Whom a shot into a melee was meant for, once a die has settled its target."""

    @property
    def is_under_way(self) -> bool:
        return self.landed or self.thrown != ()

    def afresh(self) -> "Attempt":
        """Return the attempt as it was before any die was thrown or damage entered."""
        return Attempt(self.target, self.manoeuvre, self.situation, aimed_at=self.aimed_at)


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
    """`SAVE`, `MORALE` or `MASSIVE_DAMAGE`, if the effect is only a save or a morale check."""
    shocked: tuple[int, ...] = ()
    """Those who must save against massive damage once this effect is over."""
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

    def holders(self, who: int) -> list[int]:
        return [each.id for each in self.fighters.values() if who in each.holds]

    def timed(self, condition: Condition, rounds: int) -> Condition:
        """Return the condition as one that begins now and lasts so many rounds, or with 0, until it is removed.

        The rest of a round that is under way is not counted.
        """
        return condition._replace(until=rounds and self.round + rounds - (0 if self.order else 1), length=rounds)
