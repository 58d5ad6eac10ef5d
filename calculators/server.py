"""The whole of what a page may ask of Python: a name and inputs in, a rendered answer or field errors out."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypedDict

from calculators.catalogue import find
from calculators.core.form import InputError, read_field
from calculators.core.render import render_summary, render_working
from calculators.rules.book import Rulebook, Rules


class Reply(TypedDict):
    summary: str
    working: str
    errors: dict[str, str]
    read: dict[str, str]
    """The one spelling of each input that was given in another."""
    consulted: list[str]
    """The rule values used, for the page to pick out in its tables."""


def respond(book: Rulebook, name: str, given: Mapping[str, str], topics: str) -> Reply:
    """`topics` is the address of the folder of rule pages, for the links in the answer."""
    calculator = find(name)
    read = {}
    for field in calculator.fields(book):
        with suppress(ValueError):
            if field.key in given and (text := read_field(field, given[field.key])) != given[field.key]:
                read[field.key] = text
    try:
        inputs = calculator.read(given, book)
        rules = Rules(book, inputs["rules"])
        answer = calculator.explain(inputs, rules)
    except InputError as error:
        return Reply(summary="", working="", errors=error.fields, read=read, consulted=[])
    summary, working = render_summary(answer, topics), render_working(answer, topics)
    return Reply(summary=summary, working=working, errors={}, read=read, consulted=list(rules.consulted))


def serve(book_json: str) -> Callable[[str], str]:
    """A function from a JSON request to a JSON reply. Only text crosses to JavaScript, so nothing can leak."""
    book = Rulebook(**json.loads(book_json))
    return lambda request: json.dumps(respond(book, **json.loads(request)))
