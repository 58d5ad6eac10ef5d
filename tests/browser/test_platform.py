"""What a browser withholds: over plain HTTP, without a tap, or until it is asked."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.test_fight import Dm
from tests.browser.visit import uses_every_part
from tools.browser import PHONE, launch

SAFARIS_WAKE_LOCK = """window.locks = [];
let tapped = false;
addEventListener("click", () => { tapped = true; setTimeout(() => { tapped = false }) }, true);
navigator.wakeLock.request = async () => {
    if (!tapped) throw new DOMException("", "NotAllowedError");
    locks.push({ released: false, async release() { this.released = true } });
    return locks.at(-1);
}"""
COUNT_PERSISTS = "window.asked = 0; navigator.storage.persist = async () => { asked++; return false }"


def test_a_laptop_serves_the_table_over_plain_http(playwright, host):
    flags = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
    with launch(playwright, bare=True, flags=flags) as browser:
        page, faults = browser.new_page(**PHONE), []
        page.on("pageerror", lambda error: faults.append(error))
        player = Player(page, f"http://table.test:{host.port}/ac-zero/")
        player.open("rules/to-hit/?level=7").sees(need=4)
        assert not page.evaluate("isSecureContext")
        player.reads("will not work offline")

        player.saves_character("name=Aldric&level=9")
        page.get_by_role("button", name="Share").first.tap()
        assert "name=Aldric" in player.field("Text to copy").input_value()
        page.get_by_role("dialog").get_by_role("button", name="Copy").tap()
        player.reads("Link copied.")
        player.tabs_to("Home")
        expect(page.locator("[data-offline-status]")).to_contain_text(["will not work offline"] * 2)
        player.tabs_to("Characters")
        player.presses("List")
        with page.expect_download() as export:
            player.presses("Export all")
        assert json.loads(Path(export.value.path()).read_text("utf-8"))["characters"][0]["name"] == "Aldric"

        Dm(player).opens().page.locator("#pasted").fill(f"Newt: AC 6; HD 2; hp 9; D 1-4\n{'It is wet. ' * 300}Fin")
        player.presses("Send this as a link")
        page.get_by_role("dialog").get_by_role("button", name="Copy").tap()
        page.locator("#pasted").press("ControlOrMeta+a")
        page.keyboard.press("ControlOrMeta+v")
        pasted = page.locator("#pasted").input_value()
        assert pasted.startswith(player.root) and "wet.+Fin" in pasted and len(pasted) > 3000

        uses_every_part(player)
    assert faults == []


def test_a_wake_lock_that_is_refused_or_dropped_is_asked_for_at_the_next_tap(player):
    def held_after_a_tap():
        player.page.locator("body").dispatch_event("click")
        return player.page.evaluate("locks.map((lock) => !lock.released)")

    player.page.add_init_script(SAFARIS_WAKE_LOCK)
    dm = Dm(player).starts().presses("Roll initiative").opens()
    assert dm.page.evaluate("locks") == []
    assert [held_after_a_tap(), held_after_a_tap()] == [[True], [True]]
    dm.page.evaluate("locks[0].release()")
    assert held_after_a_tap() == [False, True]
    player.tabs_to("Home")
    assert held_after_a_tap() == [False, False]


def test_storage_is_asked_to_persist_once_there_is_something_to_lose(player):
    player.page.add_init_script(COUNT_PERSISTS)
    dm = Dm(player).opens()
    assert dm.page.evaluate("asked") == 0
    assert dm.starts().page.evaluate("asked") == 1
    player.saves_character("name=Aldric")
    assert player.page.evaluate("asked") == 1
