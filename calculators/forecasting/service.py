"""A forecast in the browser, a few milliseconds at a time, so that a tap never waits long for the one interpreter."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from calculators.forecasting import duels, view
from calculators.forecasting.setup import Start
from calculators.forecasting.tally import Forecast
from calculators.game.fight.engine import apply
from calculators.game.fight.events import EditCard
from calculators.game.fight.state import RefusalError
from calculators.rules.book import Rulebook, Rules
from calculators.tracker import record, words
from calculators.tracker.joining import Entrant, edited
from calculators.tracker.markup import text

FIGHTS = 1000
_SLICE_SECONDS = 0.025


class _Run(NamedTuple):
    steps: Iterator[None]
    result: Forecast
    draw: Callable[[], str]


_run: _Run | None = None
"""The one under way. Another takes its place."""


def foresee(
    book: Rulebook, rules: str = "", fight: Any = None, duel: Any = None, draw: bool = True
) -> dict[str, object]:
    """It starts on a `fight` or a `duel`, or with neither goes on. See `Foreseen` in the site's `types.d.ts`."""
    global _run
    controls: list[str] = []
    try:
        if fight or duel:
            _run = _of_a_fight(book, rules, controls, **fight) if fight else _of_a_duel(Rules(book, rules), **duel)
    except RefusalError as refusal:
        said = text(_reason(refusal, Rules(book, rules)), "warning")
        return {"html": said, "controls": "".join(controls), "fights": 0, "wins": None, "done": True}
    assert _run
    until, done = perf_counter() + _SLICE_SECONDS, True
    for _ in _run.steps:
        if perf_counter() > until:
            done = False
            break
    result = _run.result
    html = _run.draw() if draw or done else ""
    return {
        "html": html,
        "controls": "".join(controls),
        "fights": result.fights,
        "wins": result.wins if result.fights else None,
        "done": done,
    }


def _reason(refusal: RefusalError, rules: Rules) -> str:
    """Nobody is joining anything here, so two of the fight's sentences will not do."""
    match refusal.args:
        case "bad_card", name, why:
            return f"Check the figures of {name}. {why}"
        case "too_many", most, _:
            return f"A fight holds at most {most} creatures."
    return words.refusal(refusal.args, rules)


def _of_a_fight(
    book: Rulebook,
    rule_set: str,
    controls: list[str],
    stored: record.Record,
    saved: Mapping[str, Mapping[str, str]],
    entrants: Sequence[Entrant],
    counts: Mapping[str, int],
) -> _Run:
    """The `controls` are put in that list, since they are wanted even if their counts are refused."""
    fight = record.read(stored, book)
    rules, wanted = Rules(book, fight.rules or rule_set), {int(batch): count for batch, count in counts.items()}
    for fighter in edited(fight, saved, book):
        fight = apply(fight, EditCard(fighter), rules)[0]
    start = Start(fight).joined_by(entrants, rules)
    controls.append(view.counts(start.fight, wanted))
    start, result = start.with_counts(wanted, rules).checked(), Forecast()
    return _Run(_in_turns(start, rules, {"strike": result}), result, lambda: view.who_wins(result, start.fight, FIGHTS))


def _of_a_duel(rules: Rules, inputs: duels.Texts, cards: Mapping[str, duels.Texts], typed: duels.Texts) -> _Run:
    start = duels.duel(inputs, cards, typed, rules)
    results = {key: Forecast() for key in duels.openings(start, rules)}
    return _Run(_in_turns(start, rules, results), results["strike"], lambda: view.which_opening(results, FIGHTS))


def _in_turns(start: Start, rules: Rules, results: Mapping[str, Forecast]) -> Iterator[None]:
    """Always from one seed, so that the figures change only when the fight does."""
    for _ in range(FIGHTS):
        for opening, result in results.items():
            yield from result.one_more(start, rules, 0, opening)
