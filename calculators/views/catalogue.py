"""Every calculator, by name. Each is imported when first asked for, so a phone loads only what it shows."""

from functools import cache
from importlib import import_module

from calculators.formats.inputs import InputError
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.text import listed
from calculators.views.calculator import Calculator

_WITH_A_MODULE = (
    *("to-hit", "saving-throw", "item-save", "sap", "knockdown", "disarm", "parry", "defensive-parry", "block", "pin"),
    *("trip", "shield-punch", "shield-rush", "overbear", "overrun", "armour-class", "initiative", "attacks"),
    *("movement", "time", "options", "character", "morale", "turning-undead", "surprise"),
)
"""The calculators that have a module in `pages`. Any other manoeuvre's is made from its `Manoeuvre` record."""


def names() -> tuple[str, ...]:
    return (*_WITH_A_MODULE, *_plain_manoeuvres())


@cache
def find(name: str) -> Calculator:
    if name in _WITH_A_MODULE:
        calculator: Calculator = import_module(f"calculators.views.pages.{name.replace('-', '_')}").CALCULATOR
        return calculator
    if name not in names():
        raise InputError({"calculator": f"There is no calculator called {name!r}. Choose {listed(names())}."})
    from calculators.views.manoeuvre import calculator_of

    return calculator_of(_plain_manoeuvres()[name])


def _plain_manoeuvres() -> dict[str, Manoeuvre]:
    from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES

    return {each.topic: each for each in (*ATTACKS, *DEFENCES) if each.topic not in _WITH_A_MODULE}
