"""Asking a calculator the way a link does."""

from urllib.parse import parse_qsl

from calculators import calculate
from calculators.catalogue import NAMES, find
from calculators.core.render import render_summary, render_working

SITE_URL = "https://example.org/ac-zero/"
EXAMPLES = [(name, query) for name in NAMES for query in find(name).examples.values()]


def ask(name, query="", book=None):
    return calculate(name, dict(parse_qsl(query, keep_blank_values=True)), book)


def values(name, query="", book=None):
    """The results, each written as in `data-exact`."""
    return {key: str(value) for key, value in ask(name, query, book).values.items()}


def rendered(answer):
    return render_summary(answer, "") + render_working(answer.working, "")
