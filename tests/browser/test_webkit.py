"""The calculators in the engine that iPhones use: Playwright's WebKit if it is installed, else WebKitGTK."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from calculators.catalogue import NAMES, find
from tests.asking import values

# Opens a calculator by an in-site link, taps its first example, and gives the live results.
VISIT = """async ([address, name]) => {
    const until = async (selector) => {
        for (let tries = 0; !document.querySelector(selector); tries++) {
            if (tries > 1200) throw new Error(`No ${selector}: ${document.querySelector("[data-answer]")?.innerText}`);
            await new Promise((resolve) => setTimeout(resolve, 50));
        }
        return document.querySelector(selector);
    };
    // WebKit allows only so many changes of address in ten seconds.
    await new Promise((resolve) => setTimeout(resolve, 700));
    (await until("[name=rule-set]")).click();
    document.body.appendChild(Object.assign(document.createElement("a"), { href: address })).click();
    (await until(`.mounted[data-calculator="${name}"] [data-example]`)).click();
    const results = (await until("[data-state=live]")).querySelectorAll("[data-value]");
    return Object.fromEntries([...results].map(({ dataset }) => [dataset.value, dataset.exact]));
}"""


@contextmanager
def playwright_webkit(playwright, url):
    with playwright.webkit.launch() as browser:
        page = browser.new_page()
        page.goto(url)
        yield lambda argument: page.evaluate(VISIT, argument)


@contextmanager
def webkit_gtk(url):
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(service=Service(shutil.which("WebKitWebDriver"), env=settings)) as driver:
                driver.set_script_timeout(90)
                driver.get(url)
                script = f"({VISIT})(arguments[0]).then(arguments[1], (error) => arguments[1](String(error)))"
                yield lambda argument: driver.execute_async_script(script, argument)
        finally:
            screen.terminate()


def test_every_calculator_in_webkit(playwright, host):
    root = host.url("ac-zero/")
    if Path(playwright.webkit.executable_path).exists():
        engine = playwright_webkit(playwright, root)
    elif shutil.which("WebKitWebDriver") and shutil.which("Xvfb"):
        engine = webkit_gtk(root)
    else:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Install webkit2gtk-driver and xvfb, or Playwright's WebKit."
        )
    with engine as visit:
        for name in NAMES:
            address = root + ("characters/" if name == "character" else f"rules/{name}/")
            assert visit([address, name]) == values(name, next(iter(find(name).examples.values())))
