"""A calculator's declaration as a piece of a page."""

from typing import NamedTuple

from jinja2 import Template
from markupsafe import Markup

from calculators.formats.fields import Field
from calculators.formats.inputs import Group, applies, settle
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook
from calculators.views.catalogue import find
from calculators.views.forms.layout import ABOUT
from calculators.worker.pages import respond, show_card


class Part(NamedTuple):
    """A group as the page lays it out."""

    group: Group
    fields: list[Field]
    side: str
    """The side whose figures the group holds, or a blank for any other group."""


def _part(group: Group) -> Part:
    fields = [field for field in group.fields if field.owner != "dice"]
    return Part(group, fields, next((side for side, title in ABOUT.items() if title == group.title), ""))


def _field_spec(field: Field) -> dict[str, object]:
    """Return what the page's script needs to know of a field: see `FieldSpec` in `types.d.ts`."""
    names: tuple[str, ...] = (
        "trait",
        "implied",
        "offered_if",
        "clears",
        "pins",
        "ends",
        "in_title",
        "passing",
        "may_be_thrown",
        "in_links",
    )
    names += ("ladder", "low", "high", "start", "picks")
    known = {name: getattr(field, name, None) for name in names}
    known["when"] = None if field.when == ((),) else field.when
    return {"key": field.key, "default": field.default} | {
        name: it for name, it in known.items() if it or type(it) is int
    }


def embed(name: str, book: Rulebook, template: Template, root: str, only: bool = False) -> Markup:
    """Return a calculator's form as HTML, with the answer to its defaults already in place.

    `only` hides it while the reader has chosen the rule set that lacks it.
    """
    calculator = find(name)
    form, topics = calculator.form(book), f"{root}rules/"
    fields, defaults = form.fields, settle(form.fields, {}).texts
    if calculator.has_sides:
        reply = respond(book, name, book.default_rules, topics)
        pad = respond(book, name, calculator.only_in or book.default_rules, "")["pad"]
    else:
        reply, pad = show_card(book, book.default_rules, topics, {}), None
    parts = [part for part in map(_part, calculator.groups(book)) if part.fields]
    return Markup(
        template.render(
            calculator=calculator,
            only=only,
            in_view=[part for part in parts if not part.group.folded],
            folded=[part for part in parts if part.group.folded],
            dice=[field for field in fields if field.owner == "dice"],
            sides=(YOU, FOE) if YOU in form.sides else (),
            has_foe=FOE in form.sides,
            titles={side: ", ".join(view["title"]) for side, view in reply.get("sides", {}).items()},
            applies=lambda field: applies(field, defaults),
            any_applies=lambda part: any(applies(field, defaults) for field in part.fields),
            behaviour=_field_spec,
            summary=Markup(reply["summary"]),
            working=[Markup(f"<section>{each}</section>") for each in reply["working"]],
            unfolded=reply.get("unfolded", 0),
            setup={"rules": book.default_rules, "pad": pad},
        )
    )
