"""The whole of what a page may ask of Python. Only text crosses to JavaScript, so nothing can leak."""

import json
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, TypedDict

from calculators.catalogue import find
from calculators.combat.play import ThrowError
from calculators.core.answer import Answer, Strip, Thrown
from calculators.core.form import InputError, Inputs, read_given, settle
from calculators.core.render import render_summary, render_working
from calculators.core.text import signed
from calculators.rules.book import Rulebook, Rules
from calculators.worker.sides import describe

_SERVICES = {
    "armour_classes": "calculators.character",
    "foresee": "calculators.forecasting.service",
    "preview": "calculators.stat_blocks.preview",
    "play": "calculators.tracker.service",
    "spectate": "calculators.tracker.players",
    "wounds": "calculators.tracker.wounds",
    "rehearse": "calculators.worker.rehearsal",
}
"""What a page may ask for besides an answer: each function, with its module."""


class Reply(TypedDict):
    """See `Reply` in the site's `types.d.ts`."""

    summary: str
    working: str
    errors: dict[str, str]
    read: dict[str, str]
    consulted: list[str]
    labels: dict[str, str]
    pad: dict[str, object] | None
    throws: Sequence[Thrown] | None


def respond(book: Rulebook, name: str, given: Mapping[str, str], topics: str) -> Reply:
    """`topics` is the address of the folder of rule pages, for the links in the answer."""
    calculator = find(name)
    read, errors = read_given(calculator.fields(book), given)
    inputs = settle(calculator.fields(book), read)
    rules, answer, thrown = Rules(book, inputs["rules"]), Answer(""), None
    if not errors:
        try:
            answer = calculator.explain(inputs, rules)
            thrown = [Thrown("", answer.opening), *answer.thrown] if answer.results else None
        except InputError as error:
            errors = error.fields
            thrown = [Thrown("", error.opening), *error.thrown] if isinstance(error, ThrowError) else None
    return Reply(
        summary="" if errors else render_summary(answer, topics),
        working=render_working(answer.working, topics),
        errors=errors,
        read={key: text for key, text in read.items() if text != given[key]},
        consulted=[] if errors else list(rules.consulted),
        labels=_labels(inputs, given.keys() - errors, answer),
        pad=answer.strip and pad_of(answer.strip),
        throws=thrown,
    )


def pad_of(strip: Strip) -> dict[str, object]:
    return {**strip._asdict(), "faces": sorted(strip.faces)}


def serve(book_json: str) -> Callable[[str], str]:
    """A function from a JSON question to a JSON reply."""
    book = Rulebook(**json.loads(book_json))

    def reply(question: str) -> str:
        asked: dict[str, Any] = json.loads(question)
        if service := asked.pop("service", ""):
            return json.dumps(getattr(import_module(_SERVICES[service]), service)(book, **asked))
        described = [describe(book, **side) for side in asked.pop("sides", ())]
        return json.dumps({**respond(book, **asked), "described": described})

    return reply


def add_archive(path: str) -> None:
    """Let the packages that are fetched on demand be found in a further zip."""
    for package in ("calculators", "calculators.game", "calculators.worker"):
        places, place = import_module(package).__path__, f"{path}/{package.replace('.', '/')}"
        # Memory that is restored from a snapshot has it already.
        if place not in places:
            places.append(place)


def _labels(inputs: Inputs, given: set[str], answer: Answer) -> dict[str, str]:
    """What each input is called on the card, with what it adds to the roll unless it is that number itself."""
    labels = {}
    for field in inputs.applied:
        if field.key not in given or field.follows:
            continue
        text = inputs[field.key]
        if field.trait.endswith("_bonus") and text:
            text = str(int(text) - sum(inputs.shares(field.trait).values()))
        amount = answer.modifiers.get(field.key) if field.control in ("flag", "chips") else None
        label = field.named(text) + (f" {signed(amount)}" if amount else "")
        # A choice that is the form's own, such as which save, needs no label while the caption names it.
        if field.trait or field.control != "chips" or label.lower() not in answer.caption.lower():
            labels[field.key] = label
    return labels
