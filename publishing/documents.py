"""The two house-rule documents, cut into parts. A part is the one statement of its rule, which other pages include."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from jinja2 import Environment
from markdown import markdown
from markupsafe import Markup

from calculators.rules.book import Rulebook
from calculators.views.catalogue import find, names
from calculators.views.render import link_address
from calculators.views.sources import citation

_BOX = '<div class="house-rule {}" markdown>\n<p class="whose" data-search-exclude>{}</p>\n\n{}\n</div>\n'
_WHOSE = '<a href="../{}/#{}">{} house rule</a>'
_BESIDE = {"rulings": "ruling", "published": "published"}


class Part(NamedTuple):
    key: str
    title: str
    """A part with no title goes on under the heading of the one before."""
    text: Markup
    """The statement, as Markdown."""
    link: str
    """The rule's own page, perhaps with an anchor."""
    action: bool
    """Whether it is listed on All actions."""
    borrowed: bool
    """Whether the document only names the rule, so that Classic's is used."""

    @property
    def opening(self) -> Markup:
        """The statement's first paragraph, on one line."""
        return Markup(" ".join(self.text.partition("\n\n")[0].split()))

    @property
    def printed(self) -> Markup:
        """The statement as HTML, without its links."""
        return Markup(markdown(re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", self.text)))


Parts = Mapping[str, Mapping[str, Part]]
"""Each rule set's parts by key, in its document's order."""


def read_parts(jinja: Environment, rule_set: str) -> dict[str, Part]:
    """Return the parts of a document, without the links that stand beside its lines."""
    found: dict[str, Part] = {}

    def part(
        key: str,
        title: str = "",
        link: str = "",
        action: bool = False,
        borrowed: bool = False,
        *,
        caller: Callable[[], Markup],
        **_: str,
    ) -> str:
        found[key] = Part(key, title, caller().strip(), link or key, action, borrowed)
        return ""

    jinja.get_template(f"rules/{rule_set}.md").render(
        part=part, parts={rule_set: {}}, reading=lambda _: "", addition=lambda _: ""
    )
    return found


def on_its_document(
    parts: Parts, rule_set: str, key: str, *_: str, caller: Callable[[], Markup], query: str = "", **__: bool
) -> Markup:
    """Return a part as its document's page shows it, under a heading that leads to its page and its calculator.

    `query` sets the calculator to this rule, where it serves several.
    """
    part, text = parts[rule_set][key], caller().strip()
    if not part.title:
        return text + "\n"
    topic = part.link.partition("#")[0]
    heading = Markup('<h2 id="{}"><a href="{}">{}</a></h2>').format(key, link_address(part.link, "../"), part.title)
    has_calculator = topic in names() and find(topic).only_in in ("", rule_set)
    tool = Markup('<a class="tool" href="../{}/{}#calculator" aria-label="Calculator: {}">Calculator</a>')
    return Markup('<div class="part-heading">{}{}</div>\n\n{}\n').format(
        heading, tool.format(topic, query, part.title) * has_calculator, text
    )


def beside(book: Rulebook, section: str, key: str) -> Markup:
    """Return the link beside a line of a document, to a ruling on it or a published fact that adds to it."""
    cited = citation(book, section, key)
    link = Markup('&nbsp;<a class="origin" href="{}" title="{}">{}</a>')
    return link.format(link_address(cited.link, "../"), cited.label, _BESIDE[section])


def house_rule(parts: Parts, *keys: str, only: bool = False, of: str = "") -> Markup:
    """Return these parts for a rule's page, in a box for each rule set that has any of them.

    A rule that only one set states is shown to readers of both, unless `only` keeps it to that set. `of` names the one
    document to take the parts from.
    """
    stated = {
        rule_set: [own[key] for key in keys if key in own and not own[key].borrowed] for rule_set, own in parts.items()
    }
    stated = {rule_set: found for rule_set, found in stated.items() if found and of in ("", rule_set)}
    if missing := set(keys).difference(*parts.values()):
        raise KeyError(f"Neither document has the part {missing.pop()}")
    return Markup("\n").join(
        Markup(_BOX).format(
            f"only {rule_set}" if only or len(stated) > 1 else rule_set,
            Markup(_WHOSE).format(rule_set, _heading_over(parts[rule_set], found[0]), rule_set.capitalize()),
            Markup("\n\n").join(each.text for each in found),
        )
        for rule_set, found in stated.items()
    )


def _heading_over(parts: Mapping[str, Part], part: Part) -> str:
    """Return the anchor of the heading that a part stands under."""
    so_far = list(parts.values())[: list(parts).index(part.key) + 1]
    return next(each.key for each in reversed(so_far) if each.title)
