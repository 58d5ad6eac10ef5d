"""What each rule value may be. A kind reads a TOML value, and raises a ValueError if it will not do."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from calculators.game.dice import MOST_DICE, MOST_SIDES, read_dice
from calculators.rules.book import DASH
from calculators.rules.files import declarations, standard_book
from calculators.text import listed, tidy


class Kind(NamedTuple):
    expected: str
    read: Callable[[object], object]
    """The function that checks a value and returns it as the rule data keeps it."""
    options: tuple[str, ...] = ()


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError
    return value


def whole(low: int, high: int, dash: bool = False) -> Kind:
    def read(value: object) -> object:
        if dash and isinstance(value, str) and tidy(value) == DASH:
            return DASH
        if type(value) is not int or not low <= value <= high:
            raise ValueError
        return value

    return Kind(f"a whole number from {low} to {high}" + f', or "{DASH}"' * dash, read)


def one_of(options: Iterable[str]) -> Kind:
    valid = list(options)

    def read(value: object) -> str:
        if (word := tidy(_string(value)).replace(" ", "-")) not in valid:
            raise ValueError
        return word

    return Kind(listed([f'"{option}"' for option in valid]), read, tuple(valid))


def text(longest: int, lines: bool = False) -> Kind:
    def read(value: object) -> str:
        words = _string(value).strip() if lines else " ".join(_string(value).split())
        if not 0 < len(words) <= longest or re.search(r"[\0-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", words):
            raise ValueError
        return words

    return Kind(f"text in quotes, of 1 to {longest} characters", read)


def _switch(value: object) -> bool:
    word = tidy(str(value))
    if word not in ("true", "false"):
        raise ValueError
    return word == "true"


def _dice(value: object) -> str:
    return str(read_dice(str(value) if type(value) is int else _string(value)))


def _ratio(value: object) -> str:
    written = tidy(str(value))
    if not re.fullmatch(r"[0-9]{1,2}(/[1-9][0-9]?|\.[0-9]{1,2})?", written) or not 0 < Fraction(written) <= 20:
        raise ValueError
    return str(Fraction(written))


_NAMED = {
    "dice": Kind(f'dice such as "1d6+1" (at most {MOST_DICE} dice of {MOST_SIDES} sides)', _dice),
    "ratio": Kind('a number or fraction above 0 and up to 20, such as 2 or "3/2"', _ratio),
    "switch": Kind("true or false", _switch),
    "name": text(40),
}


def kind_of(path: str) -> Kind:
    """Return the kind of value that the rule data declares for a path."""
    declared = declarations().kind(path)
    if isinstance(declared, list):
        return one_of(declared)
    if limits := re.fullmatch(r"(-?[0-9]+)\.\.([0-9]+)( or -)?", declared):
        return whole(int(limits[1]), int(limits[2]), dash=bool(limits[3]))
    return _NAMED.get(declared) or one_of(standard_book().names(declared))
