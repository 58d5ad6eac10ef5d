"""The site in the engine that iPhones use: Playwright's WebKit if it is installed, else WebKitGTK."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from calculators.views.catalogue import find
from tests.asking import values

# Each script is the body of an async function, with these at hand.
HELPERS = """
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const until = async (look) => {
    for (let tries = 0; tries < 1500; tries++) {
        const found = typeof look === "string" ? document.querySelector(look) : await look();
        if (found) return found;
        await pause(50);
    }
    throw new Error(`No ${look}: ${document.querySelector("main article").innerText.slice(0, 300)}`);
};
// WebKit allows 100 changes of address in ten seconds, and a page with its example makes about seven.
const go = async (href) => {
    await pause(850);
    document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
};
const ready = () => until("[data-state=live], [data-fight][aria-busy=false]");
const press = async (words, within = "article") => {
    await ready();
    const name = (each) => each.ariaLabel ?? each.firstChild?.textContent.trim();
    const fits = (each) => each.offsetParent && !each.disabled && name(each) === words;
    (await until(() => [...document.querySelectorAll(`${within} button`)].find(fits))).click();
};
const results = async () => Object.fromEntries(
    [...(await ready()).querySelectorAll("[data-value]")].map(({ dataset }) => [dataset.value, dataset.exact]));
"""
FIRST_EXAMPLE = """
(await until("[name=rule-set]")).click();
await go("{address}");
(await until('.mounted[data-calculator="{name}"] [data-example]')).click();
return results();"""
BRANN = {"format": 2, "inputs": {"name": "Brann", "level": "7", "hp": "40", "weapon1": "long-sword"}}
SAP = "rules=classic&level=9&target_ac=7&damage=2d4"


@contextmanager
def playwright_webkit(playwright):
    with playwright.webkit.launch() as browser:
        page = browser.new_page()
        yield page.goto, lambda script: page.evaluate(f"async () => {{ {HELPERS} {script} }}")


@contextmanager
def webkit_gtk():
    def run(script):
        running = f"(async () => {{ {HELPERS} {script} }})()"
        return driver.execute_async_script(f"{running}.catch(String).then(arguments[0])")

    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(service=Service(shutil.which("WebKitWebDriver"), env=settings)) as driver:
                driver.set_script_timeout(120)
                yield driver.get, run
        finally:
            screen.terminate()


@pytest.fixture
def webkit(playwright):
    """A function that opens an address, and one that runs a script there."""
    if Path(playwright.webkit.executable_path).exists():
        engine = playwright_webkit(playwright)
    elif shutil.which("WebKitWebDriver") and shutil.which("Xvfb"):
        engine = webkit_gtk()
    else:
        lacking = pytest.fail if os.environ.get("CI") else pytest.skip
        lacking("Install webkit2gtk-driver and xvfb, or Playwright's WebKit.")
    with engine as functions:
        yield functions


def test_a_visit_in_webkit(webkit, host):
    (opens, run), root = webkit, host.url("ac-zero/")
    opens(root)
    for name in ("to-hit", "options", "character"):
        address = root + ("characters/" if name == "character" else f"rules/{name}/")
        shown = run(FIRST_EXAMPLE.format(address=address, name=name))
        assert shown == values(name, next(iter(find(name).examples.values())))

    struck = run(f"""localStorage["ac-zero:/ac-zero/:character:1"] = '{json.dumps(BRANN)}';
        await go("{root}characters/?card=1");
        (await until(".play [data-part=actions] button")).click();
        await press("10", ".play .pad");
        await ready();
        return document.querySelector("[data-say]").textContent;""")
    assert struck == "You hit AC 4"

    opens(f"{root}rules/sap/?{SAP}")
    rolled = run("""for (const face of ["17", "6", "20–29", "22", "17"]) await press(face, ".pad");
        await until("[data-value=rounds]");
        return results();""")
    assert rolled == values("sap", f"{SAP}&roll=17&then=6,22,17")
    swapped = run(f"""await press("Swap sides");
        await go("{root}rules/to-hit/");
        await until("[data-calculator=to-hit] [data-state=live]");
        history.back();
        await until("[data-calculator=sap] [data-state=live]");
        return (await results()).thac0;""")
    assert swapped == "20"

    opens(f"{root}fight/?add=Ogre: AC 5; HD 4; hp 19; Dmg 1-10%0ATroll: AC 4; HD 6; hp 30; Dmg 1-4")
    points = """await ready();
        const creatures = [...document.querySelectorAll("[data-creature]")];
        return Object.fromEntries(creatures.map(({ dataset }) => [dataset.name, dataset.hp]));"""
    before = run(f"""for (const words of ["Add", "Done", "Roll initiative"]) await press(words);
        await ready();
        document.querySelector(".targets button").click();
        for (const face of ["20", "3"]) await press(face, ".pad");
        {points}""")
    assert before in ({"Ogre": "16", "Troll": "30"}, {"Ogre": "19", "Troll": "27"})

    kept = """const name = "ac-zero:/ac-zero/:snapshot";
        return until(async () => (await caches.has(name)) && (await (await caches.open(name)).keys()).length);"""
    assert run(kept) == 1
    opens(f"{root}fight/")
    restored = """const scripts = new URL("../" + document.querySelector("meta[name=ac-zero]").content, location.href);
        await ready();
        return (await import(scripts + "/app.js")).modules["python.js"].pageInterpreter().fromSnapshot;"""
    assert run(restored) is True
    assert run(points) == before
    foreseen = run("""const taps = ["More", "Who joins", "+ Brann", "Done", "More", "Who wins?"];
        for (const words of taps) await press(words);
        return (await until("[data-forecast][data-wins]")).dataset.wins;""")
    assert 0 <= float(foreseen) <= 1
