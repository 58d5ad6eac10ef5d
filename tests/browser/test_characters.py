"""Saved characters: using them, moving them, and never losing them."""

import json
from pathlib import Path
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

ALDRIC = "name=Aldric&level=7&str=17&ac=3&weapon1=long-sword&bonus1=2&weapon2=long-bow&bonus2=1"
OGRE = "name=Ogre&group=monster&hd=4%2B1&ac=5&size=large"
KEY = "ac-zero:/ac-zero/:character:"
FORMAT_1 = Path(__file__).with_name("characters-format-1.json")


def stored(player):
    return sorted(
        player.page.evaluate(
            "key => Object.keys(localStorage).filter((name) => name.startsWith(key)).map((name) => localStorage[name])",
            KEY,
        )
    )


def imports(player, content):
    with player.page.expect_file_chooser() as chooser:
        player.presses("Import")
    chooser.value.set_files({"name": "characters.json", "mimeType": "application/json", "buffer": content})


def exports(player):
    with player.page.expect_download() as download:
        player.presses("Export all")
    return Path(download.value.path()).read_bytes()


def test_a_shared_link_is_shown_and_saved_only_on_request(player, new_player):
    player.page.add_init_script("navigator.share = async ({ url }) => { window.shared = url }")
    player.saves_character(ALDRIC)
    player.presses("Share")
    friend = new_player().open(player.page.evaluate("window.shared").removeprefix(player.root))
    friend.sees(name="Aldric", thac0=14)
    assert stored(friend) == []
    friend.presses("Save")
    friend.reads("Saved Aldric.")
    assert stored(friend) == stored(player)
    player.sets(notes="Cursed")
    for answer, is_sent in (("Without notes", False), ("With notes", True)):
        player.presses("Share")
        player.presses(answer)
        assert ("notes=Cursed" in player.page.evaluate("window.shared")) == is_sent


def test_a_format_1_file_opens_whole(player):
    text = FORMAT_1.read_text("utf-8")
    player.open("characters/")
    imports(player, text.replace("\n", "\r\n").encode("utf-16"))
    player.reads("Imported 3 characters.")
    for encoding in ("utf-8", "utf-8-sig"):
        imports(player, text.encode(encoding))
        player.reads("already")
    exported = json.loads(exports(player))
    assert exported["format"] == 2
    for old, new in zip(json.loads(text)["characters"], exported["characters"], strict=True):
        assert new.items() >= old.items()
    player.presses("Open the card of Zoë")
    player.sees(thac0=16, magic=10, hit1=2, damage1="1d8+1", ac=3)


def test_format_1_keeps_its_numbers_in_storage_and_in_a_link(player):
    """Nothing was derived then, so Strength, Dexterity, magic and armour must not start to count."""
    brann = urlencode(json.loads(FORMAT_1.read_text("utf-8"))["characters"][0])
    same = {"ac": 10, "hit1": 0, "damage1": "1d8+1", "hit2": 0, "damage2": "1d6", "thac0": 14}
    player.open(f"characters/?format=1&{brann}").sees(**same)
    player.has_saved(brann).open("characters/?card=Brann").sees(**same)
    player.tabs_to("To hit")
    player.sets(target_ac=10)
    player.sees(need=4)
    player.goes_to("rules/shield-punch/")
    player.sees(damage="1d3+2")
    assert json.loads(stored(player)[0])["format"] == 1


def test_an_import_never_overwrites(player):
    player.saves_character(OGRE)
    before = json.loads(exports(player))
    imports(
        player, json.dumps(before | {"characters": [*before["characters"], {"name": "Ogre", "ac": "2"}, 7]}).encode()
    )
    player.reads(
        "Imported 1 character. Already here: 1. "
        "With the name of a different saved character, so both are kept: 1. Unreadable"
    )
    assert len(stored(player)) == 3
    player.presses("Replace Ogre")
    player.reads("Replaced.")
    player.reads("Fighter 1 · AC 2")
    assert len(stored(player)) == 2


def test_a_file_as_someone_has_edited_it(player):
    twice = {"name": "Mira", "level": 5, "elfsight": True, "ac": 0}
    imports(player.open("characters/"), json.dumps({"format": "2", "characters": [twice, twice]}).encode())
    player.reads("Imported 1 character. Already here: 1.")
    assert json.loads(stored(player)[0])["inputs"] == {"name": "Mira", "level": "5", "elfsight": "1", "ac": "0"}


def test_a_thousand_and_one_go_out_and_in_and_another_tab_leaves_the_list_alone(player, new_player):
    crowd = [{"name": f"Orc {number}", "group": "monster", "ac": "6"} for number in range(1001)]
    imports(player.open("characters/"), json.dumps({"format": 2, "characters": crowd}).encode())
    player.reads("Imported 1001 characters.")
    player.page.locator(".roster li").first.evaluate("row => { window.row = row }")
    other = player.in_another_tab().open("rules/to-hit/")
    other.presses("Increase Level")
    other.chooses("Rule set", "Tactics")
    player.page.wait_for_function("Object.values(localStorage).includes('tactics')")
    assert player.page.evaluate("row.isConnected")
    player.field("Filter").fill("orc 99")
    expect(player.page.locator(".roster li")).to_have_count(11)
    friend = new_player().open("characters/")
    imports(friend, exports(player))
    friend.reads("Imported 1001 characters.")


