"""Monsters that are only named, as in "4 gnolls and an ogre". A name that the list lacks is asked about."""

import re
from typing import NamedTuple

from calculators.formats.cards.fields import MOST_CREATURES
from calculators.formats.cards.monsters import Monster, monster_named, nearest_monsters
from calculators.formats.inputs import InputError
from calculators.formats.plurals import singular
from calculators.formats.stat_blocks.figures import read_hit_points
from calculators.formats.stat_blocks.headings import name_and_number
from calculators.formats.stat_blocks.labels import Block
from calculators.formats.stat_blocks.reading import Reading
from calculators.rules.book import Rulebook
from calculators.text import listed, plain

_BETWEEN = re.compile(
    r"((?:[,;/\n&]|(?<![0-9])\+| \+ |\b(?:and|plus|with|led by)\b(?: their| the| its)?"
    r"|(?<=[a-z]s) (?=[0-9]+ (?!hd|heads)[a-z]))(?![^(]{0,60}\)))",
    re.IGNORECASE,
)
_HIT_POINTS = re.compile(r" ?\(hp:? ([^()]*)\)$", re.IGNORECASE)
_A_FIGURE = re.compile(r"ac ?-?[0-9]+|[0-9]+ ?h[pd]", re.IGNORECASE)
_LONGEST_NAME = 60
_MOST_WORDS = 8
_NEAREST = 6
_CHOICES = {"age": "How old is it?", "hd": "How many Hit Dice does it have?"}


class Mention(NamedTuple):
    start: int
    words: str
    name: str
    number: str
    monster: Monster | None


def mentions(text: str, book: Rulebook) -> list[Mention]:
    """Return each part of a list of names. A comma may also be within a name, as in "Giant, hill"."""
    found: list[Mention] = []
    for part in re.finditer(r"[^\s|.!](?:[^|]*[^\s|.!])?", _BETWEEN.sub(lambda each: "|" * len(each[0]), text)):
        whole = _mention(found[-1].start, text[found[-1].start : part.end()], book) if found else None
        if whole and whole.monster and "\n" not in whole.words and "," in whole.words:
            found[-1] = whole
        else:
            found.append(_mention(part.start(), part[0], book))
    return found


def _mention(start: int, words: str, book: Rulebook) -> Mention:
    if len(words) > _LONGEST_NAME:
        return Mention(start, words, words, "", None)
    name, count = name_and_number(" ".join(_HIT_POINTS.sub("", plain(words)).lstrip("-•*· ").split()))
    return Mention(start, words, name, count, monster_named(name, book))


def named_readings(text: str, book: Rulebook) -> list[Reading]:
    """Return a reading for each name, or none if the text is not a list of names."""
    parts = [_HIT_POINTS.sub("", part.strip()).split() for part in _BETWEEN.split(text)[::2] if part.strip()]
    if any(len(part) > _MOST_WORDS or _A_FIGURE.fullmatch("".join(part)) for part in parts):
        return []
    if len(parts) > MOST_CREATURES:
        raise InputError({"text": f"That is over the limit of {MOST_CREATURES} names. Add fewer at a time."})
    found = mentions(text, book)
    readings = [_reading(each, text, book) for each in found]
    is_meant = any(
        each.number or reading.listed or reading.rewordings for each, reading in zip(found, readings, strict=True)
    )
    return readings if is_meant else []


def _reading(mention: Mention, text: str, book: Rulebook) -> Reading:
    start, words, name, count, monster = mention
    points = _HIT_POINTS.search(words)
    reading = Reading(Block(words, "", [("hp", "hp", points[1])] if points else []))
    reading.is_only_named, reading.listed = True, monster
    reading.inputs = dict(monster.card) if monster else {}
    if not monster:
        # A choice takes the place of the whole name, so none is offered where that would lose a figure.
        near = [] if re.search("[0-9]", name) else nearest_monsters(name[:_LONGEST_NAME], book, _NEAREST)
        meant = {each.name: each.name for each in near}
        nearest = f"Did you mean {listed(list(meant))}?" if meant else "Paste its figures, or use Quick foe."
        reading.questions["name"] = f"The list has no “{name[:_LONGEST_NAME] or words}”. {nearest}"
    else:
        meant = {label: each.name for label, each in monster.choices}
        reading.questions |= {monster.asks: _CHOICES[monster.asks]} if meant else {}
    before, after = (
        text[:start] + (f"{count} " if count else ""),
        text[start + len(words) - len(points[0] if points else "") :],
    )
    reading.rewordings = {label: f"{before}{other}{after}" for label, other in meant.items()}
    if re.fullmatch("[0-9]{1,4}", count):
        reading.inputs["count"] = count
    elif count or (monster and singular(name) != name and name.lower() != monster.name.lower()):
        reading.ask("count", count)
    read_hit_points(reading)
    reading.ask_about_any_refused(book)
    return reading


def names_beside(block: Block, book: Rulebook) -> list[Reading]:
    """Return the monsters on the lines around a one-line block that hold nothing but numbers and names."""
    lines = [line.strip() for line in block.source.split("\n")] if re.search(r"[:(] ?$", block.heading) else []
    counted = [line for line in lines if re.match(r"[0-9]+ [^\W\d]|(?i:an?) ", line) and len(line) < 200]
    return [
        each
        for line in counted
        if all(one.monster for one in mentions(line, book))
        for each in named_readings(line, book)
    ]
