"""What the fight's page asks of Python: given the stored fight and a tap, the step to store and the screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from os import urandom
from typing import TypedDict

from calculators.formats.fights import record
from calculators.formats.fights.joining import Entrant, arrivals, edited
from calculators.formats.fights.notes import Notes
from calculators.formats.stored import DamagedError, Record
from calculators.game.dice import Dice
from calculators.game.fight.events import Changed, EditCard
from calculators.game.fight.state import FOES, PARTY, Fight, ObjectionError, RefusalError
from calculators.rules.book import Rulebook, Rules
from calculators.views.render import pad_of
from calculators.views.tracker import summary, taps, volley, words
from calculators.views.tracker.forms import Form
from calculators.views.tracker.markup import button, row
from calculators.views.tracker.panels import panel
from calculators.views.tracker.roster import roster
from calculators.views.tracker.stage import head, stage
from calculators.views.tracker.tracker import Tracker


class Screen(TypedDict):
    """See `FightScreen` in the site's `types.d.ts`."""

    changes: record.Changes
    log: list[str]
    brief: int
    refusal: str
    is_under_way: bool
    view: str
    panel: bool
    foes: bool
    party: bool
    round: int
    rolled: bool
    present: list[str]
    head: str
    above: str
    pad: dict[str, object] | None
    below: str
    roster: str


def fair_roll(dice: Dice) -> int:
    """Roll the dice with the browser's own generator, and return the sum of their faces.

    With 64 bits a die, no face is likelier than another by more than one part in 10¹⁷.
    """
    return sum(int.from_bytes(urandom(8)) % dice.sides + 1 for _ in range(dice.count))


def play(
    book: Rulebook,
    stored: Record,
    rules: str,
    tap: str = "",
    view: str = "",
    form: Form | None = None,
    entrants: Sequence[Entrant] = (),
    saved: Mapping[str, Mapping[str, str]] | None = None,
    roll: Callable[[Dice], int] = fair_roll,
    before: Record | None = None,
) -> Screen | str:
    """Apply a tap to the stored fight, and return the step and the screen, or why the fight cannot be read.

    `saved` has each saved card that is in the fight, as it is now. To correct a die of a volley, the volley is played
    again from the fight as it was `before`, and the new step takes the old one's place.
    """
    try:
        fight, notes = record.read(stored, book), record.read_notes(stored, book)
        start = stored if before is None else before
        earlier = (fight, notes) if before is None else (record.read(before, book), record.read_notes(before, book))
    except DamagedError as error:
        return error.problem

    def tracker_for(fight: Fight, notes: Notes) -> Tracker:
        tracker = Tracker(
            fight, Rules(book, fight.rules or rules), roll, rules, view, form or {}, list(entrants), notes
        )
        for fighter in edited(fight, saved or {}, book):
            tracker.send(EditCard(fighter))
        return tracker

    tracker = tracker_for(*earlier)
    if not tap:
        return _screen(replace(tracker, said=[]), {}, tracker.fight)
    try:
        match tap.split():
            case ["correct", key, total]:
                tracker.view = ""
                volley.replay_with_die(tracker, notes.volley, key, int(total))
                tracker.notes = tracker.notes._replace(hidden=notes.hidden)
            case _:
                taps.apply_tap(tracker, tap)
    except RefusalError as refusal:
        to_overrule = (taps.tap_of(tracker.sent) or tap) if isinstance(refusal, ObjectionError) else ""
        unchanged = replace(tracker_for(fight, notes), said=[])
        return _screen(unchanged, {}, fight, words.refusal(refusal, unchanged.rules), to_overrule)
    return _screen(tracker, record.changes(start, record.write(tracker.fight, tracker.notes)), earlier[0])


def _screen(tracker: Tracker, changes: record.Changes, was: Fight, refusal: str = "", refused: str = "") -> Screen:
    """Draw the screen for the tracker's fight. `refused` is a tap that the DM may overrule."""
    fight, summed_up = tracker.fight, summary.summary_html(tracker.notes.summary)
    if not (fight.present or tracker.view or summed_up):
        tracker.view = "join"
    opened = panel(tracker)
    shown = opened or stage(tracker)
    struck = {now.id for old, now in Changed(was.fighters, fight.fighters).each if now.wounds > old.wounds}
    return Screen(
        changes=changes,
        log=tracker.said + tracker.dice,
        brief=len(tracker.said),
        refusal=refusal,
        is_under_way=bool(fight.pending.thrown or (fight.order and fight.turn.attempt.thrown)),
        view=tracker.view if opened or tracker.view.startswith("group") else "",
        panel=bool(opened),
        round=fight.round,
        rolled=bool(fight.order),
        foes=any(each.side == FOES for each in fight.present),
        party=any(each.side == PARTY for each in fight.present),
        present=[fighter.source for fighter in fight.present],
        head=head(tracker),
        # The box is always there, so that a refusal leaves the ticks below it as they were.
        above=f"<div>{row([button('Overrule', f'overrule {refused}')] if refused else [])}</div>"
        + ("" if opened else summed_up)
        + shown.above,
        pad=shown.pad and pad_of(shown.pad),
        below=shown.below,
        roster=roster(fight, tracker.rules, tracker.view, struck, tracker.notes.hidden),
    )


def refusal_of(book: Rulebook, entrants: Sequence[Entrant]) -> str:
    """Return why a new fight would not take these entrants, or a blank."""
    rules = Rules(book, book.default_rules)
    try:
        arrivals(Fight(), entrants, fair_roll, rules)
    except RefusalError as refusal:
        return words.refusal(refusal, rules).removesuffix(" Nobody was added.")
    return ""
