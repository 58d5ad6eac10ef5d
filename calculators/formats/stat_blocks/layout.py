"""Finding how a paste is laid out, and so cutting it into blocks."""

import re

from calculators.formats.stat_blocks.labels import Block
from calculators.formats.stat_blocks.running_text import running_blocks
from calculators.formats.stat_blocks.tables import in_columns, in_rows
from calculators.text import plain

_TYPESET = str.maketrans({"\N{SOFT HYPHEN}": "", "ﬁ": "fi", "ﬂ": "fl", "☐": "", "□": ""})
_MARKDOWN = (
    (r"^[ |:=+-]*$", ""),
    (r"^ {0,8}(?:[>•◦▪] ?|[-*+] (?![0-9]+(?:$|[ ,/-][0-9 ])))+", ""),
    # A line in italics is a description, and is made to end as a sentence does.
    (r"^[*_]([^*_]*[^*_.])\.?[*_] *$", r"\1."),
    (r"^#{1,6} (?!of |at)|[*`]|(?<![^\W_])_|_(?![^\W_])|\\(?=[#\[\]+.-])", ""),
    (r"\[\[|\]\]|^\[![a-z]+\] ?|^\{\{.*|^\}\}$", ""),
    (r"^ {0,8}\||\| {0,8}$", ""),
)


def blocks_of(text: str) -> list[Block]:
    """Return the blocks in the text, in the order in which they are written."""
    lines = [_without_markdown(line) for line in plain(text).translate(_TYPESET).splitlines()]
    found = in_rows(lines) | in_columns(lines)
    blocks, start = list[Block](), 0
    for first, last in [*sorted(found), (len(lines), len(lines))]:
        between = "\n".join(lines[start:first])
        running, table = running_blocks(between), found.get((first, last), [])
        if len(table) == 1 and table[0].heading == ":" and not running:
            table[0].heading = f"{between}\n"
        elif between.strip() and not running:
            _attach_prose(between, (table[:1] or blocks[-1:]))
        blocks += running + table
        start = max(start, last + 1)
    return blocks


def _without_markdown(line: str) -> str:
    """Return the line without Markdown, and with a tab wherever a table might have the edge of a cell."""
    line = re.sub(r"[^\S\t]", " ", line).rstrip(" ")
    for mark, instead in _MARKDOWN:
        line = re.sub(mark, instead, line)
    return "\t".join([cell.strip() for cell in re.split(r"[\t|]", line)]) if re.search(r"[\t|]", line) else line


def _attach_prose(prose: str, nearest: list[Block]) -> None:
    for block in nearest:
        block.rest.append(" ".join(prose.split()))
