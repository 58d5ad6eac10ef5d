"""Links, history, the rule-set switch, search, and the site with no JavaScript."""

import re
import time
from urllib.parse import urlencode

from playwright.sync_api import expect


def test_a_link_from_outside_means_only_what_it_says(player):
    player.open("rules/to-hit/?level=7&bonus=3")
    player.open("rules/to-hit/?target_ac=5").sees(need=15)


def test_a_reload_that_overtakes_a_change_of_address_keeps_who_is_fighting(player):
    old = urlencode(player.open("rules/to-hit/?level=7").query)
    player.presses("Increase Level")
    player.sees(thac0=13)
    assert player.query["level"] == "8"
    player.page.evaluate("old => history.replaceState(null, '', old)", f"?{old}")
    player.page.reload()
    player.sees(thac0=13)


def test_the_working_links_to_its_rules(player):
    player.open("rules/to-hit/?level=7&target_ac=-9")
    player.unfolds("The working")
    player.page.get_by_role("link", name="THAC0 of fighter 7").tap()
    expect(player.page.locator("h2#thac0")).to_be_in_viewport()
    player.sees(need=23)
    expect(player.page.locator(".working-fold")).to_have_attribute("open", "")
    player.page.locator(".working").get_by_role("link", name="Natural 20 and 1 on attacks").tap()
    expect(player.page.locator("h2#attack-naturals")).to_be_in_viewport()


def test_a_row_of_the_options_opens_its_calculator_filled_in(player):
    player.open("rules/options/?level=7&target_ac=5&target_level=3")
    player.page.locator(".bars").get_by_role("link", name="Expert disarm").tap()
    player.sees(chance="17/100", initiative=2)
    expect(player.field("Foe's level")).to_be_in_viewport()


def test_the_switch_is_remembered_and_a_link_wins_only_for_its_visit(player):
    helmet = player.page.get_by_text("against a helmet").first
    player.open("rules/sap/")
    expect(helmet).to_be_hidden()
    player.chooses("Rule set", "Tactics")
    expect(helmet).to_be_visible()
    player.open("rules/sap/?rules=classic").reads("up to 60%")
    player.goes_to("rules/disarm/")
    player.reads("Expert disarm")
    player.open("rules/sap/").reads("up to 40%")


def test_both_sets_read_with_no_javascript(new_player):
    player = new_player(java_script_enabled=False).open("rules/sap/", "loading")
    for text in ("up to 60%", "up to 40%", "Unofficial fan material"):
        player.reads(text)
    expect(player.page.locator(".calculator form")).to_be_hidden()
    player.open("rules/to-hit/", "loading").reads("THAC0 by level or Hit Dice")


def test_going_back_keeps_the_rule_set_that_the_player_switched_to(player):
    player.open("rules/to-hit/?rules=tactics&facing=flank").goes_to("rules/sap/")
    player.chooses("Rule set", "Classic")
    player.page.go_back()
    player.sees(thac0=20, need=10)
    assert player.query["rules"] == "classic"


def test_search_and_links_work_before_python_has_started(player, gate):
    player.open("rules/to-hit/", "loading")
    player.searches("blackjack")
    expect(player.page.locator("h1").first).to_have_text("Sap")
    gate.set()
    player.waits_for()
    expect(player.page.locator(".tab-bar")).to_be_in_viewport(ratio=1)
    assert player.page.evaluate("innerWidth") == 360


def test_a_keyboard_steps_a_number_and_stays_on_the_page(player):
    player.open("rules/to-hit/")
    player.field("Level").press("ArrowUp")
    player.page.wait_for_function("'document$' in window")
    player.page.get_by_role("button", name="Increase Level").press("n")
    player.page.get_by_role("button", name="Increase Level").press("Space")
    player.sees(thac0=18)


def test_a_link_tapped_while_the_page_still_moves_lands_on_its_anchor(player, host):
    player.open("rules/to-hit/?level=7&target_ac=-9").page.wait_for_function("'document$' in window")
    player.unfolds("The working")
    player.page.get_by_role("link", name="THAC0 of fighter 7").tap()
    host.tamper = lambda path, content: time.sleep(0.3) or content
    # The theme loads the page afresh at its first link, and the working then has to come again.
    player.page.wait_for_function("""() => {
        const link = document.querySelector(".working a[href$='#attack-naturals']");
        scrollTo(0, 900);
        link?.click();
        return link;
    }""")
    expect(player.page.locator("h2#attack-naturals")).to_be_in_viewport(timeout=5000)


def test_a_reader_pages_through_one_rule_set_in_the_order_of_play(new_player):
    player = new_player(viewport={"width": 1280, "height": 800}, is_mobile=False).open("rules/round/", None)
    menu, titles = player.page.locator(".md-nav--primary"), []
    for rules in ("Classic", "Classic", "Classic", "Tactics"):
        player.chooses("Rule set", rules)
        with player.changing_page():
            player.page.locator("a[rel=next]:visible").last.tap()
        titles.append(player.page.locator("main h1").inner_text())
    assert titles == ["Surprise", "Initiative", "Time", "All actions and manoeuvres"]
    expect(menu.get_by_role("link", name="Guard", exact=True)).to_be_visible()
    expect(menu.get_by_role("link", name="Hold attack")).to_be_hidden()
    player.goes_to("rules/initiative/")
    expect(player.page.get_by_text("Wading in deep water").last).to_be_hidden()
    player.reads("In Classic, each creature rolls a die")
    player.goes_to("rules/weapons/")
    player.goes_to("rules/initiative/#modifiers")
    expect(player.page.locator("#modifiers")).to_be_in_viewport()
    player.goes_to("rules/drawing/")
    player.reads("In Tactics, drawing a weapon has no time of its own")


def test_the_dm_screen_follows_the_switch_and_prints(player, host, house_site):
    host.sites["ac-zero"] = house_site
    player.open("dm-screen/classic/", None).page.wait_for_selector(".screen-heading.mounted")
    for title in ("DM screen: Classic", "DM screen: Tactics"):
        expect(player.page.locator("main h1")).to_have_text(title)
        expect(player.page.locator(".dm-screen")).to_contain_text(re.compile(r"Sap: <script>.*K\|a", re.DOTALL))
        lines = "cells => cells.map((cell) => cell.offsetHeight / parseFloat(getComputedStyle(cell).lineHeight))"
        assert max(player.page.locator("td .changed small").evaluate_all(lines)) < 1.5
        expect(player.page.locator(".rules-switch :checked")).to_have_value(title.split()[-1].lower())
        player.chooses("Rule set", "Tactics")
    player.page.wait_for_selector(".screen-heading.mounted")
    player.page.evaluate("window.print = () => { document.title = 'printing' }; 0")
    player.presses("Print")
    expect(player.page).to_have_title("printing")
    player.goes_to("dm-screen/classic/")
    player.page.wait_for_selector(".screen-heading.mounted")
    player.tabs_to("To hit")
    player.waits_for()
    expect(player.page).to_have_url(re.compile("rules=classic"))
