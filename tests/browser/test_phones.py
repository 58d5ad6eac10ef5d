"""What iPhones and iPads do, and what readers with large text need, as far as Chromium can stand in for them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_appearance import SCROLLING, settle

MAC = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1"
)
SIZES = """() => ["article > p", ".headline", ".field .label", ".figures-table td", ".working li"].map(
    (selector) => parseFloat(getComputedStyle(document.querySelector(selector)).fontSize))"""
CUT_OFF = """[...document.querySelectorAll("article :is(button, .chip span, .answer), .tab-bar a, header label")]
    .filter((each) => each.offsetParent && !each.closest(".thrown"))
    .filter((each) => each.scrollWidth > each.clientWidth + 2 || each.getBoundingClientRect().right > innerWidth + 1)
    .map((each) => each.textContent.trim().slice(0, 30))"""


@pytest.mark.parametrize("fingers", [0, 5])
def test_pyodide_is_told_of_an_ipad_and_not_of_a_mac(new_player, fingers):
    player = new_player(user_agent=MAC)
    player.page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {fingers} }})")
    player.open("rules/to-hit/?level=7").sees(need=4)
    worker = next(worker for worker in player.page.workers if "python.js" in worker.url)
    assert ("iPad" in worker.evaluate("navigator.userAgent")) == bool(fingers)


def test_an_iphone_has_a_minus_key_a_clear_tab_bar_and_its_share_sheet(player):
    player.page.add_init_script(
        "navigator.canShare = () => true; navigator.share = async (what) => { window.shared = what }"
    )
    insets = {"top": 47, "bottom": 34, "left": 0, "right": 0}
    player.page.context.new_cdp_session(player.page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    player.has_saved("name=Brann").open("rules/to-hit/")
    assert "viewport-fit=cover" in player.page.locator("meta[name=viewport]").get_attribute("content")
    tab, switch = (player.page.locator(each).first.bounding_box() for each in (".tab-bar a", ".rules-switch"))
    assert tab["y"] + tab["height"] <= 740 - 34 and switch["y"] >= 47
    assert [player.field(label).get_attribute("inputmode") for label in ("Level", "Foe's AC")] == ["numeric", None]
    player.tabs_to("Characters")
    player.reads("Brann")
    player.presses("Export all")
    assert json.loads(player.page.evaluate("shared.files[0].text()"))["characters"] == [{"name": "Brann"}]


def test_text_at_twice_the_size(player):
    player.has_saved("name=Brann&level=7&hp=52&weapon1=long-sword").open("rules/to-hit/?level=7&weapon=long-sword")
    usual = player.page.evaluate(SIZES)
    player.page.context.new_cdp_session(player.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    player.page.wait_for_function(f"({SIZES})()[0] > {usual[0]}")
    assert player.page.evaluate(SIZES) == [size * 2 for size in usual]
    expect(player.page.locator(".tab-bar")).to_be_in_viewport(ratio=1)
    player.throws(12, 3)
    player.sees(damage=3)
    pages = (
        "rules/weapons/",
        "",
        "rules/round/",
        "rules/saving-throw/",
        "rules/sap/",
        "rules/options/",
        "rules/differences/",
        "manual/house-rules/",
    )
    for address in (*pages, "rules/to-hit/", "characters/", "dm-screen/classic/", "characters/?card=Brann"):
        player.goes_to(address)
        settle(player)
        assert player.page.evaluate("document.documentElement.scrollWidth") == 360, address
        assert player.page.evaluate(SCROLLING) + player.page.evaluate(CUT_OFF) == [], address
    player.page.locator(".md-header [for=__drawer]").tap()
    expect(player.page.locator(".md-sidebar--primary")).to_be_in_viewport(ratio=1)
    assert player.page.locator(".md-sidebar--primary").bounding_box()["width"] <= 360 - 44
    player.open("fight/?add=3 Orcs: AC 6; HD 1; Dmg 1-8", None)
    for name in ("Add", "+ Brann", "Done", "Roll initiative"):
        player.page.get_by_role("button", name=name).first.tap()
    player.page.locator(".targets button").first.tap()
    expect(player.page.locator(".pad")).to_be_visible()
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    assert player.page.evaluate(SCROLLING) + player.page.evaluate(CUT_OFF) == []


def test_the_404_page_leads_home_under_any_path(player):
    player.open("rules/no/such/page/", None).reads("No such page")
    expect(player.page.get_by_role("link")).to_have_attribute("href", player.root)
