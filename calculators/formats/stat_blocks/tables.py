"""Tables: a creature in each row under a line of labels, or a creature in each column beside them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from calculators.formats.stat_blocks.labels import CORE, IN_FIGURES, Block, leading_label

Found = dict[tuple[int, int], list[Block]]
"""The creatures of each table, by its first and last line."""
Splitter = Callable[[str], list[str]]

_LONGEST_HEADER = 400
_LONGEST_GAP = 14
"""The most lines from one label to the next."""
_OF_THE_MANUAL = {"damage/attack", "xp value"}
_NAME = re.compile(r"name|monsters?|creatures?|type|foes?|npcs?|enemy|", re.IGNORECASE)
_COUNT = re.compile(r"no\.?|#|n|num\.?", re.IGNORECASE)
_BRACKETS = r"[(\[][^()\[\]]{0,80}[)\]]"
_LEADS_ON = re.compile(r"(?:[,/+:x×]|[0-9]-|\b(?:or|to|by|see|fl|sw|br|cl|jp|wb|very))$", re.IGNORECASE)
_FOLLOWS_ON = re.compile(r"[(\[/+,]|(?:or|to|hp|each|x ?[0-9]+|hit|points)\b", re.IGNORECASE)


def _unquoted(cell: str) -> str:
    """Return a cell without a spreadsheet's quotation marks, and with a number such as 7.0 as 7."""
    return re.sub(r'^"(.*)"$|^(-?[0-9]+)[.,]0{1,2}$', r"\1\2", cell.strip()).replace('""', '"')


def _by_tabs(line: str) -> list[str]:
    return [_unquoted(cell) for cell in line.split("\t")]


def _by_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def _by_mark(mark: str) -> Splitter:
    """Return a splitter for cells with this mark between them, as a spreadsheet saves them."""
    cell = re.compile(rf'(?:^|{mark}) ?("(?:[^"]|"")*"|[^{mark}]*)')
    return lambda line: [_unquoted(each) for each in cell.findall(line)]


def _by_spaces(line: str) -> list[str]:
    """Split a line at spaces, which are all that a PDF leaves of a table.

    Words stay together where they are plainly one figure.
    """
    cells: list[list[str]] = []
    for word in re.findall(rf"(?:{_BRACKETS}|\S)+", line):
        if cells and (_LEADS_ON.search(cells[-1][-1][-8:]) or _FOLLOWS_ON.match(word)):
            cells[-1].append(word)
        else:
            cells.append([word])
    return [" ".join(words) for words in cells]


def _labels_by_spaces(line: str) -> list[str]:
    cells, rest = [], line.strip()
    while rest:
        cells.append(leading_label(rest)[1] or rest.split()[0])
        rest = rest[len(cells[-1]) :].lstrip(" :")
    return cells


_SPLITTERS = (_by_tabs, _by_gaps, _by_mark(","), _by_mark(";"), _labels_by_spaces)


def in_rows(lines: Sequence[str]) -> Found:
    found: Found = {}
    place = 0
    while place < len(lines):
        first, place = place, place + 1
        if not (header := _header(lines[first])):
            continue
        blocks, last = [], first
        for at in range(place, len(lines)):
            if block := lines[at].strip(" \t,;") and _row(lines[at], lines[first], *header):
                blocks.append(block)
                last = at
            elif (lines[at].strip(" \t,;") and at > place) or at > last + 2:
                break
        if blocks:
            found[first, last], place = blocks, last + 1
    return found


def _header(line: str) -> tuple[list[tuple[str, str]], Splitter] | None:
    """Return the key and label of each column, and the splitter that found them, or None if the line is no header."""
    if len(line) > _LONGEST_HEADER or re.search("[1-9]", line):
        return None
    for split in _SPLITTERS:
        columns = [(_column(cell), cell) for cell in split(line)]
        if len(CORE.intersection([key for key, _ in columns])) > 1 and (
            split is not _labels_by_spaces or [key for key, _ in columns[1:]].count("other") * 3 < len(columns)
        ):
            named = any(key == "name" for key, _ in columns)
            if not named and columns[0][0] == "other":
                named, columns[0] = True, ("name", columns[0][1])
            return columns if named else [("name", ""), *columns], split
    return None


def _column(label: str) -> str:
    key, _, rest = leading_label(label)
    if key and not rest.strip(" .:"):
        return key
    return "name" if _NAME.fullmatch(label) else "count" if _COUNT.fullmatch(label) else "other"


def _row(line: str, header: str, columns: list[tuple[str, str]], split: Splitter) -> Block | None:
    """Return the block for one row of a table, or None if the line is not a row.

    Where its cells cannot be told apart, the block has no figures, and so each is asked for.
    """
    if split is _labels_by_spaces or (split is _by_gaps and len(split(line)) != len(columns)):
        words = re.split(r" (?=-?[0-9])", line.strip(), maxsplit=1)
        cells = [words[0], *_by_spaces(words[-1])] if words[1:] else words
    else:
        cells = split(line)
    if sum(bool(re.match(r"-?[0-9]", cell)) for cell in cells) < 2 or len(cells) * 2 <= len(columns):
        return None
    source = f"{header}\n{line}"
    if columns[0] == ("name", "") and re.match(r"-?[0-9]", cells[0]) and len(cells) < len(columns):
        cells = ["", *cells]
    has_edges = split not in (_by_gaps, _labels_by_spaces)
    if any(cells[len(columns) :]) or (len(cells) < len(columns) and not has_edges):
        return Block(source, f"{cells[0]}:", rest=[" ".join(line.split())])
    filled = [(key, label, cell) for (key, label), cell in zip(columns, cells, strict=False) if cell.strip("-")]
    name = next((cell for key, _, cell in filled if key == "name"), "")
    return Block(source, f"{name}:", [each for each in filled if each[0] != "name"])


