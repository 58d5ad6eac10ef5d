"""A reader comes to the rule first, and a player who comes to roll lands on the die."""

import re

import pytest
from playwright.sync_api import expect

from calculators.views.catalogue import find

WHOLLY_IN_VIEW = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.offsetParent).map((each) => {
    const { top, bottom } = each.getBoundingClientRect();
    const [header, bar] = ["header", ".tab-bar"].map((part) => document.querySelector(part).getBoundingClientRect());
    return top >= header.bottom - 1 && bottom <= bar.top + 1;
})"""


def shows(player, selector):
    player.page.wait_for_function(
        f"(selector) => ((all) => all.length && all.every(Boolean))(({WHOLLY_IN_VIEW})(selector))", arg=selector
    )


def test_a_first_visit_from_home_to_a_document_and_its_calculator(player):
    question = player.page.get_by_text("Which set does your table play?")
    player.open("", None)
    player.page.get_by_role("button", name=re.compile("^Tactics")).tap()
    expect(question).to_be_hidden()
    player.page.reload()
    player.page.get_by_role("link", name="The Tactics rules").last.tap()
    player.unfolds("Contents")
    player.page.get_by_role("navigation", name="Contents").get_by_role("link", name="Sap").tap()
    expect(player.page.locator("h2#sap")).to_be_in_viewport()
    player.page.get_by_role("link", name="Calculator: Sap").tap()
    player.card_says("at most 40%")
    shows(player, ".answer, .pad")
    player.page.go_back()
    player.chooses("Rule set", "Classic")
    expect(player.page.locator("main h1")).to_have_text("The Classic rules")
    player.tabs_to("Home")
    expect(question).to_be_hidden()
    expect(player.page.locator(".launcher.large a")).to_contain_text(["To hit", "Saving throws", "Sap", "Knockdown"])


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_the_whole_rule_is_on_the_first_screen(player, rules):
    player.open(f"rules/glossary/?rules={rules}", None)
    for page in ("sap", "knockdown", "disarm", "to-hit"):
        player.goes_to(f"rules/{page}/")
        player.waits_for()
        shows(player, ".house-rule:has(~ .calculator)")
        expect(player.page.locator(".working-fold .working")).to_be_hidden()
    player.page.set_viewport_size({"width": 1280, "height": 800})
    rule, calculator = (player.page.locator(part).first.bounding_box() for part in (".house-rule", ".calculator"))
    assert rule["x"] + rule["width"] < calculator["x"] and calculator["y"] < rule["y"]


def test_a_link_with_inputs_lands_with_the_answer_and_the_whole_die_in_view(player):
    player.open("rules/glossary/", None)
    for name in ("sap", "knockdown", "disarm", "parry", "initiative", "shield-rush", "overbear"):
        query = next(iter(find(name).examples.values()))
        player.goes_to(f"rules/{name}/?{query}")
        player.waits_for()
        shows(player, ".answer, .pad")
