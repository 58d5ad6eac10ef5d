"""Cutting pasted text into stat blocks, and each block into its labelled figures."""

import re

from calculators.core.text import plain

_SPELLINGS = {
    "ac": r"armou?r class|a\.?c\.?",
    "move": r"movement(?: rate)?|move|mv",
    "hd": r"hit dice|hit die|h\.?d\.?",
    "hp": r"hit points?|h\.?p\.?s?",
    "thac0": r"thac[0oø]",
    "attacks": r"(?:no\.?|number|#) ?of attacks|# ?at(?:tacks?|t|k)?|attacks|atk|att|at",
    "damage": r"damage(?: ?/ ?attack| per attack)?|dmg(?:/at)?|dam|d",
    "size": r"size|sz",
    "special_attacks": r"special attacks?|sa",
    "special_defences": r"special defen[cs]es?|sd",
    "magic_resistance": r"magic resistance|mr",
    "morale": r"morale|ml",
    "experience": r"xp(?: value)?",
    "intelligence": r"intelligence|int",
    "other": r"climate ?/ ?terrain|frequency|organi[sz]ation|activity cycle|diet|treasure(?: type)?|alignment"
    r"|no\.? appearing|al",
}
ASIDES = ("special_attacks", "special_defences", "magic_resistance", "morale", "experience")
"""No rule here uses these, so they go into the notes."""
_IN_WORDS = (*ASIDES, "intelligence", "other")
_LABEL = re.compile(
    r"(?<![\w'/#-])(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _SPELLINGS.items())
    + r")(?![a-z]) ?(?P<colon>[:=])? ?",
    re.IGNORECASE,
)
_STARTS_A_FIGURE = {"size": re.compile(r"[TSMLHG]\b|tiny|small|med|large|huge|garg|var", re.IGNORECASE)}
_A_FIGURE = re.compile(
    r"-? ?[0-9½¼]|by |var|see |nil|none|n/?a\b|special|overall|per |as |(?:fl|sw|br|cl) ?[0-9]", re.IGNORECASE
)
_A_NAMED_ATTACK = re.compile(r"[a-z]+ [0-9]+ ?[-d] ?[0-9]", re.IGNORECASE)
_NEW_HEADING = re.compile(r"\n[^\W\d][^\n:;]{0,60}:?\s*\Z")
_RUNS_ON = re.compile(r"[0-9/+(]|or\b", re.IGNORECASE)
_SEPARATORS = "\n;,|\t:(•·."
_EASILY_MISTAKEN = ("at", "d")
"""Labels only where a figure's own place begins."""


def labelled_blocks(text: str) -> list[tuple[str, dict[str, str]]]:
    """Each block's heading, and its figures as they are written."""
    text = re.sub(r"[^\S\n\t]+", " ", plain("\n".join(text.splitlines())).replace("*", ""))
    blocks: list[tuple[str, dict[str, str]]] = []
    figures: dict[str, str] = {}
    key, start = "", 0
    for label in _LABEL.finditer(text):
        new = next(name for name in _SPELLINGS if label[name])
        between = text[start : label.start()]
        if not _is_label(label, new, text, between, key, figures):
            continue
        if not key or _begins_a_block(new, label[new], between, figures):
            between, heading = _split_heading(between) if key else ("", between)
            figures[key] = between
            blocks.append((_last_line(heading), figures := {}))
        else:
            figures[key] = between
        key, start = new, label.end()
        figures[key] = ""
    figures[key] = text[start:]
    return [
        (heading, {key: _own_words(words) for key, words in found.items() if key != "other"})
        for heading, found in blocks
        if len(found.keys() & {"ac", "hd", "hp", "thac0", "damage"}) > 1
    ]


def _is_label(label: re.Match[str], key: str, text: str, between: str, last: str, figures: dict[str, str]) -> bool:
    before = between[-40:].rstrip(" ")
    separated = not before or before[-1] in _SEPARATORS or before.endswith(" -")
    if key in _IN_WORDS:
        return separated or bool(label["colon"]) or (bool(last) and label[key].isupper())
    rest = text[label.end() : label.end() + 20].lstrip()
    named = key == "damage" and len(label[key]) > 1 and _A_NAMED_ATTACK.match(rest)
    if not (_STARTS_A_FIGURE.get(key, _A_FIGURE).match(rest) or (separated and (label["colon"] or named))):
        return False
    if separated:
        # A bracket may open a block, but within one it opens an aside.
        return not (before.endswith("(") and last) or key == next(iter(figures))
    # As in "THAC0: 5-6 HD: 15", and "HD 1-6 hp" at the end of a line.
    within = (
        key in ("hd", "hp")
        and before[-1].isdigit()
        and (label["colon"] or text[label.end() :][:1] == "\n")
        and last in ("thac0", "damage", "hd")
    )
    if within and not (last == "hd" and label["colon"]):
        return False
    return label[key].lower() not in _EASILY_MISTAKEN and (key not in figures or key == next(iter(figures)) == "ac")


def _begins_a_block(key: str, label: str, between: str, figures: dict[str, str]) -> bool:
    """A label comes again, or a whole block is followed by a heading and a label that blocks open with."""
    if key not in _IN_WORDS:
        return key in figures
    opens = label.lower().startswith(("climate", "frequency", "int", "al"))
    return opens and {"ac", "hd", "damage"} <= figures.keys() and bool(_NEW_HEADING.search(between[-200:]))


def _split_heading(between: str) -> tuple[str, str]:
    """The end of one block's last figure, and the heading of the next block."""
    words = between.rstrip()
    cut = words.rfind("\n")
    if cut < 0:
        cut = max(words.rfind(mark, 0, len(words) - 1) for mark in (". ", ";", "|"))
    return (words[:cut], words[cut + 1 :]) if cut >= 0 else (words, "")


def _last_line(words: str) -> str:
    return words.strip().rpartition("\n")[2].strip(" \t:;,.(-•·|#")


def _own_words(words: str) -> str:
    """A figure ends at a semicolon or a full stop, and at the end of its line unless it plainly runs on."""
    first, *rest = [line.strip() for line in words.strip().split("\n")]
    for line in rest:
        if not line or not (
            first.endswith(("/", ",", "-", "+", " or")) or first.count("(") > first.count(")") or _RUNS_ON.match(line)
        ):
            break
        first += f" {line}"
    figure = re.split(r"[;|\t•·]|\. (?![^(]*\))", first, maxsplit=1)[0].rstrip(" ,.-").lstrip()
    return figure.removesuffix(")") if figure.count(")") > figure.count("(") else figure
