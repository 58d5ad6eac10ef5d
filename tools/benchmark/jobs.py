"""Jobs on a slow phone, each with a usual input and one ten times the size. It can be run alone, on a built site."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from calculators.formats.cards.monsters import monsters
from calculators.formats.cards.spells import power_names
from calculators.rules.files import standard_book
from tools.benchmark.measures import FIRST_PAGE, SAVE, new_phone
from tools.browser import launch
from tools.host import Host

_SLOWER = 4
_REPLY = b"await python.reply(question)"
# Chromium slows only the page's own thread, so the worker is made to spin for the rest of its time.
_SLOWED_REPLY = b"""await (async () => {
    const start = performance.now(), reply = await python.reply(question);
    for (const end = start + (performance.now() - start) * %d; performance.now() < end; );
    return reply;
})()"""
_WORDS = "can I knock him out with my shield while he is prone and casting a spell in the dark from behind"


@contextmanager
def _slow_phone(browser: Browser, host: Host, cards: list[dict[str, str]]) -> Iterator[Page]:
    untouched = host.tamper
    host.tamper = lambda path, content: content.replace(_REPLY, _SLOWED_REPLY % _SLOWER)
    with new_phone(browser) as page:
        page.goto(host.url("site/"))
        page.evaluate(SAVE, cards)
        page.goto(host.url(FIRST_PAGE))
        page.evaluate("probe.live")
        page.wait_for_timeout(1500)
        page.add_script_tag(path=Path(__file__).with_name("jobs.js"))
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": _SLOWER})
        yield page
    host.tamper = untouched


def _times(browser: Browser, host: Host, scale: int, seed: int) -> tuple[dict[str, list[float]], list[float]]:
    """Return each job's times, and the slow ones' waits for a sign of progress. Each seed draws other inputs."""
    random, book = Random(seed), standard_book()

    def card(name: str, spells: int) -> dict[str, str]:
        known = random.sample(power_names(book, {"group": "cleric"}), spells)
        weapons = random.sample(list(book.names("weapon")), 2)
        own = {"name": name, "group": "cleric", "level": str(random.randint(5, 14)), "hp": "40", "worn": "chain-mail"}
        own |= {f"power{slot}": spell for slot, spell in enumerate(known, 1)}
        return own | {"weapon1": "warhammer", "weapon2": weapons[0]}

    plain = [each.card for each in monsters(book) if not each.choices and "routine" in each.card]
    foes = random.sample(plain, 3 * scale)
    cards = [card("Hero", 4 * scale), *(card(f"Friend {number}", 4) for number in range(6 * scale - 1))]
    inputs = {
        "root": host.url("site/"),
        "names": ", ".join(f"2 {each['name']}" for each in foes[: 2 * scale]),
        "blocks": "\n".join(
            f"2 {each['name']}: AC {each['ac']}; MV {each['move']}; HD {each['hd']}; Dmg {each['routine']}; SA poison"
            for each in foes
        ),
        "question": " ".join(random.choices(_WORDS.split(), k=4 * scale)),
        "document": "rules/classic/" if scale == 1 else "rules/monsters/",
        "file": json.dumps({"format": 2, "characters": [card(f"Guest {number}", 4) for number in range(6 * scale)]}),
    }
    with _slow_phone(browser, host, cards) as page:
        found = page.evaluate("inputs => jobs(inputs)", inputs)
        return found["times"], found["silences"]


def rows(browser: Browser, host: Host, seed: int) -> Iterator[tuple[str, str, str]]:
    (usual, some_waits), (large, more_waits) = (_times(browser, host, scale, seed) for scale in (1, 10))
    for job, (first, *later) in usual.items():
        again = f"**{median(later):.0f} ms** and **{median(large[job][1:]):.0f} ms**"
        yield f"Slow phone: {job}", "50 ms, or progress", f"{again}; {first:.0f} ms the first time"
    waits = some_waits + more_waits
    yield (
        "Slow phone: the wait for progress to show",
        "",
        f"**{median(waits):.0f} ms**; at most {max(waits):.0f} ms",
    )


def building() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        command, began = [sys.executable, "-m", "publishing"], time.perf_counter()
        subprocess.run([*command, "build", "--quiet"], cwd=folder, check=True)
        yield "`ac-zero build`, with its downloads cached", "", f"**{time.perf_counter() - began:.1f} s**"
        serve = [*command, "serve", "--port", "0"]
        with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            assert server.stdout
            server.stdout.readline()
            began = time.perf_counter()
            Path(folder, "house-rules.toml").write_text("classic.sap.cap = 45")
            server.stdout.readline()
            yield "`ac-zero serve`, from a change to the rebuilt site", "", f"**{time.perf_counter() - began:.1f} s**"
            server.terminate()


if __name__ == "__main__":
    with sync_playwright() as playwright, launch(playwright) as chromium, Host({"site": Path(sys.argv[1])}) as served:
        for row in rows(chromium, served, seed=int(time.time())):
            print(*row, sep=" | ")
