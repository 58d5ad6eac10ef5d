"""Search. The questions in `questions.csv` and their right pages are model-labelled."""

import csv
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from publishing.search.corpus import CORPUS

QUESTIONS = list(csv.DictReader(Path(__file__).with_name("questions.csv").read_text("utf-8").splitlines()))
ASK_ALL = """async (questions) => {
    const box = document.querySelector(".search input");
    const found = [];
    for (const { rules, question } of questions) {
        document.querySelector(`[name=rule-set][value=${rules}]`).click();
        box.value = question;
        box.dispatchEvent(new Event("input"));
        await new Promise((drawn) => setTimeout(drawn));
        found.push([...document.querySelectorAll("[data-search-results] a")].map((a) => a.pathname.split("/").at(-2)));
    }
    return found;
}"""


def test_a_players_question_finds_its_page(player):
    player.open("?rules=classic&q=fireball", None)
    expect(player.found.first).to_contain_text("Reflex save")
    expect(player.found.first).to_have_attribute("href", re.compile("/rules/saving-throw/#reflex$"))
    assert Axe().run(player.page, context=".search").response["violations"] == []
    answers = list(zip(QUESTIONS, player.page.evaluate(ASK_ALL, QUESTIONS), strict=True))
    for group in {each["group"] for each in QUESTIONS}:
        asked = [(each, found) for each, found in answers if each["group"] == group]
        for places, share in ((1, 0.85), (3, 0.95)):
            missed = [each["question"] for each, found in asked if not {*found[:places]} & {*each["pages"].split()}]
            assert len(missed) <= len(asked) * (1 - share), (group, places, missed)


ANSWERS = {
    ("classic", "how many hit points do I get back by resting"): "By resting for a day you get back 1",
    ("tactics", "tie on initiative"): "On a tie in initiative",
    ("classic", "when does my fireball go off"): "A spell goes off in the segment",
    ("tactics", "when does my fireball go off"): "will go off in the phase",
    ("classic", "my friend is at -3 hp how do I save him"): "binding the wounds",
    ("classic", "can I move and shoot"): "shoot",
    ("tactics", "can I move and shoot"): "half move and shoot",
    ("classic", "save vs paralyzation"): "Resist",
    ("tactics", "does casting draw a free attack"): "Casting a spell draws no free attack",
    ("classic", "bless"): "Bless",
}


def test_the_first_result_is_the_sentence_that_answers(player):
    player.open("?q=sap", None)
    for (rules, question), answer in ANSWERS.items():
        player.page.evaluate("rules => document.querySelector(`[name=rule-set][value=${rules}]`).click()", rules)
        player.page.get_by_role("textbox", name="Search").fill(question)
        expect(player.found.first).to_contain_text(answer)
        expect(player.found.filter(has_text="House rule keys")).to_have_count(0)


def test_search_by_keyboard_with_a_dms_own_rules(player, host, house_site):
    page = player.page
    page.route(f"**/{CORPUS}", lambda route: route.fulfill(path=house_site / CORPUS))
    player.open("?rules=classic", None)
    assert [path for path, _ in host.sent if re.search(r"search\.json|engine|libraries", path)] == []
    box = page.get_by_role("textbox", name="Search")
    page.get_by_role("link", name="Saves", exact=True).focus()
    page.keyboard.press("/")
    for words, answer in {
        "sap chance": "up to 40% (normally 60%)",
        "alert script": "At this table: <script>alert(1)</script>",
        "img onerror": "<img src=x onerror=alert(1)>",
    }.items():
        box.fill(words)
        expect(player.found.first).to_contain_text(answer)
    size = page.viewport_size
    page.set_viewport_size({"width": 1000, "height": 800})
    player.drags_out_of(box)
    expect(box).to_be_visible()
    page.set_viewport_size(size)
    box.fill("overrun")
    expect(page.locator("[data-search-other] a")).to_contain_text("Only in Tactics: Overrun")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Saves", exact=True)).to_be_focused()

    page.evaluate("scrollTo(0, 400)")
    page.keyboard.press("/")
    page.keyboard.type("blackj")
    expect(player.found.first).to_contain_text("Sap")
    page.keyboard.press("ArrowDown")
    expect(player.found.first).to_be_focused()
    page.keyboard.press("Enter")
    player.waits_for()
    expect(page.locator("h1", has_text="Sap")).to_be_in_viewport()
    player.goes_to("rules/to-hit/?level=7&q=morale")
    expect(player.found.first).to_contain_text("Morale")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Morale")
    page.go_back()
    player.sees(thac0=14)
    expect(box).to_be_hidden()
