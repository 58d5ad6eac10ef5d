"""The fight and its screen, while one tap is being worked out."""

from collections.abc import Callable
from dataclasses import dataclass, field

from calculators.formats.fights.joining import Entrant
from calculators.formats.fights.notes import Notes, Summary, Volley, tallied
from calculators.game.dice import Dice
from calculators.game.fight.engine import apply
from calculators.game.fight.events import Begin, Event, Happened, Join, Overruled, Rest
from calculators.game.fight.state import Fight
from calculators.rules.book import Rules
from calculators.views.tracker import log
from calculators.views.tracker.forms import Form


@dataclass
class Tracker:
    fight: Fight
    rules: Rules
    roll: Callable[[Dice], int]
    """The function that throws dice and returns the sum of their faces."""
    chosen_rules: str
    """The rule set that the site's switch shows. A fight that is under way keeps its own."""
    view: str = ""
    """The panel that is open, and whom it is about."""
    form: Form = field(default_factory=dict)
    entrants: list[Entrant] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    said: list[str] = field(default_factory=list)
    dice: list[str] = field(default_factory=list)
    """The log's lines about the dice, which follow the lines in `said` about what happened."""
    overruling: bool = False
    sent: Event | None = None

    def send(self, event: Event) -> tuple[Happened, ...]:
        """Apply an event to the fight, add it to the log and the tallies, and return what happened."""
        self.sent = event
        self.fight, happened = apply(self.fight, Overruled(event) if self.overruling else event, self.rules)
        self.rules = Rules(self.rules.book, self.fight.rules or self.chosen_rules)
        said, dice = log.sentences(event, happened, self.fight, self.rules)
        self.said, self.dice = self.said + said, self.dice + dice
        self.notes = self.notes._replace(
            tallies=tallied(self.notes.tallies, happened, self.fight),
            volley=Volley(),
            summary=Summary() if isinstance(event, Join | Begin | Rest) else self.notes.summary,
        )
        return happened

    def name(self, who: int) -> str:
        return self.fight.fighters[who].name
