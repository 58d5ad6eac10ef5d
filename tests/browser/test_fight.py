"""The fight by taps: whole rounds, the count of taps, and all the ways in which it could be lost."""

import json
import lzma
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_appearance import SMALL_TARGETS

PARTY = (
    "name=Brann&level=7&hp=52&ac=3&weapon1=long-sword&bonus1=2",
    "name=Ilse&group=mage&level=6&hp=15&ac=8&weapon1=dagger",
)
ORCS = "7 Orcs: AC 6; MV 9; HD 1; hp 20 each; Dmg 1-8"
HEAD = "ac-zero:/ac-zero/:fight"
IN_VIEW = """(element) => {
    const { top, bottom } = element.getBoundingClientRect();
    const bar = document.querySelector(".fight-bar");
    const limit = bar.contains(element) ? innerHeight : bar.getBoundingClientRect().top;
    return scrollY === 0 && top >= 0 && bottom <= limit;
}"""
FILL_STORAGE = """() => {
    localStorage.filler = "";
    for (const key of Object.keys(localStorage)) if (key.includes(":answer:")) localStorage.removeItem(key);
    for (let size = 2 ** 23; size >= 1; size /= 2) try { localStorage.filler += "x".repeat(size) } catch {}
}"""


class Dm:
    def __init__(self, player):
        self.player, self.page, self.taps = player, player.page, 0
        self.fight = self.page.locator("[data-fight]")

    def opens(self, address="fight/"):
        self.player.open(address, None)
        return self.waits()

    def starts(self, rules="classic"):
        self.player.has_saved(*PARTY)
        self.opens(f"fight/?{urlencode({'rules': rules, 'add': ORCS})}")
        self.player.reads("Orcs ×7")
        assert self.points == {}
        return self.presses("Add", "The whole party (2)", "Done")

    def waits(self):
        expect(self.fight).to_have_attribute("aria-busy", "false")
        return self

    def touches(self, control):
        """Without scrolling."""
        expect(control).to_be_enabled()
        assert control.evaluate(IN_VIEW), control
        control.tap()
        self.taps += 1
        return self.waits()

    def presses(self, *names):
        for name in names:
            self.touches(self.fight.get_by_role("button", name=str(name), exact=True))
        return self

    def targets(self, name):
        return self.touches(self.fight.locator(".targets button", has_text=name))

    def opens_creature(self, name):
        return self.touches(self.fight.locator('[data-view^="creature"]', has_text=name))

    def rolls(self, *entered):
        for name, face in entered:
            self.fight.locator(".order li", has_text=name).locator(".when").tap()
            self.waits().presses(face)
            if self.fight.get_by_role("button", name="Close").count():
                self.presses("Close")
        return self.presses("Roll initiative")

    def imports(self, file, report):
        self.player.tabs_to("Characters")
        self.page.locator(".mounted").get_by_label("File to import").set_input_files(file)
        self.player.reads(report)
        self.player.tabs_to("Fight")
        return self.waits()

    def kept(self, action):
        """Reopen, Delete or Restore, on the newest fight that is kept aside."""
        self.fight.locator("[data-kept]").get_by_role("button", name=action).first.tap()
        return self.waits()

    def stored(self, kind):
        return self.page.evaluate(
            "start => Object.keys(localStorage).filter((key) => key.startsWith(start))", HEAD + kind
        )

    @property
    def points(self):
        pairs = "all => Object.fromEntries(all.map(({ dataset }) => [dataset.name, Number(dataset.hp)]))"
        return self.page.locator("[data-creature]").evaluate_all(pairs)

    @property
    def acting(self):
        return self.page.locator("[data-acting]").get_attribute("data-name")


