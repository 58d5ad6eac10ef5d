"""An answer: its results, and the working that explains them. All text here is plain text.

These are named tuples because a browser defines one in a fraction of the time that a dataclass takes.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

Value = int | Fraction | str


class Result(NamedTuple):
    key: str
    label: str
    """With no label, the result is shown in the working and not beside the headline."""
    value: Value
    shown: str = ""
    """The text to show, if not the plain number or, for a fraction, its percentage."""


class Line(NamedTuple):
    """One line of working. `link` names the page of its rule, perhaps with a query or an anchor."""

    label: str
    amount: str = ""
    link: str = ""
    origin: str = ""
    """This is `published` or `ruling` when the line rests on something other than a house rule."""


class Sum(NamedTuple):
    """A sum, line by line, and what it comes to."""

    title: str
    lines: Sequence[Line]
    total: Line | None = None


class Facts(NamedTuple):
    """Lines whose amounts are sentences."""

    title: str
    lines: Sequence[Line]


class Tiles(NamedTuple):
    """Many short label and amount pairs, with the one at `current` picked out."""

    title: str
    lines: Sequence[Line]
    current: int | None = None


class Grid(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    current: int | None = None


class Bar(NamedTuple):
    label: str
    chance: Fraction
    detail: str
    link: str


class Bars(NamedTuple):
    title: str
    bars: Sequence[Bar]


class Column(NamedTuple):
    label: str
    chance: Fraction
    marked: bool = False


class Columns(NamedTuple):
    """A small chart of how a number may fall."""

    title: str
    columns: Sequence[Column]
    legend: str = ""


Block = Sum | Facts | Tiles | Grid | Bars | Columns


class DicePad(NamedTuple):
    """The dice to throw next, as the pad shows them. Once all have been thrown, it offers the first again."""

    sides: int
    faces: frozenset[int]
    """The totals that the thrower hopes for."""
    rolled: int | None = None
    prompt: str = ""
    key: str = "roll"
    """The input that takes the throw."""
    dice: int = 1
    more: bool = False
    """Whether another throw may follow."""
    kind: str = ""
    """The kind of the throw, as in `ThrowLabel`."""
    choices: Sequence[tuple[str, str]] = ()
    """The label and the word of each thing that may be entered in place of the throw, such as a miss."""
    is_a_total: bool = False
    """Whether the numbers are totals that the player has worked out, and so cannot be rolled."""


class ThrowLabel(NamedTuple):
    label: str
    kind: str
    """Two throws have the same kind only if one number can stand for both."""


class Answer(NamedTuple):
    headline: str
    """The words to say aloud. `{key}` in them stands for the result with that key."""
    caption: str = ""
    results: Sequence[Result] = ()
    working: Sequence[Block] = ()
    strip: DicePad | None = None
    offer: Line | None = None
    """A link to follow when there is nothing to work out here."""
    modifiers: Mapping[str, int] = {}
    """What each input adds to the roll, by its key."""
    thrown: Sequence[ThrowLabel] = ()
    """The label of each later throw, in the order of the input `then`."""
    lead: str = ""
    """The key of the result that stands beside the headline, if that is not the chance."""
    opening: str = ""
    """The kind of the first throw, as in `ThrowLabel`."""
    is_said: bool = False
    """Whether the headline is what to tell the DM."""
    unfolded: int = 0
    """How many of the first blocks of working are the answer itself, and so stand outside the fold."""

    @property
    def values(self) -> dict[str, Value]:
        return {result.key: result.value for result in self.results}
