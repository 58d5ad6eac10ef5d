"""A forecast in the browser, a few milliseconds at a time, so that a tap never waits long for the one interpreter."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from time import perf_counter
from typing import NamedTuple, TypedDict

from calculators.formats.fights import record
from calculators.formats.fights.joining import Entrant, edited
from calculators.formats.stored import Record
from calculators.game.fight.engine import after_event
from calculators.game.fight.events import EditCard
from calculators.game.fight.state import RefusalError
from calculators.game.forecast.assumptions import with_assumptions
from calculators.game.forecast.policy import harmful_powers
from calculators.game.forecast.start import Start
from calculators.game.forecast.tally import Forecast
from calculators.rules.book import Rulebook, Rules
from calculators.views.forecast import duels, view
from calculators.views.forecast.caveats import caveats_of
from calculators.views.forecast.setup import validated, with_counts, with_entrants
from calculators.views.tracker import words
from calculators.views.tracker.markup import text

FIGHTS = 1000
_SLICE_SECONDS = 0.025


class _Run(NamedTuple):
    steps: Iterator[None]
    result: Forecast
    draw: Callable[[], str]


class FightToForesee(TypedDict):
    stored: Record
    saved: Mapping[str, Mapping[str, str]]
    entrants: Sequence[Entrant]
    counts: Mapping[str, int]


_under_way: deque[_Run] = deque(maxlen=1)
"""The forecast that is running. A new one takes the place of the last."""


def foresee(
    book: Rulebook,
    rules: str = "",
    fight: FightToForesee | None = None,
    duel: duels.Duel | None = None,
    draw: bool = True,
) -> dict[str, object]:
    """Play one slice of a forecast, and return how far it has got: see `Foreseen` in the site's `types.d.ts`.

    A `fight` or a `duel` starts a new forecast. With neither, the last one goes on.
    """
    controls = ""
    try:
        if fight:
            start, in_force = _current_start(fight, book, rules)
            counts = {int(group): count for group, count in fight["counts"].items()}
            controls = view.counts(start.fight, counts, in_force)
            _under_way.append(_fight_run(validated(with_counts(start, counts, in_force), in_force), in_force))
        elif duel:
            _under_way.append(_duel_run(duel, Rules(book, rules)))
    except RefusalError as refusal:
        said = text(_refusal_text(refusal, Rules(book, rules)), "warning")
        return {"html": said, "controls": controls, "fights": 0, "wins": None, "done": True}
    (steps, result, drawn), until = _under_way[0], perf_counter() + _SLICE_SECONDS
    done = not any(perf_counter() > until for _ in steps)
    html, wins = drawn() if draw or done else "", result.wins if result.fights else None
    return {"html": html, "controls": controls, "fights": result.fights, "wins": wins, "done": done}


def _current_start(asked: FightToForesee, book: Rulebook, rule_set: str) -> tuple[Start, Rules]:
    fight = record.read(asked["stored"], book)
    rules = Rules(book, fight.rules or rule_set)
    for fighter in edited(fight, asked["saved"], book):
        fight = after_event(fight, EditCard(fighter), rules)
    return with_entrants(Start(fight), asked["entrants"], rules), rules


def _fight_run(start: Start, rules: Rules) -> _Run:
    result, caveats = Forecast(), caveats_of(start.fight, rules)
    return _Run(
        _play_fights(start, rules, {"strike": result}),
        result,
        lambda: view.who_wins(result, start.fight, caveats, FIGHTS),
    )


def _duel_run(asked: duels.Duel, rules: Rules) -> _Run:
    start = duels.duel(asked, rules)
    results = {key: Forecast() for key in duels.openings(start, rules)}
    you, caveats = start.fight.present[0], caveats_of(start.fight, rules)
    # With no manoeuvre chosen, a caster opens with its best spell.
    spells = [each for each in harmful_powers(with_assumptions(start.fight), you, rules) if not each.keeps_attacks]
    names = {key: words.manoeuvre_name(key) for key in results}
    names |= {"strike": max(spells, key=lambda each: each.level).name} if spells else {}
    return _Run(
        _play_fights(start, rules, results),
        results["strike"],
        lambda: view.which_opening(results, names, caveats, FIGHTS),
    )


def _refusal_text(refusal: RefusalError, rules: Rules) -> str:
    """Word a refusal for a forecast. Nobody is joining here, so two of the fight's own sentences would be wrong."""
    match refusal.key, *refusal.about:
        case "bad_card", name, why:
            return f"Check the figures of {name}. {why}"
        case "too_many", most, _:
            return f"A fight holds at most {most} creatures."
    return words.refusal(refusal, rules)


def _play_fights(start: Start, rules: Rules, results: Mapping[str, Forecast]) -> Iterator[None]:
    """Play a fight for each opening in turn, yielding often so that the caller can pause.

    The seed is always the same, so that the figures change only when the fight does.
    """
    for _ in range(FIGHTS):
        for opening, result in results.items():
            yield from result.one_more(start, rules, 0, opening)