def test_a_file_that_will_not_do_is_refused(player, tmp_path):
    player.open("characters/", None)
    for content, message in [
        (b'{"format": 1, "characters": [{"name": "Cut', "cut short"),
        (b" " * 20_000_001, "over the limit of 20 MB"),
    ]:
        (tmp_path / "party.json").write_bytes(content)
        player.page.locator(".mounted [data-import]").set_input_files(tmp_path / "party.json")
        player.reads(message)
    assert stored(player) == []


def test_a_deletion_can_be_undone(player):
    player.saves_character(ALDRIC)
    before = stored(player)
    player.presses("Open the card of Aldric")
    player.presses("Delete")
    assert stored(player) == []
    expect(player.page.get_by_role("button", name="Undo deleting Aldric")).to_be_in_viewport()
    player.presses("Undo deleting Aldric")
    assert stored(player) == before


SPOIL_CACHES = """for (const name of "tabs tab addresses recent rules chosen: draft card answer:to-hit".split(" ")) {
    for (const storage of [localStorage, sessionStorage]) storage[`ac-zero:/ac-zero/:${name}`] = '{"state": 1}';
}"""


def test_damaged_and_newer_data_is_reported_kept_and_exported(player, new_player):
    entries = ['{"format":1,"inp', '{"format":3,"inputs":{"name":"Later"}}']
    player.open("", None).page.evaluate(
        "([key, all]) => all.forEach((text, id) => { localStorage[key + id] = text })", [KEY, entries]
    )
    player.saves_character(OGRE)
    player.reads("Unnamed is damaged")
    player.reads("Later was saved by a newer version")
    assert set(entries) < set(stored(player))
    other = new_player().open("characters/")
    imports(other, exports(player))
    other.reads("Imported 1 character.")
    assert stored(other) == stored(player)
    player.page.add_init_script(SPOIL_CACHES)
    assert b"Ogre" in exports(player.open("characters/"))
    player.open("rules/to-hit/").picks("foe", "Ogre")
    player.sees(thac0=20)


@pytest.mark.parametrize(
    "fault",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "for (const name of ['localStorage', 'sessionStorage']) "
        "Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError') } })",
    ],
    ids=["full", "blocked"],
)
def test_without_storage_the_calculators_go_on(player, fault):
    player.page.add_init_script(fault)
    player.open(f"characters/?{ALDRIC}")
    player.presses("Save")
    player.reads("Not saved. This browser's storage is full or blocked")
    player.open("rules/to-hit/?level=7").chooses("Rule set", "Tactics")
    player.goes_to("rules/sap/?has_hit=0")
    player.sees(need=8)


def test_two_tabs_lose_nothing(player):
    player.saves_character(ALDRIC)
    other = player.in_another_tab().open("characters/")
    other.presses("Edit Aldric")
    other.presses("Increase Level")
    other.presses("Save changes")
    other.reads("Saved Aldric.")
    player.presses("Decrease AC")
    player.presses("Save changes")
    player.reads("both versions are kept")
    expect(other.page.get_by_role("button", name="Edit Aldric")).to_have_count(2)
    assert {(each["inputs"]["level"], each["inputs"]["ac"]) for each in map(json.loads, stored(player))} == {
        ("8", "3"),
        ("7", "2"),
    }


def test_a_hostile_name_stays_text(player):
    name = "<img src=x onerror=alert(1)>\"'&amp;{thac0}" + "W" * 50
    player.saves_character(f"name={quote(name)}")
    expect(player.page.locator(".roster b")).to_have_text(name)
    expect(player.answer.locator(".headline")).to_have_text(name)
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    player.open("rules/to-hit/")
    player.picks("you", "onerror")
    player.card_says(name)
    expect(player.page.locator("article img")).to_have_count(0)
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_card_is_renamed_copied_and_cleared(player):
    player.saves_character(ALDRIC)
    player.field("Name").fill("Aldrik")
    player.presses("Save changes")
    player.reads("Renamed Aldric to Aldrik.")
    assert len(stored(player)) == 1
    player.presses("Keep both")
    player.presses("Reset")
    player.sees(name="Unnamed")
    player.presses("Undo")
    player.sees(name="Aldrik")
    player.presses("Open the card of Aldrik")
    player.presses("Copy")
    player.presses("Save")
    player.reads("Saved Aldrik (copy).")
    assert len(stored(player)) == 3


