"""The built site, as files."""

import json
import lzma
import re
from html import unescape
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest

from calculators.rules.files import standard_book
from calculators.views.catalogue import find, names
from publishing.errors import BuildError
from publishing.figures import Figure
from publishing.files import SOURCE, read_tree
from publishing.house_rules.keys import SECTIONS, leaves
from publishing.house_rules.loading import load_house_rules
from publishing.pages import render_pages
from publishing.runtime.archives import can_compile, unzipped
from publishing.runtime.download import pyodide_package
from publishing.runtime.linkage import SPARED
from publishing.runtime.unread_tables import without_unread_tables
from publishing.search.corpus import CORPUS
from publishing.theme_styles import UNUSED_PARTS, trimmed_sheet
from tests.asking import EXAMPLES, SITE_URL, ask, rendered

BOOK = standard_book()


def text_of(site, page):
    article = (site / page / "index.html").read_text("utf-8").partition("<article")[2].partition("</article>")[0]
    return " ".join(unescape(re.sub(r"<[^>]+>", "", article)).split())


def broken(site, base, html):
    """The addresses in `html` that lead to no file, or to no anchor in it."""
    for address in set(re.findall(r'(?:href|src)="([^"]*)"', html)):
        url = urlsplit(urljoin(base, unescape(address)))
        path = url.geturl().removeprefix(SITE_URL).partition("#")[0].partition("?")[0]
        file = site / re.sub(r"(^|/)$", r"\1index.html", path)
        if not file.is_file() or (url.fragment and f'id="{url.fragment}"' not in file.read_text("utf-8")):
            yield address


def test_every_link_and_asset_is_within_the_site(site):
    pages = read_tree(site, "*.html")
    assert len(pages) > 50
    assert [(name, link) for name, page in pages.items() for link in broken(site, SITE_URL + name, page.decode())] == []


def test_every_address_that_the_release_linked_to_still_leads_somewhere(site):
    """Each line of the file is a page, and then its anchors."""
    pages = [line.split() for line in Path(__file__).with_name("released-addresses.txt").read_text().splitlines()]
    links = "".join(f'href="{page}#{anchor}"' for page, *anchors in pages for anchor in ("", *anchors))
    assert len(pages) > 60 and list(broken(site, SITE_URL, links)) == []


def test_every_link_that_an_answer_can_hold_leads_somewhere(site):
    answers = "".join(rendered(ask(name, query)) for name, query in EXAMPLES)
    code = b"".join(read_tree(SOURCE / "calculators", "*.py").values()).decode()
    anchors = re.findall(r'"([a-z-]+)(#[a-z0-9-]+)"', code)
    anchors += [("rulings", f"#{key}") for key in re.findall(r'"rulings\.([a-z_0]+)"', code)]
    anchors += [("published", f"#{key}") for key in re.findall(r'"published\.([a-z_]+)', code)]
    links = "".join(f'href="{topic}/{anchor.replace("_", "-")}"' for topic, anchor in anchors)
    assert list(broken(site, f"{SITE_URL}rules/", answers + links)) == []


@pytest.mark.parametrize("name", names())
def test_each_calculator_is_on_its_page_with_its_default_answer(site, name):
    page = (site / ("characters" if name == "character" else f"rules/{name}") / "index.html").read_text("utf-8")
    assert f'data-calculator="{name}"' in page
    assert 'data-answer data-state="loading"' in page
    opened = ask(name, "target_ac=unknown" + "&has_hit=1" * (name in ("sap", "knockdown")))
    assert {key: str(value) for key, value in opened.values.items()} == {
        key: unescape(exact) for key, exact in re.findall(r'data-value="(\w+)" data-exact="([^"]*)"', page)
    }


def test_every_rule_value_is_shown_on_a_rule_page(monkeypatch):
    shown = set()
    monkeypatch.setattr(Figure, "__html__", lambda figure: shown.add(figure.path) or "")
    monkeypatch.setattr(
        "publishing.pages.read_tree", lambda docs: {f"rules/{name}": b"" for name in read_tree(docs / "rules")}
    )
    render_pages(load_house_rules(None), "")
    values = {path for section in SECTIONS for path, _ in leaves(BOOK.find(section), section)}
    marks = (".kind", ".thrown", ".charge", ".two_handed", ".polearm", ".spear", ".strength", ".blunt")
    assert {path for path in values - shown if not (path.startswith("weapons.") and path.endswith(marks))} == set()


def test_nothing_is_left_unrendered(site):
    for page in site.glob("rules/*/index.html"):
        assert not re.search(r"\{\{|\{%|\{#|\*\*|\]\(", text_of(site, page.parent)), page


def test_a_changed_value_changes_page_and_answer_and_is_marked(site, house_site):
    assert "up to 60%" in text_of(site, "rules/sap")
    assert "up to 40% (normally 60%)" in text_of(house_site, "rules/sap")
    assert "12 (normally 14)" in text_of(house_site, "rules/to-hit")
    assert "12 (normally 14)" in text_of(house_site, "dm-screen/classic")
    listing = text_of(house_site, "rules/house-rules")
    assert "Classic › sap › cap: 40 (normally 60)" in listing
    assert "Rulings › paralysation: death (normally resist)" in listing


