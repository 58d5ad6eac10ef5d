"""The calculators on a phone, in real Pyodide."""

import json
import re

import pytest
from playwright.sync_api import expect

from calculators.views.catalogue import names
from tests.asking import EXAMPLES, values


def test_to_hit_by_taps_alone(player):
    player.open("rules/to-hit/")
    player.presses("Increase Level", 10)
    player.presses("Decrease Foe's AC", 14)
    player.sees(thac0=10, need=13, chance="2/5")
    player.unfolds("Light and weather")
    player.chooses("Light", "Night, no moon")
    player.field("Elfsight").tap()
    player.sees(need=14)
    expect(player.answer).to_contain_text("Roll 14 or more")
    expect(player.answer).to_be_in_viewport(ratio=1)
    expect(player.page.locator(".pad .good")).to_have_count(7)
    player.card_says("Night, no moon −3", "Elfsight +2")
    expect(player.page.locator("td.in-use")).to_have_text("10")
    assert player.query.items() >= {"level": "11", "target_ac": "-3", "light": "no-moon", "elfsight": "1"}.items()


def test_sap_by_taps_in_both_sets(player):
    player.open("rules/sap/?target_ac=10")
    player.field("Damage").fill("2-7")
    player.reads("Read as 1d6+1")
    player.sees(hit="3/20", on_hit="9/40")
    expect(player.field("Foe wears a helmet")).to_have_count(0)
    player.chooses("Rule set", "Tactics")
    player.sees(hit="7/20")
    player.field("Foe wears a helmet").tap()
    player.sees(hit="3/20")


def test_knockdown_offers_tactics_and_keeps_the_inputs(player):
    player.open("rules/knockdown/?target_ac=10")
    player.sets(weapon="dagger")
    player.page.get_by_role("link", name="Switch to Tactics").tap()
    player.sees(die=6, on_hit=0)
    player.presses("Increase Bonus to hit", 2)
    player.chooses("Foe's size", "Small")
    player.sees(die=8, on_hit="13/40")


def test_every_calculator_agrees_with_cpython_on_one_interpreter(player):
    workers = []
    player.page.on("worker", lambda worker: workers.append(worker.url))
    player.open("rules/glossary/", None)
    assert {name for name, _ in EXAMPLES} == set(names())
    for name in names():
        player.goes_to("characters/" if name == "character" else f"rules/{name}/")
        query = next(query for each, query in EXAMPLES if each == name)
        player.chooses("Rule set", "Tactics" if "rules=tactics" in query else "Classic")
        player.presses("Reset")
        player.page.locator("[data-example]").first.tap()
        player.sees(**values(name, query if "target_" in query else f"{query}&target_ac=unknown"))
    assert len([url for url in workers if url.endswith("python.js")]) == 1


def test_a_link_as_a_chat_app_leaves_it(player):
    player.open("rules/to-hit/?rules=TACTICS&group=Monster&hd=4+3&target_ac=%E2%88%921&prone=true&utm_source=x&h=hit")
    player.sees(thac0=15, need=12, critical="3/20")
    player.reads("Read as 4+3")
    expect(player.field("Monster")).to_be_checked()
    expect(player.field("Foe's AC")).to_be_in_viewport()


def test_bad_input_is_explained_beside_its_field_and_the_rest_stays(player):
    player.open("rules/sap/?level=7")
    player.field("Damage").fill("<b>99d6")
    player.waits_for("invalid")
    expect(player.field("Damage")).to_have_accessible_description(re.compile("Damage takes dice such as"))
    expect(player.field("Damage")).to_be_focused()
    expect(player.field("Level")).to_have_value("7")
    expect(player.page.locator("[data-value]")).to_have_count(0)
    player.field("Damage").fill("4")
    player.sees(on_hit="1/5", hit="9/20")


@pytest.mark.parametrize(
    ("query", "mend"),
    [
        ("rules=5e", ("Rule set", "Classic")),
        ("range=far", ("Range", "Long")),
    ],
)
def test_a_bad_link_can_be_mended_even_in_a_hidden_field(player, query, mend):
    player.open(f"rules/to-hit/?{query}", "invalid")
    expect(player.answer).to_contain_text(f"{mend[0]} takes")
    player.chooses(*mend)
    player.waits_for("live")


def test_a_burst_of_taps_never_shows_an_older_answer(player):
    player.open("rules/to-hit/?level=1&target_ac=0")
    seen = player.page.evaluate("""async () => {
        const answer = document.querySelector("[data-answer]"), level = document.querySelector("[name=level]");
        const seen = [], need = () => answer.querySelector("[data-value=need]").dataset.exact;
        new MutationObserver(() => {
            if (answer.dataset.state === "live") seen.push([level.value, need()]);
        }).observe(answer, { attributes: true, childList: true, subtree: true });
        for (let tap = 0; tap < 200; tap++) {
            level.parentElement.querySelector(`[data-step="${tap % 20 < 10 ? 1 : -1}"]`).click();
            if (tap % 3 === 0) await new Promise((resolve) => setTimeout(resolve));
        }
        while (answer.dataset.state !== "live") await new Promise((resolve) => setTimeout(resolve));
        return seen;
    }""")
    assert seen and all(int(level) + int(need) == 21 for level, need in seen), json.dumps(seen)
    player.presses("Increase Level")
    player.page.wait_for_url("**/*level=2&*")


def test_holding_a_stepper_repeats_it_and_stops_at_the_limit(player):
    player.open("rules/to-hit/?target_ac=-15")
    player.page.get_by_role("button", name="Decrease Foe's AC").hover()
    player.page.mouse.down()
    player.sees(need=40)
    player.page.mouse.up()
    expect(player.field("Foe's AC")).to_have_value("-20")


def test_a_dms_site_computes_with_the_dms_rules(player, host, house_site):
    host.sites["ac-zero"] = house_site
    player.open("rules/knockdown/?level=7&weapon=katana&target_ac=0")
    player.sees(die=12, need=12)
    player.unfolds("The working")
    player.reads("12 (normally 14)")
    player.reads("<img src=x onerror=alert(1)> *K|a*")
    expect(player.page).to_have_title("Knockdown - Zoë's <b>night</b> {{ 7 * 7 }}")
