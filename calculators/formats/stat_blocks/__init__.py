"""Reading monsters from pasted text: find the layout, cut it into creatures, read each figure, and check them."""

import re
from typing import NamedTuple

from calculators.formats.cards.fields import MOST_CREATURES, all_fields
from calculators.formats.inputs import InputError, read_given
from calculators.formats.stat_blocks import figures
from calculators.formats.stat_blocks.attacks import read_attacks
from calculators.formats.stat_blocks.checks import cross_check
from calculators.formats.stat_blocks.classes import read_abilities, read_classes
from calculators.formats.stat_blocks.headings import LEADER, read_heading
from calculators.formats.stat_blocks.labels import Block, leading_label
from calculators.formats.stat_blocks.layout import blocks_of
from calculators.formats.stat_blocks.powers import propose_powers
from calculators.formats.stat_blocks.reading import Reading
from calculators.formats.stat_blocks.specials import read_specials, write_notes
from calculators.game.creature import MONSTER
from calculators.rules.book import Rulebook, Rules

LONGEST_TEXT = 50_000


class StatBlock(NamedTuple):
    count: int  # type: ignore[assignment]
    inputs: dict[str, str]
    """The keys of a card."""
    questions: dict[str, str]
    """A sentence for each figure that could not be settled. Its key is not among the inputs."""
    asides: dict[str, str]
    """Further keys: `notes` for all else that the block says, `mindless`, and an NPC's `camp`."""


def read_stat_blocks(text: str, book: Rulebook) -> list[StatBlock]:
    return [
        StatBlock(int(each.inputs.pop("count", 1)), each.inputs, each.questions, each.asides)
        for each in readings_of(text, book)
    ]


def readings_of(text: str, book: Rulebook) -> list[Reading]:
    if len(text) > LONGEST_TEXT:
        raise InputError({"text": f"That is over the limit of {LONGEST_TEXT:,} characters. Paste fewer at a time."})
    blocks = blocks_of(text)
    if len(blocks) > MOST_CREATURES:
        raise InputError({"text": f"That is over the limit of {MOST_CREATURES} stat blocks. Paste fewer at a time."})
    found: list[Reading] = []
    for block in blocks:
        keys = {key for key, _, _ in block.figures}
        is_a_leader = found and LEADER.search(block.heading[-60:]) and not {"ac", "hd"} <= keys and "class" not in keys
        found.append(_read_leader(block, found[-1], book) if is_a_leader else _read(block, book))
        if found[-1].leader:
            found.append(_read_leader(_leader_block(found[-1]), found[-1], book))
    return found


def _read(block: Block, book: Rulebook) -> Reading:
    reading = Reading(block)
    _read_name_and_count(reading)
    reading.inputs["group"] = MONSTER
    read_classes(reading, book)
    read_abilities(reading)
    if reading.inputs["group"] == MONSTER:
        figures.read_hit_dice(reading)
    else:
        reading.asides["camp"] = "foe"
    for read in (figures.read_armour_class, figures.read_move, figures.read_hit_points, figures.read_thac0):
        read(reading)
    figures.read_size(reading)
    read_attacks(reading, book)
    read_specials(reading)
    propose_powers(reading, book)
    # A figure that a card would refuse becomes a question.
    accepted, refused = read_given(all_fields(book), reading.inputs)
    reading.kept += refused
    reading.inputs = accepted
    reading.questions |= refused
    cross_check(reading, Rules(book, book.default_rules))
    write_notes(reading)
    return reading


def _read_name_and_count(reading: Reading) -> None:
    block = reading.block
    lines = block.source.replace(block.heading.strip(), "", 1).strip().split("\n")[:4]
    name, count, reading.leader, rest = read_heading(block.heading, max(map(len, lines)) if lines[1:] else 0)
    reading.rest += [rest] if rest else []
    if name:
        reading.inputs["name"] = name
    else:
        reading.ask("name")
    # "No. appearing" is mostly dice, for the DM to roll when it comes to that.
    count = count or "".join(re.findall("^[0-9][0-9.]*$", reading.figure("count")))
    if re.fullmatch("[0-9]{1,4}", count):
        reading.inputs["count"] = count
    elif count:
        reading.ask("count", count)


def _leader_block(group: Reading) -> Block:
    """Return the block of a leader who is only mentioned, as in "and a leader, hp 8"."""
    title = LEADER.search(group.leader)
    assert title
    said = re.sub(r"\b([0-9]+) ?(hp|hd)\b", r"\2 \1", group.leader[title.end() :], flags=re.IGNORECASE)
    parts = [
        leading_label(re.sub("^(?:with|has|who has) ", "", each.strip(" :"))) for each in re.split("[,;]| and ", said)
    ]
    labelled = [(key, label, words.strip()) for key, label, words in parts if key]
    count = re.search(r"\b([0-9]+|two|three|four) $", group.leader[: title.start()])
    if group.leader.lower().startswith("including") and int(group.inputs.get("count", 1)) > 1:
        group.remarks.append("Its leader is listed apart. Check that the number leaves the leader out.")
    rest = [words for key, _, words in parts if words and not key]
    return Block(group.block.source, f"{count[0] if count else ''}{title[0]}:", labelled, rest)


def _read_leader(block: Block, group: Reading, book: Rulebook) -> Reading:
    """Read a leader's block. Any figure that it does not give is taken from the leader's group."""
    own = {key for key, _, _ in block.figures} | {"hp", "count"}
    own |= {"thac0", "xp"} if "hd" in own else set()
    block.figures += [each for each in group.block.figures if each[0] not in own]
    leader = _read(block, book)
    leader.leader = ""
    leader.remarks.append("Its other figures are taken from its group.")
    return leader
