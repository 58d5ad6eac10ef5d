"""The rule data as it is kept on disk. The browser never imports this: it is sent the finished book."""

import tomllib
from functools import cache
from importlib.resources import files

from calculators.rules.book import Rulebook

_FILES = ("classic", "tactics", "published", "rulings", "weapons", "names")


@cache
def standard_book() -> Rulebook:
    """The rules with no DM's changes."""
    folder = files("calculators.rules")
    return Rulebook({name: tomllib.loads((folder / f"{name}.toml").read_text("utf-8")) for name in _FILES})
