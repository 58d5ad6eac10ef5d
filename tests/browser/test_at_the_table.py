"""A player whose DM keeps the monsters on paper: the taps of each job, with real dice and no scrolling."""

import json
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_appearance import SMALL_TARGETS
from tests.browser.test_characters import exports, imports

HEDDA = {"name": "Hedda", "level": "7", "hp": "48", "str": "17", "worn": "chain-mail", "weapon1": "long-sword"}
HEDDA |= {"weapon2": "long-bow", "ammunition2": "20", "group2": "cleric", "level2": "5", "power1": "Hold person"}
IN_VIEW = """(element) => {
    const { top, bottom } = element.getBoundingClientRect();
    const card = document.querySelector(".calculator > .answer")?.getBoundingClientRect().bottom ?? 0;
    return top >= (element.closest("form") ? card : 0)
        && bottom <= document.querySelector(".tab-bar").getBoundingClientRect().bottom
        && (element.closest(".tab-bar") || bottom <= document.querySelector(".tab-bar").getBoundingClientRect().top);
}"""


def as_a_file(*cards):
    return json.dumps({"format": 2, "characters": cards}).encode()


def says(player, *taps):
    """Tap each of these, which must be in view, and return the element with the words for the DM."""
    for name in taps:
        role, pattern = (
            ("link", name[1:]) if str(name)[0] == "@" else ("button", re.compile(rf"^(✓ )?{re.escape(str(name))}\b"))
        )
        control = player.page.get_by_role(role, name=pattern).locator("visible=true").first
        expect(control).to_be_visible()
        assert control.evaluate(IN_VIEW), name
        before = player.page.evaluate("scrollY")
        control.tap()
        if role == "button":
            player.waits_for()
            assert player.page.evaluate("scrollY") == before, name
    return expect(player.page.locator("[data-say]"))


def with_a_card(player, card=HEDDA):
    imports(player.open("characters/"), as_a_file(card))
    player.presses(f"Open the card of {card['name']}")
    player.reads("48/48")
    return player


def test_the_taps_of_a_round_on_the_card(player, host):
    with_a_card(player).open("", None)
    says(player, "@Characters")
    player.reads("48/48")
    address = player.page.url
    says(player, "Initiative", 4).to_have_text("Segment 4")
    says(player, "Long sword", 10).to_have_text("You hit AC 3")
    says(player, 5).to_have_text("6 damage")
    says(player, "Long sword", 9, "Missed").to_have_text("Missed")
    says(player, "Death", 12).to_have_text("Saved")
    says(player, "Damage", 7).to_contain_text("41 hp left")
    says(player, "Manoeuvres", "Sap", 15, 5).to_contain_text("30% to knock out")
    says(player, "Manoeuvres", "Disarm", 15).to_contain_text("the foe saves against Resist, or is disarmed")
    says(player, "Hold person").to_contain_text("Segment 5")
    says(player, "+ Effect", "Bless").to_have_text("Bless is on")
    says(player, "Long bow", 10).to_have_text("You hit AC 3")
    assert player.page.url == address and not any("list-spells" in path for path, _ in host.sent)

    # A reload and a look at a rule lose nothing, and the fight's log has none of it.
    player.page.reload()
    player.searches("flank")
    player.page.go_back()
    says(player, 2).to_have_text("2 damage")
    player.reads("19 left")
    says(player, "Undo", "Undo").to_have_text("Long bow")
    player.reads("20 left")
    assert player.page.evaluate(SMALL_TARGETS) == []
    assert [each["id"] for each in Axe().run(player.page).response["violations"]] == []
    steps = player.page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('fight-step'))")
    assert [json.loads(text)["log"] for _, text in steps] == [[]]

    # By keyboard, with text at twice the size.
    player.page.add_style_tag(content="html { font-size: 250% !important }")
    for name in ("Reflex", "20"):
        player.page.locator(".play").get_by_role("button", name=name).last.press("Enter")
        player.waits_for()
    says(player).to_have_text("Saved")
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_taps_of_one_number_with_no_card(player):
    player.open("", None)
    says(player, "@To hit")
    player.waits_for()
    player.field("Level").tap()
    player.page.locator(".picks").get_by_role("button", name="7", exact=True).tap()
    says(player, 11).to_have_text("You hit AC 3")
    assert player.results.keys().isdisjoint(("need", "chance"))
    player.sets(target_ac=5)
    player.sees(need=9, hits_ac=3)
    player.sets(target_ac="?", weapon="long-sword", bonus=2)
    says(player).to_have_text("You hit AC 1")
    player.throws("Missed")
    says(player).to_have_text("Missed")

    player.chooses("Rule set", "Tactics")
    player.goes_to("rules/sap/#calculator")
    says(player, 6).to_have_text("30% to knock out")
    player.goes_to("rules/knockdown/#calculator")
    player.waits_for()
    assert player.page.get_by_role("radio", name="Large").evaluate(IN_VIEW)
    player.chooses("Foe's size", "Large")
    player.card_says("d10, 9 or more")
    player.goes_to("rules/initiative/?rules=classic")
    player.throws(4)
    player.sets(target_casting_time=5)
    player.sees(segment=4, chance=1)


def test_a_spell_is_completed_and_a_newer_card_replaces_the_old_with_its_wounds(player, new_player, host):
    with_a_card(player).presses("Edit")
    player.sets(power2="Lihgt of day", power3="silence 15' radius")
    player.reads("No spell has this name")
    player.reads("Silence, 15' radius: a level 2 priest spell, casting time 5.")
    expect(player.page.locator('#power-names [value="Command"]')).to_have_count(1)
    player.presses("Save changes")
    player.reads("Saved Hedda.")
    player.presses("Open the card of Hedda")
    says(player, "Damage", 9)
    player.presses("List")
    newer = exports(player)

    friend = with_a_card(new_player())
    says(friend, "Damage", 20)
    friend.presses("List")
    imports(friend, newer)
    for name, points in (("Replace Hedda", "39/48 hp"), ("Undo", "28/48 hp")):
        expect(friend.page.get_by_role("button", name=name, exact=True)).to_be_in_viewport()
        friend.presses(name)
        friend.reads(points)


def test_back_from_the_editor_returns_to_the_card_and_keeps_what_was_typed(player):
    with_a_card(player).presses("Edit")
    player.field("Hit points").fill("50")
    expect(player.page).to_have_url(re.compile("hp=50"))
    player.page.go_back()
    player.reads("48/48")
    player.presses("Edit")
    expect(player.field("Hit points")).to_have_value("50")
