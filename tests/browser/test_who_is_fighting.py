"""Visits in which the answer could be for a creature or a situation that the player has left behind."""

import pytest
from playwright.sync_api import expect

WREN = "name=Wren&group=rogue&level=5&dex=17&weapon1=dagger&weapon2=long-bow&bonus2=1"
BRANN = "name=Brann&level=7&ac=3&weapon1=warhammer&bonus1=2"
OGRE = "name=Ogre&group=monster&hd=4%2B1&ac=5&size=large"


@pytest.fixture
def player(player):
    return player.has_saved(WREN, BRANN, OGRE)


def test_a_saved_creature_is_read_afresh(player):
    player.open("rules/to-hit/").picks("you", "Wren")
    player.sees(thac0=18)
    player.opens_list()
    player.presses("Edit Wren")
    player.sets(level=9)
    player.presses("Save changes")
    player.reads("Saved Wren.")
    player.page.go_back()
    player.sees(thac0=16)
    player.tabs_to("Saves")
    player.sees(reflex=7)

    other = player.in_another_tab().open("characters/")
    other.presses("Edit Wren")
    other.sets(dex=18)
    other.presses("Save changes")
    player.sees(reflex=6)


def test_a_change_lies_over_the_card_and_never_rewrites_it(player):
    player.open("rules/to-hit/?target_ac=10").picks("you", "Brann")
    player.sees(need=2)
    expect(player.field("Level")).to_have_count(0)
    stored = player.page.evaluate("localStorage['ac-zero:/ac-zero/:character:Brann']")
    player.sets(bonus=3)
    player.sees(need=1)
    player.card_says("Brann, warhammer")
    assert player.page.evaluate("localStorage['ac-zero:/ac-zero/:character:Brann']") == stored
    player.presses("Remove +1 to hit")
    player.sees(need=2)
    player.picks("you", "Wren")
    player.sets(bonus=1)
    player.presses("Long bow")
    player.sees(need=6)


def test_a_parry_is_there_for_the_foes_attack_and_the_foe_can_be_swapped_in_to_save(player):
    player.open("rules/to-hit/").picks("you", "Brann")
    player.picks("foe", "Ogre")
    player.goes_to("rules/armour-class/")
    player.sets(parrying=1)
    player.sees(ac=-1)
    player.tabs_to("Saves")
    player.presses("Swap sides")
    player.sees(death=11)
    player.tabs_to("To hit")
    player.sees(need=18)
    player.card_says("Foe: Defensive parry")


def test_a_slowed_and_prone_card_has_one_set_of_numbers_wherever_it_goes(player, new_player):
    player.saves_character("name=Hedda&level=7&hp=52&ac=3&weapon1=long-sword&bonus1=4")
    player.tabs_to("To hit")
    player.card_says("Hedda, long sword", "+4 to hit")
    player.sets(target_ac=10)
    player.tabs_to("Characters")
    for effect, chip in (("Slow", "Slowed"), ("Prone", "Prone ×")):
        player.presses("+ Effect")
        player.presses(effect)
        player.reads(chip)
    player.presses("Damage")
    player.presses("12")
    player.sees(hit1=-4, ac=7, hp=40)
    player.tabs_to("To hit")
    player.page.reload()
    player.sees(need=8)
    new_player().open(player.page.url.removeprefix(player.root)).sees(need=8)
    player.searches("trip")
    player.sees(need=8)
    player.page.go_back()
    player.opens_list()
    player.reads("AC 7 · 40/52 hp")
    player.presses("Open the card of Hedda")
    player.page.get_by_role("button", name="Slowed").tap()
    player.sees(hit1=0, ac=3)
    player.presses("As foe")
    player.card_says("Hedda, AC 3", "Foe: Prone +4")
    player.sees(need=13)


def test_a_restored_tab_knows_who_is_fighting(player):
    player.open("rules/to-hit/").picks("you", "Wren")
    player.sets(light="twilight", target_ac=10)
    player.sees(need=9)
    address = player.page.url.removeprefix(player.root)
    restored = player.in_another_tab()
    player.page.close(run_before_unload=True)
    restored.open(address).card_says("Wren", "Twilight")
    restored.tabs_to("Saves")
    restored.sees(reflex=8)


def test_no_example_or_link_of_the_site_changes_my_rule_set_or_shield(player):
    player.open("rules/armour-class/").sets(shield="large")
    charge = player.page.get_by_role("link", name="After a charge")
    expect(charge).to_be_hidden()
    player.chooses("Rule set", "Tactics")
    charge.tap()
    player.sees(ac=10, shield_covers=4)
    player.goes_to("rules/pin/")
    with player.changing_page():
        player.page.get_by_role("link", name="struggle of Strength", exact=True).tap()
    player.sees(free_attack="yes")


def test_what_the_other_rule_set_lacks_is_dropped_with_a_word(player):
    player.open("rules/to-hit/?rules=tactics").sets(target_ac=10, called_shot="difficult", charging=1)
    player.sees(need=16)
    player.chooses("Rule set", "Classic")
    player.sees(need=8)
    player.card_says("only Tactics has it: Called shot: Difficult")
    player.chooses("Rule set", "Tactics")
    player.sees(need=16)


def test_the_chooser_copes_with_thirty(player):
    player.has_saved(*(f"name=Orc {number}&group=monster" for number in range(27)))
    player.open("rules/to-hit/").picks("foe", "Orc 19")
    player.page.locator('[data-choose="foe"]').tap()
    chooser = player.page.get_by_role("dialog", name="Who is the foe?")
    expect(chooser.get_by_role("heading", level=3)).to_have_text(["Recent", "Foes", "Party"])
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    chooser.get_by_label("Filter").fill("ROG")
    expect(chooser.locator(".choices button")).to_have_text(["Wren Rogue 5"])
    player.drags_out_of(chooser.get_by_label("Filter"))
    expect(chooser).to_be_visible()
    player.page.touchscreen.tap(1, 1)
    expect(chooser).to_be_hidden()


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_from_a_tab_the_card_the_foe_and_the_die_are_on_the_first_screen(player, rules):
    player.open(f"rules/glossary/?rules={rules}", None)
    for saved in (False, True):
        for tab in ("Saves", "To hit"):
            player.tabs_to(tab)
            player.waits_for()
            pad, bar = (player.page.locator(part).bounding_box() for part in (".pad", ".tab-bar"))
            expect(player.answer).to_be_in_viewport(ratio=1)
            assert pad["y"] + pad["height"] <= bar["y"], (tab, saved)
        player.picks("you", "Wren")
        player.picks("foe", "Ogre")
