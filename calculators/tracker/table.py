"""One tap, while it is being worked out."""

from dataclasses import dataclass, field

from calculators.game.fight.health import without_broken_pins
from calculators.game.fight.state import Fight, Roller
from calculators.rules.book import Rules
from calculators.tracker import log
from calculators.tracker.forms import Form
from calculators.tracker.joining import Entrant


@dataclass
class Table:
    fight: Fight
    rules: Rules
    roll: Roller
    chosen_rules: str
    """The set that the site's switch shows, which a fight under way does not follow."""
    view: str = ""
    """The panel that is open, and whom it is about."""
    form: Form = field(default_factory=dict)
    entrants: list[Entrant] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    """For the log."""

    def becomes(self, fight: Fight, *lines: str, notes: dict[int, str] | None = None) -> None:
        """The log gets these lines, then whatever has changed for each fighter."""
        fight = without_broken_pins(fight)
        self.said += [*lines, *log.differences(self.fight, fight, notes or {}, self.rules)]
        if fight.round > self.fight.round:
            self.said.append(f"Round {self.fight.round} is over.")
        self.fight = fight

    def name(self, who: int) -> str:
        return self.fight.fighters[who].name
