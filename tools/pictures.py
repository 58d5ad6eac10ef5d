"""Remake the app's icons and the manual's screenshots: `python -m tools.pictures`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from publishing.files import SOURCE
from publishing.house_rules.loading import load_house_rules
from publishing.site import build_site
from tools.browser import PHONE, launch
from tools.host import Host

_ICONS = SOURCE / "docs" / "assets" / "icons"
_PICTURES = SOURCE / "docs" / "manual" / "pictures"
_SCREENS = {
    "to-hit": ("rules/to-hit/?level=7&bonus=2&target_ac=5&light=no-moon", ".calculator"),
    "options": ("rules/options/?level=7&bonus=2&str=17&target_level=3&target_ac=5", ".working"),
    "card": ("characters/?name=Fighter&level=7&ac=3&str=17&con=16&weapon1=long-sword&bonus1=2", ".working"),
}


def draw_icons(browser: Browser) -> None:
    for size in (180, 192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((_ICONS / "icon.svg").as_uri())
        page.screenshot(path=_ICONS / f"icon-{size}.png")


def take_screenshots(browser: Browser, host: Host) -> None:
    for name, (address, subject) in _SCREENS.items():
        page = browser.new_page(**PHONE)
        page.goto(host.url(f"site/{address}"))
        page.wait_for_selector('[data-state="live"]')
        page.eval_on_selector(subject, "element => element.scrollIntoView()")
        page.screenshot(path=_PICTURES / f"{name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, Host({"site": Path(folder)}) as host:
        chromium = launch(playwright)
        draw_icons(chromium)
        build_site(Path(folder), load_house_rules(None), offline=False)
        take_screenshots(chromium, host)
