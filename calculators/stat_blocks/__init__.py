"""Reading monsters from pasted text."""

from typing import NamedTuple

from calculators.core.form import InputError, read_given
from calculators.rules.book import Rulebook
from calculators.sheets.fields import MOST_CREATURES, all_fields
from calculators.stat_blocks.figures import Reading
from calculators.stat_blocks.labels import labelled_blocks

LONGEST_TEXT = 50_000


class StatBlock(NamedTuple):
    count: int  # type: ignore[assignment]
    inputs: dict[str, str]
    """The keys of a character."""
    questions: dict[str, str]
    """A sentence for each figure that could not be settled. Its key is not among the inputs."""
    asides: dict[str, str]
    """Further keys: `notes` for special attacks and the like, and `mindless`."""


def read_stat_blocks(text: str, book: Rulebook) -> list[StatBlock]:
    if len(text) > LONGEST_TEXT:
        raise InputError({"text": f"That is over the limit of {LONGEST_TEXT:,} characters. Paste fewer at a time."})
    blocks = labelled_blocks(text)
    if len(blocks) > MOST_CREATURES:
        raise InputError({"text": f"That is over the limit of {MOST_CREATURES} stat blocks. Paste fewer at a time."})
    return [_checked(Reading(heading, figures), book) for heading, figures in blocks]


def _checked(reading: Reading, book: Rulebook) -> StatBlock:
    """A figure that a card would refuse becomes a question."""
    inputs, refused = read_given(all_fields(book), reading.inputs)
    return StatBlock(int(inputs.pop("count", 1)), inputs, reading.questions | refused, reading.asides)
