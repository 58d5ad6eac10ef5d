"""A page as the reader of one rule set sees it, cut into the sentences that a result can show."""

import re
from collections.abc import Iterator
from typing import TypedDict
from xml.etree.ElementTree import Element

_HEADINGS = {"h2", "h3", "h4"}
_PROSE = {"p", "li", "dt", "dd"}
_BLOCKS = {*_PROSE, "ul", "ol", "dl", "div", "table"}
_UNREAD_TAGS = {"h1", "pre", "script", "style", "svg", "button", "nav"}
_UNREAD_CLASSES = {"elsewhere", "instead"}
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z0-9“])")
_SHORTEST_ANSWER = 30
_LONGEST_ROW = 5
# A ruling's key in `house-rules.toml`, or a link to a calculator.
_NO_ANSWER = re.compile(r"Keys?: |Work out |Roll it\.")


class Section(TypedDict):
    anchor: str
    heading: str
    sentences: list[str]
    asides: list[str]
    """Rows of tables and the DM's notes, which a result shows only for a question that names them."""


def sections(page: Element, rules: str) -> list[Section]:
    found = [Section(anchor="", heading="", sentences=[], asides=[])]
    term = ""
    for block in _blocks(page, rules):
        text = text_of(block, rules)
        if block.tag in _HEADINGS:
            found.append(Section(anchor=block.get("id", ""), heading=text, sentences=[], asides=[]))
        elif block.tag == "table":
            found[-1]["asides"] += _rows(block, rules)
        elif block.tag == "aside":
            lines = [each for line in block.iter("p") for each in _SENTENCE_END.split(text_of(line, rules))]
            found[-1]["asides"] += [f"At this table: {line}" for line in lines]
        elif block.tag == "dt":
            term = text
        elif block.tag == "dd":
            found[-1]["sentences"].append(f"{term}: {text}")
        elif text:
            found[-1]["sentences"] += _sentences(text)
    return found


def text_of(element: Element, rules: str) -> str:
    """Return an element's own words, without those of any block inside it."""
    return " ".join("".join(_words(element, rules)).split())


def classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _sentences(text: str) -> list[str]:
    """Split text into sentences. One as short as "Roll a d20." answers nothing, so it is joined to the next."""
    found: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        if _NO_ANSWER.match(sentence):
            continue
        is_short = found and len(found[-1]) < _SHORTEST_ANSWER
        found.append(f"{found.pop()} {sentence}" if is_short else sentence)
    return found


def _words(element: Element, rules: str) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        # A set's name at the head of a paragraph is a label; elsewhere it is part of the sentence.
        is_label = "set-name" in classes(child) and child is element[0] and not (element.text or "").strip()
        if _is_read(child, rules) and child.tag not in _BLOCKS and not is_label:
            yield from _words(child, rules)
        yield child.tail or ""


def _is_read(element: Element, rules: str) -> bool:
    names = classes(element)
    if element.tag in _UNREAD_TAGS or names & _UNREAD_CLASSES or "data-search-exclude" in element.attrib:
        return False
    return "only" not in names or rules in names


def _blocks(parent: Element, rules: str) -> Iterator[Element]:
    for child in parent:
        if not _is_read(child, rules):
            continue
        is_whole = child.tag in (*_HEADINGS, "table") or "dm-note" in classes(child)
        if is_whole or child.tag in _PROSE:
            yield child
        if not is_whole:
            yield from _blocks(child, rules)


def _rows(table: Element, rules: str) -> Iterator[str]:
    """Yield a sentence for each row. A short row gives each figure with its heading; a longer one is only named."""

    def cells(row: Element) -> list[str]:
        return [text_of(cell, rules).replace("\N{SOFT HYPHEN}", "") for cell in row if _is_read(cell, rules)]

    caption = "".join(text_of(each, rules) for each in table.iter("caption"))
    headings = [each for row in table.iterfind("thead/tr") for each in cells(row)][1:]
    for row in table.iterfind("tbody/tr"):
        name, *figures = cells(row) or [""]
        if not (_is_read(row, rules) and re.search(r"[^\W\d]{3}", name)):
            continue
        if len(figures) > _LONGEST_ROW:
            yield f"{name}: see {f'“{caption}”' if caption else 'its row'}."
        else:
            said = (f"{heading} {figure.rstrip('.')}" for heading, figure in zip(headings, figures, strict=False))
            yield f"{name}: {', '.join(said)}."
