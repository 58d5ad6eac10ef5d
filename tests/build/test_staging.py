"""What lets Zensical build the staged pages as MkDocs does."""

from publishing.staging import with_links_shielded
from publishing.tiles import unlisted_pages


def test_a_rule_page_that_the_menu_leaves_out_is_listed_for_its_foot():
    pages = {
        "rules/sap.md": b"# Sap",
        "manual/speed.md": b"# Speed",
        "rules/feint.md": b"---\nstatus: tactics\n---\n# Feint",
    }
    assert unlisted_pages(pages) == [{"url": "rules/feint/", "title": "Feint", "meta": {"status": "tactics"}}]


def test_only_the_relative_links_of_raw_html_are_shielded():
    others = b'[Sap](sap.md) <a href="#top"> <a href="https://example.org/">'
    pages = {"fight.md": b'<link href="../a.css"> ' + others, "a.html": b'<a href="../">'}
    assert with_links_shielded(pages) == pages | {"fight.md": b'<link href="x-as-written:../a.css"> ' + others}
