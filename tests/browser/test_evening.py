"""A seeded walk through a whole evening. After every step the card is held to the model, and to its own address."""

import re
from random import Random

from playwright.sync_api import expect

from calculators import calculate
from calculators.formats.links.question import question_of
from calculators.formats.links.reading import read_link
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from calculators.views.catalogue import find
from tests.browser.evening import SAVED, Evening, as_saved

STEPS = 75
PAGES = ("to-hit", "saving-throw", "sap", "disarm", "options", "block", "overbear", "knockdown")
TABS = {"To hit": "to-hit", "Saves": "saving-throw"}
SEARCHES = {"thaco": "to-hit", "blackjack": "sap", "disarming": "disarm"}
GROUPS = ("fighter", "rogue", "mage", "monster")
CHOICES = {
    **dict.fromkeys(("group", "target_group"), GROUPS),
    **dict.fromkeys(("level", "target_level", "hd", "target_hd", "target_ac", "attackers"), ("2", "4", "9")),
    **dict.fromkeys(("bonus", "target_bonus"), ("-1", "3")),
    **dict.fromkeys(("prone", "helpless", "off_balance", "higher_ground", "charging"), ("1", "")),
    "thac0": ("8", "15"),
    "dex": ("5", "18"),
    "light": ("no-moon", "twilight"),
    "weather": ("dense-fog", "mist"),
    "facing": ("rear", "flank"),
    "range": ("medium", "long"),
    "called_shot": ("normal", "difficult"),
    "target_size": ("small", "large"),
    "roll": ("3", "12", "19"),
}
CHIPS = {"light": "Night|Twilight", "weather": "Dense fog|Mist", "facing": "From the", "higher_ground": "On higher"}
ON_THE_FORM = """() => Object.fromEntries(
    [...document.querySelectorAll(".calculator .field:not([hidden]) :is(input[type=text], :checked, [type=checkbox])")]
    .filter((control) => control.name && getComputedStyle(control.closest(".field")).display !== "none")
    .filter((control) => !control.closest(".dice[hidden]"))
    .map((control) => [control.name, control.type === "checkbox" && !control.checked ? "" : control.value]))"""