def test_a_fighter_is_entered_in_about_twenty_taps(player):
    player.has_saved(OGRE).open("characters/")
    expect(player.field("Name")).to_be_hidden()
    player.page.evaluate("window.taps = 0; addEventListener('pointerdown', () => { taps++ }, true)")
    player.presses("New card")
    for label, text in (("Name", "Brann"), ("Hit points", "52")):
        player.field(label).tap()
        player.page.keyboard.type(text)
    for label, picks in (("Level", [7]), ("Strength", [17, 15, 16, 9, 11])):
        player.field(label).tap()
        for pick in picks:
            player.page.locator(".picks").get_by_role("button", name=str(pick), exact=True).tap()
    player.sets(worn="chain-mail", weapon1="long-sword")
    player.chooses("Shield", "Medium")
    player.chooses("Skill (1)", "Specialised")
    player.presses("Save")
    player.sees(ac=3, hit1=2, damage1="1d8+3", hp=52)
    # Each of the two menus is opened and chosen from.
    assert player.page.evaluate("taps") + 4 <= 20


def test_a_card_follows_its_wounds_and_its_level(player, host):
    player.has_saved(f"{ALDRIC}&hp=38").open("rules/to-hit/").picks("you", "Aldric")
    player.sets(level=9)
    player.sees(thac0=12)
    player.tabs_to("Characters")
    player.reads("38/38")
    for taps, points in ((("Damage", "20"), "18/38"), (("Damage", "11"), "7/38"), (("Heal", "5"), "12/38")):
        for name in taps:
            player.presses(name)
        player.reads(points)
    player.presses("Undo")
    player.reads("7/38")
    player.presses("+ Effect")
    player.presses("Slow")
    player.reads("Slowed ×")
    player.page.reload()
    player.reads("7/38")
    player.tabs_to("To hit")
    player.sets(target_ac=10)
    player.sees(thac0=14, need=6)
    player.sets(level=9)
    player.sees(thac0=12)
    player.page.go_back()
    player.presses("Edit")
    player.sets(level=8, hp=45)
    player.presses("Save changes")
    player.reads("Saved Aldric.")
    player.tabs_to("To hit")
    player.sees(thac0=13)
    player.tabs_to("Fight")
    player.page.get_by_role("button", name="+ Aldric").tap()
    expect(player.page.locator('[data-conditions="slowed"]')).to_have_attribute("data-hp", "14")
    assert not any("reader" in path for path, _ in host.sent)


def test_an_edit_survives_a_reload(player):
    player.saves_character(ALDRIC)
    # As when the reload comes before the address has caught up.
    player.page.evaluate("history.replaceState = () => {}; 0")
    player.presses("Increase Level")
    player.page.reload()
    player.presses("Save changes")
    player.reads("Saved Aldric.")
    assert [json.loads(text)["inputs"]["level"] for text in stored(player)] == ["8"]


def test_saving_while_python_starts_touches_nobody_else(new_player, gate):
    player = new_player().open("characters/?name=Wren", "loading")
    imports(player, FORMAT_1.read_bytes())
    player.presses("Save")
    player.presses("Edit Ogre")
    gate.set()
    player.reads("Saved Wren.")
    assert {json.loads(text)["inputs"]["name"] for text in stored(player)} == {"Brann", "Ogre", "Wren", "Zoë"}


def test_exceptional_strength_is_saved_as_typed(player):
    player.saves_character("name=Brann&str=18/76")
    assert json.loads(stored(player)[0])["inputs"]["str"] == "18/76"
    player.sees(resist=13)


def test_a_half_filled_card_survives_a_change_of_tab(player):
    player.open("characters/").sets(name="Mira", worn="leather")
    player.tabs_to("Saves")
    player.tabs_to("Characters")
    player.sees(name="Mira", ac=8)


def test_a_newer_copy_offers_to_replace_the_saved_one(player):
    player.has_saved(ALDRIC).open("characters/?format=2&name=Aldric&level=8")
    player.presses("Replace Aldric")
    player.reads("Saved Aldric.")
    assert [json.loads(text)["inputs"] for text in stored(player)] == [{"name": "Aldric", "level": "8"}]


def test_a_weapon_that_the_dm_has_removed(player):
    player.has_saved("name=Ken&level=7&weapon1=katana&weapon2=club").open("characters/?card=Ken")
    player.sees(damage2="1d6")
    player.reads("No longer in the weapons table")
    player.tabs_to("To hit")
    player.card_says("Katana is no longer in the weapons table")


def test_pasting_stat_blocks(player, host):
    player.open("characters/").unfolds("Paste a stat block")
    assert not any("extras" in path for path, _ in host.sent)
    player.page.locator("#pasted").fill("6 Orcs: AC 6; HD 1; hp 5; Dmg 1-8\nBorer: AC 2; HD 3-8; Dmg 1-4/1-4/3-18")
    player.reads("Orcs ×6")
    expect(player.page.get_by_role("button", name="Save these")).to_be_disabled()
    player.page.get_by_label("How many does this one have?").fill("5")
    player.field("Name").first.fill("Guards")
    player.presses("Save these")
    with_defaults = json.loads(exports(player))
    with_defaults["characters"][1] |= {"hd": "1", "size": "medium"}
    imports(player, json.dumps(with_defaults).encode())
    player.reads("Imported 0 characters. Already here: 2.")
    player.reads("Guards ×6")
    player.presses("Open the card of Borer")
    player.sees(thac0=15, rate=3)
    player.page.get_by_role("button", name="Attack 3").tap()
    player.throws(15)
    player.reads("Your damage: 3d6.")
