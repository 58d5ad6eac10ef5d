"""A table that is copied from a web page comes one cell to a line. This puts it back into rows, with tabs."""

import re
from itertools import groupby, pairwise, takewhile

from calculators.formats.stat_blocks.labels import CORE, leading_label

_LONGEST_CELL = 60
_WIDEST = 14
_GOES_ON = re.compile(r"[(/+a-z]")
_NO_NAME = re.compile(
    r"[\W\d]|(?:nil|none|n/?a|spec|see|by|var|fl|sw|br|cl|[tsmlhg]|unreliable|unsteady|average|avg|steady|elite"
    r"|champion|fanatic|fearless|special|varies|variable)\b",
    re.IGNORECASE,
)


def _label_alone(line: str) -> str:
    key, _, rest = leading_label(line.strip(" "))
    return "" if rest.strip(" .:") else key


def with_rows_joined(lines: list[str]) -> list[str]:
    """Return the lines, with each table whose labels stand across its top put into rows."""
    labels = [(key, [*places]) for key, places in groupby(range(len(lines)), lambda at: bool(_label_alone(lines[at])))]
    headers = [places for key, places in labels if key and len(CORE & {_label_alone(lines[at]) for at in places}) > 1]
    joined, end = list(lines), len(lines)
    for places in reversed(headers):
        start, width = max(places[0] - 1, 0), len(places) + 1
        cells = list(takewhile(lambda line: len(line) < _LONGEST_CELL, lines[places[-1] + 1 : end]))
        rows = [["Name", *(lines[at] for at in places)], *_rows(cells, width)]
        joined[start : places[-1] + 1 + len(cells)], end = ["", *map("\t".join, rows)], start
    return joined


def _rows(cells: list[str], width: int) -> list[list[str]]:
    """Cut the cells into rows, each of which starts with a name. A cell may take more lines than one."""
    rows: list[list[str]] = []
    for cell in filter(None, map(str.strip, cells)):
        row, is_a_name = rows[-1] if rows else [], not _NO_NAME.match(cell)
        if row and (
            (row[-1].endswith((",", "/")) and (is_a_name or row[1:]))
            or (_GOES_ON.match(cell) and not (is_a_name and len(row) == width))
        ):
            row[-1] += f" {cell}"
        elif is_a_name and len(row) == 1:
            row[0] += f" {cell}"
        elif not row or (is_a_name and len(row) * 2 > width):
            rows.append([cell])
        else:
            row.append(cell)
    # The figures of a row that does not come out even are put beyond the last column, so that each is asked for.
    return [row if len(row) in (1, width) else [row[0], *[""] * width, *row[1:]] for row in rows]


def with_columns_joined(lines: list[str]) -> list[str]:
    """Return the lines, with each table whose labels stand down its side put into rows."""
    tables: list[dict[str, int]] = [{}]
    for place, line in enumerate(lines):
        if _label_alone(line) and (line.endswith(":") or (line.isupper() and len(line) > 3)):
            is_over = line in tables[-1] or "XP VALUE:" in map(str.upper, tables[-1])
            if is_over or place - max(tables[-1].values(), default=place) > _WIDEST**2:
                tables.append({})
            tables[-1][line] = place
    joined = list(lines)
    for places in reversed([[*each.values()] for each in tables if {"ac", "hd"} <= {*map(_label_alone, each)}]):
        gaps = [later - earlier for earlier, later in pairwise(places)]
        stride = max(sorted(gaps), key=gaps.count)
        if not 1 < stride <= _WIDEST:
            continue
        whole = [at for at, gap in zip(places, gaps, strict=False) if gap == stride]
        used = [0, *(column for column in range(1, stride) if any(lines[at + column] for at in whole))]
        start = places[0] - stride
        start = start if len(used) > 2 and (start < 0 or not lines[start] or lines[start + 1]) else places[0]
        # The names may take several rows.
        while stride <= start < places[0] and _holds_names(lines[start - stride : start]):
            start -= stride
        rows, end = [], places[-1] + stride
        while len(used) > 2 and lines[end : end + 1] == [""] and _holds_figures(lines[end : end + stride]):
            end += stride
        for first, last in pairwise([start, *places, end]):
            cells = [lines[at] if 0 <= at < len(lines) else "" for at in range(first, last)]
            if len(cells) % stride or any(cells[stride::stride]):
                rows.append([cells[0], " ".join(cells[1:])])
            else:
                rows += [[cells[at + column] for column in used] for at in range(0, len(cells), stride)]
        joined[max(start, 0) : end] = map("\t".join, rows)
    return joined


def _holds_names(row: list[str]) -> bool:
    """Say whether the lines above a row of names are another, and neither the page's title nor earlier figures."""
    return not row[0] and any(row[1 + (len(row) < 4) :]) and not re.search("[0-9.]", "".join(row))


def _holds_figures(row: list[str]) -> bool:
    return bool(re.search("[0-9]", "".join(row))) and not any(len(cell) > _LONGEST_CELL or ";" in cell for cell in row)
