import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import UNHURRIED, Player
from tests.browser.returning import Snapshot
from tools.browser import PHONE, launch
from tools.host import Host

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    # Each test starts Python afresh, and would end before the optimising compilers' work had paid for itself.
    flags = ["--js-flags=--liftoff-only --no-opt --no-maglev", "--disable-gpu", "--disable-gpu-compositing"]
    with launch(playwright, bare=True, flags=flags) as chromium:
        yield chromium


@pytest.fixture
def host(site):
    with Host({"ac-zero": site}) as running:
        yield running


@pytest.fixture(scope="session")
def snapshot(browser, site, tmp_path_factory):
    return Snapshot(browser, site, tmp_path_factory.mktemp("snapshot"))


@pytest.fixture
def new_player(browser, host, snapshot):
    """A player with a phone of their own. A script error or a request to another origin fails the test."""
    contexts, faults = [], []

    def new(offline=False, first_visit=False, hasty=False, **settings):
        context = browser.new_context(
            **PHONE | {"reduced_motion": "reduce"} | settings, service_workers="allow" if offline else "block"
        )
        if not hasty:
            context.add_init_script(UNHURRIED)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: host.url() in request.url or faults.append(request.url))
        contexts.append(context)
        page = context.new_page()
        if not (offline or first_visit or "java_script_enabled" in settings):
            snapshot.give_to(page, host)
        return Player(page, host.url("ac-zero/"))

    yield new
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture
def gate(host):
    """Holds back the wasm until it is set."""
    opened = threading.Event()
    host.tamper = lambda path, content: content if not path.endswith(".wasm.xz") or opened.wait() else None
    yield opened
    opened.set()
