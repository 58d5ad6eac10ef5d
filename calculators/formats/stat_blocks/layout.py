"""Finding how a paste is laid out, and so cutting it into blocks."""

import re

from calculators.formats.stat_blocks.cells import with_columns_joined, with_rows_joined
from calculators.formats.stat_blocks.labels import Block
from calculators.formats.stat_blocks.running_text import running_blocks
from calculators.formats.stat_blocks.tables import in_columns, in_rows
from calculators.text import plain

_TYPESET = str.maketrans({"\u00ad": "", "ﬁ": "fi", "ﬂ": "fl", "☐": "", "□": ""})
_MARKDOWN = (
    (r"^[ |:=+-]*$", ""),
    (r"^ {0,8}(?:[>•◦▪] ?|(?!\+ [0-9])[-*+] (?![0-9]+(?:$|[ ,/-][0-9 ])))+", ""),
    # A line in italics is a description, and is made to end as a sentence does.
    (r"^[*_]([^*_]*[^*_.])\.?[*_] *$", r"\1."),
    (r"^#{1,6} (?!of |at)|[*`]|(?<![^\W_])_|_(?![^\W_])|\\(?=[#\[\]+.-])", ""),
    (r"\[\[|\]\]|^\[![a-z]+\] ?|^\{\{.*|^\}\}$", ""),
    (r"^ {0,8}\||\| {0,8}$", ""),
)
_TITLE = re.compile(r"(?:^|\n)([^\W\d][^\n\t.:;]{1,60}|[0-9]+ [^\n\t.:;]{3,60}):?\s*$")
_ONE_LINER = re.compile(
    r"[^.:;,( ]+(?: [^.:;,( ]+){0,3}(?: \([^()]{1,12}\))? ?[:(] ?(?:AC|HD|AL|Int|hp)\b", re.IGNORECASE
)


def blocks_of(text: str) -> list[Block]:
    """Return the blocks in the text, in the order in which they are written."""
    lines = [_without_markdown(line) for line in plain(text).translate(_TYPESET).splitlines()]
    lines = with_columns_joined(with_rows_joined(lines))
    found = in_rows(lines) | in_columns(lines)
    blocks, start, page = list[Block](), 0, ""
    for first, last in [*sorted(found), (len(lines), len(lines))]:
        between, table = "\n".join(lines[start:first]), found.get((first, last), [])
        is_description = any(each.is_of_the_manual for each in blocks[-1:])
        if is_description and table and not (table[0].is_of_the_manual or _is_whole(table[0])):
            continue
        # A page's second table has no title of its own, and no sentence stands before it.
        if table and table[0].is_of_the_manual and not (is_description and table[1:] and "." not in between):
            between, page = _without_title(between, page)
        running = _on_lines_of_their_own(between) if is_description else running_blocks(between)
        for block in table:
            block.page = page * block.is_of_the_manual
        if len(table) == 1 and table[0].heading == ":" and not (running or page):
            table[0].heading = f"{between}\n"
        elif between.strip() and (is_description or not running):
            for block in blocks[-1:] if is_description else table[:1] or blocks[-1:]:
                block.prose.append(" ".join(between.split()))
        blocks += running + table
        start = max(start, last + 1)
    return blocks


def _is_whole(block: Block) -> bool:
    """Say whether a row has a creature's main figures. A description's tables of ages and ranks have only some."""
    return {"ac", "hd", "damage"} <= {key for key, _, _ in block.figures}


def _without_title(text: str, page: str) -> tuple[str, str]:
    """Return the text before a table without its title, and the title, or else that of the `page` so far."""
    if not (title := _TITLE.search(text[-200:])):
        return text, page
    text = text.removesuffix(title[0])
    # A dragon's own name may stand above its family's, which has a comma.
    above = _TITLE.search(text[-200:]) if "," in title[1] else None
    return text, above[1] if above and title[1].partition(",")[0] in above[1] else title[1]


def _on_lines_of_their_own(description: str) -> list[Block]:
    """Return the blocks that follow an entry of the Manual and are no part of its sentences."""
    found = [block for line in description.split("\n") if _ONE_LINER.match(line) for block in running_blocks(line)]
    return [block for block in found if not block.prose]


def _without_markdown(line: str) -> str:
    """Return the line without Markdown, and with a tab wherever a table might have the edge of a cell."""
    line = re.sub(r"[^\S\t]", " ", line).rstrip(" ")
    for mark, instead in _MARKDOWN:
        line = re.sub(mark, instead, line)
    return "\t".join([cell.strip() for cell in re.split(r"[\t|]", line)]) if re.search(r"[\t|]", line) else line
