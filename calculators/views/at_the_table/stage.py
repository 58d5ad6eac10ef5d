"""The part of the card that answers a tap."""

from collections.abc import Sequence
from typing import NamedTuple

from calculators.views.answer import DicePad


class Stage(NamedTuple):
    said: str = ""
    """What to tell the DM or, until there is something, what is open."""
    hint: str = ""
    pad: DicePad | None = None
    controls: Sequence[str] = ()
    """The HTML of the switches beside the die or, with no die, of the buttons to choose from."""
