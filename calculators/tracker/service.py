"""All that the fight's page asks of Python: from the stored fight and a tap, the step to store and the screen."""

from collections.abc import Callable, Mapping, Sequence
from os import urandom
from typing import TypedDict

from calculators.core.dice import Dice
from calculators.game.fight.events import EditCard
from calculators.game.fight.state import ObjectionError, RefusalError
from calculators.rules.book import Rulebook, Rules
from calculators.tracker import record, taps, words
from calculators.tracker.forms import Form
from calculators.tracker.joining import Entrant, edited
from calculators.tracker.markup import button, row
from calculators.tracker.panels import panel
from calculators.tracker.roster import roster
from calculators.tracker.stage import head, stage
from calculators.tracker.tracker import Tracker
from calculators.worker.server import pad_of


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
    roll: Callable[[Dice], int] = fair_roll,
) -> Screen | None:
    """None if the fight is damaged. `saved` has each saved card that is in the fight, as it is now."""
    try:
        fight = record.read(stored, book)
    except record.DamagedError:
        return None
    tracker = Tracker(fight, Rules(book, fight.rules or rules), roll, rules, view, form or {}, list(entrants))
    for fighter in edited(fight, saved or {}, book):
        tracker.send(EditCard(fighter))
    before = Tracker(tracker.fight, tracker.rules, roll, rules, view)
    if not tap:
        return _screen(before, {})
    try:
        taps.take(tracker, tap)
    except RefusalError as refusal:
        again = (taps.tap_of(tracker.sent) or tap) if isinstance(refusal, ObjectionError) else ""
        return _screen(before, {}, words.refusal(refusal.args, before.rules), again)
    return _screen(tracker, record.changes(stored, record.write(tracker.fight)))


def _screen(tracker: Tracker, changes: record.Changes, refusal: str = "", refused: str = "") -> Screen:
    """`refused` is a tap that the DM may insist on."""
    fight = tracker.fight
    if not fight.present:
        tracker.view = "join"
    opened = panel(tracker)
    shown = opened or stage(tracker)
    return Screen(
        changes=changes,
        log=tracker.said,
        refusal=refusal,
        view=tracker.view if opened else "",
        round=fight.round,
        rolled=bool(fight.order),
        present=[fighter.source for fighter in fight.present],
        head=head(tracker),
        above=row([button("Overrule", f"overrule {refused}")] if refused else []) + shown.above,
        pad=shown.pad and pad_of(shown.pad),
        below=shown.below,
        roster=roster(fight, tracker.rules),
    )
