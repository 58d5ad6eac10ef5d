"""How fast a forecast of five against nine is, in CPython and in the browser. It can be run alone, for CPython."""

from collections.abc import Callable, Iterator
from random import Random
from statistics import median
from time import process_time
from typing import Any

from playwright.sync_api import Browser, Page

from calculators import forecast
from tools.benchmark.measures import SAVE, new_phone, pyodide_in_reach, python_memory
from tools.host import Host

PARTY = [
    {"name": f"Fighter {level}", "level": str(level), "hp": "30", "ac": "4", "weapon1": "long-sword"}
    for level in range(2, 7)
]
FOES = {"name": "Gnolls", "group": "monster", "hd": "2", "hp": "12", "ac": "5", "routine": "2d4", "count": "9"}
_FIGHTS = 200
_GNOLLS = "9 Gnolls: AC 5; HD 2; hp 12 each; Dmg 2d4"


def by_a_bare_loop(fights: int, roll: Callable[[int, int], int]) -> float:
    """Play the same cards and policy with no rules but initiative, THAC0 and damage, and return the mean rounds."""
    rounds = 0
    for _ in range(fights):
        # Each creature is a list: hit points, THAC0, AC, damage dice, their sides, and its target.
        party: list[list[Any]] = [[30, 21 - level, 4, 1, 8, None] for level in range(2, 7)]
        foes: list[list[Any]] = [[12, 19, 5, 2, 4, None] for _ in range(9)]
        while party and foes:
            rounds, theirs = rounds + 1, roll(1, 10)
            order = [(roll(1, 10), each, foes) for each in party] + [(theirs, each, party) for each in foes]
            for _, each, others in sorted(order, key=lambda turn: turn[0]):
                if each[0] > 0 and others:
                    if not each[5] or each[5][0] <= 0:
                        each[5] = others[roll(1, len(others)) - 1]
                    if roll(1, 20) >= each[1] - (target := each[5])[2]:
                        target[0] -= sum([roll(1, each[4]) for _ in range(each[3])])
                        if target[0] <= 0:
                            others[:] = [one for one in others if one[0] > 0]
    return rounds / fights


def _timed(play: Callable[[], float]) -> tuple[float, float]:
    start = process_time()
    rounds = play()
    return (process_time() - start) / _FIGHTS * 1000, rounds


def in_cpython(runs: int) -> Iterator[tuple[str, str, str]]:
    """Yield the row that compares a forecast with a bare loop, by the best of several runs taken in turns.

    Dice are much of a bare loop's time, so it is run with two ways of rolling them.
    """
    random = Random(1)
    chance = random.random
    players: list[Callable[[], float]] = [
        lambda: forecast(PARTY, [FOES], "classic", _FIGHTS).rounds,
        lambda: by_a_bare_loop(_FIGHTS, random.randint),
        lambda: by_a_bare_loop(_FIGHTS, lambda _, sides: int(chance() * sides) + 1),
    ]
    turns = [list(map(_timed, players)) for _ in range(runs)]
    (ours, rounds), (plain, bare_rounds), (quick, _) = map(min, zip(*turns, strict=True))
    yield (
        "A forecast in CPython, against a bare loop",
        "40×",
        f"**{ours / plain:.0f}×** one that uses `randint`, and **{ours / quick:.0f}×** one with the forecast's quicker"
        f" dice: {ours:.1f} ms a fight of {rounds:.1f} rounds,"
        f" against {plain:.3f} and {quick:.3f} ms for {bare_rounds:.1f}",
    )


def _make_ready(page: Page, host: Host) -> None:
    page.goto(host.url("site/"))
    page.evaluate(SAVE, PARTY)
    page.goto(host.url(f"site/fight/#add={_GNOLLS}"))
    for name in ("Add", "The whole party (5)", "Done", "More"):
        page.get_by_role("button", name=name, exact=True).tap()
    page.wait_for_timeout(1000)


def memory(browser: Browser, host: Host) -> Iterator[tuple[str, str, str]]:
    samples = []
    with pyodide_in_reach(host), new_phone(browser) as page:
        _make_ready(page, host)
        worker = next(worker for worker in page.workers if "python.js" in worker.url)
        for _ in range(3):
            page.get_by_role("button", name="Who wins?").tap()
            page.wait_for_selector('[data-fights="1000"]', timeout=120_000)
            samples.append(python_memory(worker))
            page.get_by_role("button", name="More", exact=True).tap()
    (heap, objects), *_, (last_heap, last_objects) = samples
    figures = f"{heap / 1e6:.1f} to {last_heap / 1e6:.1f} MB of wasm; {objects:,} to {last_objects:,} objects"
    yield "Memory, from the first forecast to the third", "flat", figures


def in_the_browser(browser: Browser, host: Host, stock: float, runs: int) -> Iterator[tuple[str, str, str]]:
    """Yield the rows for a forecast in the browser. `stock` is the milliseconds that stock Pyodide takes to start."""
    samples = []
    for _ in range(runs):
        with new_phone(browser) as page:
            _make_ready(page, host)
            samples.append(page.evaluate("probe.forecast()"))
    first, later, tap = (median(each) for each in zip(*samples, strict=True))
    yield "A forecast's first figure", "0.4×", f"**{first / stock:.2f}×**: {first:.0f} ms"
    yield "400 fights of it", "2×", f"**{later / stock:.2f}×**: {later:.0f} ms"
    yield "The slowest of ten taps meanwhile", "50 ms", f"**{tap:.0f} ms**"


if __name__ == "__main__":
    for row in in_cpython(7):
        print(*row, sep=" | ")
