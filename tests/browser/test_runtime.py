"""Python arriving slowly, or not at all."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.test_fight import Dm
from tools.benchmark.measures import PROBE, pyodide_in_reach


@pytest.fixture
def player(new_player):
    return new_player(first_visit=True)


def test_while_python_loads_only_an_answer_to_the_present_inputs_shows(player, gate):
    player.open("rules/to-hit/", "loading")
    expect(player.answer.locator(".summary")).to_be_visible()
    expect(player.answer.get_by_role("progressbar")).to_be_visible()
    player.presses("Increase Level")
    expect(player.answer.locator(".summary")).to_be_hidden()
    player.reads("Loading the calculator")
    player.presses("Meanwhile, use the table below")
    expect(player.page.locator("#thac0")).to_be_in_viewport()
    gate.set()
    player.sees(thac0=19)


def test_the_last_answer_shows_at_once_but_not_as_live(player, host):
    player.open("rules/to-hit/?level=7")
    player.page.add_init_script("window.Worker = class { postMessage() {} addEventListener() {} }")
    player.open("rules/to-hit/?level=7", "loading")
    expect(player.answer.get_by_text("Roll 4 or more")).to_be_visible()
    player.open("rules/to-hit/?level=8", "loading")
    expect(player.answer.locator(".summary")).to_be_hidden()


@pytest.mark.parametrize("address", ["shield-rush/?level=7&dex=15", "options/?rules=tactics&level=7&target_ac=5"])
def test_the_answer_arrives_without_moving_anything(player, gate, address):
    player.page.add_init_script(path=PROBE)
    player.open(f"rules/{address}", "loading")
    expect(player.field("Foe's AC")).to_be_in_viewport()
    before = player.field("Foe's AC").bounding_box()
    gate.set()
    player.waits_for()
    assert player.field("Foe's AC").bounding_box() == before
    player.page.wait_for_timeout(200)  # A shift is reported after the frame that has it.
    assert player.page.evaluate("probe.shift") < 0.01


@pytest.mark.parametrize(
    ("ending", "damage"),
    [
        (".wasm.xz", lambda content: content[:1_000_000]),
        (".wasm.xz", lambda content: content[:700_000] + bytes(8) + content[700_008:]),
        (".wasm.xz", lambda content: None),
        ("stdlib.zip.xz", lambda content: bytes(len(content))),
        (".json", lambda content: content[:-500]),
        ("pyodide.mjs", lambda content: None),
        ("worker/python.js", lambda content: None),
        ("/app.js", lambda content: None),
    ],
    ids=[
        "short wasm",
        "damaged wasm",
        "no wasm",
        "damaged library",
        "short rules",
        "no loader",
        "no worker",
        "no module",
    ],
)
def test_a_failure_is_plain_and_can_be_retried(player, host, ending, damage):
    host.tamper = lambda path, content: damage(content) if path.endswith(ending) else content
    player.open("rules/to-hit/?level=7", "failed")
    player.reads("The rules and tables on this page still work.")
    player.reads("THAC0 by level or Hit Dice")
    expect(player.page.locator("[data-value]:visible")).to_have_count(0)
    host.tamper = lambda path, content: content
    player.presses("Retry")
    player.sees(need=4)


def test_a_stall_becomes_a_failure(player, gate):
    player.page.clock.install()
    player.open("rules/to-hit/", "loading")
    for _ in range(10):
        player.page.clock.run_for(21_000)
    player.waits_for("failed")
    player.reads("taking too long")
    gate.set()
    player.presses("Retry")
    player.sees(thac0=20)


@pytest.mark.parametrize("part", ["extras-reader", "list-monsters", "extras-fight"])
def test_a_part_that_is_cut_off_later_can_be_had_by_another_try(new_player, host, part):
    player = new_player()
    host.tamper = lambda path, content: content[:-500] if part in path else content
    player.open("fight/?add=2 wolves", None)
    retry = player.page.get_by_role("button", name="Retry").locator("visible=true").first
    expect(retry).to_be_visible()
    host.tamper = lambda path, content: content
    retry.tap()
    player.reads("Wolf ×2")
    Dm(player).waits().presses("Add")
    expect(player.page.locator("[data-creature]")).to_have_count(2)


def test_the_bar_shows_while_a_page_or_an_answer_is_awaited(new_player, host):
    player, came = new_player().open("rules/to-hit/"), threading.Event()
    bar = player.page.locator(".busy-bar")
    for held, tap in (("/characters/", "Characters"), (".zip.xz", "Fight")):
        expect(bar).to_be_hidden()
        came.clear()
        host.tamper = lambda path, content, held=held: (not path.endswith(held) or came.wait(30)) and content
        player.page.locator(".tab-bar").get_by_role("link", name=tap).tap()
        expect(bar).to_be_visible()
        came.set()
        expect(player.page.locator("h1")).to_have_text(tap)
    Dm(player).waits()
    expect(bar).to_be_hidden()


def test_the_interpreter_warmed_on_the_home_page_serves_the_first_calculator(player):
    workers = []
    player.page.on("worker", lambda worker: workers.append(worker.url))
    with player.page.expect_worker(lambda worker: "python.js" in worker.url):
        player.open("", None)
    player.page.locator(".launcher").get_by_role("link", name="To hit").tap()
    player.sees(thac0=20)
    assert len([url for url in workers if "python.js" in url]) == 1


def test_the_worker_comes_in_one_file(player, host):
    player.open("rules/to-hit/")
    assert [path.partition("/worker/")[2] for path, _ in host.sent if "/worker/" in path] == ["python.js"]


def test_a_pages_own_script_that_fails_can_be_retried(player, host):
    host.tamper = lambda path, content: None if path.endswith("journal.js") else content
    player.open("", None).tabs_to("Fight")
    player.reads("could not be loaded")
    host.tamper = lambda path, content: content
    player.presses("Retry")
    player.reads("Who is fighting?")


def test_what_is_taken_out_of_pyodide_fails_loudly(player, host):
    with pyodide_in_reach(host):
        player.open("rules/to-hit/")
    worker = next(worker for worker in player.page.workers if "python.js" in worker.url)
    tried = "name => { try { pyodide.runPython(`import ${name}`) } catch (error) { return error.type } }"
    for module in ("unicodedata", "_multibytecodec", "_codecs_jp"):
        assert worker.evaluate(tried, module) == "SystemError", module
