"""A forecast's results, as HTML."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from calculators.game.fight.standing import foes_by_group
from calculators.game.fight.state import DEAD, PARTY, Fight
from calculators.game.forecast import tally
from calculators.game.forecast.policy import MOST_ROUNDS
from calculators.game.forecast.tally import Forecast
from calculators.rules.book import Rules
from calculators.text import counted, from_to
from calculators.views.answer import Bar, Bars
from calculators.views.render import escape, render_working
from calculators.views.tracker import words
from calculators.views.tracker.markup import button, row, text

_ENDINGS = {
    tally.CLEAN: "Won, nobody down",
    tally.COSTLY: "Won, someone down",
    tally.DEADLY: "Won, someone dead",
    tally.LOST: "Lost",
    tally.UNDECIDED: f"Undecided after {MOST_ROUNDS} rounds",
}
_POLICY = (
    "Each keeps to a foe until it falls, then picks one at random. It uses a weapon that can do harm, stands up when "
    "floored, and uses a harmful spell or power when it has one ready. An area catches half of the other side. "
    "There is no map and no surprise, and nobody parries, binds wounds or runs away except by morale."
)


def who_wins(result: Forecast, fight: Fight, caveats: Sequence[str], most: int) -> str:
    if not result.fights:
        return text("Playing…")
    lengths = sorted(result.lengths)
    reached = dict(zip(lengths, accumulate(result.lengths[each] for each in lengths), strict=True))
    few, many = (next(each for each in lengths if reached[each] >= fraction * result.fights) for fraction in (0.1, 0.9))
    party = [each for each in fight.present if each.side == PARTY and not each.has(DEAD)]
    drops = [f"{each.name}\u00a0{_percent(result.dropped[each.name] / result.fights)}" for each in party]
    bars = [
        _bar(name, result.endings[key], result)
        for key, name in _ENDINGS.items()
        if result.endings[key] or key != tally.UNDECIDED
    ]
    further, likely = "further " * bool(fight.round > 1 or fight.order), from_to(few, many) if few < many else few
    return (
        f'<p class="verdict">The party wins <b>{_percent(result.wins)}</b> {_margin(result)}</p>'
        + _progress(result.fights, most)
        + text(
            f"Likely {further}rounds: {likely}. Someone dies: {_percent(result.deaths)}.",
            "facts",
        )
        + text(f"Goes down: {', '.join(drops)}.", "facts")
        + text(
            f"Won with foes fleeing or giving up: {_percent(result.routs / result.fights)}." * bool(result.routs),
            "facts",
        )
        + _warnings(caveats)
        + _chart(Bars("How the fights ended", bars))
        + text(_POLICY)
    )


def counts(fight: Fight, wanted: Mapping[int, int], rules: Rules) -> str:
    """Return the HTML of a stepper for the number of each kind of foe, and of a button that keeps changed numbers."""
    rows, kinds = [], foes_by_group(fight, rules)
    numbers = [wanted.get(place, len(kind)) for place, kind in enumerate(kinds)]
    for place, (kind, count) in enumerate(zip(kinds, numbers, strict=True)):
        name = escape(words.group_name(kind))
        less, more = (
            f'<button type="button" data-count="{place} {count}" data-step="{step}" aria-label="{label}: {name}"'
            f"{' disabled' * (count + step < 0)}>{sign}</button>"
            for sign, label, step in (("−", "Fewer", -1), ("+", "More", 1))
        )
        rows.append(row([f"<b>{name}</b>", less, f"<span>{count}</span>", more], "count"))
    keep = button("Fight with these numbers", " ".join(map(str, ["recount", *numbers])))
    return "".join(rows) + row([keep] * (numbers != list(map(len, kinds))))


def which_opening(results: Mapping[str, Forecast], names: Mapping[str, str], caveats: Sequence[str], most: int) -> str:
    """Return the HTML that ranks the opening manoeuvres by how often they win.

    Those whose margins of error overlap that of the best among them are about equal, and keep the rules' order.
    """
    if not (fights := min(each.fights for each in results.values())):
        return text("Playing…")
    tiers: list[list[str]] = []
    for key in sorted(results, key=lambda key: -results[key].wins):
        floor = results[tiers[-1][0]].wins - results[tiers[-1][0]].margin if tiers else 2
        tiers += [[]] if results[key].wins + results[key].margin < floor else []
        tiers[-1].append(key)
    titles = ["Best" if tiers[1:] else "All", *["Worse"] * len(tiers)]
    charts = [
        Bars(
            title + ", about equal" * bool(tier[1:]),
            [
                Bar(
                    names[key],
                    Fraction(each.wins),
                    _margin(each) + f", {_percent(each.undecided)} undecided" * bool(each.undecided),
                    "",
                )
                for key, each in results.items()
                if key in tier
            ],
        )
        for title, tier in zip(titles, tiers, strict=False)
    ]
    return _progress(fights, most) + _warnings(caveats) + _chart(*charts)


def _warnings(sentences: Sequence[str]) -> str:
    return "".join([text(each, "warning") for each in sentences])


def _percent(fraction: float) -> str:
    """Write a fraction as a percentage, without rounding to 0% or 100% an outcome that has happened at all."""
    return "under 1%" if 0 < fraction < 0.005 else "over 99%" if 0.995 <= fraction < 1 else f"{fraction:.0%}"


def _margin(result: Forecast) -> str:
    return f"±{max(result.margin, 0.01):.0%}"


def _bar(name: str, count: int, result: Forecast) -> Bar:
    return Bar(name, Fraction(count, result.fights), "", "")


def _progress(fights: int, most: int) -> str:
    progress_bar = f' <progress value="{fights}" max="{most}" aria-label="Fights played"></progress>' * (fights < most)
    return f'<p class="aside">From {counted(fights, "fight")}{progress_bar}</p>'


def _chart(*charts: Bars) -> str:
    return f'<div class="working">{render_working(charts, "")}</div>'
