"""One short visit that uses every part of the Python, for each way in which the site can be built or served."""

import re

from playwright.sync_api import expect

from tests.browser.test_fight import Dm

CARD = "name=Brann&level=7&hp=40&weapon1=long-sword"
FOES = "Newt: AC 6; HD 2; hp 9; Dmg 1-4\n2 wolves"


def uses_every_part(player):
    """A calculator, a card, a paste, a fight and a forecast."""
    player.has_saved(CARD).open("rules/options/?level=7&target_ac=5").sees(strike="3/5")

    player.goes_to("characters/?card=Brann")
    player.page.locator(".play").get_by_role("button", name="Long sword").tap()
    player.throws(10)
    expect(player.page.locator("[data-say]")).to_have_text("You hit AC 4")

    player.tabs_to("Fight")
    dm = Dm(player).waits()
    player.page.locator("#pasted").fill(FOES)
    player.reads("Wolf ×2")
    for name in ("Add", "+ Brann Fighter 7", "Done", "Roll initiative", "More", "Who wins?"):
        player.presses(name)
        dm.waits()
    assert (dm.points["Newt"], dm.points["Brann"]) == (9, 40)
    expect(player.page.locator("[data-forecast]")).to_have_attribute("data-wins", re.compile(r"^(1|0\.[5-9])"))
    dm.presses("Close")
