"""A file that may not be TOML, read loosely as headings with entries under them."""

import re
from typing import NamedTuple

from publishing.house_rules.keys import SECTIONS

_HEADING = re.compile(rf"(?i)[\[(]|({'|'.join(SECTIONS)}|conditions|powers|notes)(\.[^\s=]+)*[\]:]?$")
_ENTRY = re.compile(r"(?s)([^=:]{1,80}?)\s*(?:=+|:=?)\s*(.*)|([\w.-]+)\s+([-+−–]?[0-9]\S*|[\"“].*|true|false)")


class Statement(NamedTuple):
    first: int
    last: int
    """`first` and `last` are line numbers, counted from 1."""
    text: str

    def key_and_value(self) -> tuple[str, str]:
        """Return the key and the value as written, or two blanks if this does not look like an entry."""
        found = _ENTRY.fullmatch(self.text)
        return (found[1] or found[3], (found[2] or found[4] or "").strip()) if found else ("", "")


class Block(NamedTuple):
    heading: Statement | None
    entries: list[Statement]


def blocks(text: str) -> list[Block]:
    """Split a file at its headings, leaving out blank lines and comments. The first block has no heading."""
    lines, found, at = text.split("\n"), [Block(None, [])], 0
    while at < len(lines):
        line, last = lines[at].strip(" \t"), at
        if line and not line.startswith("#"):
            last = _last_line(lines, at)
            statement = Statement(at + 1, last + 1, "\n".join(lines[at : last + 1]).strip(" \t"))
            if _HEADING.match(line.strip()):
                found.append(Block(statement, []))
            else:
                found[-1].entries.append(statement)
        at = last + 1
    return found


def _last_line(lines: list[str], at: int) -> int:
    """Return the index of the line on which the statement that starts at this line ends."""
    following = range(at + 1, len(lines))
    if opened := re.match(r"[^=#]*=\s*(\"\"\"|''')(?!.*\1)", lines[at]):
        return next((number for number in following if opened[1] in lines[number]), at)
    if re.fullmatch(r'[^=#]*=\s*["“][^"”]*', lines[at]):
        for number in following:
            if re.match(r"\s*(\[|#|[\w.-]+\s*=)", lines[number]):
                break
            if lines[number].rstrip().endswith(('"', "”")):
                return number
    return at
