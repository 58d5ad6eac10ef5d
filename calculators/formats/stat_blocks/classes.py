"""An NPC's classes, levels and ability scores."""

import re

from calculators.formats.fields import ON
from calculators.formats.stat_blocks.reading import Reading
from calculators.formats.traits import FURTHER_CLASSES
from calculators.rules.book import Rulebook

_SHORT = {
    "fighter": "F Ftr Pal R Rgr Ran",
    "cleric": "C Cl Clr P Pr D Dr Drd",
    "rogue": "T Th Thf B Brd Rog",
    "mage": "M MU Mu W Wiz I Ill",
}
_GROUPS = {code: group for group, codes in _SHORT.items() for code in codes.split()}
_RACE = r"(?:\b(?:(?:h|e|d|g|hf|he|ha|hg|1/2e)[mf]|(?i:(?:fe)?male|human|half-elf|elf|dwarf|gnome|halfling)),? ){0,2}"
_LEVEL = r"[0-9]{1,2}"
_ORDINAL = rf"{_LEVEL}(?:st|nd|rd|th)?"
_NTH = rf"(?:(?:level|lvl) ?{_LEVEL}(?:/{_LEVEL})*|{_ORDINAL}(?:/{_ORDINAL})*[- ](?:level|lvl))"
_ABILITIES = {"s": "str", "d": "dex", "c": "con", "i": "int", "w": "wis"}


def read_classes(reading: Reading, book: Rulebook) -> None:
    """Read an NPC's classes and levels.

    A short code in a name, such as C3, may be a room's, so it counts only where the block has no Hit Dice.
    """
    spelt = {**{key: key for key in _SHORT}, **book.aliases("group")}
    long = f"(?i:{'|'.join(sorted(spelt, key=len, reverse=True)).replace('-', '[- ]')})"
    short = "|".join(sorted(_GROUPS, key=len, reverse=True))
    one = rf"(?:{long}s? ?:?,? ?(?:level )?|(?:{short}) ?)"
    pattern = re.compile(
        rf"{_RACE}\b(?:{one}{_LEVEL}(?: ?/ ?{one}{_LEVEL})*|{one}(?:/{one})+{_LEVEL}(?:/{_LEVEL})+"
        rf"|(?i:{_NTH}) {_RACE}{long}(?:/{long})*s?|{long}(?:/{long})*,? \(?(?i:{_NTH})\)?)(?![\w'-])"
    )
    labelled = " ".join(f"{label} {words}" for key, label, words in reading.block.figures if key == "class")
    labelled = "fighter 0" if reading.figure("class") == "0" else labelled
    has_dice = bool(re.match("[0-9]", reading.figure("hd")))
    name = reading.inputs.get("name", "")
    for words in (reading.written("hd"), labelled, name, *reading.rest[:8], *reading.prose[:1] * (not has_dice)):
        if not (match := pattern.search(words[:200])) or (
            has_dice and not (words is labelled or re.search(_NTH, match[0]))
        ):
            continue
        named = re.findall(rf"(?<![A-Za-z])(?<![0-9])(?:{long}|(?:{short})(?![a-z]))", match[0])
        groups = [spelt.get(each.lower().replace(" ", "-")) or _GROUPS[each] for each in named]
        levels = re.findall(_LEVEL, match[0].replace("1/2e", ""))
        for place, group, level in zip(("", *FURTHER_CLASSES), groups, levels * len(groups), strict=False):
            reading.inputs |= {f"group{place}": group, f"level{place}": level}
        for flag, spellings in (("paladin", ("pal", "paladin")), ("druid", ("d", "dr", "drd", "druid"))):
            reading.inputs |= {flag: ON} if any(each.lower() in spellings for each in named) else {}
        if words == name and (shorter := re.sub(r" ?\( ?\)", "", name.replace(match[0], "")).strip(" ,(")):
            reading.inputs["name"] = shorter
        reading.rest = [each for each in reading.rest if each != match[0]]
        reading.kept += ["hd"] if has_dice else []
        if named == ["P"] and ("/" in reading.figure("attacks") or "lg" in reading.figure("other")):
            reading.wishes["group"] = "Class: P is taken as a priest. For a paladin, choose Fighter."
        return


def read_abilities(reading: Reading) -> None:
    for name, score in re.findall(r"([a-z]+)[.:]? ?([0-9]+(?:/[0-9]+%?| ?\([0-9]+%?\))?)", reading.figure("abilities")):
        if name.startswith("ch"):
            reading.prose.append(f"Charisma {score}")
        else:
            reading.inputs[_ABILITIES[name[0]]] = score
    if reading.inputs.get("group") != "monster" and reading.figure("intelligence").isdigit():
        reading.inputs["int"] = reading.figure("intelligence")
