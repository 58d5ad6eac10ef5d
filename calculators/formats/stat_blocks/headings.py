"""What leads up to a block's figures: a name, how many there are, and perhaps a leader, in prose or on a line."""

import re
from typing import NamedTuple

LEADER = re.compile(r"\b(?:leader|sub-?chief|chief(?:tain)?|captain|sergeant|lieutenant|boss|alpha)s?\b", re.IGNORECASE)

_AN_OFFICER = rf"(?:an?|their|one|two|[0-9]) (?:[a-z]+ )?{LEADER.pattern}"
_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
NUMBERS = {word: number for number, word in enumerate(f"{_WORDS} eighteen nineteen twenty".split(), 1)}
NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "half a dozen": 6, "a dozen": 12, "two dozen": 24}
NUMBERS |= {"a pair of": 2, "a trio of": 3, "a score of": 20, "a single": 1, "a lone": 1, "both": 2}
_SPELT = "|".join(sorted(NUMBERS, key=len, reverse=True))
_VAGUE = r"several|some|many|a few|dozens of|a (?:pack|band|group|swarm|flock|herd|gang|troop|horde|number) of"
_COUNT = rf"[0-9]*d[0-9]+(?:\+[0-9]+)?|[0-9]+ ?- ?[0-9]+|[0-9]+|(?:twenty|thirty)-[a-z]+|{_SPELT}"
_UNITS = r"(?:feet|foot|ft|yards?|rounds?|turns?|hours?|days?|[gscp]p|hp|hd|of|in|or|and|chance|level)\b"
_COUNTED = re.compile(rf"(?<![\w+/-])({_COUNT}|{_VAGUE})(?: ?[x×])? (?!{_UNITS})(?=[^\W\d])", re.IGNORECASE)
_AFTER_A_NAME = re.compile(
    rf",? ?[(\[] ?(?:[x×] ?|no\.? ?)?({_COUNT})(?: ?[x×]| total)? ?[)\]]|(?:,? [x×]|×|,) ?({_COUNT})$", re.IGNORECASE
)
_BEFORE_A_NAME = re.compile(rf"(?:({_COUNT}|{_VAGUE})(?: ?[x×*] | |(?<=[0-9]))(?![0-9]| ?hd\b)|an? )", re.IGNORECASE)
_ARTICLE = re.compile(r"(?<![\w-])(?:an?|the) ", re.IGNORECASE)
_PREPOSITION = re.compile(r"\b(?:of|in|on|at|with|behind|under|beside|near|from|to|into|over|around|inside) $", re.I)
_SENTENCES = re.compile(r"(?<!\bSgt)(?<!\bCapt)(?<!\bLt)(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bFr)(?<!\b[A-Z])[.!?]\"? |: ")
_VERBS = r"(?:is|are|was|were|lurk|wait|hide|stand|sit|sleep|lie|live|crouch|attack|guard|patrol|will|have|has)s?"
_WHAT_IT_IS = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan) .*(?:aligned|good|evil|neutral)|.*\blevel\b"
    r"|(?:[a-z-]+ ){0,3}(?:fighter|ranger|paladin|cleric|priest|druid|thief|bard|mage|wizard|magic-user)\S* [0-9]",
    re.IGNORECASE,
)
"""The line under a name that gives the creature's type or class."""
_PARTICLES = ("of", "the", "de", "von", "van", "and", "with")
_LONGEST_NAME = 8
"""The most words in a name."""
_LINES_LOOKED_AT = 8
_NEARLY = 0.75
"""Letters differ in width, so a full line may be this much shorter than another."""
_LONGEST_SENTENCE = 300


class Heading(NamedTuple):
    name: str = ""
    number: str = ""
    """How many there are, in digits if that can be read, or else as it is written."""
    leader: str = ""
    """An aside about another creature."""
    rest: str = ""


def read_heading(lead: str, width: int) -> Heading:
    """Read the name, the number and any leader from the text that leads up to a block's figures.

    `width` is the length of the longest line of those figures, if they are wrapped.
    """
    words, rest = _naming_words(lead, width)
    words = re.sub(rf"(?:,| and| plus| ?\+| led by| with) ({_AN_OFFICER})(?: ?\(([^()]*)\))?$", r" (and \1, \2)", words)
    leader = ""
    for aside in re.finditer(r" ?\(([^()]*)\)", words):
        if LEADER.search(aside[1]) and re.search(r"\b(?:and|plus|with|including|led by|hp|hd)\b|\+", aside[1], re.I):
            many = re.match(rf"({_COUNT}),? (?:and|plus|with|including|led by|\+)", aside[1], re.IGNORECASE)
            leader = aside[1].removeprefix(many[1] if many else "").lstrip(", ")
            words = words.replace(aside[0], f" ({many[1]})" if many else "")
    words = re.sub(r"^(?:and|with|plus) (?=[0-9])", "", words)
    count, name = "", words
    if match := _AFTER_A_NAME.search(words):
        count, name = match[1] or match[2], words[: match.start()] + words[match.end() :]
    found, name, is_prose = _count_and_name(name)
    return Heading(
        re.sub(r"(?i)^name\b ?=?", "", name).strip(" ,-:;"),
        _in_digits(count or found),
        leader,
        f"{rest} {words * is_prose}".strip(),
    )


