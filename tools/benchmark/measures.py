"""The benchmark's measures, one function for each."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page, Playwright, Worker

from calculators.views.catalogue import find, names
from tools.browser import FLAGS, PHONE, find_chromium
from tools.host import Host

PROBE = Path(__file__).with_name("probe.js")
FIRST_PAGE = "site/rules/to-hit/?level=7&target_ac=5"
_IMPORTS = "import bisect, contextlib, dataclasses, fractions, functools, importlib, itertools, json, math, re, typing"
_STOCK_START = """imports => new Promise((resolve) => {
    const start = performance.now(), worker = new Worker("stock.js", { type: "module" });
    worker.onmessage = () => resolve(performance.now() - start);
    worker.postMessage(imports);
})"""
_BIGGEST_BLOW = "rules=tactics&group=rogue&level=13&weapon=heavy-lance&damage=20d100-999&charging=1&backstab=1"
_HEAVIEST = {
    "to-hit": f"{_BIGGEST_BLOW}&target_hp=100&target_ac=0",
    "knockdown": f"{_BIGGEST_BLOW}&target_size=tiny",
    "options": f"{_BIGGEST_BLOW}&target_level=20",
    "sap": "damage=20d100-999",
}
"""The slowest inputs: the most dice that a form takes, fully multiplied.

Each has a penalty that brings the minimum damage into play.
"""
_FOES = "20 Orcs: AC 6; HD 1; hp 999; Dmg 1-8\n5 Trolls: AC 4; HD 6+6; hp 999; Dmg 5-8/5-8/5-12; SZ L"
_HERO = {"level": "7", "hp": "9999", "str": "17", "worn": "chain-mail", "shield": "medium", "weapon1": "long-sword"}
_SPELLS = ("Bless", "Command", "Cure light wounds", "Aid", "Hold person", "Chant", "Prayer", "Dispel magic")
SAVE = """party => party.forEach((inputs, id) => {
    localStorage[`ac-zero:/site/:character:${id}`] = JSON.stringify({ format: 2, inputs });
})"""
_PYTHON_FILES = ("/assets/pyodide-", "/assets/calculators-", "/assets/rules-")


@contextmanager
def new_phone(browser: Browser) -> Iterator[Page]:
    """Open a phone-sized page with nothing cached, and no offline download to count among the bytes."""
    with browser.new_context(**PHONE, service_workers="block") as context:
        context.add_init_script(path=PROBE)
        page = context.new_page()
        # The browser's own start is not the site's.
        page.wait_for_timeout(1000)
        yield page


def address_of(name: str) -> str:
    """Return the address of a calculator's first example. It is in Tactics, which is more work, unless it says."""
    query = next(iter(find(name).examples.values()))
    return f"site/{'characters' if name == 'character' else f'rules/{name}'}/?rules=tactics&{query}"


def stock_start(browser: Browser, host: Host) -> tuple[float, int]:
    """Return the milliseconds that stock Pyodide takes to start, and the bytes that it downloads."""
    with new_phone(browser) as page:
        page.goto(host.url("stock/"))
        host.sent.clear()
        return page.evaluate(_STOCK_START, _IMPORTS), sum(size for _, size in host.sent)


def cold_start(browser: Browser, host: Host, address: str = FIRST_PAGE) -> dict[str, float]:
    with new_phone(browser) as page:
        host.sent.clear()
        page.goto(host.url(address), wait_until="commit")
        live = page.evaluate("probe.live")
        # Long enough for the theme's script, which follows the answer, to be counted too.
        page.wait_for_timeout(1000)
        return {
            "ms": live,
            "bytes": sum(size for _, size in host.sent),
            "page_bytes": sum(size for path, size in host.sent if not any(part in path for part in _PYTHON_FILES)),
            "shift": page.evaluate("probe.shift"),
        }


@contextmanager
def restarted(playwright: Playwright, profile: Path) -> Iterator[Page]:
    """Open a page in a newly started browser, which has all that it cached the last time."""
    settings: dict[str, Any] = {"executable_path": find_chromium(playwright), "args": FLAGS, **PHONE}
    with playwright.chromium.launch_persistent_context(profile, **settings) as context:
        context.add_init_script(path=PROBE)
        page = context.new_page()
        page.wait_for_timeout(2000)
        yield page


def stock_reopening(playwright: Playwright, host: Host, profile: Path) -> float:
    """Time stock Pyodide's start in a restarted browser, from the start of navigation as the site's is timed.

    The first call for a profile fills its cache.
    """
    with restarted(playwright, profile) as page:
        page.add_init_script(f"window.started = ({_STOCK_START})({_IMPORTS!r}).then(() => performance.now())")
        page.goto(host.url("stock/"), wait_until="commit")
        took: float = page.evaluate("started")
        page.wait_for_timeout(1000)
        return took


