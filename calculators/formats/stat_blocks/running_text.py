"""Stat blocks in running text: one-liners and labelled lines, wrapped or not, with or without prose around them."""

import re
from typing import NamedTuple

from calculators.formats.stat_blocks.headings import LEADER
from calculators.formats.stat_blocks.labels import ANY_LABEL, CORE, IN_FIGURES, Block

_SCORE = r"[.:]? ?[0-9]{1,2}(?:/[0-9]{1,3}%?| ?\([0-9]{2,3}%?\))?(?![0-9]|[-d+][0-9])"
_LONG_ABILITY = r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|wis(?:dom)?|cha(?:risma)?"
_ABILITY = rf"(?:{_LONG_ABILITY}|int(?:elligence)?|ch|co|st|dx|cn|in|ws|[sdciw]){_SCORE}"
_NEXT = r"[,; \n\t]{1,3}"
_ABILITIES = rf"{_ABILITY}(?:{_NEXT}{_ABILITY}){{2,5}}|(?:{_LONG_ABILITY}){_SCORE}"
_COUNTED_ATTACKS = r"(?:[1-9]|one|two|three|four) attacks?(?::|,| for| of| at| doing)(?= [0-9]+[-d][0-9])"
_LABEL = re.compile(
    r"(?<![\w'’/#%])(?<!\w-)(?<!rear )"
    rf"(?:(?P<abilities>{_ABILITIES})|(?P<counted>{_COUNTED_ATTACKS})"
    rf"|(?:{ANY_LABEL})(?![a-z])\.?[ \t]?(?=(?P<colon>[:=])?))",
    re.IGNORECASE,
)
_A_FIGURE = (
    r"[-+/\[]? ?[0-9]|\[~|by |var|see |nil|none|n/?a\b|special|overall|per |as |d[0-9]|(?:fl|sw|br|cl)[a-z]* ?[0-9]"
)
_STARTS = {key: re.compile(_A_FIGURE, re.IGNORECASE) for key in IN_FIGURES} | {
    "size": re.compile(r"[TSMLHG]\b|tiny|small|med|man|large|huge|garg|var", re.IGNORECASE),
    "hd": re.compile(rf"{_A_FIGURE}|[a-z]{{1,3}}[0-9]", re.IGNORECASE),
    "class": re.compile(r"[0-9]|[a-z/]+ ?[0-9]", re.IGNORECASE),
    **dict.fromkeys(("count", "xp"), re.compile("[0-9]")),
}
_BRACKET = re.compile(r"\([^()]{0,200}\)|\[[^\[\]]{0,80}\]")
_SEPARATORS = "\n;,\t:([•·."
_IN_WORDS = ("special_attacks", "special_defences", "special")
_EASILY_MISTAKEN = ("at", "d", "sp", "speed", "attack", "level", "class", "number", "count", "save", "special", "cr")
"""Common words that count as labels only where a new figure could begin, or when capitalised."""
_LONGEST_FIGURE = 600
_MOST_BEFORE_A_REPEAT = 12
_SENTENCE_END = r"(?<!\bvs)(?<!\bft)(?<!\bno)(?<!\bdia)(?<!\bdiam)\.\)?(?:\s|$)"
_WRAPPED = re.compile(r"(?:[/,+&x×-]|\b(?:or|and|by|plus|to|of|per|a|the|only))$", re.IGNORECASE)
_RUNS_ON = re.compile(r"[/+(\[]|(?:or|and|each|plus)\b|[0-9]+ ?(?:[-+d/,;:)]|\.(?! [A-Z])|$|h[pd]\b)", re.IGNORECASE)
_A_HEADING = re.compile(rf"(?:\n|{_SENTENCE_END}|\)|^)[^\n]*[^\W\d_]", re.IGNORECASE)


class _Label(NamedTuple):
    key: str
    start: int
    end: int


class _Figure(NamedTuple):
    label: _Label
    words: str
    end: int
    rest: str
    """What follows its words, up to the next label."""


def running_blocks(text: str) -> list[Block]:
    text = re.sub(" +", " ", text)
    masked = _BRACKET.sub(_masked, text)
    labels = _labels(masked)
    stops = [each.start for each in labels[1:]] + [len(text)]
    figures = [_figure(text, masked, label, stop) for label, stop in zip(labels, stops, strict=False)]
    blocks: list[Block] = []
    start = 0
    for group in _groups(figures, text):
        lead = text[start : group[0].label.start]
        if _count_core_figures(group) < 2 and not (blocks and _count_core_figures(group) and LEADER.search(lead[-60:])):
            continue
        if blocks:
            tail, lead = _split_between_blocks(lead)
            _add_tail(blocks[-1], tail)
        blocks.append(_block(group, lead, text))
        start = group[-1].end
    if blocks:
        _add_tail(blocks[-1], text[start:])
    return blocks


