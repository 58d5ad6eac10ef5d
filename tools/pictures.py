"""Remake the app's icons and the manual's screenshots: `python -m tools.pictures`."""

import tempfile
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Browser, sync_playwright

from publishing.files import SOURCE
from publishing.house_rules.loading import load_house_rules
from publishing.site import build_site
from tools.browser import PHONE, launch
from tools.host import Host

_ICONS = SOURCE / "docs" / "assets" / "icons"
_PICTURES = SOURCE / "docs" / "manual" / "pictures"
_FOES = "3 Orcs: AC 6; HD 1; hp 7, 5, 4; Dmg 1-8\nOgre: AC 5; HD 4+1; hp 19; Dmg 1-10; SZ L"


def draw_icons(browser: Browser) -> None:
    for size in (180, 192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((_ICONS / "icon.svg").as_uri())
        page.screenshot(path=_ICONS / f"icon-{size}.png")


def take_screenshots(browser: Browser, host: Host) -> None:
    page = browser.new_page(**PHONE)

    def press(*names: str) -> None:
        for name in names:
            page.get_by_role("button", name=name).first.tap()

    def picture(name: str, ready: str = '[data-state="live"]') -> None:
        page.wait_for_selector(ready)
        page.screenshot(path=_PICTURES / f"{name}.png", style=".toasts { display: none }")

    page.goto(host.url("site/rules/to-hit/?level=7&bonus=2&target_ac=5&light=no-moon"))
    picture("to-hit")
    page.goto(host.url("site/characters/"))
    press("Add a sample: A fighter", "Open the card of")
    page.wait_for_selector(".play .saves")
    press("Long sword")
    page.locator(".play .pad").get_by_role("button", name="7", exact=True).tap()
    page.wait_for_selector(".play .pad .word")
    picture("card", '.viewing [data-state="live"]')
    page.goto(host.url(f"site/fight/?{urlencode({'add': _FOES})}"))
    press("Add", "+ Sample fighter", "Done")
    for name, face in (("Orcs", "6"), ("Ogre", "8"), ("Sample fighter", "3")):
        page.locator(".order li", has_text=name).locator(".when").tap()
        page.locator(".pad").get_by_role("button", name=face, exact=True).tap()
    press("Roll initiative")
    page.locator(".targets button", has_text="Ogre").tap()
    picture("fight", ".pad .good")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, Host({"site": Path(folder)}) as host:
        chromium = launch(playwright)
        draw_icons(chromium)
        build_site(Path(folder), load_house_rules(None), offline=False)
        take_screenshots(chromium, host)
