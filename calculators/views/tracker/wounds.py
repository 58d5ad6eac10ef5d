"""A saved card's present hit points and conditions. They are those of its creature in the stored fight."""

from typing import TypedDict

from calculators.formats.fights import record
from calculators.formats.fights.joining import Entrant, arrivals, edited
from calculators.formats.stored import DamagedError, Record
from calculators.game.fight.events import EditCard
from calculators.game.fight.state import DOWN, DYING, PARTY, Fight, Fighter, ObjectionError, RefusalError
from calculators.rules.book import Rulebook, Rules
from calculators.views.tracker import taps, words
from calculators.views.tracker.forms import Form
from calculators.views.tracker.service import fair_roll
from calculators.views.tracker.tracker import Tracker


class Wounds(TypedDict):
    """See `Wounds` in the site's `types.d.ts`."""

    changes: record.Changes
    log: list[str]
    refusal: str
    overrule: str
    points: str
    left: float
    conditions: list[tuple[str, str]]


def wounds(
    book: Rulebook, stored: Record, rules: str, source: str, card: dict[str, str], tap: str, form: Form
) -> Wounds:
    """Apply any tap to a saved card's creature, and return its hit points and conditions.

    In `tap`, `{}` stands for the creature's id. A creature that is not in the fight is stored with it, marked as away.
    """
    shown = Wounds(changes={}, log=[], refusal="", overrule="", points="", left=0, conditions=[])
    try:
        fight, notes = record.read(stored, book), record.read_notes(stored, book)
    except DamagedError:
        return {**shown, "refusal": "The stored fight is damaged, and holds the wounds. Open Fight."}
    tracker = Tracker(fight, Rules(book, fight.rules or rules), fair_roll, rules, form=form, notes=notes)
    for fighter in edited(fight, {source: card}, book):
        tracker.send(EditCard(fighter))
    try:
        if not (who := _creature_id(tracker, source, card)):
            return shown
        if tap:
            taps.apply_tap(tracker, tap.format(who))
            shown["changes"], shown["log"] = (
                record.changes(stored, record.write(tracker.fight, tracker.notes)),
                tracker.said,
            )
    except RefusalError as refusal:
        shown["refusal"] = words.refusal(refusal, tracker.rules)
        shown["overrule"] = f"overrule {taps.tap_of(tracker.sent)}" if isinstance(refusal, ObjectionError) else ""
        if not (who := next((each.id for each in tracker.fight.fighters.values() if each.source == source), 0)):
            return shown
    fighter = tracker.fight.fighters[who]
    return {
        **shown,
        "points": words.hit_points(fighter),
        "left": fighter.fraction_left,
        "conditions": _conditions(fighter, tracker),
    }


def _creature_id(tracker: Tracker, source: str, card: dict[str, str]) -> int:
    """Return the id of the card's creature, adding it if it is new, or 0 if the card has no single creature.

    A card has none if it stands for several creatures, or for a foe that has not joined.
    """
    known = [each for each in tracker.fight.fighters.values() if each.source == source]
    if not known:
        known = arrivals(Fight(), [Entrant(card=card, source=source, count="")], tracker.roll, tracker.rules)
        if known[1:] or known[0].side != PARTY:
            return 0
        who = max(tracker.fight.fighters, default=0) + 1
        tracker.fight = tracker.fight.with_fighters(known[0]._replace(id=who, group_id=who, away=True))
        return who
    return 0 if known[1:] else known[0].id


def _conditions(fighter: Fighter, tracker: Tracker) -> list[tuple[str, str]]:
    """Return the label of each condition, with the tap that ends it if any does."""
    found = []
    for place, each in enumerate(fighter.conditions):
        tap = "" if each.key in DOWN else f"relieve {fighter.id} {place}"
        found.append((words.badge(fighter, each, tracker.fight.round, tracker.rules) + " ×" * bool(tap), tap))
    return [*found, *([("Bind wounds", f"bind {fighter.id}")] if fighter.has(DYING) else [])]
