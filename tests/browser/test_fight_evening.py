"""A fight from preparing it to sharing the spoils, on a phone, with the players' view beside it."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_appearance import SMALL_TARGETS
from tests.browser.test_fight import IN_VIEW, Dm

NAMES = ("Brann", "Hedda", "Ilse", "Pim", "Wren")
PARTY = [f"name={name}&level=5&hp=90&ac=4&weapon1=long-sword" for name in NAMES]
GNOLLS = "9 Gnolls: AC 5; MV 9; HD 2; hp 12 each; Dmg 2-8; XP 35"


def is_sound(page):
    assert page.evaluate(SMALL_TARGETS) == [] and page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert [(each["id"], each["nodes"][0]["html"]) for each in Axe().run(page).response["violations"]] == []


def prepares(dm):
    dm.player.has_saved(*PARTY, "name=Ogre&group=monster&hd=4&hp=19&notes=Bribable")
    dm.opens().page.locator("#pasted").fill(GNOLLS)
    dm.player.reads("Gnolls ×9")
    dm.fight.get_by_text("Save it for later").tap()
    dm.fight.get_by_label("Its name").fill("The <i>ford</i>")
    dm.player.presses("Save encounter")
    dm.player.reads("The encounter is saved.")
    return dm


def a_round(dm):
    """The players throw their own dice, and each hits."""
    dm.taps = 0
    dm.touches(dm.fight.locator(".party .when").first).presses(1, 1, 1, 1, 1, "Roll initiative")
    while dm.page.locator("[data-acting]").count():
        if "Gnoll" in dm.acting:
            dm.touches(dm.fight.locator("[data-view=volley]")).presses("Roll them all")
        else:
            if dm.fight.locator(".pad").is_hidden():
                dm.targets(f"Gnoll {NAMES.index(dm.acting) + 1}")
            assert all(each.evaluate(IN_VIEW) for each in dm.fight.locator("[data-creature]").all())
            dm.presses(18, 6)
        dm.presses("Next")
    return dm.taps


def test_five_against_nine_from_a_saved_encounter_to_the_summary(player):
    player.page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    player.page.add_init_script("navigator.clipboard.writeText = async (text) => { window.copied = text }")
    dm = prepares(Dm(player))
    player.tabs_to("Home")
    player.tabs_to("Fight")
    assert len(dm.waits().presses("Start: The <i>ford</i>").points) == 14
    seen = player.in_another_tab().open("fight/?view=players", None).page
    player.page.bring_to_front()
    assert a_round(dm) <= 35 and dm.points["Gnoll 1"] == 6
    expect(seen.locator('[data-name="Gnoll 1"]')).to_have_text("Gnoll 1 badly hurt")
    is_sound(seen)

    dm.touches(dm.fight.locator("[data-view^=group]"))
    dm.fight.get_by_role("button", name="Gnoll 9").tap()
    dm.player.presses("Hidden from players")
    expect(seen.locator("[data-creature]")).to_have_count(13)
    dm.waits().player.presses("Close")
    dm.waits().rolls(("Gnolls", 1), *((name, 9) for name in NAMES))
    before = dm.points
    dm.presses("All 9 attack", "Roll them all").page.reload()
    dm.waits().touches(dm.fight.locator(".volley button").first).presses(20)
    expect(dm.fight.locator(".volley > div").first).to_contain_text("Hit")
    is_sound(dm.page)
    assert dm.presses("Undo").points == before
    dm.page.add_style_tag(content="html { font-size: 250% !important }")
    is_sound(dm.page)

    player.tabs_to("Home")
    player.reads("Under way: round 2")
    dm.opens()
    while dm.acting != "Brann":
        dm.presses("Next")
    dm.presses(18, 6, "More", "End fight")
    expect(dm.fight.locator("[data-summary]")).to_have_attribute("data-xp", "35")
    player.presses("Copy as text")
    assert "• Brann: dealt 12, took " in dm.page.evaluate("copied")
    is_sound(dm.page)
    dm.fight.get_by_role("button", name="Undo").press("Enter")
    assert len(dm.waits().points) == 14


def test_an_encounter_goes_by_link_and_by_export(player, new_player, tmp_path):
    player.page.add_init_script("navigator.share = async ({ url }) => { window.shared = url }")
    dm = prepares(Dm(player))
    dm.fight.locator("[data-counts]").get_by_label("Ogre").fill("2")
    player.presses("Save encounter")
    dm.presses("Send: Ogre").player.presses("Without notes")
    assert "Bribable" not in player.page.evaluate("shared")
    friend = Dm(new_player()).opens(player.page.evaluate("shared").removeprefix(player.root))
    assert friend.presses("Start: Ogre").points == {"Ogre 1": 19, "Ogre 2": 19}
    with dm.page.expect_download() as download:
        dm.presses("Delete: Ogre", "Save: Ogre", "More", "Export")
    download.value.save_as(file := tmp_path / "export.json")
    for _ in range(2):
        friend.imports(file, "It has 2 encounters")
    expect(friend.presses("More", "Who joins").fight.locator("[data-prepared] b")).to_have_text(
        ["Ogre", "The <i>ford</i>"]
    )


def test_monsters_by_name_from_an_empty_fight_to_a_calculator(player, host):
    dm = Dm(player).opens()
    assert not any("list-monsters" in path for path, _ in host.sent)
    box = dm.touches(dm.page.locator("#pasted")).page.locator("#pasted")
    box.press_sequentially("4 gnolls and an ogre")
    player.reads("HD 4+1")
    dm.presses("Add")
    assert dm.taps == 2 and list(dm.points) == ["Gnoll 1", "Gnoll 2", "Gnoll 3", "Gnoll 4", "Ogre"]

    box.fill("60 wolves and 60 bugb")
    player.presses("Bugbear")
    expect(box).to_have_value("60 wolves and 60 Bugbear")
    player.reads("Bugbear ×60")
    dm.fight.get_by_text("Save it for later").tap()
    player.presses("Save encounter")
    player.reads("Not saved. A fight holds at most 100")
    box.fill("6 wolves")
    player.reads("Wolf ×6")
    player.presses("Save encounter")
    player.presses("Edit: Wolf")
    player.field("Its name").fill("The den")
    dm.fight.locator("[data-counts]").get_by_label("Wolf").fill("3")
    player.presses("Save encounter")
    expect(dm.fight.locator("[data-prepared] p")).to_have_text(["The denWolf ×3"])

    player.tabs_to("To hit")
    dm.page.locator('[data-choose="foe"]').tap()
    player.field("Filter by name").fill("trol")
    dm.page.get_by_role("dialog").get_by_role("button", name="Troll AC 4").tap()
    player.sees(need=16)
    dm.page.reload()
    player.sees(need=16)
