"""Numbers as players type them, and as the site shows them."""

from collections.abc import Sequence
from fractions import Fraction

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
    | {"\uff0b": "+", "\u2044": "/", "½": "1/2", "¼": "1/4"}
)


def plain(text: str) -> str:
    """Return the text with one kind of dash, whichever keyboard typed it, and with no invisible marks."""
    return text.translate(_PLAIN)


def tidy(text: str) -> str:
    """Return the text made `plain`, in lower case and with single spaces."""
    return " ".join(plain(text).lower().split())


def figure(number: int | Fraction) -> str:
    """Format a number with a real minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)


def decimal(number: Fraction, places: int) -> str:
    """Format a number that is not negative, with halves rounded up and no trailing zeros."""
    return _rounded(number.numerator, number.denominator, places)


def _rounded(top: int, bottom: int, places: int) -> str:
    # This works in whole numbers, since arithmetic on fractions would take much of a calculation's time.
    scale = 10**places
    whole, part = divmod((2 * top * scale + bottom) // (2 * bottom), scale)
    return f"{whole:,}.{part:0{places}}".rstrip("0").rstrip(".")


def percent(chance: Fraction) -> str:
    """Format a chance as a percentage, which is 0% only for the impossible and 100% only for the certain."""
    shown = _rounded(chance.numerator * 100, chance.denominator, 1)
    if shown == "0" and chance > 0:
        return "<0.1%"
    if shown == "100" and chance < 1:
        return ">99.9%"
    return f"{shown}%"


def exactly(chance: Fraction) -> str:
    """Format a chance as a percentage, with its fraction too where that is short enough to read."""
    return f"{chance} = {percent(chance)}" if 1 < chance.denominator < 10**6 else percent(chance)


def from_to(first: int, last: int, between: str = "–") -> str:
    """Format a range, or one number if its ends are the same."""
    return figure(first) if first == last else f"{figure(first)}{between}{figure(last)}"


def counted(number: int, noun: str) -> str:
    return f"{figure(number)} {noun}" + ("" if number == 1 else "s")


def listed(words: Sequence[str], last: str = "or") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    """Return the text with its first letter in upper case. Unlike `str.capitalize`, leave the rest alone."""
    return text[:1].upper() + text[1:]


def better_or_worse(change: int) -> str:
    """Describe a change to a number of which less is better, as in "2 better"."""
    return f"{abs(change)} {'better' if change < 0 else 'worse'}" if change else "no change"


def spelt_out(key: str) -> str:
    """Turn a key into a label, so that `expert_disarm` becomes `Expert disarm`."""
    return key.replace("_", " ").capitalize()
