"""Build the site, take every measure, and print the table that the manual holds."""

import argparse
import os
import platform
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Playwright, sync_playwright

from calculators.views.catalogue import names
from publishing.files import write_tree
from publishing.house_rules.loading import load_house_rules
from publishing.runtime.download import pyodide_package
from publishing.site import build_site
from tools.benchmark import forecast, jobs, measures, reader
from tools.browser import launch
from tools.host import Host

_ANSWERS = 10_000


def _spread(times: Sequence[float]) -> str:
    return f"{median(times):.0f} ms ({min(times):.0f}–{max(times):.0f})"


def _rows(playwright: Playwright, browser: Browser, host: Host, runs: int) -> Iterator[tuple[str, str, str]]:
    # The measures take turns, so that all run under the same load. The first turn only warms the server and the caches.
    with tempfile.TemporaryDirectory() as folder:
        turns = [
            (
                measures.stock_start(browser, host),
                measures.cold_start(browser, host)["ms"],
                measures.stock_reopening(playwright, host, Path(folder, "stock")),
                measures.reopening(playwright, host, Path(folder, "site"), level=turn + 2),
                measures.first_calculator(browser, host),
            )
            for turn in range(runs + 1)
        ]
    stock_starts, cold, warm_stock, reopenings, firsts = zip(*turns[1:], strict=True)
    stock, stock_bytes = zip(*stock_starts, strict=True)

    def relative(times: Sequence[float], yardstick: Sequence[float] = stock) -> str:
        return f"**{median(times) / median(yardstick):.2f}×**: {_spread(times)}"

    yield "Stock Pyodide, nothing cached", "", f"{_spread(stock)}, {stock_bytes[0] / 1e6:.2f} MB"
    yield "Stock Pyodide, reopened", "", _spread(warm_stock)
    yield "Reopening to a live answer, against stock reopened", "0.3×", relative(reopenings, warm_stock)
    yield "Cold load to a live answer", "0.5×", relative(cold)
    yield "The first calculator after the home page", "0.1×", relative(firsts)
    slow = [measures.slow_first_visit(browser, host) for _ in range(min(runs, 3))]
    yield "A first visit at 1.6 Mbit/s, processor slowed four times", "", f"**{median(slow) / 1000:.1f} s**"
    changes, answers, interpreters = measures.tour(browser, host)
    yield "Going to another calculator", "0.1×", relative(changes)
    yield f"Interpreters after {len(changes)} page changes", "1", f"**{interpreters}**"
    slowest = max(answers, key=lambda name: answers[name])
    yield "Input to answer, slowest calculator", "16 ms", f"**{answers[slowest]:.1f} ms** ({slowest})"
    heaviest = measures.heaviest_inputs(browser, host)
    worst = max(heaviest, key=lambda name: heaviest[name])
    yield "The slowest legal input", "50 ms", f"**{heaviest[worst]:.1f} ms** ({worst})"
    yield "A tap on a card", "16 ms", f"**{measures.card(browser, host):.1f} ms**"
    early, late = measures.fight(browser, host)
    yield "A tap in a fight of 30, at step 20 and step 2,000", "20 ms", f"**{early:.0f} ms** and **{late:.0f} ms**"
    yield from jobs.rows(browser, host, seed=int(time.time()))
    yield from jobs.building()
    yield from forecast.in_cpython(max(runs, 7))
    yield from forecast.in_the_browser(browser, host, median(stock), min(runs, 3))
    yield from forecast.memory(browser, host)
    yield from reader.rows()
    loads = [measures.cold_start(browser, host, measures.address_of(name)) for name in names()]
    yield (
        "Bytes to the first live answer, worst page",
        "2.75 MB",
        f"**{max(load['bytes'] for load in loads) / 1e6:.2f} MB**",
    )
    yield (
        "Bytes without the runtime, worst page",
        "160 KB",
        f"**{max(load['page_bytes'] for load in loads) / 1e3:.0f} KB**",
    )
    yield "Layout shift, worst page", "0.01", f"**{max(load['shift'] for load in loads):.3f}**"
    before, after = measures.memory(browser, host, _ANSWERS)
    yield f"Wasm memory over {_ANSWERS:,} answers", "flat", f"{before[0] / 1e6:.1f} to {after[0] / 1e6:.1f} MB"
    yield "Python objects over the same", "flat", f"{before[1]:,} to {after[1]:,}"
    yield "The page's heap over the same", "flat", f"{before[2] / 1e6:.2f} to {after[2] / 1e6:.2f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9, help="of each start (default: 9)")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright, launch(playwright) as browser:
        sites = {name: Path(temporary, name) for name in ("site", "stock")}
        build_site(sites["site"], load_house_rules(None))
        stock = {"index.html": b"<!doctype html>", "stock.js": Path(__file__).with_name("stock.js").read_bytes()}
        write_tree(sites["stock"], pyodide_package() | stock)
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, {platform.system()}, {runs} runs\n")
        print("| Measure | Target | Measured |\n| --- | --- | --- |")
        with Host(sites) as host:
            for row in _rows(playwright, browser, host, runs):
                print(f"| {' | '.join(row)} |", flush=True)


main()
