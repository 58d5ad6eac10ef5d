"""Who wins? and Which opening wins?, in real Pyodide."""

import re

from playwright.sync_api import expect

from calculators import forecast
from tests.browser.test_fight import HEAD, Dm
from tests.browser.test_fight_evening import is_sound

BRANN = {"name": "Brann", "level": "3", "hp": "12", "ac": "4", "weapon1": "long-sword"}
ORCS = {"name": "Orcs", "group": "monster", "hd": "1", "ac": "6", "hp": "4", "routine": "1d8", "count": "2"}


def settled(player):
    shown = player.page.locator("[data-forecast]")
    expect(shown).to_have_attribute("data-fights", "1000")
    return float(shown.get_attribute("data-wins"))


def test_an_encounter_is_tuned_and_the_fight_is_forecast_without_changing(player, host):
    player.has_saved("&".join(f"{key}={text}" for key, text in BRANN.items()))
    dm = Dm(player).opens()
    dm.page.locator("#pasted").fill("2 Orcs: AC 6; HD 1; hp 4 each; Dmg 1-8")
    player.reads("Orcs ×2")
    dm.fight.get_by_text("Save it for later").tap()
    player.presses("Save encounter")
    assert not any("forecast" in path for path, _ in host.sent)
    host.tamper = lambda path, content: None
    dm.presses("Who wins?").player.reads("The forecast could not be loaded.")
    dm.page.locator(".toast").get_by_role("button", name="Try again").tap()
    player.reads("Still no signal.")
    host.tamper = lambda path, content: content
    with dm.page.expect_event("load"):
        player.presses("Still no signal. Try again")
    # The reload keeps the place to which the taps had scrolled, and the theme is late in noting a new one for Back.
    dm.waits().page.evaluate("scrollTo(0, 0), history.replaceState({ x: 0, y: 0 }, '')")
    dm.presses("Who wins?")
    assert (two := settled(player)) == forecast([BRANN], [ORCS]).wins
    is_sound(dm.page)
    dm.fight.get_by_role("button", name="More: Orcs").dblclick()
    expect(dm.page.locator("[data-count]").first).to_have_attribute("data-count", "0 4")
    assert settled(player) == forecast([BRANN], [ORCS | {"count": "4"}]).wins
    dm.page.go_back()
    expect(dm.page.locator("[data-forecast]")).to_have_count(0)
    dm.waits().presses("Start: Orcs", "Roll initiative").opens_creature("Brann").presses(11)
    stored = dm.page.evaluate("key => localStorage[key]", HEAD)
    assert dm.presses("More", "Who wins?") and settled(player) < two - 0.1
    dm.presses("More").page.wait_for_timeout(300)  # In this time a step back in the history would close the panel.
    assert dm.presses("Who wins?", "More: Orcs", "Close").page.evaluate("key => localStorage[key]", HEAD) == stored
    expect(dm.page.locator("[data-forecast]")).to_have_count(0)


def test_the_openings_follow_the_form_and_are_fetched_when_wanted(player, host):
    player.open("rules/options/?level=3&target_group=monster&target_hd=1&target_ac=6")
    assert not any("forecast" in path or "extras" in path for path, _ in host.sent)
    fold = player.page.locator("[data-openings]")
    fold.locator("summary").tap()
    player.reads("Give the foe's damage")
    fold.get_by_label("Your hit points").fill("8")
    fold.get_by_label("Foe's damage").fill("1d8")
    expect(fold.locator("li", has_text="Strike")).to_contain_text(re.compile(r"\d+%"))
    expect(fold.locator("[data-forecast]")).to_have_attribute("data-fights", re.compile(r"\d{2}"))
    fold.get_by_label("Foe's damage").fill("wet")
    player.reads("takes the damage of each attack")
