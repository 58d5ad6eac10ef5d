"""A page's Markdown as a tree of elements."""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from markdown import markdown

_VOID = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self.tree.data(" ")
            self.tree.end(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self.tree.end(tag)

    def handle_data(self, data: str) -> None:
        self.tree.data(data)


def page_tree(source: str) -> Element:
    """Parse a page's Markdown into a tree whose headings have the same ids as on the built page."""
    parser = _Parser()
    parser.feed(f"<article>{markdown(source, extensions=['extra', 'toc'])}</article>")
    return parser.tree.close()
