"""Saved characters: using them, moving them, and never losing them."""

import json
from pathlib import Path
from urllib.parse import quote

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


def test_making_a_character_by_hand(player):
    player.open("characters/")
    player.presses("Save")
    player.reads("Name takes at least one letter")
    player.field("Name").fill("Mira")
    player.chooses("Class", "Rogue")
    player.field("Level").fill("x")
    player.presses("Save")
    player.reads("Not saved. Level takes")
    player.field("Level").fill("5")
    player.presses("Save")
    player.reads("Saved Mira.")
    player.presses("Increase Level", 2)
    player.presses("Save changes")
    player.sees(thac0=17, reflex=11, rate=1)
    player.page.wait_for_function('Object.values(localStorage).some((text) => text.includes(\'"level":"7"\'))')
    assert stored(player) == ['{"format":1,"inputs":{"group":"rogue","level":"7","name":"Mira"}}']


def test_either_side_can_be_chosen_and_is_remembered(player):
    player.has_saved(ALDRIC, OGRE).open("rules/to-hit/?light=no-moon")
    player.picks("you", "Aldric")
    player.picks("foe", "Ogre")
    player.sees(need=10)
    player.presses("Swap sides")
    player.sees(thac0=17, need=17)
    later = player.in_another_tab().open("rules/knockdown/?rules=tactics")
    later.sees(die=10, chance="7/100")
    later.picks("you", "New")
    later.sees(die=8, need=15)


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_format_1_file_opens_whole(player, encoding):
    text = FORMAT_1.read_text("utf-8")
    player.open("characters/")
    imports(player, text.replace("\n", "\r\n").encode(encoding))
    player.reads("Imported 2 characters.")
    assert json.loads(exports(player)) == json.loads(text)
    player.presses("Open the card of Zoë")
    player.sees(thac0=16, magic=10)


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


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" " * 1_000_001, "over the limit of 1 MB"),
        (json.dumps({"format": 1, "characters": [{}] * 1001}).encode(), "over the limit of 1000 characters"),
        (b'{"format": 1, "characters": [{"name": "Cut', "damaged"),
        (b"null", "damaged"),
        (b'{"format": 2, "characters": []}', "newer version"),
    ],
    ids=["large", "many", "cut short", "not ours", "newer"],
)
def test_a_file_that_will_not_do_is_refused(player, content, message):
    imports(player.open("characters/", None), content)
    player.reads(message)
    assert stored(player) == []


def test_a_deletion_can_be_undone(player):
    player.saves_character(ALDRIC)
    before = stored(player)
    player.presses("Delete Aldric")
    assert stored(player) == []
    player.presses("Undo deleting Aldric")
    assert stored(player) == before


def test_damaged_and_newer_data_is_reported_kept_and_exported(player, new_player):
    entries = ['{"format":1,"inp', '{"format":2,"inputs":{"name":"Later"}}']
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
    player.open("rules/to-hit/").sees(need=10)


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
    player.goes_to("rules/sap/")
    player.sees(need=8)


def test_two_tabs_lose_nothing(player):
    player.saves_character(ALDRIC)
    other = player.in_another_tab().open("characters/")
    other.presses("Open the card of Aldric")
    other.presses("Increase Level")
    other.presses("Save changes")
    other.reads("Saved Aldric.")
    player.presses("Decrease AC")
    player.presses("Save changes")
    player.reads("both versions are kept")
    expect(other.page.get_by_role("button", name="Delete Aldric")).to_have_count(2)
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


def test_typing_over_a_saved_card_makes_a_new_character(player):
    player.saves_character(ALDRIC)
    player.field("Name").fill("Wren")
    player.presses("Save")
    player.reads("Saved Wren. The earlier Aldric is kept too.")
    assert len(stored(player)) == 2


def test_an_edit_survives_a_reload(player):
    player.saves_character(ALDRIC)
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
    assert {json.loads(text)["inputs"]["name"] for text in stored(player)} == {"Ogre", "Wren", "Zoë"}


def test_exceptional_strength_is_saved_as_typed(player):
    player.saves_character("name=Brann&str=18/76")
    assert json.loads(stored(player)[0])["inputs"]["str"] == "18/76"
    player.sees(resist=13)
