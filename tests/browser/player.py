"""What a player does, by label and by tap."""

import json
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

WATCH_WORKERS = """window.starts = [];
window.Worker = class extends Worker {
    constructor(address, options) {
        super(address, options);
        if (!String(address).includes("python.js")) return;
        const place = starts.push("plain") - 1;
        this.addEventListener("message", ({ data }) => { if (data.restoring) starts[place] = "restored" });
    }
}"""
"""Notes in `starts` how each of Python's workers began."""

UNHURRIED = """{
    let presses = 0;
    addEventListener("pointerdown", () => { presses++ }, { capture: true });
    for (const kind of ["pointerdown", "click"]) addEventListener(kind, (event) => {
        Object.defineProperty(event, "timeStamp", { value: event.timeStamp + presses * 1000 });
    }, { capture: true });
}"""
"""Puts a second between taps by the events' own clock, so that a test's quick ones are no double tap."""


class Player:
    def __init__(self, page, root):
        self.page = page
        self.root = root
        self.answer = page.locator("[data-answer]")
        self.found = page.locator("[data-search-results] a")

    def open(self, address, state="live"):
        self.page.goto(self.root + address)
        if state:
            self.waits_for(state)
        return self

    def in_another_tab(self):
        return Player(self.page.context.new_page(), self.root)

    def waits_for(self, state="live"):
        expect(self.answer).to_have_attribute("data-state", state)

    def goes_to(self, address):
        """By a link within the site, as a tap on one would."""
        self.page.evaluate(
            """href => {
                const link = Object.assign(document.createElement("a"), { href });
                document.querySelector("main article").append(link);
                link.className = "followed";
                link.click();
            }""",
            self.root + address,
        )
        self.page.wait_for_selector(".followed", state="detached")

    def searches(self, words):
        """And opens the first result."""
        self.presses("Search")
        self.page.get_by_role("textbox", name="Search").fill(words)
        self.found.first.tap()
        expect(self.found.first).to_be_hidden()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true")

    def presses(self, name, times=1):
        for _ in range(times):
            self.page.get_by_role("button", name=name, exact=True).tap()

    def chooses(self, label, option):
        self.page.get_by_role("radiogroup", name=label, exact=True).get_by_label(option, exact=True).tap()

    def unfolds(self, title):
        self.page.locator("summary", has_text=title).tap()

    def sets(self, **texts):
        """Each field by its key, unfolding it first if need be."""
        for key, text in texts.items():
            field = self.page.locator(f'.calculator .field:not([hidden]):has([name="{key}"])')
            for fold in field.locator("xpath=ancestor::details[not(@open)]/summary").all():
                fold.click()
            control = field.locator("input, select").first
            kind = control.evaluate("control => control.type")
            if kind == "radio":
                field.locator(f'[value="{text}"]').check()
            elif kind == "checkbox":
                control.set_checked(bool(text))
            elif kind == "text":
                control.fill(str(text))
            else:
                control.select_option(text)

    def picks(self, side, name):
        """A saved creature, or New."""
        self.page.locator(f'[data-choose="{side}"]').tap()
        self.page.get_by_role("dialog").get_by_role("button", name=name).tap()

    def drags_out_of(self, box):
        """With a mouse, from a dialog's text box to the backdrop."""
        box.hover()
        self.page.mouse.down()
        self.page.mouse.move(1, 1)
        self.page.mouse.up()

    def tabs_to(self, name):
        tab = self.page.locator(".tab-bar").get_by_role("link", name=name, exact=True)
        with self.changing_page():
            tab.tap()
        # The change of page may have been that of an earlier step, such as Back.
        expect(tab).to_have_attribute("aria-current", "page")

    @contextmanager
    def changing_page(self):
        self.page.evaluate("document.querySelector('main article').classList.add('left')")
        yield
        self.page.wait_for_selector("main article:not(.left)", state="attached")

    def throws(self, *faces):
        """On the pad, one tap each."""
        for face in faces:
            self.waits_for()
            self.page.locator(".pad").get_by_role("button", name=str(face), exact=True).tap()

    def has_saved(self, *characters):
        """In format 1, as the first release stored them. Each is a query, and its name is its id."""
        for query in characters:
            inputs = dict(parse_qsl(query))
            entry = [f"ac-zero:/ac-zero/:character:{inputs['name']}", json.dumps({"format": 1, "inputs": inputs})]
            self.page.context.add_init_script(
                f"try {{ (([key, text]) => {{ localStorage[key] ??= text }})({json.dumps(entry)}) }} catch {{}}"
            )
        return self

    def opens_list(self):
        """The tab leads to the card that is "you", if there is one."""
        self.tabs_to("Characters")
        self.waits_for()
        for button in self.page.get_by_role("button", name="List", exact=True).all():
            button.tap()

    def opens_card(self, name):
        self.opens_list()
        self.presses(f"Open the card of {name}")

    def unfolds_chips(self):
        self.waits_for()
        for count in self.answer.locator(".count", has_text="more").all():
            count.tap()

    def card_says(self, *texts):
        for text in texts:
            expect(self.answer).to_contain_text(text, use_inner_text=True)

    @property
    def results(self):
        self.waits_for()
        return self.answer.locator("[data-value]").evaluate_all(
            "all => Object.fromEntries(all.map(({ dataset }) => [dataset.value, dataset.exact]))"
        )

    def sees(self, **results):
        for key, exact in results.items():
            expect(self.answer.locator(f'[data-value="{key}"]')).to_have_attribute("data-exact", str(exact))
        self.waits_for()

    def reads(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def saves_character(self, query):
        self.page.goto(f"{self.root}characters/?format=1&{query}")
        self.presses("Save")
        expect(self.page.get_by_role("button", name="Save changes")).to_be_visible()

    @property
    def query(self):
        return dict(
            parse_qsl(
                urlsplit(
                    self.page.evaluate("new Promise((resolve) => setTimeout(resolve)).then(() => location.href)")
                ).query
            )
        )