def _masked(bracket: re.Match[str]) -> str:
    """Mask a bracketed aside, so that no label is found in it. Leave a whole stat block in brackets as it is."""
    inner = bracket[0][1:-1]
    found = [each for each in _labels(inner) if each.key in CORE]
    goes_on = bracket.string[bracket.end() :][:1] in (":", ";", ",")
    is_a_block = len({each.key for each in found}) > (1 if found and not (found[0].start or goes_on) else 2)
    return bracket[0] if is_a_block or inner.isdigit() else f"{bracket[0][0]}{'~' * len(inner)}{bracket[0][-1]}"


def _labels(text: str) -> list[_Label]:
    labels: list[_Label] = []
    for match in _LABEL.finditer(text):
        key = next(name for name, words in match.groupdict().items() if words)
        if key == "counted":
            labels += [_Label("damage", *match.span())] * (
                bool(labels) and labels[-1].key not in (*_IN_WORDS, "attacks")
            )
        elif _is_label(match, key, labels, text):
            end = match.start() if key == "abilities" else match.end() + bool(match["colon"])
            labels.append(_Label(key, match.start(), end))
    return labels


def _is_label(match: re.Match[str], key: str, earlier: list[_Label], text: str) -> bool:
    last = earlier[-1] if earlier and match.start() - earlier[-1].end < _LONGEST_FIGURE else _Label("", 0, 0)
    before = text[max(last.end, match.start() - _LONGEST_FIGURE) : match.start()].rstrip(" ")
    mark = before[-1] if before else "" if last.key else "\n"
    apart = bool(mark) and (mark in _SEPARATORS or before.endswith(" -"))
    written, colon = match[key], match["colon"]
    if key == "abilities":
        return apart or written[0].isupper()
    if last.key and not before.strip():
        # A blank in a labelled line, or else the first word of a figure, as in "Damage: Special".
        return bool(colon) and (mark == "\n" or key in IN_FIGURES)
    after = text[match.end() :][:30].lstrip(":= \t\n")
    starts_well = key not in _STARTS or bool(_STARTS[key].match(after))
    if last.key in _IN_WORDS and not (colon or mark in ";\n\t" or re.search(r";|\n\n|\)\s*\n|\n.+[:(]$", before)):
        # "SA poison, damage 2d6" is one figure, unless commas or spaces part the figures of this block.
        parted_by = text[max(last.start - 2, 0) : last.start].strip()
        is_alike = mark == parted_by or mark == "." or not (apart or parted_by in _SEPARATORS)
        return starts_well and (_is_capitalised(written) or written == "hp") and is_alike
    if apart and (colon or mark in "\n;\t" or (mark in ":(" and _is_capitalised(written) and not last.key)):
        return bool(colon) or starts_well or (key in ("damage", "attacks") and _is_capitalised(written))
    if written.lower() in _EASILY_MISTAKEN and not (written[0].isupper() and (apart or (last.key and starts_well))):
        return False
    if key not in IN_FIGURES:
        follows = bool(last.key) and starts_well and (apart or bool(colon) or _is_capitalised(written))
        return follows or written == "AL" or (bool(colon) and written.isupper())
    if key in ("hd", "hp") and (mark.isdigit() or mark == "+") and (colon or text[match.end() :][:1] == "\n"):
        # As in "THAC0: 5-6 HD: 15", and "HD 1-6 hp" at the end of a line.
        return last.key not in ("thac0", "damage", "hd") or (last.key == "hd" and bool(colon))
    return starts_well or (key in ("damage", "attacks") and bool(last.key) and apart and _is_capitalised(written))


def _is_capitalised(label: str) -> bool:
    return not label[0].islower()


def _figure(text: str, masked: str, label: _Label, stop: int) -> _Figure:
    """Read the figure that follows a label.

    It ends at a semicolon or a full stop, and at the end of its line unless it plainly runs on.
    """
    if label.key == "abilities" and (scores := _LABEL.match(masked, label.start)):
        return _Figure(label, scores[0], scores.end(), text[scores.end() : stop])
    whole = masked[label.end : stop]
    start = end = len(whole) - len(whole.lstrip())
    in_words = label.key in _IN_WORDS
    is_a_line = whole.count(";") == 0 or text[label.start - 1 : label.start] in ("\n", "")
    for number, line in enumerate(whole[start : start + _LONGEST_FIGURE].split("\n")):
        so_far, words = whole[start:end].strip(), line.strip()
        goes_on = _WRAPPED.search(so_far[-8:]) or (_RUNS_ON.match(words) and not _is_a_count(words))
        goes_on = goes_on or (words[:1].islower() and (in_words or not is_a_line))
        if number and not (words and goes_on):
            break
        end += len(line) + bool(number)
    marks = r"[•·]" if in_words and is_a_line else r"[;•·]"
    if label.key not in (*_IN_WORDS, "ac", "gear") and text[max(label.start - 2, 0) : label.start] == ", ":
        marks += rf"|, (?!{LEADER.pattern} [0-9]|or |fl|sw|br|cl|\S+ \(?[0-9~]*[-d~][0-9~])(?=[a-z])"
    marks += r"|, (?=(?-i:[A-Z][A-Za-z]?)[0-9]{1,2}\b)" * (label.key == "ac")
    ending = re.search(rf"{marks}|(?<!\n)\t|{_SENTENCE_END}", whole[start:end], re.IGNORECASE)
    end = start + ending.start() if ending else end
    end = start + _balanced_length(whole[start:end])
    words = " ".join(text[label.end + start : label.end + end].split()).rstrip(" ,.:-([/")
    return _Figure(label, words, label.end + end, text[label.end + end : stop])


