"""Every manoeuvre rolled to its end, by taps."""

import pytest
from playwright.sync_api import expect

from tests.asking import values

T = "rules=tactics&"
VETERAN = "level=9&target_ac=7&"
ENDINGS = [
    ("to-hit", VETERAN + "weapon=long-sword&damage_bonus=2", [17, 5], "Hit: 7 damage"),
    ("to-hit", T + VETERAN + "weapon=long-sword", [19, 9, 8, 3], "The foe falls prone."),
    ("saving-throw", "level=9", [8], "Saved"),
    ("item-save", "item=glass&hazard=fall", [13], "Failed"),
    ("sap", VETERAN + "damage=2d4", [17, 5, "20–29", 22, 17], "Knocked out for 17 rounds"),
    ("sap", "helpless=1&weapon=club", [2, 100], "Not knocked out"),
    ("knockdown", T + VETERAN, [12, 7, 2, 4], "Knocked down"),
    ("disarm", VETERAN + "two_handed=1", [15, 3, 12, 16, 9], "The weapon flies 9 feet"),
    ("disarm", VETERAN + "expert=1", [15, 19], "Not disarmed"),
    ("disarm", T + VETERAN + "defensive=1", [17, 18], "Disarmed"),
    ("grab", VETERAN + "str=17", [15, 7, 7, 12, 9], "Taken"),
    ("grab", T + VETERAN, [18, 16], "Not taken"),
    ("pin", VETERAN, [15, 6, 8], "Pinned"),
    ("trip", VETERAN, [15, 14], "Tripped"),
    ("trip", T + VETERAN + "method=contest", [15, 6, 6], "Foe stays up"),
    ("shield-punch", VETERAN + "strength_damage=-2", [15, 1], "Hit: 1 damage"),
    ("shield-rush", VETERAN, [15, 14, 16, 2], "2 damage. The foe falls prone. You fall prone."),
    ("shield-rush", VETERAN, [2, 3], "Miss"),
    ("overbear", T + VETERAN, [15, 9, 4], "Dragged down"),
    ("overrun", T + "size=large", [19], "Forced aside"),
    ("unhorse", T + VETERAN, [15], "Unhorsed"),
    ("parry", VETERAN, [15], "Parried"),
    ("block", T + VETERAN + "ac=5", [16, 18], "Blocked"),
]


def test_every_manoeuvre_by_taps_alone(player):
    player.open("rules/time/")
    for name, query, taps, words in ENDINGS:
        if name not in player.page.url:
            player.goes_to(f"rules/{name}/")
        player.chooses("Rule set", "Classic")
        player.presses("Reset")
        player.page.evaluate(
            "href => Object.assign(document.querySelector('[data-example]'), { href }).click()", f"?{query}"
        )
        player.sees(**values(name, query))
        player.throws(*taps)
        player.card_says(words)
        assert "next" not in player.results and "result" in player.results
        expect(player.answer.locator(".chance")).to_have_count(0)


def test_throws_stay_in_view_and_in_the_address_and_can_be_taken_back(player):
    player.open("rules/sap/?rules=classic&level=9&target_ac=7&damage=2d4&roll=17&then=6,22")
    player.sees(result="success", next="3d10")
    player.throws(17)
    player.sees(rounds=17)
    assert player.query["then"] == "6,22,17"
    player.page.reload()
    player.presses("Take back Knockout: 22")
    player.sees(next="1d100", after_roll="3/10")
    player.reads("Your knockout roll: d100, 30 or less")
    player.presses("Take back Your d20: 17")
    player.sees(next="1d20")
    assert player.query.keys().isdisjoint(("roll", "then"))


def test_a_later_throw_is_kept_only_while_it_is_for_the_same_die(player):
    player.open("rules/to-hit/?level=9&target_ac=7&weapon=long-sword").throws(6, 5)
    player.sets(damage_bonus=2)
    player.sees(damage=7)
    player.sets(target_size="large")
    player.sees(next="1d12")
    player.throws(11)
    player.sets(target_ac=0)
    player.sees(outcome="miss")
    player.goes_to("rules/sap/")
    assert "after_roll" not in player.results


def test_dice_go_when_the_throws_that_they_answered_change(player):
    player.open("rules/sap/?level=9&target_ac=7&damage=2d4&roll=17&then=6,22,17").sees(rounds=17)
    player.sets(helpless=1)
    player.sees(next="2d4")
    player.presses("Undo")
    player.sees(rounds=17)
    player.chooses("Rule set", "Tactics")
    player.sees(next="1d20")
    player.tabs_to("Saves")
    player.throws(12)
    player.sets(bonus=2)
    player.sees(outcome="saved")
    player.chooses("Save", "Reflex")
    player.sees(next="1d20")


def test_no_throw_is_cut_short_on_a_phone(player):
    player.open(f"rules/disarm/?{VETERAN}two_handed=1&roll=15&then=3,12,16,9").card_says("The weapon flies")
    assert player.page.locator(".thrown button").count() == 5
    cut = "all => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert player.page.locator(".thrown, .thrown *").evaluate_all(cut) == 0


def test_one_button_rolls_all_that_is_left_and_the_pad_starts_again(player):
    player.page.add_init_script("crypto.getRandomValues = (array) => array.fill(19)")
    player.open("rules/to-hit/?rules=tactics&level=9&weapon=long-sword&target_size=small").presses("Roll all")
    player.sees(outcome="critical", damage=8, result="success")
    assert (player.query["roll"], player.query["then"]) == ("20", "8,4")
    player.throws(1)
    player.sees(outcome="miss")
    player.presses("Undo")
    player.sees(damage=8)


@pytest.mark.parametrize("then", ["9", "x"])
def test_a_link_with_a_throw_that_does_not_fit_can_be_mended(player, then):
    player.open(f"rules/sap/?level=9&damage=2d4&roll=17&then={then}", "invalid").card_says("Later throws")
    player.field("Later throws").fill("8")
    player.sees(damage=8)
