"""Reading monsters from pasted text: find the layout, cut it into creatures, read each figure, and check them."""

import re
from typing import NamedTuple

from calculators.formats.cards.fields import MOST_CREATURES
from calculators.formats.cards.monsters import monster_named
from calculators.formats.inputs import InputError
from calculators.formats.plurals import singular
from calculators.formats.stat_blocks import figures
from calculators.formats.stat_blocks.attacks import read_attacks
from calculators.formats.stat_blocks.by_name import named_readings, names_beside
from calculators.formats.stat_blocks.checks import cross_check
from calculators.formats.stat_blocks.classes import read_abilities, read_classes
from calculators.formats.stat_blocks.headings import LEADER, read_heading
from calculators.formats.stat_blocks.known import add_what_is_known
from calculators.formats.stat_blocks.labels import Block
from calculators.formats.stat_blocks.layout import blocks_of
from calculators.formats.stat_blocks.leaders import leader_block, take_out_leader
from calculators.formats.stat_blocks.notes import write_notes
from calculators.formats.stat_blocks.reading import Reading
from calculators.formats.stat_blocks.specials import read_specials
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
    """Further keys: `notes` for all else that the block says, an NPC's `camp`, and what the name or the list adds."""


def read_stat_blocks(text: str, book: Rulebook) -> list[StatBlock]:
    return [
        StatBlock(int(each.inputs.pop("count", 1)), each.inputs, each.questions, each.further_keys(each.is_as_listed))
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
        mentioned = take_out_leader(block)
        reading = _read(block, book)
        is_a_leader = found and reading.inputs["group"] == MONSTER and LEADER.search(block.heading[-60:])
        if is_a_leader and not {"ac", "hd"} <= {key for key, _, _ in block.figures}:
            reading = _read_leader(block, found[-1], book)
        found.append(reading)
        if mentioned or reading.leader:
            found.append(_read_leader(leader_block(reading, mentioned), reading, book))
        if not block.is_of_the_manual:
            found += names_beside(block, book)
    return found or named_readings(text, book)


def _read(block: Block, book: Rulebook) -> Reading:
    reading = Reading(block)
    _read_name_and_count(reading, book)
    reading.inputs["group"] = MONSTER
    read_classes(reading, book)
    read_abilities(reading)
    if reading.inputs["group"] == MONSTER:
        figures.read_hit_dice(reading)
        name = reading.inputs.get("name", "")
        reading.listed = monster_named(name, book) or monster_named(
            name.partition(",")[2] * block.is_of_the_manual, book
        )
    else:
        reading.asides["camp"] = "foe"
    for read in (figures.read_armour_class, figures.read_move, figures.read_hit_points, figures.read_thac0):
        read(reading)
    figures.read_size(reading)
    figures.read_worth(reading)
    read_attacks(reading, book)
    add_what_is_known(reading, read_specials(reading, book), book)
    reading.ask_about_any_refused(book)
    cross_check(reading, Rules(book, book.default_rules))
    write_notes(reading)
    return reading


def _read_name_and_count(reading: Reading, book: Rulebook) -> None:
    block = reading.block
    lines = block.source.replace(block.heading.strip(), "", 1).strip().split("\n")[:4]
    heading = f"{_with_its_page(block, book)}:" if block.page else block.heading
    name, count, reading.leader, rest = read_heading(heading, max(map(len, lines)) if lines[1:] else 0)
    reading.prose[:0] = [rest] if rest else []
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


def _with_its_page(block: Block, book: Rulebook) -> str:
    """Return the name of one of the Manual's columns: `Pale` on the page `Grub` is `Pale Grub`."""
    column, family = block.heading.rstrip(":"), singular(re.split("[,/]| and ", block.page)[0])
    family = block.page.rpartition(", ")[2] if column.lower() in ("lesser", "greater") else family
    listed, acs = monster_named(column, book), [words.split()[:1] for key, _, words in block.figures if key == "ac"]
    stands_alone = family.lower() in column.lower() or (listed and [listed.card.get("ac")] in acs)
    return (column if stands_alone else f"{column} {family}") if column else block.page


def _read_leader(block: Block, group: Reading, book: Rulebook) -> Reading:
    """Read a leader's block. Any figure that it does not give is taken from the leader's group."""
    own = {key for key, _, _ in block.figures} | {"hp", "count"}
    own |= {"thac0", "xp"} if "hd" in own else set()
    block.figures += [each for each in group.block.figures if each[0] not in own]
    leader = _read(block, book)
    leader.leader = ""
    leader.remarks.append("Its other figures are taken from its group.")
    return leader