class _Line(NamedTuple):
    place: int
    key: str
    label: str
    words: str
    below: list[str]
    """The lines that follow, up to the next label."""


def in_columns(lines: Sequence[str]) -> Found:
    found: Found = {}
    taken = 0
    for run in _runs(lines):
        if columns := _columns(run, lines, taken):
            found[columns[0]], taken = columns[1], columns[0][1] + 1
    return found


def _runs(lines: Sequence[str]) -> Iterator[list[_Line]]:
    """Yield each run of lines that start with a label. A run ends where a label comes again."""
    run: dict[str, _Line] = {}
    last = None
    for place, line in enumerate(lines):
        key, label, words = leading_label(line.lstrip(" "))
        if key and (line.lstrip(" ")[len(label) :][:1] in ":\t" or label.isupper() or re.match(" *-?[0-9]", words)):
            if label.lower() in run or "xp value" in run or (last and len(last.below) > _LONGEST_GAP):
                yield list(run.values())
                run = {}
            last = run[label.lower()] = _Line(place, key, label, words, [])
        elif last and line.strip():
            last.below.append(line)
    yield list(run.values())


def _by_cell_edges(line: _Line) -> list[str]:
    """Split a line at tabs or wide gaps. A cell may run on into the lines below."""
    cells = _by_tabs(line.words.removeprefix("\t")) if "\t" in line.words.strip() else _by_gaps(line.words)
    for below in line.below:
        more = _by_tabs(below)[1:] if below.startswith("\t") else []
        cells = [f"{cell} {each}".strip() for cell, each in zip(cells, more + [""] * len(cells), strict=False)]
    return cells


def _columns(run: list[_Line], lines: Sequence[str], taken: int) -> tuple[tuple[int, int], list[Block]] | None:
    """Return the first and last line of a table with a creature in each column, and its blocks, or else None.

    The AC and the Hit Dice say how many columns there are. Only an entry of the Manual may have just one.
    """
    telling = [line for line in run if line.key in ("ac", "hd")]
    is_of_the_manual = not _OF_THE_MANUAL.isdisjoint([line.label.lower() for line in run])
    for split in (_by_cell_edges, lambda line: _by_spaces(line.words), _as_one_cell):
        pair = [[*filter(None, split(line))] for line in telling]
        width = len(pair[0]) if len(pair) == 2 and len(pair[0]) == len(pair[1]) else 0
        if width > 1 and all(map(_is_a_cell, pair[0] + pair[1])):
            break
    else:
        if not (width and is_of_the_manual) or re.search("[A-Z]{4}:|;", pair[0][0] + pair[1][0]):
            return None
    names, first = _names(lines, run[0].place, taken, width) if width > 1 else ([""], run[0].place)
    blocks = [Block("", f"{name}:", is_of_the_manual=is_of_the_manual) for name in names]
    wrapped = list(
        takewhile(lambda line: re.match(r"\t.*[0-9]", line), lines[run[-1].place + 1 : run[-1].place + _LONGEST_GAP])
    )
    for line in [*run[:-1], run[-1]._replace(below=wrapped)]:
        row = split(line)
        cells = (
            _by_spaces(line.words)
            if len(row) < width and "\t" not in line.words
            else row[:width]
            if not any(row[width:])
            else row
        )
        whole = " ".join(" ".join(row).split())
        for place, block in enumerate(blocks):
            # Words that cannot be divided among the columns are kept whole, and are not read as one creature's.
            is_own = len(cells) == width and (len(row) >= width or re.search("[0-9]", whole) or len({*cells}) == 1)
            key = line.key if is_own or line.key in IN_FIGURES else "shared" if "special" in line.key else "other"
            block.figures.append((key, line.label, cells[place] if is_own else whole))
            block.prose += [" ".join(each.split()) for each in line.below if each[0] != "\t" and width > 1]
    for block in blocks:
        block.source = "\n".join(
            [block.heading.strip(":"), *(f"{label}: {words}" for _, label, words in block.figures)]
        )
    return (first, run[-1].place + len(wrapped)), blocks


def _as_one_cell(line: _Line) -> list[str]:
    return [" ".join(" ".join([line.words, *line.below]).split())]


def _is_a_cell(words: str) -> bool:
    return bool(re.match(r"-?[0-9][^;]*(?<!,)$|var|see |overall|special|nil|n/?a|as ", words, re.IGNORECASE))


def _names(lines: Sequence[str], before: int, taken: int, width: int) -> tuple[list[str], int]:
    """Return the name of each column, and the line on which the names start.

    They are blank if they cannot be told apart.
    """
    above = [at for at in range(max(taken, before - 4), before) if lines[at].strip()]
    if rows := [at for at in above if lines[at].startswith("\t") and lines[at].count("\t") == width]:
        names = zip(*(_by_tabs(lines[at])[1:] for at in rows), strict=True)
        return [" ".join(each).replace("- ", "-").strip() for each in names], rows[0]
    for split in (_by_gaps, str.split, lambda line: re.split(r" (?=[A-Z])", line.strip())):
        cells = split(lines[above[-1]]) if above else []
        if len(cells) == width or (len(cells) == width + 1 and split is _by_gaps):
            return cells[-width:], above[-1]
    return [""] * width, before
