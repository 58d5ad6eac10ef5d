"""All that a fight remembers. The names and defaults of these fields are also the format in which it is stored."""

# ruff: noqa: RUF005 (adding tuples is quicker than unpacking them, and every step does it)

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from calculators.game.creature import Creature
from calculators.game.frozen import Frozen, but, made
from calculators.game.sheet import Sheet
from calculators.game.situation import Situation

PARTY, FOES = "party", "foe"
DEAD, DYING, UNCONSCIOUS = DOWN = ("dead", "dying", "unconscious")
WITHDRAWING, FLEEING, SURRENDERED, TURNED, PETRIFIED = BEATEN = (
    *("withdrawing", "fleeing", "surrendered", "turned", "petrified"),
)
"""Out of the fight, though not down."""
POISONED, DRAINED, RECHARGING = "poisoned", "drained", "recharging"
SPELL_LOST, OWN = "spell_lost", "own"
BARE = "bare"
"""The slot of bare hands."""

SAVE, MORALE = "save", "morale"
HELD, MOVED, FREE, ANSWER = "held", "moved", "free", "answer"
"""Kinds of turn besides one that comes on time. An answer is a parry or the like."""


class RefusalError(ValueError):
    """What was asked for cannot be done. The arguments are the key of the reason, then its particulars."""


class ObjectionError(RefusalError):
    """It is against the rules, and the DM may overrule them."""


class Condition(NamedTuple):
    key: str = OWN
    until: int = 0
    """The last round that it lasts, or 0 if it lasts until it is removed."""
    name: str = ""
    amount: int = 0
    changes: tuple[str, ...] = ()
    """These three are for one that the DM names on the spot, and mean what they do in an `OwnModifier`."""
    kind: str = ""
    """Of the power that gave it."""
    wakes: bool = False
    """Whether a wound ends it."""
    points: int = 0
    """The levels that have been drained, or the damage that a poison will do."""
    due: int = 0
    brings: str = ""
    """The round in which a poison works, and the condition that it then gives."""


class Hands(NamedTuple):
    """Each weapon by its slot."""

    main: str = BARE
    off: str = ""
    thrown: bool = False
    dropped: tuple[str, ...] = ()
    loosened: int = 0
    """How many disarms have half worked on it this round."""


@lru_cache(maxsize=512)
def _keys(conditions: tuple[Condition, ...]) -> frozenset[str]:
    return frozenset([condition.key for condition in conditions])


@lru_cache(maxsize=512)
def are_down(conditions: tuple[Condition, ...]) -> bool:
    return not _keys(conditions).isdisjoint(DOWN)


@lru_cache(maxsize=512)
def are_out(conditions: tuple[Condition, ...]) -> bool:
    return not _keys(conditions).isdisjoint((*DOWN, *BEATEN))


class Fighter(NamedTuple):
    id: int = 0
    name: str = ""
    camp: str = FOES
    card: Mapping[str, str] = Frozen()
    source: str = ""
    """The id of the saved character that the card is a copy of."""
    batch: int = 0
    """The id of the first of its kind."""
    full: int | None = None
    wounds: int = 0
    temporary: int = 0
    burns: int = 0
    """Those of its wounds that cannot be regenerated."""
    rounds_hurt: int = 0
    """How many have ended since its first wound, if it regenerates."""
    used: tuple[str, ...] = ()
    """The key of a power, for each use that is spent."""

    away: bool = False

    # These five are its `BUILD`.
    conditions: tuple[Condition, ...] = ()
    sheet: Sheet = Sheet("", Creature(), Frozen(), Frozen())
    """The card, as read. It is not stored."""
    hands: Hands = Hands()
    active: tuple[str, ...] = ()
    """The card's modifiers that are switched on."""
    armed: bool = False
    """Whether the DM has said that its natural attacks are made with a weapon."""

    holds: tuple[int, ...] = ()
    """Those whom it has pinned."""
    plan: str = "strike"
    casting_time: int = 0
    item: str = ""
    power: str = ""
    """The key of the one that it has announced."""
    ready_in: int = 0
    """The round in which it has reloaded."""
    last_target: int = 0

    # The rest last for one round.
    die: int = 0
    """For initiative, or 0 while it has not been rolled."""
    delay: int = 0
    """Segments spent drawing a weapon, or phases spent moving."""
    half_moved: bool = False
    spent: int = 0
    """How many of its attacks have been made, given up or let pass."""
    opened: bool = False
    """Whether it has made the attack that it announced."""
    struggled: bool = False
    shielded_from: tuple[int, ...] = ()
    free_attacks: tuple[int, ...] = ()
    """The target of each."""

    @property
    def hit_points(self) -> int | None:
        return None if self.full is None else self.full - self.wounds - self.temporary

    @property
    def share_left(self) -> float:
        """Of its hit points, from 0 to 1."""
        return min(max(self.hit_points or 0, 0) / self.full, 1) if self.full else 0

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

    def afresh(self) -> "Fighter":
        """Without what lasts for one round."""
        return (
            self
            if not self.die and self[_FOR_A_ROUND:] == _NEW_ROUND
            else made(Fighter, self[:_FOR_A_ROUND] + _NEW_ROUND)
        )

    def with_die(self, face: int) -> "Fighter":
        parts = list(self)
        parts[_FOR_A_ROUND] = face
        return made(Fighter, parts)

    def having_attacked(self, target: int, cost: int, struggled: bool) -> "Fighter":
        parts = list(self)
        parts[_LAST_TARGET] = target
        parts[_SPENT] = self.spent + cost
        parts[_STRUGGLED if struggled else _OPENED] = True
        return made(Fighter, parts)


