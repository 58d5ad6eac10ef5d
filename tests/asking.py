"""Asking a calculator the way a link does."""

from urllib.parse import parse_qsl

from calculators import calculate
from calculators.formats.inputs import holds
from calculators.rules.files import standard_book
from calculators.views.catalogue import find, names
from calculators.views.render import render_summary, render_working

SITE_URL = "https://example.org/ac-zero/"
EXAMPLES = [(name, query) for name in names() for query in find(name).examples.values()]


def ask(name, query="", book=None):
    return calculate(name, dict(parse_qsl(query, keep_blank_values=True)), book)


def values(name, query="", book=None):
    """The results, each written as in `data-exact`."""
    return {key: str(value) for key, value in ask(name, query, book).values.items()}


def rendered(answer):
    return render_summary(answer, "") + render_working(answer.working, "")


def with_whole_bonuses(name, inputs):
    """What a page asks when its form holds these."""
    read = find(name).read(inputs, standard_book())
    bonuses = [field for field in read.applied if field.trait.endswith("_bonus")]
    whole = {field.key: str(read.number(field.key) + sum(read.shares(field.trait).values())) for field in bonuses}
    followed = {field.key: str(int(holds(field.follows, read.texts))) for field in read.applied if field.follows}
    return inputs | whole | followed
