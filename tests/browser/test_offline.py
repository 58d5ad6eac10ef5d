"""The offline copy, with the server really stopped, and updates from one build to the next."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from calculators.views.catalogue import names
from publishing.files import read_tree, write_tree
from publishing.offline import WORKER, service_worker
from publishing.site import build_site
from tests.browser.player import Player
from tests.browser.visit import uses_every_part
from tools.browser import launch

SEVENTH_LEVEL = "rules/to-hit/?level=7"


@pytest.fixture
def installed(new_player):
    player = new_player(offline=True).open(SEVENTH_LEVEL)
    player.reads("Ready for offline.")
    return player


def look_for_update(player):
    player.page.evaluate("dispatchEvent(new Event('online'))")


def shows_one_build(player, thac0):
    player.sees(thac0=thac0)
    expect(player.page.locator("td.in-use")).to_have_text(re.compile(f"^{thac0}"))


def test_after_one_visit_to_any_page_everything_works_offline(new_player, host, site):
    player = new_player(offline=True).open("rules/glossary/", None)
    player.reads("Ready for offline.")
    host.stop()
    player.page.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
    player.open("rules/sap?damage=1d6%2B1&utm=x").sees(on_hit="9/40")
    for page in sorted(site.rglob("index.html")):
        address = page.relative_to(site).as_posix().removesuffix("index.html")
        assert player.page.evaluate(
            "url => fetch(url).then((reply) => reply.text())", player.root + address
        ) == page.read_text("utf-8")
    for name in sorted(set(names()) - {"character"}):
        player.goes_to(f"rules/{name}/?rules=tactics")
        player.waits_for()
    player.searches("knockout")
    expect(player.page.locator("h1").first).to_have_text("Sap")
    player.chooses("Rule set", "Classic")
    uses_every_part(player)


def test_nothing_is_fetched_twice_and_the_calculator_comes_first(new_player, host):
    player = new_player(offline=True).open("rules/to-hit/")
    player.reads("Ready for offline.")
    assert player.page.locator(".toast").count() == 0
    paths = [path for path, _ in host.sent]
    assert [path for path, times in Counter(paths).items() if times > 1] == []
    assert paths.index("/ac-zero/sw.js") > next(index for index, path in enumerate(paths) if path.endswith(".wasm.xz"))


def test_it_can_be_installed(playwright, host):
    """In a whole browser, since the headless shell installs nothing."""
    with launch(playwright) as browser:
        player = Player(browser.new_page(), host.url("ac-zero/")).open(SEVENTH_LEVEL)
        player.reads("Ready for offline.")
        session = player.page.context.new_cdp_session(player.page)
        manifest, obstacles = map(session.send, ("Page.getAppManifest", "Page.getInstallabilityErrors"))
    assert manifest["errors"] == []
    assert {each["errorId"] for each in obstacles["installabilityErrors"]} <= {"in-incognito"}


def test_with_save_data_it_asks_first(new_player, host):
    player = new_player(offline=True)
    player.page.add_init_script("Object.defineProperty(navigator, 'connection', { value: { saveData: true } })")
    player.open("", None).reads("Data saver is on")
    player.presses("Not now")
    assert not any(path.endswith((".wasm.xz", "sw.js")) for path, _ in host.sent)
    player.page.get_by_role("button", name="Download").first.tap()
    player.reads("Ready for offline.")


def with_other_scripts(build, folder):
    """Return a copy of a build whose scripts are in a folder of another name, as they are after any change to one."""
    old, new = next(build.glob("assets/js-*")).name, "js-0123456789"
    files = {
        name.replace(old, new): content.replace(old.encode(), new.encode())
        for name, content in read_tree(build).items()
        if name != WORKER
    }
    write_tree(folder, files | {WORKER: service_worker(files)})
    return folder


def test_an_update_fetches_only_what_changed_and_waits_to_be_asked(installed, host, site, next_build, tmp_path):
    next_build = with_other_scripts(next_build, tmp_path)
    host.sites["ac-zero"], host.sent[:] = next_build, []
    installed.page.evaluate("window.untouched = true")
    look_for_update(installed)
    installed.reads("Update available.")
    before = read_tree(site)
    changed = {name for name, content in read_tree(next_build).items() if before.get(name) != content}
    fetched = {re.sub(r"/$", "/index.html", path).removeprefix("/ac-zero/") for path, _ in host.sent}
    assert fetched == changed - {"ac-zero-site.json", "404.html"}
    assert not any("pyodide" in name or name.endswith(".xz") for name in fetched)
    assert installed.page.evaluate("window.untouched")
    shows_one_build(installed, 14)
    other = installed.in_another_tab().open(SEVENTH_LEVEL)
    shows_one_build(other, 14)

    host.stop()
    other.page.evaluate("window.untouched = true")
    installed.page.locator(".toast").get_by_role("button", name="Update").tap()
    shows_one_build(installed, 12)
    assert other.page.evaluate("window.untouched")
    other.presses("Search")
    other.page.get_by_role("textbox", name="Search").fill("knockout")
    expect(other.found.first).to_be_visible()
    with other.page.expect_event("load"):
        other.page.keyboard.press("Enter")
    other.goes_to(SEVENTH_LEVEL)
    shows_one_build(other, 12)


NEVER_FINISH = """() => new Promise((busy) => {
    addEventListener("message", (event) => event.data === "work" && busy(event.waitUntil(new Promise(() => {}))));
    registration.active.postMessage("work");
})"""
IS_WAITING = "navigator.serviceWorker.getRegistration().then(({ waiting }) => Boolean(waiting))"


def takes_update(player, host, build):
    host.sites["ac-zero"] = build
    look_for_update(player)
    player.page.locator(".toast").get_by_role("button", name="Update").tap()


def test_an_update_is_taken_while_the_outgoing_worker_is_busy(installed, host, site, next_build):
    installed.page.context.service_workers[0].evaluate(NEVER_FINISH)
    for build, thac0 in ((next_build, 12), (site, 14)):
        takes_update(installed, host, build)
        shows_one_build(installed, thac0)
        installed.reads("Ready for offline.")
        assert installed.page.evaluate(IS_WAITING)
        expect(installed.page.get_by_text("Update available.")).to_have_count(0)


@pytest.mark.parametrize("fault", ["cut off", "half deployed"])
def test_an_interrupted_update_leaves_the_old_build_working(installed, host, site, next_build, fault):
    stale = (site / "rules/parry/index.html").read_bytes() if fault == "half deployed" else None
    host.sites["ac-zero"] = next_build
    host.tamper = lambda path, content: stale if path.endswith("/parry/") else content
    look_for_update(installed)
    installed.reads("An update was cut short.")
    host.stop()
    shows_one_build(installed.open(SEVENTH_LEVEL), 14)

    host.tamper = lambda path, content: content
    host.start()
    look_for_update(installed)
    installed.page.locator(".toast").get_by_role("button", name="Update").tap()
    shows_one_build(installed, 12)


def test_a_first_download_that_fails_can_be_tried_again(new_player, host):
    host.tamper = lambda path, content: None if path.endswith("/glossary/") else content
    player = new_player(offline=True).open(SEVENTH_LEVEL)
    player.reads("Not saved for offline.")
    host.tamper = lambda path, content: content
    player.presses("Try again")
    player.reads("Ready for offline.")


def test_sibling_sites_are_left_alone(installed, host, next_build):
    host.sites["ac-zero-2"] = next_build
    installed.saves_character("name=Aldric")
    installed.page.evaluate("caches.open('theirs').then((cache) => cache.put('/theirs', new Response('kept')))")
    sibling = installed.in_another_tab()
    sibling.root = host.url("ac-zero-2/")
    sibling.open("characters/").reads("Nobody is saved yet")
    sibling.reads("Ready for offline.")
    host.stop()
    shows_one_build(sibling.open(SEVENTH_LEVEL), 12)
    shows_one_build(installed.open(SEVENTH_LEVEL), 14)
    assert installed.page.evaluate("caches.match('/theirs').then((reply) => reply.text())") == "kept"


def test_a_preview_replaces_an_installed_copy(installed, host, tmp_path, house):
    build_site(tmp_path / "preview", house("classic.thac0.fighter.7 = 11"), offline=False)
    installed.page.context.new_cdp_session(installed.page).send("Network.clearBrowserCache")
    host.sites["ac-zero"] = tmp_path / "preview"
    installed.page.reload()
    shows_one_build(installed, 11)
    assert installed.page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0


FORGET = """async (ending) => {
    const cache = await caches.open("ac-zero:/ac-zero/:files");
    for (const request of await cache.keys()) if (request.url.includes(ending)) await cache.delete(request);
}"""


def test_ready_is_said_only_of_a_whole_copy_and_a_gap_is_mended(installed, host):
    installed.page.evaluate(FORGET, "rules/sap/index.html")
    installed.page.context.new_cdp_session(installed.page).send("Network.clearBrowserCache")
    host.stop()
    installed.open(SEVENTH_LEVEL).reads("Part of the offline copy is missing.")
    host.start()
    look_for_update(installed)
    installed.reads("Ready for offline.")
    installed.page.context.new_cdp_session(installed.page).send("Network.clearBrowserCache")
    host.stop()
    installed.open("rules/sap/?level=1").sees(need=18)
