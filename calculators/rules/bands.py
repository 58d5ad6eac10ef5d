"""Table rows that cover a span of numbers: `7`, `7-8` or `17+`."""

import re
from collections.abc import Iterable
from functools import cache
from math import inf


@cache
def span(band: str) -> tuple[int, float]:
    """Return the lowest and highest number of a band. Raise ValueError if the text is not a band."""
    match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3})|(\+))?", band)
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise ValueError(f"{band!r} is not a band such as 7, 7-8 or 17+")
    return int(match[1]), inf if match[3] else int(match[2] or match[1])


def band_of(number: int, bands: Iterable[str]) -> str:
    """Return the band that holds `number`. Outside the table, raise LookupError and do not take the nearest row."""
    for band in bands:
        low, high = span(band)
        if low <= number <= high:
            return band
    raise LookupError(f"no row holds {number}")
