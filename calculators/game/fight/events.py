"""All that can be done to a fight, and all that can come of it. `who` is a fighter's id."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, dataclass_transform

from calculators.game.combatant import Condition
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
    """The event, whatever the rules have against it."""

    event: Event


# Who is in the fight


@_value
class Join(Event):
    """Newcomers, or some who had left. In mid-round each needs an initiative die, in case it shares none."""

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
class Switch(Event):
    """One of a card's own modifiers."""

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
    """To announce one of its powers."""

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
    """The round. It brings any initiative dice that are not yet in: one for each lot of `rounds.unrolled`."""

    faces: tuple[int, ...] = ()


@_value
class Next(Event):
    """The end of a turn."""


@_value
class Hold(Event):
    """The one who acts waits."""


@_value
class Reorder(Event):
    """Its next turn comes so many places later, or with None at once."""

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
    """Of the fight."""


@_value
class Rest(Event):
    """For the party."""


# A turn


@_value
class Aim(Event):
    """At nobody, if it is 0."""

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
    """The sum of the faces of whatever dice are due."""

    total: int


@_value
class RollAll(Event):
    """Every die that the attack or the effect in hand still needs is thrown by `roll`, which gives their sum."""

    roll: Callable[[Dice], int]


@_value
class Resolve(Event):
    """An attempt that needs no die."""


@_value
class ByHand(Event):
    """Damage is to be entered in place of the dice, or no longer."""


@_value
class Dealt(Event):
    """That damage. 0 is a miss."""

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
    """One more attack."""


@_value
class Draw(Event):
    who: int
    slot: str
    thrown: bool = False


@_value
class StandUp(Event):
    """At the cost of an attack, or else of a half move."""

    half_move: bool = False


@_value
class ArriveLater(Event):
    """A move or a charge has too far to go for one phase."""


@_value
class StartEffect(Event):
    """One effect on many. With no targets, the one in hand is called off."""

    pending: PendingEffect


@_value
class Use(Event):
    who: int
    power: str
    targets: tuple[int, ...]


@_value
class CheckMorale(Event):
    side: str


# Health


@_value
class Hurt(Event):
    who: int
    points: int
    temporary: bool = False
    burning: bool = False


@_value
class PoisonWorks(Event):
    """A slow poison works: the condition at this place."""

    who: int
    place: int


@_value
class Finish(Event):
    """One who is down, and would regenerate."""

    who: int


@_value
class Heal(Event):
    who: int
    points: int


@_value
class SetHitPoints(Event):
    """What it has now, or else its maximum."""

    who: int
    points: int
    maximum: bool = False


@_value
class Bind(Event):
    who: int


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
    """Everyone, before and after. Only a reader who wants to know pays for the comparison."""

    before: Mapping[int, Fighter]
    after: Mapping[int, Fighter]

    @property
    def each(self) -> list[tuple[Fighter, Fighter]]:
        return [(was, now) for who, now in self.after.items() if (was := self.before.get(who, now)) is not now]


class Attempted(NamedTuple):
    """In the fight as it then stood."""

    fight: Fight
    course: Course
    helpers: tuple[int, ...] = ()


class TargetResult(NamedTuple):
    """How a power ends for one of its targets."""

    who: int
    result: str
    steps: tuple[Step, ...] = ()
    points: int = 0
    """Of damage, or if less than 0 of healing."""
    conditions: tuple[Condition, ...] = ()


class EffectResolved(NamedTuple):
    fight: Fight
    caster: int
    results: tuple[TargetResult, ...]


class RoundBegan(NamedTuple):
    fight: Fight


class Noted(NamedTuple):
    """Anything else, by its key."""

    key: str
    about: tuple[object, ...] = ()
    overruled: bool = False
    """Whether it is an objection that the DM has set aside."""


Happened = Changed | Attempted | EffectResolved | RoundBegan | Noted


class Decision(NamedTuple):
    """The fight waits for one of these. `key` is `join`, `begin`, `target`, `damage`, `resolve` or `next`."""

    key: str
    events: tuple[Event, ...] = ()
