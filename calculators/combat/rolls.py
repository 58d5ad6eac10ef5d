"""Kept for calculators of version 0.1, which word their own terms."""

from typing import NamedTuple


class Term(NamedTuple):
    label: str
    amount: int
    link: str = ""
    origin: str = ""
