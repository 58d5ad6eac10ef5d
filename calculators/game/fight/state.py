"""All that a fight remembers. The names and defaults of these fields are also the format in which it is stored."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from calculators.core.dice import Dice
from calculators.game.creature import HELPLESS, KNOCKED_OUT, SURPRISED, Creature
from calculators.game.sheet import Sheet
from calculators.game.situation import Situation

PARTY, FOES = "party", "foe"

DEAD, DYING, UNCONSCIOUS = DOWN = ("dead", "dying", "unconscious")
STUNNED, SPELL_LOST, OWN = "stunned", "spell_lost", "own"
SENSELESS = frozenset((*DOWN, KNOCKED_OUT, HELPLESS))
_IDLE = SENSELESS | {STUNNED, SURPRISED}

HELD, FREE, ANSWER, PARTING = "held", "free", "answer", "parting"
"""Kinds of turn besides the usual. An answer meets a blow, and a parting turn is that of one who fell as it began."""

Roller = Callable[[Dice], int]
"""Throws dice, and gives the sum of their faces."""


class RefusalError(ValueError):
    """What was asked for cannot be done. The arguments are the key of the reason, then its particulars."""


class Condition(NamedTuple):
    key: str = OWN
    until: int = 0
    """The last round that it lasts, or 0 if it lasts until it is removed."""
    name: str = ""
    amount: int = 0
    changes: tuple[str, ...] = ()
    """These three are for one of the DM's own, and mean what they do in an `OwnModifier`."""


class Fighter(NamedTuple):
    id: int = 0
    name: str = ""
    camp: str = FOES
    card: Mapping[str, str] = {}
    source: str = ""
    """The id of the saved character that the card is a copy of."""
    batch: int = 0
    """The id of the first of its kind."""
    full: int | None = None
    wounds: int = 0
    temporary: int = 0
    conditions: tuple[Condition, ...] = ()
    slot: str = ""
    thrown: bool = False
    armed: bool = False
    """Whether the DM has said that its natural attacks are made with a weapon."""
    active: tuple[str, ...] = ()
    """The card's modifiers that are switched on."""
    plan: str = "strike"
    casting_time: int = 0
    die: int = 0
    """For initiative, or 0 while it has not been rolled."""
    holder: int = 0
    """Whoever has it pinned."""
    struggled: bool = False
    last_target: int = 0
    shielded_from: tuple[int, ...] = ()
    free_attacks: tuple[int, ...] = ()
    """The target of each this round."""
    away: bool = False
    sheet: Sheet = Sheet("", Creature(), {}, {})
    """The card, as read. It is not stored."""

    @property
    def hit_points(self) -> int | None:
        return None if self.full is None else self.full - self.wounds - self.temporary

    @property
    def states(self) -> set[str]:
        return {condition.key for condition in self.conditions}

    @property
    def is_down(self) -> bool:
        return not self.states.isdisjoint(DOWN)

    @property
    def can_act(self) -> bool:
        return not self.away and self.states.isdisjoint(_IDLE)

    def has(self, key: str) -> bool:
        return key in self.states

    def gaining(self, gained: Condition) -> "Fighter":
        kept = [each for each in self.conditions if (each.key, each.name) != (gained.key, gained.name)]
        return self._replace(conditions=(*kept, gained))

    def losing(self, *keys: str) -> "Fighter":
        return self._replace(conditions=tuple([each for each in self.conditions if each.key not in keys]))


class Attempt(NamedTuple):
    """The attack that is being made."""

    target: int = 0
    way: str = "strike"
    situation: Situation = Situation()
    thrown: tuple[int, ...] = ()
    landed: bool = False
    """It has got past a block, so it needs no roll to hit."""
    by_hand: bool = False
    """Its damage is to be entered, and not thrown."""


class Turn(NamedTuple):
    who: int = 0
    when: tuple[int, ...] = (0, 0)
    """In Classic, how many turns it has had and the segment. In Tactics, the phase and the side's roll."""
    attacks: tuple[str, ...] = ()
    """The slot of each weapon or natural attack."""
    made: int = 0
    lost: bool = False
    """Whether one of those was given up, to meet a blow or to break a pin."""
    kind: str = ""
    attempt: Attempt = Attempt()

    @property
    def has_attacks_left(self) -> bool:
        return self.made < len(self.attacks)

    @property
    def is_extra(self) -> bool:
        return self.kind in (FREE, ANSWER)


class Blast(NamedTuple):
    """One effect on many, while its dice are being thrown."""

    targets: tuple[int, ...] = ()
    save: str = ""
    modifier: int = 0
    damage: str = ""
    halved: bool = True
    """Whether a save leaves half the damage, or none."""
    conditions: tuple[Condition, ...] = ()
    thrown: tuple[int, ...] = ()


class Fight(NamedTuple):
    fighters: Mapping[int, Fighter] = {}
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

    @property
    def present(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.away]

    @property
    def turn(self) -> Turn:
        if not self.order:
            raise RefusalError("not_rolled")
        return self.order[self.at]

    def having(self, *fighters: Fighter) -> "Fight":
        return self._replace(fighters={**self.fighters, **{fighter.id: fighter for fighter in fighters}})

    def changing(self, who: int, **fields: Any) -> "Fight":
        return self.having(self.fighters[who]._replace(**fields))

    def changing_turn(self, place: int, **fields: Any) -> "Fight":
        return self._replace(
            order=(*self.order[:place], self.order[place]._replace(**fields), *self.order[place + 1 :])
        )

    def attempting(self, **fields: Any) -> "Fight":
        return self.changing_turn(self.at, attempt=self.turn.attempt._replace(**fields))

    def turns_to_come(self, who: int) -> list[int]:
        """The places of its usual turns, from the present one on."""
        coming = enumerate(self.order[self.at :], self.at)
        return [place for place, turn in coming if turn.who == who and not turn.is_extra]

    def lasting(self, rounds: int) -> int:
        """The last round of something that begins now. The rest of a round that is under way is not counted."""
        return rounds and self.round + rounds - (0 if self.order else 1)
