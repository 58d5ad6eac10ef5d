"""Asking a calculator as a link does, or as its page does."""

import re
from urllib.parse import parse_qsl

from calculators import calculate
from calculators.formats.links.question import question_of
from calculators.formats.links.reading import read_link
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from calculators.views.catalogue import find, names
from calculators.views.render import render_summary, render_working
from calculators.worker.pages import respond
from publishing.files import SOURCE

SITE_URL = "https://example.org/ac-zero/"
EXAMPLES = [(name, query) for name in names() for query in find(name).examples.values()]


def ask(name, query="", book=None):
    return calculate(name, dict(parse_qsl(query, keep_blank_values=True)), book)


def values(name, query="", book=None):
    """The results, each written as in `data-exact`."""
    return {key: str(value) for key, value in ask(name, query, book).values.items()}


def rendered(answer):
    return render_summary(answer, "") + render_working(answer.working, "")


def applied(name, inputs, book=None):
    """The fields of the form that are part of this question."""
    book = book or standard_book()
    form = find(name).form(book)
    asked = read_link(form, inputs, book)
    return question_of(form, asked, Rules(book, asked.facts["rules"])).inputs.applied


def on_a_page(name, query="", book=None, **sides):
    """The reply to a page on whose form these have been typed. A keyword is what else the page keeps of that side.

    The foe has AC 10 and the attack is still to be rolled, unless the query says otherwise.
    """
    book, typed, facts = book or standard_book(), dict(parse_qsl(query, keep_blank_values=True)), {}
    facts |= {"foe": {"ac": "10"}, "page": {"has_hit": ""}}
    form = find(name).form(book)
    for field in (field for field in form.fields if field.key in typed):
        facts.setdefault(field.owner or "page", {})[field.fact] = typed[field.key]
    assert typed.keys() <= {field.key for field in form.fields}
    kept = {owner: {"changes": facts.pop(owner, {}), **sides.get(owner, {})} for owner in form.sides}
    return respond(book, name, typed.get("rules", "classic"), "", kept, facts)


MANUAL_EXAMPLES = re.findall(
    r"```toml\n(.*?)```", (SOURCE / "docs/manual/house-rules.md").read_text("utf-8"), re.DOTALL
)