def reopening(playwright: Playwright, host: Host, profile: Path, level: int) -> float:
    """Time a restarted browser to the live answer for a level not asked before, with the server stopped.

    The first call for a profile installs the site instead.
    """
    if installed := profile.exists():
        host.stop()
    with restarted(playwright, profile) as page:
        page.goto(host.url(f"site/rules/to-hit/?level={level}&target_ac=5"), wait_until="commit")
        took: float = page.evaluate("probe.live")
        page.evaluate("probe.snapshotKept()")
    if installed:
        host.start()
    return took


def first_calculator(browser: Browser, host: Host) -> float:
    """Time the first calculator from the tap on the home page, once Python has started there."""
    with new_phone(browser) as page:
        page.goto(host.url("site/"))
        page.wait_for_timeout(6000)
        took: float = page.evaluate("([href, name]) => probe.go(href, name)", [host.url(FIRST_PAGE), "to-hit"])
        return took


def slow_first_visit(browser: Browser, host: Host) -> float:
    with new_phone(browser) as page:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        host.bits_per_second = 1_600_000
        page.goto(host.url(FIRST_PAGE), wait_until="commit")
        took: float = page.evaluate("probe.live")
    host.bits_per_second = 0
    return took


def tour(browser: Browser, host: Host) -> tuple[list[float], dict[str, float], int]:
    """Visit every calculator. Return each page change's time, each median answer time, and the interpreters started."""
    changes, answers, workers = [], {}, []
    with new_phone(browser) as page:
        page.on("worker", lambda worker: workers.append(worker.url))
        page.goto(host.url(address_of(names()[-1])))
        page.evaluate("probe.live")
        for name in names():
            changes.append(page.evaluate("([href, name]) => probe.go(href, name)", [host.url(address_of(name)), name]))
            answers[name] = median(page.evaluate("probe.tap(30, 100)"))
    return changes, answers, sum("python.js" in url for url in workers)


def heaviest_inputs(browser: Browser, host: Host) -> dict[str, float]:
    with new_phone(browser) as page:
        page.goto(host.url(FIRST_PAGE))
        page.evaluate("probe.live")
        times = {}
        for name, query in _HEAVIEST.items():
            page.evaluate("([href, name]) => probe.go(href, name)", [host.url(f"site/rules/{name}/?{query}"), name])
            times[name] = median(page.evaluate("probe.tap(30, 100)"))
    return times


def card(browser: Browser, host: Host) -> float:
    """Time the median tap on the card of a fighter and cleric with two weapons and eight spells."""
    spells = {f"power{slot}": name for slot, name in enumerate(_SPELLS, start=1)}
    with new_phone(browser) as page:
        page.goto(host.url("site/"))
        page.evaluate(
            SAVE, [{"name": "Hero", **_HERO, "weapon2": "long-bow", "group2": "cleric", "level2": "7", **spells}]
        )
        page.goto(host.url("site/characters/?card=0"))
        page.evaluate("probe.live")
        page.wait_for_timeout(2000)
        return float(median(page.evaluate("probe.card(20)")))


def fight(browser: Browser, host: Host) -> tuple[float, float]:
    """Time the median tap in a fight of 30, around step 20 and from step 2,000.

    Everyone has so many hit points that nobody falls.
    """
    party = [{"name": f"Hero {number}", **_HERO} for number in range(5)]
    with new_phone(browser) as page:
        page.goto(host.url("site/"))
        page.evaluate(SAVE, party)
        page.goto(host.url(f"site/fight/?{urlencode({'rules': 'tactics', 'add': _FOES})}"))
        for name in ("Add", "The whole party (5)", "Done"):
            page.get_by_role("button", name=name, exact=True).tap()
        page.wait_for_timeout(2000)
        early = median(page.evaluate("probe.fight(40, 100)"))
        page.evaluate("probe.fight(1960, 0).then(() => {})")
        return early, median(page.evaluate("probe.fight(40, 100)"))


@contextmanager
def pyodide_in_reach(host: Host) -> Iterator[None]:
    """Serve a copy of the worker that exposes its Pyodide, which the real one keeps to itself."""
    untouched = host.tamper
    host.tamper = lambda path, content: content.replace(b"const pyodide=await", b"const pyodide=self.pyodide=await")
    yield
    host.tamper = untouched


def python_memory(worker: Worker) -> tuple[int, int]:
    """Return the size of the wasm memory, and the number of Python's live objects."""
    objects = worker.evaluate("pyodide.runPython('import gc; gc.collect(); len(gc.get_objects())')")
    return worker.evaluate("pyodide._module.HEAPU8.length"), objects


def memory(browser: Browser, host: Host, answers: int) -> list[tuple[int, int, int]]:
    """Return Python's memory and the page's heap, after a warm-up and again after `answers` more answers."""
    samples = []
    with pyodide_in_reach(host), new_phone(browser) as page:
        page.goto(host.url(address_of("sap")))
        page.evaluate("probe.live")
        worker = next(worker for worker in page.workers if "python.js" in worker.url)
        session = page.context.new_cdp_session(page)
        for taps in (1000, answers):
            page.evaluate("taps => probe.tap(taps, 0).then(() => {})", taps)
            session.send("HeapProfiler.collectGarbage")
            samples.append((*python_memory(worker), session.send("Runtime.getHeapUsage")["usedSize"]))
    return samples
