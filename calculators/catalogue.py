"""Every calculator, by name. Each is imported when first asked for, so a phone loads only what it shows."""

from functools import cache
from importlib import import_module

from calculators.core.form import InputError
from calculators.core.text import listed
from calculators.declaration import Calculator
from calculators.found import FOUND

NAMES: tuple[str, ...] = (
    "to-hit",
    "saving-throw",
    "item-save",
    "sap",
    "knockdown",
    "disarm",
    "grab",
    "parry",
    "defensive-parry",
    "block",
    "pin",
    "trip",
    "shield-punch",
    "shield-rush",
    "overbear",
    "overrun",
    "unhorse",
    "armour-class",
    "initiative",
    "attacks",
    "movement",
    "time",
    "options",
    "character",
)
"""In the order in which they are asked for a trait's label. A new one need not be listed: it follows these."""
NAMES += tuple(name for name in FOUND if name not in NAMES)


@cache
def find(name: str) -> Calculator:
    if name not in NAMES:
        raise InputError({"calculator": f"There is no calculator called {name!r}. Choose {listed(NAMES)}."})
    calculator: Calculator = import_module(f"calculators.{name.replace('-', '_')}").CALCULATOR
    return calculator