def test_a_whole_round_offline_with_a_reload_in_the_middle(new_player, host):
    dm = Dm(new_player(offline=True))
    dm.player.has_saved(*PARTY).open("", None).reads("Ready for offline.")
    host.stop()
    start, turns = dm.starts("tactics").points, []
    dm.presses("Roll initiative")
    while dm.page.locator("[data-acting]").count():
        turns.append(dm.acting)
        dm.targets("Brann" if "Orc" in turns[-1] else "Orc 7")
        if len(turns) == 5:
            before = dm.fight.inner_text()
            dm.page.reload()
            assert dm.waits().fight.inner_text() == before
        dm.presses(17, 1)
        if dm.fight.get_by_role("button", name="Roll all").count():
            dm.presses("Roll all")
        dm.presses("Next")
    assert len(turns) == 9
    assert dm.points["Brann"] < start["Brann"] and dm.points["Orc 7"] < start["Orc 7"]
    undo = dm.fight.get_by_role("button", name="Undo")
    while undo.is_enabled():
        undo.dispatch_event("click")
        dm.waits()
    assert dm.points == {}
    assert len(dm.presses("More", "Redo").points) == 7


def test_the_taps_of_an_attack_and_of_a_fireball(player):
    dm = Dm(player).starts().rolls(("Brann", 1), ("Ilse", 2), ("Orcs", 9))
    dm.taps = 0
    assert dm.targets("Orc 1").presses(11, 5, "Next").taps == 4 and dm.points["Orc 1"] == 15
    dm.taps = 0
    assert dm.targets("Orc 2").presses("Roll all", "Next").taps == 3 and dm.acting == "Orc 1"
    before, dm.taps = dm.points, 0
    dm.presses("More", "Many at once")
    for number in range(1, 8):
        dm.touches(dm.fight.get_by_label(f"Orc {number}"))
    assert dm.presses("6d6", "Go", "Roll all").taps == 12
    lost = {before[name] - points for name, points in dm.points.items() if "Orc" in name}
    assert min(lost) >= 3 and lost <= {max(lost), max(lost) // 2}
    assert dm.presses("Undo", "Undo").points == before

    for view in ("creature 8", "blast", "more"):
        dm.fight.evaluate("(fight, view) => { fight.querySelector('[data-view]').dataset.view = view }", view)
        dm.fight.locator("[data-view]").first.tap()
        dm.waits().fight.evaluate("fight => fight.querySelectorAll('details').forEach((fold) => { fold.open = true })")
        assert player.page.evaluate(SMALL_TARGETS) == [], view
        assert [each["id"] for each in Axe().run(player.page).response["violations"]] == [], view


def test_escape_closes_a_panel_and_leaves_the_fight_open(player):
    dm = Dm(player).starts().presses("More")
    player.reads("Many at once")
    dm.page.keyboard.press("Escape")
    expect(dm.fight.get_by_role("button", name="Many at once")).to_be_hidden()
    assert len(dm.presses("Roll initiative").points) == 9


def test_two_tabs_full_storage_and_names_that_look_like_markup(player):
    dm = Dm(player).starts()
    other = Dm(player.in_another_tab()).opens()
    dm.rolls(("Brann", 1), ("Ilse", 2), ("Orcs", 9))
    expect(other.page.locator("[data-acting]")).to_have_attribute("data-name", "Brann")
    other.waits().targets("Orc 1").presses("Damage only", 7)
    expect(dm.page.locator('[data-name="Orc 1"]')).to_have_attribute("data-hp", "13")

    stored = dm.page.evaluate("key => localStorage[key]", HEAD)
    dm.page.evaluate("window.put = Storage.prototype.setItem; Storage.prototype.setItem = () => { throw Error() }; 0")
    dm.waits().presses("More", "Who joins").page.locator("#pasted").fill("<i>Imp</i>: AC 2; HD 2; hp 9")
    dm.presses("Add").player.reads("storage is full or blocked")
    dm.player.tabs_to("Saves")
    dm.player.tabs_to("Fight")
    assert dm.waits().points["<i>Imp</i>"] == 9 and not dm.fight.locator("i").count()
    assert dm.page.evaluate("key => localStorage[key]", HEAD) == stored
    dm.page.evaluate("Storage.prototype.setItem = put; 0")
    dm.presses("Next")
    expect(other.page.locator('[data-name="<i>Imp</i>"]')).to_have_attribute("data-hp", "9")

    before, steps = dm.points, len(dm.stored("-step:"))
    assert len(dm.presses("More", "End fight").stored("-step:")) == steps + 1
    assert dm.presses("Undo").points == before
    dm.presses("Next").page.evaluate(FILL_STORAGE)
    dm.presses("More", "End fight").player.reads("the log of finished fights has been cleared")
    assert len(dm.stored("-step:")) == 1
    expect(other.page.locator("[data-creature]")).to_have_count(2)
    dm.page.evaluate("localStorage.more = 'x'.repeat(1000)")
    assert dm.presses("Undo").points == before


def test_a_fight_is_exported_and_one_that_cannot_be_read_is_kept(new_player, tmp_path):
    dm = Dm(new_player()).starts().presses("Roll initiative", "More")
    with dm.page.expect_download() as download:
        dm.presses("Export")
    download.value.save_as(file := tmp_path / "export.json")

    other = Dm(new_player())
    # Both have other ids on this device, and Brann has since gained hit points.
    cards = [{"format": 1, "inputs": dict(parse_qsl(query.replace("hp=52", "hp=60")))} for query in PARTY]
    other.player.open("rules/glossary/", None).page.evaluate(
        "all => all.forEach((card, n) => { localStorage[`ac-zero:/ac-zero/:character:${n}`] = JSON.stringify(card) })",
        cards,
    )
    other.imports(file, "Its fight is under Fight.")
    imported = dm.points | {"Brann": 60}
    assert (other.points, other.acting) == (imported, dm.acting)
    expect(other.presses("More").fight.locator("[data-kept]")).to_be_hidden()
    other.presses("Who joins")
    expect(other.fight.locator("[data-saved] button")).to_have_text([re.compile("Brann")])  # The file's older card
    other.presses("Done", "More", "End fight")
    for _ in range(2):
        assert len(other.imports(file, "which is kept aside").stored("-kept:")) == 1
    other.presses("More").player.reads("Round 1, kept")
    assert other.kept("Reopen").points == imported
    assert len(other.presses("More").stored("-kept:")) == 1
    assert other.kept("Delete").stored("-kept:") == []
    other.kept("Restore").page.evaluate(FILL_STORAGE)
    other.kept("Reopen").player.reads("There is no room")
    assert (other.points, len(other.stored("-kept:"))) == (imported, 1)
    other.page.evaluate("delete localStorage.filler")
    assert other.kept("Reopen").points == {"Brann": 60, "Ilse": 15}
    assert other.presses("Undo").points == imported

    head = json.loads(dm.page.evaluate("key => localStorage[key]", HEAD))
    spoiled = {"{": "is damaged", json.dumps(head | {"format": 2}): "newer version"}
    spoiled[json.dumps(head | {"state": head["state"] | {"at": 99}})] = "is damaged"
    spoiled = {json.dumps(head | {"state": head["state"] | {"version": 3}}): "newer version"} | spoiled
    for text, report in spoiled.items():
        dm.player.tabs_to("Home")
        dm.page.evaluate("([key, text]) => { localStorage[key] = text }", [HEAD, text])
        dm.player.tabs_to("Fight")
        dm.player.reads(report)
        assert dm.page.evaluate("key => localStorage[key]", HEAD) == text
    dm.player.presses("Keep it aside, and start another")
    dm.player.reads("Who is fighting?")
    assert any(json.dumps(text) in kept for kept in dm.page.evaluate("Object.values(localStorage)"))
    dm.waits().kept("Reopen").player.reads("is damaged")
    assert (dm.page.evaluate("key => localStorage[key]", HEAD), dm.stored("-kept:")) == (text, [])


def test_the_roster_and_fight_that_a_release_stored_open_whole(player):
    released = json.loads(Path(__file__).with_name("stored-e937653.json").read_text("utf-8"))
    player.open("rules/glossary/", None).page.evaluate(
        "all => Object.entries(all).forEach(([name, text]) => { localStorage[`ac-zero:/ac-zero/:${name}`] = text })",
        released["storage"],
    )
    dm = Dm(player).opens()
    assert (dm.points, dm.acting) == (released["hit_points"], released["acting"])
    assert dm.presses("More", "Redo").points["Troll"] == released["hit_points"]["Troll"] - 3
    undo = dm.fight.get_by_role("button", name="Undo")
    while dm.points["Ilse"] < 15:
        undo.dispatch_event("click")
        dm.waits()
    assert (dm.acting, dm.points["Orc 1"]) == ("Troll", -6)
    for name, figures in released["figures"].items():
        player.goes_to("rules/glossary/")
        player.opens_card(name)
        player.sees(**{key: figure for key, figure in figures.items() if key not in ("ac_rear", "rate", "hp")})


def test_the_cards_encounter_and_running_spells_that_the_last_release_stored_open_whole(player):
    released = json.loads(lzma.decompress((Path(__file__).parents[1] / "rules/stored-40ac502.json.xz").read_bytes()))
    player.open("rules/glossary/", None).page.evaluate(
        "all => Object.entries(all).forEach(([name, text]) => { localStorage[`ac-zero:/ac-zero/:${name}`] = text })",
        released["storage"],
    )
    player.in_another_tab().open("rules/to-hit/").card_says("Brann", "Troll", "Bless +1")
    dm = Dm(player).opens()
    assert (dm.points, dm.acting) == (released["hit_points"], released["acting"])
    assert dm.presses("Undo", "More", "End fight").fight.get_by_role("button", name="Start: The ford").count() == 1


def test_nothing_of_the_fight_loads_on_a_rule_page(player, host):
    player.open("rules/to-hit/").throws(12)
    player.waits_for()
    assert [path for path, _ in host.sent if "fight" in path or "extras" in path] == []


def test_a_long_encounter_is_sent_as_a_link_with_its_answers(player, new_player):
    player.page.add_init_script("navigator.share = async ({ url }) => { window.shared = url }")
    Dm(player).opens().page.locator("#pasted").fill(f"Newt: AC 14; HD 2; hp 9; D 14\n{'It is wet. ' * 900}\n\n{ORCS}")
    player.chooses("Ascending AC", "Convert: AC 14 becomes 6")
    player.presses("Use 1d4")
    player.field("Leave out").last.tap()
    player.presses("Send this as a link")
    address, _, fragment = player.page.evaluate("window.shared").removeprefix(player.root).partition("#")
    assert (address, len(fragment) > 9000) == ("fight/?rules=classic", True)
    friend = Dm(new_player()).opens(f"{address}#{fragment}")
    assert friend.presses("Add").points == {"Newt": 9}
    friend.player.reads("AC 6")
    assert "#" not in friend.page.url


def test_the_taps_of_a_spell_a_breath_and_a_save(player):
    player.has_saved("name=Ilse&group=mage&level=6&hp=99&power1=magic-missile")
    hound = "Hound: AC 4; HD 9; hp 60; Dmg 1-6; SA breathes fire for 3d6, paralysis for 1d4 rounds; ML 9"
    dm = Dm(player).opens(f"fight/#{urlencode({'add': hound})}")
    dm.presses("Add").touches(dm.fight.get_by_role("button", name="+ Ilse")).presses("Done").taps = 0
    dm.opens_creature("Ilse").presses("Magic missile")
    # The hound goes last, so that nobody acts between its choice and its breath. Entering its die is not counted.
    dm.rolls(("Hound", 10)).taps -= 1
    dm.fight.get_by_label("Hound", exact=True).tap()
    assert dm.presses("Roll it").taps == 4 and 45 <= dm.points["Hound"] <= 54
    assert dm.presses("Next").acting == "Hound"
    dm.taps = 0
    dm.presses("Breath").fight.get_by_label("Ilse", exact=True).tap()
    assert dm.presses("Roll it").taps == 2 and dm.points["Ilse"] < 99
    dm.taps = 0
    dm.opens_creature("Ilse").touches(dm.fight.get_by_role("button", name="Willpower"))
    assert dm.presses(20).taps == 3
    player.reads("Ilse: saves (20")
