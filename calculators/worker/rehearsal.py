"""Doing everything once, a little at a time, so that a snapshot of the memory has it all imported and ready."""

import gc
from importlib import import_module

from calculators.catalogue import NAMES, find
from calculators.rules.book import Rulebook
from calculators.worker.server import respond
from calculators.worker.sides import describe


def rehearse(book: Rulebook, step: int) -> bool:
    """Whether there is a further step."""
    if step < len(NAMES):
        example = next(iter(find(NAMES[step]).examples.values()))
        respond(book, NAMES[step], dict(pair.split("=") for pair in example.split("&")), "")
        return True
    describe(book, {"weapon1": "club"}, "", {}, book.default_rules)
    import_module("calculators.tracker.service")
    gc.collect()
    return False
