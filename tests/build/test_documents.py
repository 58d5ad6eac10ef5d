"""The two documents' pages, and the one statement of each rule."""

import json
import re

import pytest

from publishing.files import SOURCE
from publishing.search.corpus import CORPUS
from tests.asking import values
from tests.build.test_site import text_of

ACTIONS = (
    "Called shot|Disarm|Expert disarm|Grab|Hold attack|"
    "Defensive parry|Parry|Pin|Pull or trip|Sap|Shield-punch|Shield-rush|Strike"
)


def html_of(site, page):
    return (site / page / "index.html").read_text("utf-8").partition("<article")[2].partition("</article>")[0]


def test_classic_is_in_its_own_order(site):
    headings = re.findall(r'<h2 id="[^"]*"><a[^>]*>(.*?)</a>', html_of(site, "rules/classic"))
    assert headings[:13] == ACTIONS.split("|") and headings[-2:] == ["Saving throws", "Item saves"]


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_a_document_shows_all_its_own_figures_and_no_others(rules):
    source = (SOURCE / f"docs/rules/{rules}.md").read_text("utf-8")
    assert set(re.findall(r"\b(classic|tactics|published|rulings)\.\w", source)) == {rules}


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_a_document_has_no_published_table_and_no_other_set(site, rules):
    assert not re.search(
        r'\((published|ruling)\)|class="only ',
        html_of(site, f"rules/{rules}").partition("Previous and next")[0].rpartition("<nav")[0],
    )


def test_one_statement_serves_the_document_the_page_search_and_the_screen(house_site):
    sentence = "each point is a 5% chance, up to 40% (normally 60%)."
    for page in ("rules/classic", "rules/sap", "rules/actions", "dm-screen/classic"):
        assert sentence in text_of(house_site, page), page
    assert sentence in (house_site / CORPUS).read_text("utf-8")
    sources = [path.read_text("utf-8") for path in (SOURCE / "docs").rglob("*.md")]
    assert sum("each point is a" in source for source in sources) == 1


def test_a_house_rule_has_no_mark_on_its_own_page(site):
    boxes = [
        box
        for page in site.glob("rules/*/index.html")
        for box in re.findall(r'(?s)<div class="house-rule (?!added).*?</div>', page.read_text("utf-8"))
    ]
    assert len(boxes) > 40 and not any('class="origin"' in box for box in boxes)


@pytest.mark.parametrize("page", ["rules/to-hit", "rules/classic", "dm-screen/classic", "dm-screen/tactics"])
def test_a_changed_condition_reaches_every_table(house_site, page):
    text = text_of(house_site, page)
    assert "Foe stunned +2 (normally +4)" in text and "Foe floored (normally prone) +4" in text
    assert "Foe asleep or held +8 (added)" in text and "is automatic" not in text


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_a_screen_prints_what_the_dm_added(house_site, rules):
    text = text_of(house_site, f"dm-screen/{rules}")
    assert all(words in text for words in ("Blinded", "Warded", "Floored", "2d4 (normally 1d8)", "21+"))


def test_search_has_no_old_number(house_site):
    pages = {page["address"]: str(page) for page in json.loads((house_site / CORPUS).read_text("utf-8"))}
    assert (
        "Foe stunned: To hit +2 (normally +4)" in pages["rules/to-hit/"] and "Ice knife" in pages["rules/spell-list/"]
    )
    assert [
        page
        for page, words in pages.items()
        if page.startswith("rules/") and re.search(r"up to 60%|stunned[^.]*: To hit \+4", words)
    ] == []


def test_every_condition_says_something(site):
    entries = re.findall(r"(?s)<dt id=[^>]*>(.*?)</dt>\s*<dd>(.*?)</dd>", html_of(site, "rules/conditions"))
    assert len(entries) > 50 and [name for name, words in entries if not re.sub("<[^>]*>", "", words).strip()] == []


@pytest.mark.parametrize(
    ("switch", "name", "query", "key", "usual", "without"),
    [
        ("critical_hits", "to-hit", "rules=tactics&level=9&target_ac=8", "critical", "3/20", "0"),
        ("critical_hits", "to-hit", "rules=tactics&level=9&target_ac=8&covering=1", "critical", "1/4", "1/4"),
        ("specialist_attacks", "attacks", "level=7&specialist=1", "rate", "2", "3/2"),
        ("rear_defences", "to-hit", "facing=rear&target_ac=4&target_shield=medium", "need", "13", "14"),
    ],
)
def test_an_addition_to_an_ordinary_attack_can_be_switched_off(house, switch, name, query, key, usual, without):
    book = house(f"rulings.{switch} = false").book
    assert (values(name, query).get(key), values(name, query, book).get(key, "0")) == (usual, without)