def test_the_dms_text_stays_text(house_site):
    note = "<script>alert(1)</script> {{ 7 * 7 }} {% raw %} {#x} # **Not** [a link](x.md) </aside></div>"
    assert note in text_of(house_site, "rules/sap")
    assert note in text_of(house_site, "rules/house-rules")
    assert "<img src=x onerror=alert(1)> *K|a*" in text_of(house_site, "rules/weapons")
    assert "Zoë's <b>night</b> {{ 7 * 7 }}" in text_of(house_site, "dm-screen/tactics")
    for page in read_tree(house_site, "*.html").values():
        assert not re.search(rb"<script>alert|<img src=x|<b>night", page)


def test_the_runtime_is_cut_down_and_ships_its_licences(site):
    stdlib = unzipped(lzma.decompress(next(site.glob("assets/pyodide-*/python_stdlib.zip.xz")).read_bytes()))
    assert len(stdlib) < 150
    assert {name.rpartition(".")[2] for name in stdlib} == {"pyc" if can_compile() else "py"}
    notices = b"".join(read_tree(site / "licences").values()).decode()
    assert all(name in notices for name in ("Mozilla Public", "Martin Donath", "Pictogrammers", "Ongaro", "libmpdec"))
    credits = (site / "manual/credits/index.html").read_text("utf-8")
    assert [name for name in read_tree(site / "licences") if name not in credits] == []
    assert [name for name in read_tree(site) if re.search(r"(^|/)_", name)] == []


def test_only_the_names_that_pyodide_itself_uses_are_linked(site):
    wasm, script = (next(site.glob(f"assets/pyodide-*/pyodide.asm.{kind}")).read_bytes() for kind in ("wasm.xz", "js"))
    shipped = pyodide_package()
    assert b"PyObject_GetAttrString" in shipped["pyodide.asm.js"] and b"PyObject_GetAttrString" not in script
    assert len(wasm) < 1_500_000
    for work in SPARED:
        assert (shipped["pyodide.asm.js"].count(work.encode()), script.count(work.encode())) == (1, 0), work


def test_tables_are_zeroed_in_no_other_pyodide():
    with pytest.raises(BuildError, match="To upgrade Pyodide"):
        without_unread_tables(pyodide_package()["pyodide.asm.wasm"] + b"\0")


def test_the_calculators_name_no_character():
    """An uncompiled build would need `unicodedata` for that, which is taken out."""
    assert [name for name, source in read_tree(SOURCE / "calculators", "*.py").items() if b"\\N{" in source] == []


def test_only_styles_that_no_page_uses_are_cut_from_the_theme(site, house_site):
    pages = b"".join([*read_tree(site, "*.html").values(), *read_tree(house_site, "*.html").values()]).decode()
    classes = {name for names in re.findall(r'class="([^"]*)"', pages) for name in names.split()}
    assert "md-nav" in classes and [name for name in classes if name.startswith(UNUSED_PARTS)] == []
    assert b".md-tabs{" not in next(site.glob("assets/stylesheets/*.css")).read_bytes()
    kept = b"a{top:0}.keys,b{top:0}i:not(.a,.keys){top:0}.keystone{top:0}@media print{"
    assert trimmed_sheet(kept + b".md-tabs__link,[dir=rtl] a{top:0}.tabbed-set{top:0}}") == kept + b"}"


def test_no_script_has_a_template_inside_a_template():
    """The minifier would take the spaces out of the inner one."""
    scripts = read_tree(SOURCE / "docs/assets/js", "*.js")
    assert [name for name, script in scripts.items() if re.search(rb"\$\{[^}]*`", script)] == []


def test_search_holds_the_rules_and_no_calculator_or_developers_page(site):
    pages = {page["address"]: page for page in json.loads((site / CORPUS).read_text("utf-8"))}
    words = str([page["sets"] for address, page in pages.items() if not address.startswith("manual/")])
    assert "make a normal attack" in words
    assert not re.search(r"You hit|Rulings and published facts used|Loading the fight|Export all|\d+%</b>", words)
    assert "manual/architecture/" not in pages
    assert list(pages["rules/overrun/"]["sets"]) == ["tactics"]
    assert ["helmet" in str(sections) for sections in pages["rules/sap/"]["sets"].values()] == [False, True]
    for address, page in pages.items():
        built = (site / address / "index.html").read_text("utf-8")
        anchors = {section["anchor"] for sections in page["sets"].values() for section in sections} - {""}
        assert [anchor for anchor in anchors if f'id="{anchor}"' not in built] == [], address
    assert "architecture" not in (site / "index.html").read_text("utf-8")
    assert (site / "manual/architecture/index.html").exists()


@pytest.mark.parametrize("name", [name for name in names() if find(name).only_in])
def test_a_calculator_of_one_rule_set_is_only_in_that_menu_or_passage(name):
    page = (SOURCE / f"docs/rules/{name}.md").read_text("utf-8")
    assert f"status: {find(name).only_in}" in page or "calculator(only=true)" in page


@pytest.mark.parametrize("page", ["disarm", "movement", "time"])
def test_a_passage_of_one_set_may_start_with_a_list(site, page):
    text = (site / f"rules/{page}/index.html").read_text("utf-8")
    assert not re.search(r"^- |</span> - ", text, re.MULTILINE)


def test_the_example_round_follows_the_house_rules(house):
    usual, changed = (
        render_pages(each, "")["rules/round.md"].decode()
        for each in (house(""), house("[classic.thac0.fighter]\n5 = 20"))
    )
    # THAC0 16, the ogre's AC 5 and +1 for Strength 17.
    assert usual.count("The roll needed is 10 or more: THAC0 16, less AC 5, less 1 for Strength 17.") == 2
    assert changed.count("The roll needed is 14 or more: THAC0 20") == 2
