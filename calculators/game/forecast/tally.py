"""Many fights, and what they come to."""

from _random import Random
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field

from calculators.game.creature import HELPLESS
from calculators.game.fight.standing import standing_against, why_out
from calculators.game.fight.state import DEAD, FOES, PARTY, Fight
from calculators.game.forecast.policy import is_over, played
from calculators.game.forecast.start import Start
from calculators.rules.book import Rules

MOST_FIGHTS = 100_000
CLEAN, COSTLY, DEADLY, LOST, UNDECIDED = "clean", "costly", "deadly", "lost", "undecided"
"""A win with nobody down, with someone down and with someone dead; a loss; and neither in time."""
_Z = 1.96
"""The number of standard deviations that gives a 95% interval."""


@dataclass
class Forecast:
    fights: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    """How many fights took each number of rounds."""
    dropped: Counter[str] = field(default_factory=Counter)
    """For each member of the party, by name, the number of fights in which it went down or was left helpless."""
    with_a_death: int = 0
    routs: int = 0
    """Wins in which some foe fled, was turned or gave up."""

    @property
    def wins(self) -> float:
        return sum(self.endings[key] for key in (CLEAN, COSTLY, DEADLY)) / self.fights

    @property
    def margin(self) -> float:
        """Return half the width of Wilson's interval for `wins`, which is not 0 even if every fight ended alike."""
        spread = self.wins * (1 - self.wins) / self.fights + (_Z / self.fights / 2) ** 2
        return float(_Z * spread**0.5 / (1 + _Z**2 / self.fights))

    @property
    def rounds(self) -> float:
        return sum(length * count for length, count in self.lengths.items()) / self.fights

    @property
    def undecided(self) -> float:
        return self.endings[UNDECIDED] / self.fights

    @property
    def deaths(self) -> float:
        """Return the fraction of fights in which one of the party dies, or is left helpless in a defeat."""
        return self.with_a_death / self.fights

    def add(self, start: Fight, end: Fight, rules: Rules) -> None:
        party = [end.fighters[each.id] for each in start.present if each.side == PARTY and not each.has(DEAD)]
        is_lost = not standing_against(end, FOES, rules)
        down = [each for each in party if each.is_down or (is_lost and why_out(each, rules) == HELPLESS)]
        has_death = any(each.has(DEAD) or (is_lost and why_out(each, rules) in ("down", HELPLESS)) for each in party)
        won = DEADLY if has_death else COSTLY if any(not start.fighters[each.id].is_down for each in down) else CLEAN
        self.fights += 1
        self.endings[LOST if is_lost else won if is_over(end, rules) else UNDECIDED] += 1
        self.lengths[max(end.round - start.round + bool(end.order), 1)] += 1
        self.dropped.update([each.name for each in down])
        self.with_a_death += has_death
        self.routs += (
            not is_lost
            and any(
                why_out(end.fighters[who], rules) in ("fled", "surrendered")
                for who in standing_against(start, PARTY, rules)
            )
            and is_over(end, rules)
        )

    def one_more(self, start: Start, rules: Rules, seed: int, opening: str = "strike") -> Generator[None, None, None]:
        """Play one more fight and add it to the forecast, yielding at each pause.

        Each fight has a seed of its own, so that two forecasts that are compared meet the same dice.
        """
        chance = Random(abs(seed) * MOST_FIGHTS * 2 + (seed < 0) * MOST_FIGHTS + self.fights).random
        self.add(start.fight, (yield from played(start.rolled(chance), rules, chance, opening)), rules)
