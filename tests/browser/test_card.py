"""The card can be trusted without reading the form, and a tap counts once."""

from playwright.sync_api import expect


def test_many_chips_fold_and_leave_the_die_on_the_first_screen(player):
    flags = ("higher_ground", "invisible", "off_balance", "prone", "surprised", "from_prone", "elfsight")
    player.open(f"rules/to-hit/?bonus=2&light=no-moon&weather=dense-fog&{'=1&'.join(flags)}=1")
    for page in ("To hit", "Saves"):
        pad, bar = (player.page.locator(part).bounding_box() for part in (".pad", ".tab-bar"))
        assert pad["y"] + pad["height"] <= bar["y"], page
        if page == "To hit":
            player.presses("7 more")
            player.presses("Remove Dense fog or blizzard −3")
            expect(player.answer.get_by_role("button", name="Remove")).to_have_count(9)
            player.tabs_to("Saves")
            player.sets(bonus=1, str=17, dex=17, con=17, wis=17)
            player.card_says("2 more")


def test_fighter_7_against_ac_5_is_five_taps_from_home_with_no_keyboard(player):
    player.open("", None).page.locator(".launcher").get_by_role("link", name="To hit").tap()
    for label, value in (("Level", "7"), ("Foe's AC", "5")):
        player.field(label).tap()
        expect(player.field(label)).not_to_be_focused()
        player.page.get_by_role("group", name=f"Pick {label}").get_by_role("button", name=value, exact=True).tap()
    player.sees(need=9)
    player.field("Level").tap()
    player.presses("Type")
    player.page.keyboard.type("25")
    player.sees(thac0=1)


def test_a_plus_is_entered_once_and_a_link_holds_the_whole_bonus(player):
    player.open("rules/knockdown/?rules=tactics&level=7&weapon=morning-star&target_ac=5").sets(weapon_magic=4)
    player.sees(need=5, die=12)
    player.sets(bonus="−1", skill="specialised")
    player.sees(need=5)
    player.card_says("−1 to hit", "Weapon +4", "Specialised +1")
    assert (player.query["bonus"], player.query["damage_bonus"]) == ("4", "2")
    player.open("rules/disarm/?bonus=3&weapon_magic=2").sees(need=11)
    expect(player.field("Bonus to hit")).to_have_value("1")
    player.open("rules/attacks/?level=7&specialist=1&hasted=1").sees(rate=4, drawing=2)
    player.sets(skill="proficient")
    player.sees(rate=3, drawing=3)
    player.goes_to("rules/initiative/?rules=tactics")
    player.sees(phases="Very fast, Fast, Very slow")


def test_a_double_tap_counts_once_but_a_stepper_takes_both(new_player):
    player = new_player(hasty=True).open("rules/disarm/?level=9&target_ac=7")
    player.page.get_by_role("button", name="Increase Level").dblclick()
    player.sees(need=7)
    player.page.locator(".pad").get_by_role("button", name="15", exact=True).dblclick(delay=40)
    player.sees(after_roll="4/5")
    assert "then" not in player.query

    player.open("fight/?add=3 Orcs: AC 6; HD 1; Dmg 1-8", None)
    for name in ("Add", "Done", "Roll initiative", "Next"):
        expect(control := player.page.get_by_role("button", name=name, exact=True)).to_be_enabled()
        control.dblclick(delay=40)
        expect(player.page.locator("[data-fight]")).to_have_attribute("aria-busy", "false")
        # The next tap is meant.
        player.page.wait_for_timeout(350)
    expect(player.page.locator("[data-creature]")).to_have_count(3)
    expect(player.page.locator("[data-acting]")).to_have_attribute("data-name", "Orc 2")
