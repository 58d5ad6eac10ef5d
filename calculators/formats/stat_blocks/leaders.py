"""A leader who is only mentioned in the block of its group, as in "and a leader, hp 8" or "AC 6 (leader 5)"."""

import re

from calculators.formats.stat_blocks.headings import LEADER
from calculators.formats.stat_blocks.labels import IN_FIGURES, Block, leading_label
from calculators.formats.stat_blocks.reading import Reading

_IN_A_FIGURE = re.compile(
    rf" ?[(,] ?(?:(?:and|the|an?) )*({LEADER.pattern})(?: has| with)?:? ([^()]*)\)?$", re.IGNORECASE
)


def take_out_leader(block: Block) -> str:
    """Take what a block's figures say of a leader out of them, and return that, with a label for each figure."""
    said = []
    for place, (key, label, words) in enumerate(block.figures):
        if key in IN_FIGURES and (match := _IN_A_FIGURE.search(words)):
            block.figures[place] = (key, label, words[: match.start()])
            said.append(f"{match[1]} {match[2] if re.search('[a-z]{2}', match[2], re.I) else f'{label} {match[2]}'}")
    return ", ".join([said[0], *(LEADER.sub("", each) for each in said[1:])]) if said else ""


def leader_block(group: Reading, mentioned: str) -> Block:
    words = f"{group.leader}, {LEADER.sub('', mentioned)}" if group.leader else mentioned
    title = LEADER.search(words)
    assert title
    said = re.sub(r"\b([0-9]+) ?(hp|hd)\b", r"\2 \1", words[title.end() :], flags=re.IGNORECASE)
    parts = [
        leading_label(re.sub("^(?:with|has|who has) ", "", each.strip(" :"))) for each in re.split("[,;]| and ", said)
    ]
    labelled = [(key, label, each.strip()) for key, label, each in parts if key]
    count = re.search(r"\b([0-9]+|two|three|four) $", words[: title.start()])
    if not re.match(r"and|plus|with|led|\+", words) and "hp_each" not in group.inputs and "count" in group.inputs:
        group.remarks.append("Its leader is listed apart. Check that the number leaves the leader out.")
    rest = [each for key, _, each in parts if each and not key]
    return Block(group.block.source, f"{count[0] if count else ''}{title[0]}:", labelled, rest)
