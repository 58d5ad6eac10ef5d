"""All that can be done to a fight, and all that can come of it. `who` is a fighter's id."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, dataclass_transform

from calculators.game.conditions import Condition
from calculators.game.dice import Dice
from calculators.game.fight.state import Fight, Fighter, PendingEffect
from calculators.game.procedure import Course, Step
from calculators.game.situation import Situation

_Kind = TypeVar("_Kind")


@dataclass_transform(frozen_default=True)
def _value(kind: type[_Kind]) -> type[_Kind]:
    return dataclass(frozen=True)(kind)


class Event:
    """Something that the DM or the dice do."""


@_value
class Overruled(Event):
    """An event that is applied whatever the rules have against it."""

    event: Event


# Who is in the fight


@_value
class Join(Event):
    """Newcomers join, or fighters who had left return.

    In mid-round each needs its own initiative die, in case there is no group's die for it to use.
    """

    fighters: tuple[Fighter, ...]


@_value
class Leave(Event):
    who: int


@_value
class ChangeSides(Event):
    who: int


@_value
class EditCard(Event):
    """A card has been edited. The fighter's name, card and sheet are taken, and it is given any conditions here."""

    fighter: Fighter


@_value
class ToggleArmed(Event):
    """A stat block seldom says whether its damage is from a weapon. This turns that on or off for all of its kind."""

    who: int


@_value
class Tell(Event):
    """The DM answers a question about a fighter. The answer holds for all of its kind."""

    who: int
    topic: str
    answer: str


@_value
class Switch(Event):
    """One of a card's own modifiers is turned on or off."""

    who: int
    key: str


# The round


@_value
class Announce(Event):
    who: int
    plan: str
    casting_time: int = 0
    item: str = ""


@_value
class Ready(Event):
    """A fighter announces one of its powers."""

    who: int
    power: str


@_value
class Surprise(Event):
    side: str
    is_so: bool


@_value
class SurpriseDice(Event):
    party: int
    foes: int


@_value
class Initiative(Event):
    who: int
    face: int


@_value
class Begin(Event):
    """The round begins. `faces` has any initiative dice not yet entered: one for each group of `rounds.unrolled`."""

    faces: tuple[int, ...] = ()


@_value
class Next(Event):
    """The end of a turn."""


@_value
class Hold(Event):
    """The fighter whose turn it is holds its attacks until later in the round."""


@_value
class Reorder(Event):
    """A fighter's next turn is moved `by` places later or, if that is None, is taken at once."""

    who: int
    by: int | None = None


@_value
class Scene(Event):
    light: str
    weather: str
    shared: bool


@_value
class SwitchRules(Event):
    to: str


@_value
class End(Event):
    """The fight ends."""


@_value
class Rest(Event):
    """Time passes between fights. `how` is a key of `resting.RESTS`."""

    how: str = "rest"


# A turn


@_value
class Aim(Event):
    """The fighter whose turn it is chooses a target, or nobody if `target` is 0."""

    target: int


@_value
class ChooseManoeuvre(Event):
    key: str


@_value
class SetSituation(Event):
    """The attack in hand is made in these circumstances."""

    situation: Situation


@_value
class DiceThrown(Event):
    """The dice that are due have been thrown, and `total` is the sum of their faces."""

    total: int


@_value
class RollAll(Event):
    """Every die that the attack or the effect in hand still needs is thrown by `roll`, which gives their sum."""

    roll: Callable[[Dice], int]


@_value
class Resolve(Event):
    """An attempt that needs no die is carried out."""


@_value
class ByHand(Event):
    """The DM switches between entering the damage by hand and throwing the dice."""


@_value
class Dealt(Event):
    """The DM enters an attack's damage by hand. 0 is a miss."""

    points: int


@_value
class Defend(Event):
    """A parry or the like, against the attack in hand."""

    who: int
    manoeuvre: str


@_value
class FreeAttack(Event):
    who: int
    target: int = 0


@_value
class Again(Event):
    """The fighter whose turn it is makes one more attack."""


@_value
class Draw(Event):
    """A weapon is taken up. A blank `slot` picks up a dropped one that the card does not name."""

    who: int
    slot: str = ""
    thrown: bool = False


@_value
class StandUp(Event):
    """The fighter whose turn it is stands up. Unless that takes a half move, it takes an attack or a full move."""

    half_move: bool = False


@_value
class ArriveLater(Event):
    """A move or a charge has too far to go for one phase."""


@_value
class StartEffect(Event):
    """One effect begins on any number of targets. With no targets, the pending effect is called off."""

    pending: PendingEffect


@_value
class Use(Event):
    who: int
    power: str
    targets: tuple[int, ...]


@_value
class CheckMorale(Event):
    """This fighter's group checks its morale."""

    who: int


# Health


@_value
class Hurt(Event):
    who: int
    points: int
    temporary: bool = False
    burning: bool = False


@_value
class PoisonWorks(Event):
    """A slow poison takes effect. `place` is its index among the fighter's conditions."""

    who: int
    place: int


@_value
class Finish(Event):
    """A fighter who is down, and would regenerate, is finished off."""

    who: int


@_value
class Heal(Event):
    who: int
    points: int


@_value
class SetHitPoints(Event):
    """The DM sets a fighter's present hit points, or else its maximum."""

    who: int
    points: int
    maximum: bool = False


@_value
class Bind(Event):
    """A dying fighter's wounds are bound. In a fight that takes the round of the fighter `by`."""

    who: int
    by: int = 0


@_value
class StepOut(Event):
    """A fighter leaves an area such as a cloud. `place` is the index of the condition that it gave."""

    who: int
    place: int


@_value
class Give(Event):
    who: int
    conditions: tuple[Condition, ...]


@_value
class Relieve(Event):
    who: int
    condition: Condition


# What comes of them


class Changed(NamedTuple):
    """Every fighter, before and after an event. They are compared only if a caller asks for `each`."""

    before: Mapping[int, Fighter]
    after: Mapping[int, Fighter]

    @property
    def each(self) -> list[tuple[Fighter, Fighter]]:
        return [(was, now) for who, now in self.after.items() if (was := self.before.get(who, now)) is not now]


class Attempted(NamedTuple):
    """An attempt that was made, with the fight as it stood at the time."""

    fight: Fight
    course: Course
    helpers: tuple[int, ...] = ()


class TargetResult(NamedTuple):
    """How a power ends for one of its targets."""

    who: int
    result: str
    steps: tuple[Step, ...] = ()
    points: int = 0
    """The points of damage or, if negative, of healing."""
    conditions: tuple[Condition, ...] = ()


class EffectResolved(NamedTuple):
    fight: Fight
    caster: int
    results: tuple[TargetResult, ...]


class RoundBegan(NamedTuple):
    fight: Fight


class Noted(NamedTuple):
    """Anything else that happened, named by its key."""

    key: str
    about: tuple[object, ...] = ()
    overruled: bool = False
    """Whether it is an objection that the DM has set aside."""


Happened = Changed | Attempted | EffectResolved | RoundBegan | Noted


class Decision(NamedTuple):
    """The fight waits for one of these.

    `key` is `join`, `begin`, `target`, `damage`, `resolve`, `question`, `power` or `next`.
    """

    key: str
    events: tuple[Event, ...] = ()
