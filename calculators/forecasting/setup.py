"""The fight that a forecast starts from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calculators.core.dice import Dice
from calculators.forecasting.policy import Chance, total
from calculators.game.fight.engine import apply
from calculators.game.fight.events import Join, Leave
from calculators.game.fight.state import FOES, PARTY, Fight, Fighter, RefusalError
from calculators.rules.book import Rules
from calculators.tracker.joining import Entrant, arrivals

_UNROLLED = 10**6
"""Stands for hit points that are rolled afresh for each fight."""


class Start(NamedTuple):
    fight: Fight
    unrolled: tuple[tuple[int, Dice], ...] = ()
    """Each id, with its hit dice."""

    def joined_by(self, entrants: Sequence[Entrant], rules: Rules, die: int = 0) -> "Start":
        asked: list[Dice] = []

        def put_off(dice: Dice) -> int:
            asked.append(dice)
            return _UNROLLED - dice.bonus

        coming = [each._replace(die=die) for each in arrivals(self.fight, entrants, put_off, rules)]
        waiting = zip([each.id for each in coming if each.full == _UNROLLED], asked, strict=True)
        return Start(apply(self.fight, Join(tuple(coming)), rules)[0], (*self.unrolled, *waiting))

    def with_counts(self, counts: Mapping[int, int], rules: Rules) -> "Start":
        """So many of each kind of foe. The last go first, and newcomers are unhurt."""
        start = self
        for batch, kind in kinds(self.fight).items():
            count = counts.get(batch, len(kind))
            for each in kind[count:]:
                start = start._replace(fight=apply(start.fight, Leave(each.id), rules)[0])
            if count > len(kind):
                more = Entrant(card=dict(kind[0].card), source=kind[0].source, count=str(count - len(kind)))
                start = start.joined_by([more], rules, kind[0].die)
                strays = [
                    each
                    for each in start.fight.present
                    if each.card == kind[0].card and each.id not in self.fight.fighters
                ]
                start = start._replace(fight=start.fight.having(*(each._replace(camp=FOES) for each in strays)))
        return start

    def checked(self) -> "Start":
        if not (self.fight.standing_against(PARTY) and self.fight.standing_against(FOES)):
            raise RefusalError("said", "A forecast needs someone standing on each side.")
        for each in self.fight.present:
            if each.full is None and not each.is_out:
                raise RefusalError("said", f"A forecast needs the hit points of {each.name}.")
        return self

    def rolled(self, chance: Chance) -> Fight:
        fighters = self.fight.fighters
        return self.fight.having(
            *[fighters[who]._replace(full=max(total(dice, chance) + dice.bonus, 1)) for who, dice in self.unrolled]
        )


def from_cards(party: Sequence[Mapping[str, str]], foes: Sequence[Mapping[str, str]], rules: Rules) -> Start:
    entrants = [
        Entrant(card={**{key: str(text) for key, text in card.items()}, "camp": camp}, source="", count="")
        for camp, cards in ((PARTY, party), (FOES, foes))
        for card in cards
    ]
    return Start(Fight()).joined_by(entrants, rules).checked()


def kinds(fight: Fight) -> dict[int, list[Fighter]]:
    """The foes who are still fighting, by batch."""
    found: dict[int, list[Fighter]] = {}
    for who in fight.standing_against(PARTY):
        found.setdefault(fight.fighters[who].batch, []).append(fight.fighters[who])
    return found