def name_and_number(words: str) -> tuple[str, str]:
    """Split words that hold nothing but a name and perhaps its number. No word of them is passed over."""
    if before := _BEFORE_A_NAME.match(words):
        return words[before.end() :], _in_digits(before[1] or "1")
    after = _AFTER_A_NAME.search(words)
    return (words.replace(after[0], ""), _in_digits(after[1] or after[2])) if after else (words, "")


def _in_digits(count: str) -> str:
    count = " ".join(count.lower().split())
    return str(sum(NUMBERS.get(word, 0) for word in (count.split("-") if "ty-" in count else [count])) or count)


def _naming_words(lead: str, width: int) -> tuple[str, str]:
    """Return the sentence or line that names the creature, and all the rest of the text."""
    # The heading of a table of two columns is no name, and nor is "Statistics".
    lead = re.sub(r"(?im)^(?:(?:stat|attribute|field|trait|property)s?\t.*|stat(?:istic|s| block)s?: *$)", "", lead)
    lines = [" ".join(line.split()) for line in lead.lstrip(" ;,.)\t").split("\n")]
    is_inline = bool(lines[-1].strip("([-•· "))
    lines = [line for line in lines if line.strip("([-•· ")]
    if not lines:
        return "", ""
    if not (is_inline or lines[-1].endswith((":", "(")) or lead.rstrip().endswith("(")):
        places = range(len(lines) - 1, max(len(lines) - _LINES_LOOKED_AT, 0) - 1, -1)
        if (place := next((at for at in places if _is_a_title(lines, at)), None)) is None:
            return "", " ".join(lines)
        lines.append(lines.pop(place))
    elif lines[1:] and _is_wrapped(lines[-2][-200:], lines[-1], width):
        lines[-2:] = [f"{lines[-2]} {lines[-1]}"]
    line = re.sub(r"[:,(] ?(?:same )?as above.*", "", lines.pop()).rstrip(" :;,.([-•·")
    # A class after the colon, as in "Hask: C4", is no name.
    line = re.sub(r": ((?:[a-z]{2} )?[A-Z][A-Za-z]{0,2} ?[0-9][A-Za-z0-9/]*)$", r" (\1)", line)
    start = max(len(line) - _LONGEST_SENTENCE, 0)
    start += max((end.end() for end in _SENTENCES.finditer(_without_asides(line[start:]))), default=0)
    return re.sub(r"^[0-9]+[a-z]?\) ", "", line[start:]), " ".join([*lines, line[:start]]).strip()


def _without_asides(words: str) -> str:
    """Return the words with each bracketed aside masked, so that their length stays the same."""
    return re.sub(r"\([^()]*\)", lambda aside: "~" * len(aside[0]), words)


def _is_a_title(lines: list[str], place: int) -> bool:
    line = re.sub(r"^(?:[0-9]+[a-z]?\.|name:) ", "", lines[place][:200], flags=re.IGNORECASE)
    is_a_sentence = line.endswith((".", "!", "?", ",", ";")) or len(line.split()) > _LONGEST_NAME or ": " in line
    is_a_type = place > 0 and _WHAT_IT_IS.match(line)
    return not (is_a_sentence or is_a_type) and bool(re.search(r"[^\W\d_]{2}", line))


def _is_wrapped(above: str, line: str, width: int) -> bool:
    if not (above[-1].isalnum() or above[-1] in ",-"):
        return False
    if line[0].islower() or line[0] == "(" or above.count("(") > above.count(")"):
        return True
    is_full = 0 < width * _NEARLY < len(above) + len(line.split()[0]) + 1 and not above.isupper()
    has_its_own = _COUNTED.match(line) or _AFTER_A_NAME.search(line[-200:].rstrip(" :("))
    counted = re.search(
        rf"(?:^|\b(?!room|area|level|page)[a-z]+ |[.,:] )(?:{_COUNT})(?: [a-z'-]+){{0,2}}$", above, re.I
    )
    return not has_its_own and bool(is_full or counted or re.search(r"\b(?:an?|the|of)$", above))


def _count_and_name(words: str) -> tuple[str, str, bool]:
    """Return the count and the name, and whether they were picked out of prose."""
    bare = _without_asides(words)
    counts = list(_COUNTED.finditer(bare))
    articles = [each for each in _ARTICLE.finditer(bare) if not _PREPOSITION.search(bare[: each.start()][-10:])]
    small = [word for word in bare.split()[1:] if word.islower() and word not in _PARTICLES]
    is_prose = len(small) > 2 + bare.startswith("and their") or bool(re.search(rf" {_VERBS} ", bare))
    if counts and (is_prose or not counts[-1].start() or bare.lower().startswith("the ")):
        later = [each for each in articles if each.start() >= counts[-1].end() and each[0].lower() != "the "]
        is_another = later and re.search(r"\b(?:and|by|with) $", bare[: later[-1].start()])
        start, count = (later[-1].end(), "") if is_another else (counts[-1].end(), counts[-1][1])
    elif is_prose and (found := articles or list(_ARTICLE.finditer(bare))):
        start, count = found[-1].end(), ""
    else:
        return (
            "",
            re.sub(rf"^[Aa]n? |^(?:and|with|plus|led by) (?:an? |their |the )?(?:{LEADER.pattern}, )?", "", words),
            False,
        )
    name = words[start:]
    ending = rf",| (?:{_VERBS}|who|which|that|here)\b|(?:(?<=[a-z]s)|(?<=men)) (?!of |the )(?=[a-z])"
    cut = re.search(ending, name) if is_prose else None
    return count, name[: cut.start()] if cut else name, is_prose and bool(cut or counts[0].start() if counts else True)
