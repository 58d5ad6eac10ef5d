"""Throwing dice by taps."""

VETERAN = "level=9&target_ac=7&"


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


def test_a_link_with_a_throw_that_does_not_fit_can_be_mended(player):
    player.open("rules/sap/?level=9&damage=2d4&roll=17&then=9", "invalid").card_says("Later throws")
    player.field("Later throws").fill("8")
    player.sees(damage=8)
