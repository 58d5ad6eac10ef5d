"""What each rule value may be. A kind reads a TOML value, and raises a ValueError if it will not do."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from fnmatch import fnmatchcase
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from calculators.core.dice import MOST_DICE, MOST_SIDES, read_dice
from calculators.core.text import listed, tidy
from calculators.rules.book import DASH
from calculators.rules.files import standard_book


class Kind(NamedTuple):
    expected: str
    read: Callable[[object], object]
    """Gives the value as the rule data keeps it. The ValueError may hold a suggestion."""


def nearest(word: str, valid: Iterable[str]) -> str:
    """A sentence that suggests the valid name most like `word`."""
    return "".join(f" The nearest is {match}." for match in get_close_matches(tidy(word), list(valid), 1, 0))


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError
    return value


def whole(low: int, high: int, dash: bool = False) -> Kind:
    def read(value: object) -> object:
        if dash and isinstance(value, str) and tidy(value) == DASH:
            return DASH
        if type(value) is not int or not low <= value <= high:
            raise ValueError(
                " Leave out the quotes." if isinstance(value, str) and value.lstrip("+-").isdigit() else ""
            )
        return value

    return Kind(f"a whole number from {low} to {high}" + f', or "{DASH}"' * dash, read)


def one_of(options: Iterable[str]) -> Kind:
    valid = list(options)

    def read(value: object) -> str:
        if (word := tidy(_string(value)).replace(" ", "-")) not in valid:
            raise ValueError(nearest(word, valid))
        return word

    return Kind(listed([f'"{option}"' for option in valid]), read)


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
    try:
        return str(read_dice(str(value) if type(value) is int else _string(value)))
    except ValueError:
        raise ValueError from None


def _ratio(value: object) -> str:
    written = tidy(str(value))
    if not re.fullmatch(r"[0-9]{1,2}(/[1-9][0-9]?|\.[0-9]{1,2})?", written) or not 0 < Fraction(written) <= 20:
        raise ValueError
    return str(Fraction(written))


@cache
def _kinds() -> dict[str, Kind]:
    """By pattern of path. The first that matches holds."""
    names = standard_book().names
    dice = Kind(f'dice such as "1d6+1" (at most {MOST_DICE} dice of {MOST_SIDES} sides)', _dice)
    ratio = Kind('a number or fraction above 0 and up to 20, such as 2 or "3/2"', _ratio)
    kinds = {
        "rulings.paralysation": one_of(("resist", "death")),
        "rulings.knockdown_step": one_of(("bonus", "margin")),
        "rulings.*_naturals": Kind("true or false", _switch),
        "weapons.*.name": text(40),
        "weapons.*.knockdown": one_of(names("die")),
        "weapons.*.kind": one_of([*names("rate"), "knife"]),
        "weapons.*.size *.smallest *.largest": one_of(names("size")),
        "*.phase *.specialist_phase published.phases.base.*": one_of(names("phase")),
        "*.smallest_shield": one_of(list(names("shield"))[1:]),
        "tactics.knockdown.save": one_of(names("save")),
        "classic.save_abilities.*": one_of([*names("ability"), "none"]),
        "weapons.*.damage* classic.*.damage published.sap.rounds": dice,
        "classic.attack_rates.* *.distance *.after_half_move": ratio,
        "classic.item_saves.*": whole(1, 30, dash=True),
        "classic.drawing.*.fastdraw": whole(0, 30, dash=True),
        "classic.saves.* *_strength* *.average_ability *.bonus_over *.penalty_under *.needed.*": whole(1, 30),
        "classic.thac0.* rulings.level_zero_thac0": whole(-20, 30),
        "*.sap.per_point *cap *.temporary": whole(0, 100),
        "*.natural *.critical_from": whole(1, 20),
        "*.ac *_ac": whole(-20, 20),
        "*.die": whole(2, 100),
        "tactics.time.* *_feet": whole(1, 600),
        "*.levels_per_* *.bonus_per_step *.bonus_per_level *_divisor *_factor *_attempts *.per_creature": whole(1, 20),
        "*.foes *.legs *_move *.margin *_level *.steps_per_size *.phases_later *.attacks_lost *.least_damage "
        "*.fighter_points classic.drawing.* classic.hit_dice_bonus.* tactics.opportunity.* *.magic.*": whole(0, 30),
        "*": whole(-30, 30),
    }
    return {pattern: kind for patterns, kind in kinds.items() for pattern in patterns.split()}


def kind_of(path: str) -> Kind:
    return next(kind for pattern, kind in _kinds().items() if fnmatchcase(path, pattern))
