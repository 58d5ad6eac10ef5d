"""Every page on a small screen, to a screen reader, and on paper."""

import io
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

from tests.asking import SITE_URL

UNFOLD = "document.querySelectorAll('.calculator details').forEach((group) => { group.open = true })"
SMALL_TARGETS = """
    [...document.querySelectorAll("article button, .calculator form :is(input, select, summary), [name=rule-set]")]
    .filter((control) => control.offsetParent && Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""
SCROLLING = """[...document.querySelectorAll("article :is(div, section, pre, code)")]
    .filter((each) => getComputedStyle(each).overflowX === "auto")
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className)"""
CUED = """[...document.querySelectorAll(".rule-table")].filter((frame) => frame.offsetParent)
    .filter((frame) => parseFloat(getComputedStyle(frame.querySelector("caption"), "::after").width) > 0)
    .map((frame) => frame.className)"""
PRINTED_WIDTHS = {"A4": 710, "Letter": 732}
"""In pixels, between the margins."""
OVERFLOWING = """[...document.querySelectorAll(".dm-screen :is(.rule-table, th, td)")]
    .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"""
SAMPLE = (
    "",
    "rules/to-hit/?level=7&light=no-moon&roll=12",
    "rules/sap/?damage=x",
    "rules/options/",
    "rules/round/",
    "rules/classic/",
    "rules/tactics/",
    "rules/item-save/",
    "rules/differences/",
    "characters/",
    "dm-screen/tactics/",
    "manual/house-rules/",
)


def settle(player):
    player.page.wait_for_function("!document.querySelector('[data-state=loading]')")
    player.page.evaluate(UNFOLD)


def sheets(player, paper):
    return [
        " ".join(sheet.extract_text().split()) for sheet in PdfReader(io.BytesIO(player.page.pdf(format=paper))).pages
    ]


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_no_page_scrolls_sideways_or_has_a_small_control(player, site, rules):
    player.saves_character("name=Al")
    player.open(f"?rules={rules}", None)
    for page in sorted(site.glob("*/**/index.html")):
        player.goes_to(f"{page.parent.relative_to(site).as_posix()}/")
        settle(player)
        assert player.page.evaluate("document.documentElement.scrollWidth") == 360, page
        assert player.page.evaluate(SMALL_TARGETS) == [], page
        assert player.page.evaluate(SCROLLING) + player.page.evaluate(CUED) == [], page
    player.goes_to(f"dm-screen/{rules}/")
    player.page.set_viewport_size({"width": 280, "height": 740})
    assert player.page.evaluate(CUED) == player.page.evaluate(SCROLLING) != []
    player.goes_to("rules/weapons/")
    headings = [
        heading.replace("\N{SOFT HYPHEN}", "") for heading in player.page.locator("thead th:visible").all_inner_texts()
    ]
    assert headings == ["Weapon", "Damage", "To Large", "Size", *(["Phase", "Knockdown"] if rules == "tactics" else [])]


def test_the_pad_stays_put_from_one_throw_to_the_next(player):
    player.open("rules/to-hit/?rules=tactics&level=9&weapon=long-sword&target_hp=9")
    place = player.page.locator(".pad .roll").bounding_box()
    for face in (12, 5, 8, 3):
        player.throws(face)
        player.waits_for()
        assert player.page.locator(".pad .roll").bounding_box() == place, face


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(new_player, scheme):
    """Each scheme takes half of the pages, and the rule sets take those in turns."""
    player = new_player(color_scheme=scheme, reduced_motion="reduce")
    player.has_saved("name=Aldric&weapon1=club").open("rules/glossary/", None)
    for number, address in enumerate(SAMPLE[scheme == "dark" :: 2]):
        player.chooses("Rule set", ("Classic", "Tactics")[number % 2])
        player.goes_to(address)
        settle(player)
        violations = Axe().run(player.page).response["violations"]
        assert [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in violations] == [], address


def check_printing(player, rules, most):
    """On both papers: no table is split, cut off or run into its neighbour, and no sheet is all but empty."""
    player.open(f"dm-screen/{rules}/", None)
    # A mark at each end of each table shows which sheet that end is printed on.
    tables = player.page.evaluate("""[...document.querySelectorAll(".dm-screen .figures-table")].map((table, index) => {
        const mark = (end) => `<span style="position:absolute;font-size:1px">[${index}${end}]</span>`;
        table.caption.insertAdjacentHTML("afterbegin", mark("top"));
        table.querySelector("tbody tr:last-child th").insertAdjacentHTML("afterbegin", mark("end"));
    }).length""")
    player.page.emulate_media(media="print")
    for paper, width in PRINTED_WIDTHS.items():
        player.page.set_viewport_size({"width": width, "height": 1000})
        assert player.page.evaluate(OVERFLOWING) == [], (rules, paper)
        printed = sheets(player, paper)
        assert 2 <= len(printed) <= most and len(printed[-1]) > 300, (rules, paper)
        assert f"DM screen: {rules.title()}" in printed[0] and "Scroll for more" not in " ".join(printed)
        assert ("With no move" in " ".join(printed)) == (rules == "tactics")
        ends = [
            [set(re.findall(rf"\[(\d+){end}\]", sheet.replace(" ", ""))) for sheet in printed] for end in ("top", "end")
        ]
        assert ends[0] == ends[1] and sum(map(len, ends[0])) == tables > 10
    return " ".join(printed)


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_the_dm_screen_prints_whole_as_it_stands_and_with_a_dms_changes(new_player, host, house_site, rules):
    player = new_player(first_visit=True, color_scheme="dark", is_mobile=False)
    assert SITE_URL in check_printing(player, rules, most=4)
    assert player.page.locator(".screen-heading svg").count() == 1
    host.sites["ac-zero"] = house_site
    player = new_player(first_visit=True, is_mobile=False)
    assert "Blinded" in check_printing(player, rules, most=5)


def test_a_card_and_a_rule_print_without_their_controls(player):
    player.has_saved("name=Aldric&level=7&weapon1=long-sword&weapon2=long-bow").open("characters/?card=Aldric")
    (card,) = sheets(player, "A4")
    assert all(words in card for words in ("Aldric", "THAC0", "Willpower", "Long bow", "From the tables"))
    assert not any(words in card for words in ("Export", "Share", "Reset"))
    page = " ".join(sheets(player.open("rules/sap/"), "Letter"))
    assert "temporary" in page and "Reset" not in page
