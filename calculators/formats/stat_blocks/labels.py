"""How each figure of a stat block is labelled, and a block as a layout gives it."""

import re
from dataclasses import dataclass, field

_SPELLINGS = {
    "ascending_ac": r"aac|ascending ac",
    "attack_bonus": r"(?:attack|atk|to hit) bonus|b?ab",
    "ac": r"armou?r class|armou?r(?= ?:)|a\.?c\.?",
    "move": r"movement(?: rate)?|move|mv|mov|speed|spd",
    "hd": r"hit dice|hit die|h\.?d\.?",
    "hp": r"hit points?|h\.?p\.?s?|hits(?= ?:)",
    "thac0": r"tha?c -?[0oø]|to hit ac 0",
    "attacks": r"(?:no\.?|number|#) ?of att(?:acks)?|(?:no\.? ?|# ?)at(?:tacks?|ts?|ks?)?|attacks?|atks?|att|at",
    "damage": r"damage(?: ?/? ?att(?:acks?)?| per attack)?|dmg(?: ?/ ?att?)?|dam|dg|d(?![0-9]+(?:[;,) ]|$))",
    "size": r"size|sz",
    "special_attacks": r"special attacks?|sa",
    "special_defences": r"special defen[cs]es?|sd",
    "special": r"special(?: abilit(?:y|ies)| qualities| weakness(?:es)?)?|sq|sp|sw(?= ?:)"
    r"|spells(?: memori[sz]ed| prepared| known| carried)?(?= ?:)",
    "magic_resistance": r"magic resistance|mr",
    "morale": r"morale|ml|mor",
    "xp": r"(?:(?:cl|(?:challenge )?level) ?/ ?)?x\.?p\.?v?(?: value)?|exp|experience(?: points| value)?",
    "intelligence": r"intelligence|int",
    "class": r"class(?: ?/ ?level)?|level|lvl",
    "count": r"(?:no\.?|number|#) ?(?:appearing|app\.?|enc(?:ountered|\.)?)|# ?ap|na|qty|number|count",
    "gear": r"(?:weapons?|equipment|gear|possessions)(?= ?:)",
    "other": r"climate ?/ ?terrain|terrain|frequency|organi[sz]ation|activity cycle|active time|diet|treasure(?: type)?"
    r"|tt|alignment|al|saves? as|saving throws?|saves?|sv|% in lair|psionic ability|hoard class|challenge|cr",
}
CORE = frozenset(("ac", "ascending_ac", "hd", "hp", "thac0", "damage"))
"""The main figures. It takes two of these to make a stat block."""
IN_FIGURES = CORE | {"move", "attacks", "size"}
"""The labels that are followed by figures. The rest are followed by words."""
# A label of several words may be wrapped, or run together as in a wiki's template.
ANY_LABEL = (
    "|".join(f"(?P<{key}>{words})" for key, words in _SPELLINGS.items()).replace(" ?", " ").replace(" ", r"[ \n]?")
)
_LEADING = re.compile(rf"(?:{ANY_LABEL})(?![a-z])\.? ?[:=]?", re.IGNORECASE)


@dataclass
class Block:
    """One creature's part of the text."""

    source: str
    heading: str
    """The text that leads up to its figures."""
    figures: list[tuple[str, str, str]] = field(default_factory=list)
    """Each key, with its label and its words as they are written."""
    rest: list[str] = field(default_factory=list)
    """What stands among the figures with no label."""
    prose: list[str] = field(default_factory=list)
    """The sentences around the figures. They are kept, but nothing is read from them."""
    page: str = ""
    """The title of the Manual's page, if the heading is only that of a column."""
    is_of_the_manual: bool = False


def leading_label(text: str) -> tuple[str, str, str]:
    """Return the key of the label that the text starts with, the label as it is written, and what follows it.

    The first two are blank if the text starts with no label.
    """
    match = _LEADING.match(text)
    return (str(match.lastgroup), match[0].rstrip(" :="), text[match.end() :]) if match else ("", "", text)
