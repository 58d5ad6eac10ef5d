"""All that the fight's page asks of Python: from the stored fight and a tap, the step to store and the screen."""

from collections.abc import Callable, Mapping, Sequence
from os import urandom
from typing import TypedDict

from calculators.core.dice import Dice
from calculators.game.fight.state import RefusalError, Roller
from calculators.rules.book import Rulebook, Rules
from calculators.tracker import dm_taps, record, turn_taps
from calculators.tracker.forms import Form
from calculators.tracker.joining import Entrant, refreshed
from calculators.tracker.panels import panel
from calculators.tracker.roster import roster
from calculators.tracker.stage import head, stage
from calculators.tracker.table import Table
from calculators.tracker.words import REFUSALS
from calculators.worker.server import pad_of

TAPS: dict[str, Callable[..., None]] = {
    name: function
    for module in (turn_taps, dm_taps)
    for name, function in vars(module).items()
    if getattr(function, "__module__", "") == module.__name__ and not name.startswith("_")
}
"""Each public function of those modules is a tap, and takes the words that follow its name."""


class Screen(TypedDict):
    """See `FightScreen` in the site's `types.d.ts`."""

    changes: record.Changes
    log: list[str]
    refusal: str
    view: str
    round: int
    rolled: bool
    present: list[str]
    head: str
    above: str
    pad: dict[str, object] | None
    below: str
    roster: str


def fair_roll(dice: Dice) -> int:
    """From the browser's own generator. With 64 bits a die, no face is likelier by more than one part in 10¹⁷."""
    return sum(int.from_bytes(urandom(8)) % dice.sides + 1 for _ in range(dice.count))


def play(
    book: Rulebook,
    stored: record.Record,
    rules: str,
    tap: str = "",
    view: str = "",
    form: Form | None = None,
    entrants: Sequence[Entrant] = (),
    saved: Mapping[str, Mapping[str, str]] | None = None,
    roll: Roller = fair_roll,
) -> Screen | None:
    """None if the fight is damaged. `saved` has each saved card that is in the fight, as it is now."""
    try:
        fight = record.read(stored, book)
        in_force = Rules(book, fight.rules or rules)
        table = Table(refreshed(fight, saved or {}, in_force), in_force, roll, rules, view, form or {}, list(entrants))
        if not tap:
            return _screen(table, {})
    except (LookupError, TypeError, ValueError, AttributeError):
        return None
    name, *arguments = tap.split()
    before = table.fight
    try:
        TAPS[name](table, *arguments)
    except RefusalError as refusal:
        reason, *about = refusal.args
        return _screen(Table(before, in_force, roll, rules, view), {}, REFUSALS[reason].format(*about))
    return _screen(table, record.changes(stored, record.write(table.fight)))


def _screen(table: Table, changes: record.Changes, refusal: str = "") -> Screen:
    fight = table.fight
    if not fight.present:
        table.view = "join"
    opened = panel(table)
    shown = opened or stage(table)
    return Screen(
        changes=changes,
        log=table.said,
        refusal=refusal,
        view=table.view if opened else "",
        round=fight.round,
        rolled=bool(fight.order),
        present=[fighter.source for fighter in fight.present],
        head=head(table),
        above=shown.above,
        pad=shown.pad and pad_of(shown.pad),
        below=shown.below,
        roster=roster(fight, table.rules),
    )
