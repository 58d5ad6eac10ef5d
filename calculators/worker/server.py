"""The whole of what a page may ask of Python. Only text crosses to JavaScript, so nothing can leak."""

import json
from collections.abc import Callable
from importlib import import_module

from calculators.rules.book import NotFetchedError, Rulebook

_SERVICES = {
    "respond": "calculators.worker.pages",
    "show_card": "calculators.worker.pages",
    "listed_figures": "calculators.views.card.figures",
    "foresee": "calculators.views.forecast.service",
    "preview": "calculators.views.paste_preview",
    "monsters_like": "calculators.views.choosing",
    "refusal_of": "calculators.views.tracker.service",
    "play": "calculators.views.tracker.service",
    "spectate": "calculators.views.tracker.players",
    "play_card": "calculators.views.at_the_table.service",
    "take_over": "calculators.views.at_the_table.replacing",
    "power_names": "calculators.formats.cards.spells",
    "rehearse": "calculators.worker.rehearsal",
}
"""The module of each function that a page may call."""


def serve(book_json: str) -> Callable[[str], str]:
    """Return a function from a JSON question to a JSON reply."""
    contents = json.loads(book_json)
    book = Rulebook(**contents)

    def reply(question: str) -> str:
        asked = json.loads(question)
        service = asked.pop("service")
        if service == "add_list":
            contents["data"][asked["name"]] = asked["rows"]
            return "null"
        try:
            return json.dumps(getattr(import_module(_SERVICES[service]), service)(book, **asked))
        except NotFetchedError as error:
            return json.dumps({"needs": str(error)})

    return reply


def add_archive(path: str) -> None:
    """Let the packages that are fetched on demand be found in a further zip."""
    for package in ("calculators.game", "calculators.formats", "calculators.views", "calculators.worker"):
        places, place = import_module(package).__path__, f"{path}/{package.replace('.', '/')}"
        # Memory that is restored from a snapshot has it already.
        if place not in places:
            places.append(place)
