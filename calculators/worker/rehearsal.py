"""A warm-up that runs everything once, step by step, so that a snapshot of the memory has it imported and ready."""

import gc
from importlib import import_module

from calculators.rules.book import Rulebook
from calculators.views.catalogue import find, names
from calculators.worker.pages import respond, show_card

_CARD = {"weapon1": "club"}


def rehearse(book: Rulebook, step: int) -> bool:
    """Take one step of the warm-up, and return whether there is another."""
    if step < len(names()):
        calculator = find(names()[step])
        if calculator.has_sides:
            respond(book, calculator.name, calculator.only_in or book.default_rules, "")
        return True
    show_card(book, book.default_rules, "", _CARD)
    import_module("calculators.views.tracker.service")
    import_module("calculators.views.at_the_table.service").play_card(book, book.default_rules, "", "", _CARD, {})
    gc.collect()
    return False