def _is_a_count(line: str) -> bool:
    """Say whether a line starts like "2-8 Orcs:" or "3. Orcs", and so begins the next block."""
    return bool(re.match(r"[0-9d-]+[.)]? (?:[0-9]+ )?(?!hp|hd|or|each|hit)[a-z]{3}", line, re.IGNORECASE))


def _balanced_length(words: str) -> int:
    """Return how far the words go before they close the bracket that the whole block is in."""
    depth = 0
    for bracket in re.finditer(r"[()\[\]]", words):
        if (depth := depth + (1 if bracket[0] in "([" else -1)) < 0:
            return bracket.start()
    return len(words)


def _count_core_figures(group: list[_Figure]) -> int:
    return len({each.label.key for each in group} & CORE)


def _groups(figures: list[_Figure], text: str) -> list[list[_Figure]]:
    """Group the figures by block.

    A block ends at a stretch of prose. Where a label comes again, it ends at the last thing like a heading.
    """
    groups: list[list[_Figure]] = [[]]
    seen: set[str] = set()
    for place, figure in enumerate(figures):
        group, gap = groups[-1], figures[place - 1].rest if place else ""
        is_again, is_whole = _kind(figure, text) in seen, len(seen & CORE) > 1
        is_headed = bool(re.search(r"\n[^\n;:]*[^\W\d_][^\n;]*[:(] ?$", gap[-200:]))
        if (
            len(gap) > _LONGEST_FIGURE
            or (is_headed and is_whole and _count_core_figures(figures[place : place + 4]) > 1)
            or (not is_whole and re.search(rf"{_SENTENCE_END}|\n\s*\n|[:(]\s*$", gap[-200:]) and _is_heading(gap))
        ):
            cut = len(group)
        else:
            is_first_again = is_again and is_whole and _kind(figure, text) == _kind(group[0], text)
            cut = (_last_heading(group) or len(group) * is_first_again) if is_again else 0
        if cut:
            groups[-1:] = [group[:cut], group[cut:]]
            seen = {_kind(each, text) for each in groups[-1]}
        groups[-1].append(figure)
        seen.add(_kind(figure, text))
    return [group for group in groups if group]


def _kind(figure: _Figure, text: str) -> str:
    key, start, end = figure.label
    if key == "abilities":
        return str(start)
    return text[start:end].lower() if key in ("other", "special", "class") else key


def _is_heading(gap: str) -> bool:
    return bool(_A_HEADING.search(gap[-200:].lstrip(" ;,"))) and bool(re.search(r"[\n:(.)]", gap[-200:]))


def _last_heading(group: list[_Figure]) -> int:
    """Return the place in the group where the next block begins, or 0 if nothing shows that."""
    places = range(len(group), max(len(group) - _MOST_BEFORE_A_REPEAT, 0), -1)
    return next((place for place in places if _is_heading(group[place - 1].rest)), 0)


def _split_between_blocks(between: str) -> tuple[str, str]:
    """Split the text between two blocks into the tail of the one above and the lead of the next.

    The lead is the last paragraph, or else the last lines.
    """
    words = between.rstrip()
    if "\n\n" in words and "\n" in between[len(words) :]:
        cut = words.rfind("\n\n")
        # A name may stand apart from the description that follows it.
        cut = max(words.rfind("\n\n", 0, cut), 0) if words.endswith(".") else cut
        return between[:cut], between[cut:]
    first, newline, rest = between.partition("\n")
    return (first, rest) if newline and rest.strip() and not first.rstrip()[-1:].isalpha() else ("", between)


def _block(group: list[_Figure], lead: str, text: str) -> Block:
    source = lead.lstrip(" ;,.)\n\t") + text[group[0].label.start : group[-1].end]
    block = Block(source, lead)
    for label, words, _, _ in group:
        block.figures.append((label.key, text[label.start : label.end].strip(" \t:="), words))
    block.rest = [words for each in group[:-1] if (words := _trimmed(each.rest))]
    return block


def _add_tail(block: Block, tail: str) -> None:
    block.source += tail.rstrip()
    own = re.match(rf"[;,]((?:(?!{_SENTENCE_END}).)*)", tail)
    end = _balanced_length(own[0]) if own else 0
    block.rest += filter(None, [_trimmed(tail[:end])])
    block.prose += filter(None, [_trimmed(tail[end:])])


def _trimmed(words: str) -> str:
    return " ".join(words.split()).lstrip(" ;,.:)]-•·").rstrip(" ;,:([-•·")