class Walk:
    """Each step returns what it did, or nothing if it cannot be done here."""

    def __init__(self, player, seed):
        self.player, self.page, self.random, self.model = player, player.page, Random(seed), Evening()
        self.history, self.at, self.done = ["to-hit"], 0, []
        player.has_saved(*map(as_saved, SAVED)).open("rules/to-hit/")

    @property
    def name(self):
        return self.history[self.at]

    def take(self, steps, count):
        while len(self.done) < count:
            if did := self.random.choice(steps)(self):
                self.done.append(f"{self.name}: {did}")
                self.check()

    def check(self):
        shown, story = self.player.results, self.done[-12:]
        results = exact(self.name, self.model.inputs(self.name), **self.model.cards())
        self.model.settle(self.name, not results.keys().isdisjoint(("after_roll", "hits_ac")))
        assert self.page.locator("[data-calculator]").get_attribute("data-calculator") == self.name, story
        assert shown == exact(self.name, self.model.inputs(self.name), **self.model.cards()), story
        # Safari's limit on changes of address holds a write back for a moment.
        for _ in range(30):
            if shown == exact(self.name, self.player.query):
                break
            self.page.wait_for_timeout(100)
        assert shown == exact(self.name, self.player.query), story
        for chooser in self.page.locator("[data-choose]").all():
            named = getattr(self.model, chooser.get_attribute("data-choose")).get("name")
            assert [name for name in SAVED if name in chooser.inner_text()] == [named] * bool(named), story
        self.player.unfolds_chips()
        card = self.player.answer.inner_text().lower()
        assert [words for words in self.reasons() if words.lower() not in card] == [], (card, story)

    def reasons(self):
        """What the card has to say of each input that is not as usual, unless a saved creature's name stands for it."""
        form, book = find(self.name).form(standard_book()), standard_book()
        asked = read_link(form, self.player.query, book)
        read = question_of(form, asked, Rules(book, asked.facts["rules"])).inputs
        for field in read.applied:
            owner, _, trait = field.trait.partition(".")
            text = read[field.key]
            name = getattr(self.model, owner).get("name") if owner in ("you", "foe") else None
            if text not in (field.default, field.in_links) and owner not in ("", "dice") and not name:
                yield text if trait in ("level", "hd") else field.named(text).replace("Monster", "Hit Dice")

    def arrive(self, name):
        self.history[self.at + 1 :] = [name]
        self.at += 1
        self.model.dice.pop(name, None)
        self.model.before = self.model.last = None
        self.model.moves_on()
        return "arrived"

    def elsewhere(self, pages):
        return self.random.choice([key for key, name in pages.items() if name != self.name])

    def tab(self):
        self.player.tabs_to(tab := self.elsewhere(TABS))
        return self.arrive(TABS[tab])

    def search(self):
        with self.player.changing_page():
            self.player.searches(words := self.elsewhere(SEARCHES))
        return self.arrive(SEARCHES[words])

    def link(self):
        self.player.goes_to(f"rules/{(name := self.elsewhere({name: name for name in PAGES}))}/")
        return self.arrive(name)

    def travel(self):
        step = self.random.choice((-1, -1, 1))
        # A browser keeps fifty entries.
        if max(0, len(self.history) - 40) <= self.at + step < len(self.history):
            self.at += step
            self.model.last = None
            with self.player.changing_page():
                self.page.evaluate(f"history.go({step})")
            return f"history {step}"
        return None

    def reload(self):
        self.page.reload()
        return "reload"

    def edit(self):
        shown = self.page.evaluate(ON_THE_FORM)
        key = self.random.choice([key for key in CHOICES if key in shown])
        unoffered = "difficult" if self.model.rules == "classic" else None
        text = self.random.choice(
            [text for text in CHOICES[key] if text not in (shown[key], unoffered)] or [shown[key]]
        )
        if text == shown[key]:
            return None
        self.player.sets(**{key: text})
        self.model.set(self.name, key, text)
        return f"{key}={text}"

    def chip(self):
        key = self.random.choice(list(CHIPS))
        chip = self.player.answer.locator(".in-force button", has_text=re.compile(CHIPS[key]))
        if not chip.count():
            return None
        chip.tap()
        self.model.remove(self.name, key)
        return f"removed {key}"

    def another_class(self):
        key = self.random.choice(("group", "target_group"))
        if (shown := self.page.evaluate(ON_THE_FORM).get(key)) is None:
            return None
        self.player.sets(**{key: (group := self.random.choice([each for each in GROUPS if each != shown]))})
        self.model.set(self.name, key, group)
        return f"{key}={group}"

    def someone_new(self):
        if not self.player.answer.get_by_role("button", name="Someone new").count():
            return None
        self.player.presses("Someone new")
        self.model.someone_new()
        return "someone new"

    def choose(self):
        side = self.random.choice(("you",) if self.name == "saving-throw" else ("you", "foe"))
        self.player.picks(side, name := self.random.choice([*SAVED, "New"]))
        self.model.choose(side, name)
        return f"{side} is {name}"

    def swap(self):
        if self.name == "saving-throw":
            return None
        self.player.presses("Swap sides")
        self.model.swap()
        return "swap"

    def reset(self):
        self.player.presses("Reset")
        self.model.reset(self.name)
        return "reset"

    def undo(self):
        expect(self.player.answer.get_by_role("button", name="Undo")).to_have_count(1 if self.model.before else 0)
        if not self.model.before:
            return None
        self.player.presses("Undo")
        self.model.undo()
        return "undo"

    def switch(self):
        self.model.switch("classic" if self.model.rules == "tactics" else "tactics")
        self.player.chooses("Rule set", self.model.rules.capitalize())
        return self.model.rules


def exact(name, inputs, **cards):
    return {key: str(value) for key, value in calculate(name, inputs, **cards).values.items()}


MOVES = [Walk.tab, Walk.link, Walk.link, Walk.travel, Walk.travel, Walk.swap, Walk.switch, *[Walk.edit] * 9] * 3
RARE_MOVES = [Walk.search, Walk.reload, Walk.reset]
CARD_MOVES = [
    Walk.choose,
    Walk.chip,
    Walk.chip,
    Walk.undo,
    Walk.another_class,
    Walk.another_class,
    Walk.someone_new,
] * 3


def test_every_answer_of_an_evening_is_for_who_is_fighting(player):
    walk = Walk(player, seed=1)
    walk.take(MOVES + RARE_MOVES + CARD_MOVES, STEPS)
    story = " ".join(walk.done)
    taken = ("history 1", "reload", "removed", "Wren", "swap", "reset", "undo", "someone new", "roll=")
    assert [did for did in taken if did not in story] == []
