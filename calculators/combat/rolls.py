"""For calculators that word their own terms: see `combatant.py`."""

from typing import NamedTuple


class Term(NamedTuple):
    label: str
    amount: int
    link: str = ""
    origin: str = ""
