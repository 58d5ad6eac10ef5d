"""The reply to a saved card's page: the step to store, and what the card then shows."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TypedDict

from calculators.formats.cards.reading import read_card
from calculators.formats.cards.sheet import Texts
from calculators.formats.fights import record
from calculators.formats.fights.joining import Entrant, arrivals, edited
from calculators.formats.fights.notes import Notes, Volley
from calculators.formats.links.question import level_zero
from calculators.formats.stored import DamagedError, Record, from_stored, to_stored
from calculators.game.combatant import Combatant
from calculators.game.fight.events import EditCard
from calculators.game.fight.state import PARTY, Fight, ObjectionError, RefusalError
from calculators.game.frozen import FrozenDict
from calculators.game.rolls import YOU
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer, Result
from calculators.views.at_the_table import layout, panels, rolls
from calculators.views.at_the_table.seat import Doing, Seat
from calculators.views.at_the_table.stage import Stage
from calculators.views.at_the_table.taps import apply_tap
from calculators.views.card.figures import figures_of_card
from calculators.views.render import escape, largest_first, pad_of, render_section, render_summary
from calculators.views.sources import sources
from calculators.views.tracker import words
from calculators.views.tracker.markup import button, row, text
from calculators.views.tracker.service import fair_roll
from calculators.views.tracker.tracker import Tracker

_STAGES: dict[str, Callable[[Seat], Stage]] = {
    "": lambda seat: Stage(seat.doing.said),
    "attack": rolls.attack,
    "save": rolls.save,
    "initiative": rolls.initiative,
    "turning": rolls.turning_undead,
    "damage": panels.hit_points,
    "heal": panels.hit_points,
    "manoeuvres": panels.manoeuvres,
    "effects": panels.effect_list,
    "effect": panels.effect,
    "power": panels.power_used,
    "spent": panels.power_spent,
    "rest": panels.rest,
    "round": panels.round_count,
}
_IN_THE_HEAD = ("name", "ac", "ac_missile", "ac_rear", "thac0", "move")


class CardReply(TypedDict, total=False):
    """See `CardReply` in the site's `types.d.ts`."""

    summary: str
    working: Sequence[str]
    unfolded: int
    errors: Mapping[str, str]
    consulted: list[str]
    parts: dict[str, str]
    pad: dict[str, object] | None
    doing: Record
    changes: record.Changes
    log: list[str]
    sets: dict[str, str]


def play_card(
    book: Rulebook,
    rules: str,
    topics: str,
    source: str,
    card: dict[str, str],
    stored: Record,
    doing: Record | None = None,
    taps: Sequence[str] = (),
    problem: str = "",
) -> CardReply:
    """Apply any taps to the saved card whose id is `source`.

    Its wounds, effects and counts are those of its creature in the `stored` fight. `problem` says why that cannot be
    read, if the page knows that it cannot.
    """
    try:
        fight, notes = record.read(stored, book), record.read_notes(stored, book)
    except DamagedError as error:
        fight, notes, problem = Fight(), Notes(), error.problem
    refusal = overrule = ""
    try:
        seat = _seat(Tracker(fight, Rules(book, rules), fair_roll, rules, notes=notes), source, card, doing or {})
    except RefusalError:
        errors = read_card(card, book).errors or level_zero(YOU).fields
        return CardReply(summary="", working=[], consulted=[], errors=errors)
    seat.is_kept, before = seat.is_kept and not problem, seat.fighter
    for tap in taps:
        try:
            apply_tap(seat, tap)
        except RefusalError as error:
            refusal = words.refusal(error, seat.rules)
            overrule = f"overrule {tap}" * isinstance(error, ObjectionError)
    tracker, shown = seat.tracker, _STAGES[seat.doing.kind](seat)
    is_changed = seat.is_kept and seat.fighter != before
    answer, working = _reference(seat.combatant, FrozenDict(card), topics, book, seat.rules.set)
    warning = refusal or f"The stored fight {problem}, and holds the wounds. Open Fight." * bool(problem)
    return CardReply(
        summary=render_summary(_head(answer, seat), topics),
        working=working,
        unfolded=answer.unfolded,
        errors={},
        consulted=[],
        parts={
            "status": layout.status(seat),
            "actions": layout.actions(seat),
            "words": _words(shown),
            "controls": text(warning, "warning")
            + row([*shown.controls, button("Overrule", overrule) * bool(overrule)], "line" if shown.said else "menu"),
            "spells": layout.spells(seat),
        },
        pad=shown.pad and pad_of(shown.pad),
        doing=to_stored(seat.doing),
        changes=record.changes(stored, record.write(tracker.fight, tracker.notes._replace(volley=Volley())))
        if is_changed
        else {},
        log=tracker.said * seat.is_in_a_fight,
        sets=seat.sets,
    )


def _seat(tracker: Tracker, source: str, card: dict[str, str], doing: Record) -> Seat:
    """Return the card's creature in the fight. One that is not there is added, and marked as away."""
    for fighter in edited(tracker.fight, {source: card}, tracker.rules.book):
        tracker.send(EditCard(fighter))
    known = [each for each in tracker.fight.fighters.values() if each.source == source]
    is_kept = len(known) == 1
    if not is_kept:
        new = arrivals(Fight(), [Entrant(card=card, source=source, count="1")], tracker.roll, tracker.rules)[0]
        is_kept = not known and new.side == PARTY and card.get("count", "1") == "1"
        who = max(tracker.fight.fighters, default=0) + 1
        known = [new._replace(id=who, group_id=who, away=True, full_hit_points=new.sheet.body.hit_points)]
        tracker.fight = tracker.fight.with_fighters(*known)
    tracker.said = []
    return Seat(tracker, known[0].id, _read_doing(doing), is_kept)


def _read_doing(stored: Record) -> Doing:
    try:
        doing: Doing = from_stored(Doing, stored)
    except DamagedError:
        return Doing()
    return doing


def _words(shown: Stage) -> str:
    return f'<p class="headline" data-say>{largest_first(escape(shown.said))}</p>{text(shown.hint, "caption")}' * bool(
        shown.said
    )


def _head(answer: Answer, seat: Seat) -> Answer:
    """Return the card's results with its present hit points, and with labels only on those that head the card."""
    results = [each for each in answer.results if each.key != "hp"]
    results += [] if (points := seat.fighter.hit_points) is None else [Result("hp", "", points)]
    return answer._replace(results=[each if each.key in _IN_THE_HEAD else each._replace(label="") for each in results])


@lru_cache(maxsize=16)
def _reference(
    combatant: Combatant, card: Texts, topics: str, book: Rulebook, rule_set: str
) -> tuple[Answer, list[str]]:
    """Return the card's figures, and the HTML of its notes and its working."""
    rules = Rules(book, rule_set)
    answer = figures_of_card(combatant, read_card(card, book).texts, rules)
    return answer, [render_section(block, topics) for block in (*answer.working, *sources(rules))]