Build = Any
BUILD: Any = slice(Fighter._fields.index("conditions"), Fighter._fields.index("armed") + 1)
"""All of a fighter that its figures rest on, and so the key by which they are cached."""
_FOR_A_ROUND, _LAST_TARGET, _SPENT, _OPENED, _STRUGGLED = map(
    Fighter._fields.index, ("die", "last_target", "spent", "opened", "struggled")
)
_NEW_ROUND = tuple(Fighter())[_FOR_A_ROUND:]


class Attempt(NamedTuple):
    """The attack that is being made."""

    target: int = 0
    way: str = "strike"
    situation: Situation = Situation()
    thrown: tuple[int, ...] = ()
    by_hand: bool = False
    """Its damage is to be entered, in place of the dice to hit and for damage."""
    entered: int | None = None
    """That damage. 0 is a miss."""
    landed: bool = False
    """It is known to hit."""

    @property
    def is_under_way(self) -> bool:
        return self.landed or self.thrown != ()

    def afresh(self) -> "Attempt":
        """Before any die or damage."""
        return Attempt(self.target, self.way, self.situation)


@lru_cache(maxsize=256)
def plain_attempt(target: int) -> Attempt:
    return Attempt(target)


class Turn(NamedTuple):
    who: int = 0
    when: tuple[int, ...] = (0, 0)
    """In Classic, how many turns it has had and the segment. In Tactics, the phase and the side's roll."""
    attacks: tuple[str, ...] = ()
    """The slot of each weapon or natural attack."""
    made: int = 0
    attempt: Attempt = Attempt()
    lost: bool = False
    """Whether one of those was given up for something else."""
    kind: str = ""
    reload: int = 0
    """How many rounds must pass after an attack, where the rate is below one a round."""
    spared: tuple[str, ...] = ()
    """Conditions that came at the very moment of this turn, and so do not count in it."""

    def having(self, count: int, attempt: Attempt) -> "Turn":
        """With `count` attacks made, and that one in hand."""
        return made(Turn, self[:3] + (count, attempt) + self[5:])

    @property
    def left(self) -> int:
        return len(self.attacks) - self.made

    @property
    def is_extra(self) -> bool:
        return self.kind in (FREE, ANSWER)


class Blast(NamedTuple):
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
    """The key of its own, and of any that are to follow."""
    overruled: bool = False
    """Whether immunities are set aside."""
    check: str = ""
    """`SAVE` or `MORALE`, if it is no more than that."""
    thrown: tuple[int, ...] = ()


_put = dict.__setitem__
"""Only into a `Frozen` that nobody else has yet seen."""


class Fight(NamedTuple):
    fighters: Mapping[int, Fighter] = Frozen()
    order: tuple[Turn, ...] = ()
    """Empty until initiative is rolled."""
    at: int = 0
    round: int = 1
    rules: str = ""
    """Blank until the first round begins."""
    light: str = "clear"
    weather: str = "clear"
    shared: bool = True
    """Whether foes of one kind share their initiative."""
    blast: Blast = Blast()
    alarms: tuple[str, ...] = ()
    """What bears on morale and cannot be seen from the fighters: see `morale.py`."""

    @property
    def present(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.away]

    @property
    def turn(self) -> Turn:
        if not self.order:
            raise RefusalError("not_rolled")
        return self.order[self.at]

    def having(self, *fighters: Fighter) -> "Fight":
        everyone = Frozen(self.fighters)
        for fighter in fighters:
            _put(everyone, fighter.id, fighter)
        return made(Fight, (everyone,) + self[1:])

    def changing(self, who: int, **fields: Any) -> "Fight":
        return self.having(but(self.fighters[who], **fields))

    def with_turn(self, place: int, turn: Turn, fighter: Fighter | None = None) -> "Fight":
        everyone, order = self.fighters, list(self.order)
        order[place] = turn
        if fighter:
            _put(everyone := Frozen(everyone), fighter.id, fighter)
        return made(Fight, (everyone, tuple(order)) + self[2:])

    def moved_to(self, place: int) -> "Fight":
        return made(Fight, (self.fighters, self.order, place) + self[3:])

    def changing_turn(self, place: int, **fields: Any) -> "Fight":
        return self.with_turn(place, but(self.order[place], **fields))

    def attempting(self, **fields: Any) -> "Fight":
        return self.changing_turn(self.at, attempt=but(self.turn.attempt, **fields))

    def turns_to_come(self, who: int) -> list[int]:
        """The places of its own turns, from the present one on."""
        coming = enumerate(self.order[self.at :], self.at)
        return [place for place, turn in coming if turn.who == who and not turn.is_extra]

    def has_had_a_turn(self, who: int) -> bool:
        return any(turn.who == who and not turn.is_extra for turn in self.order[: self.at])

    def attacks_left(self, who: int) -> int:
        return sum([self.order[place].left for place in self.turns_to_come(who)])

    def standing_against(self, camp: str) -> list[int]:
        return [
            each.id
            for each in self.fighters.values()
            if each.camp != camp and not (each.away or (each.conditions and are_out(each.conditions)))
        ]

    def holders(self, who: int) -> list[int]:
        return [each.id for each in self.fighters.values() if who in each.holds]

    def lasting(self, rounds: int) -> int:
        """The last round of something that begins now. The rest of a round that is under way is not counted."""
        return rounds and self.round + rounds - (0 if self.order else 1)
