"""A card's creature, and what its player is doing, while one tap is being worked out."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from calculators.game.combatant import Combatant
from calculators.game.conditions import taken_by
from calculators.game.creature import Creature
from calculators.game.fight.changes import with_change
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.schedule import turns_of
from calculators.game.fight.state import Fighter, ObjectionError, Turn
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.rules.book import Rules
from calculators.views.tracker.tracker import Tracker


class Doing(NamedTuple):
    """What the player is in the middle of. The page keeps it between taps, and no other page sees it."""

    kind: str = ""
    """What is open, such as `attack`, `save` or `damage`."""
    key: str = ""
    """The manoeuvre, save, power or effect that it is about."""
    slot: str = ""
    entered: tuple[str, ...] = ()
    bonus: int = 0
    against: tuple[str, ...] = ()
    backstab: bool = False
    was_prone: bool = False
    said: str = ""
    """The words for what the last tap did, if they cannot be worked out again."""

    # The rest outlast what is open.
    made: tuple[str, ...] = ()
    """The slot of each attack that has been made this round."""
    ready_in: int = 0
    """The round in which a slow weapon has been reloaded."""
    large: bool = False
    range: str = "short"

    def afresh(self) -> "Doing":
        """Return this without what was true of the last fight."""
        return self._replace(made=(), ready_in=0, large=False, range="short")

    def opening(self, kind: str, key: str = "", slot: str = "", said: str = "") -> "Doing":
        """Return this with something else open. A plus or minus stays from one attack to the next."""
        goes_on = kind == self.kind == "attack"
        bonus, against = (self.bonus, self.against) if goes_on else (0, ())
        return self._replace(
            kind=kind, key=key, slot=slot, entered=(), bonus=bonus, against=against, backstab=False, said=said
        )


@dataclass
class Seat:
    tracker: Tracker
    who: int
    doing: Doing
    is_kept: bool
    """Whether the creature is stored. It is not if the card stands for several, or for a foe who is in no fight."""
    sets: dict[str, str] = field(default_factory=dict)
    """The keys to write on the saved card."""

    @property
    def rules(self) -> Rules:
        in_force = self.tracker.fight.rules if self.is_in_a_fight else self.tracker.chosen_rules
        return Rules(self.tracker.rules.book, in_force)

    @property
    def fighter(self) -> Fighter:
        return self.tracker.fight.fighters[self.who]

    @property
    def combatant(self) -> Combatant:
        """Return all that its figures rest on, without what changes every round and would only spoil a cache."""
        timeless = [each._replace(until=0, length=0, extra_points=0) for each in self.fighter.conditions]
        return self.fighter.combatant._replace(conditions=tuple(timeless))

    @property
    def you(self) -> Creature:
        return figures_of(self.fighter, self.rules)._replace(against=frozenset(self.doing.against))

    @property
    def is_in_a_fight(self) -> bool:
        """Say whether a fight on this device is under way with it, and so counts its rounds."""
        return bool(self.tracker.fight.rules) and not self.fighter.away

    @property
    def round(self) -> int:
        return self.tracker.fight.round if self.is_in_a_fight else self.fighter.own_round

    def becomes(self, fighter: Fighter) -> None:
        self.tracker.fight = with_change(self.tracker.fight, fighter, self.rules)

    def must_be_able(self, *needs: str) -> None:
        """Object if a condition has taken away any of these, unless the player has overruled that."""
        for need in needs:
            if (key := taken_by(self.fighter.states, need, self.rules)) and not self.tracker.overruling:
                raise ObjectionError("unable", self.fighter.name, self.rules.name("condition", key).lower())

    def turns(self, die: int = 0) -> list[Turn]:
        """Return its turns in this round, if it does nothing but attack."""
        attacking = self.fighter._replace(plan=STRIKE.key, die=die, delay=0, ready_in=self.doing.ready_in)
        return turns_of(attacking, max(self.round, 1), self.rules)

    def attacks_left(self) -> list[str]:
        """Return the slot of each attack that is still to be made this round."""
        slots, made = [slot for turn in self.turns() for slot in turn.attacks], self.doing.made
        left = list((Counter(slots) - Counter(made)).elements())
        return left[: max(len(slots) - len(made), 0)]
