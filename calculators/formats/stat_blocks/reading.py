"""One block, while it is being read."""

import re
from collections.abc import Iterable

from calculators.formats.cards.fields import fields_for_card
from calculators.formats.cards.monsters import Monster
from calculators.formats.inputs import read_given
from calculators.formats.stat_blocks.labels import Block
from calculators.rules.book import Rulebook
from calculators.text import tidy

NOTHING = r"nil|none|n/?a|no|standard|normal|-|"
ELSEWHERE = r"see (?:below|text|above)|special|variable"
_QUOTES = str.maketrans("’\u2032”“\u2033", "''" + '"""')
_LONGEST_FIGURE = 200
_ASKS = {
    "name": ("Name", "What is it called?"),
    "count": ("Number", "How many are there?"),
    "ac": ("AC", "Which AC should it have?"),
    "hd": ("Hit Dice", "How many does this one have?"),
    "hp": ("Hit points", "How many should each have? With none, they are rolled."),
    "thac0": ("THAC0", "Which should it have? With none, it goes by the table."),
    "routine": ("Damage", "What does each of its attacks do? Write it as 1d8, or 1d3/1d3/1d6."),
    "size": ("Size", "Which size is this one?"),
    "move": ("Movement", "Which rate should it have?"),
}


class Reading:
    def __init__(self, block: Block) -> None:
        self.block = block
        self.inputs: dict[str, str] = {}
        """The keys of a card."""
        self.asides: dict[str, str] = {}
        self.questions: dict[str, str] = {}
        self.offers: dict[str, list[str]] = {}
        """The likely answers to a question."""
        self.wishes: dict[str, str] = {}
        """The preview's questions about special abilities. One that is left unanswered is only a reminder."""
        self.remarks: list[str] = []
        """What was assumed, for the DM to see before saving."""
        self.kept: list[str] = []
        """The keys of the figures that say more than the card can hold, and so go into its notes."""
        self.not_applied: list[str] = []
        """Each special that did not become data, in the block's words."""
        self.listed: Monster | None = None
        """The monster of the list that has its name."""
        self.from_the_list: dict[str, str] = {}
        """The keys which that monster has, and the block leaves out."""
        self.rest, self.prose = list(block.rest), list(block.prose)
        self.riders: list[str] = []
        """What its hits do besides damage."""
        self.is_only_named = False
        self.rewordings: dict[str, str] = {}
        """For a name that is unknown or not enough, each choice with the whole text as it would then be."""
        self.leader = ""
        self.is_ascending = False
        self._written: dict[str, list[str]] = {}
        for key, _, words in block.figures:
            self._written.setdefault(key, []).append(words)

    def written(self, key: str) -> str:
        """Return a figure as it is written. If it is given twice, return both with a comma between, as a choice."""
        return ", ".join(dict.fromkeys(self._written.get(key, ())))

    def figure(self, key: str) -> str:
        return tidy(self.written(key)[:_LONGEST_FIGURE]).translate(_QUOTES)

    @property
    def is_as_listed(self) -> bool:
        """Say whether its figures bear out its name. A termite that is called Soldier is not the list's soldier."""
        forms = self.listed.forms if self.listed else []
        return any(each.card[key] == self.inputs.get(key) for each in forms for key in ("ac", "hd"))

    def further_keys(self, with_the_list: bool) -> dict[str, str]:
        """Return the keys of its card that are not figures read from the block."""
        offered = self.from_the_list if with_the_list else {}
        notes = " ".join(filter(None, [offered.get("notes"), self.asides.get("notes")]))
        return offered | self.asides | ({"notes": notes} if notes else {})

    def ask_about_any_refused(self, book: Rulebook) -> None:
        """Turn each figure that a card would refuse into a question."""
        self.inputs, refused = read_given(fields_for_card(self.inputs, book), self.inputs)
        self.questions |= refused

    def has_label(self, pattern: str) -> bool:
        return any(re.fullmatch(pattern, label, re.IGNORECASE) for _, label, _ in self.block.figures)

    def ask(self, key: str, *written: str, why: str = "", offers: Iterable[str] = ()) -> None:
        label, question = _ASKS[key]
        words = " and ".join(f"“{each[:_LONGEST_FIGURE]}”" for each in written or [self.written(key)] if each)
        said = f"the block says {words}{why and f', {why}'}" if words else "not given"
        self.inputs.pop(key, None)
        self.questions[key] = f"{label}: {said}. {question}"
        self.offers[key] = list(dict.fromkeys(filter(None, offers)))

    def assume(self, key: str, remark: str) -> None:
        """Record an assumption about a figure, and keep the figure as it is written for the notes."""
        self.remarks.append(remark)
        self.kept.append(key)

    def doubt(self, remark: str) -> None:
        """Record a doubt for the DM to see. It goes into the notes too, in case it is passed over now."""
        self.remarks.append(remark)
        self.prose.append(remark.rstrip("."))
