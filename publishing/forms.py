"""A calculator's declaration as a piece of a page."""

from typing import NamedTuple

from jinja2 import Template
from markupsafe import Markup

from calculators.catalogue import find
from calculators.core.fields import Field
from calculators.core.form import Group, applies
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook
from calculators.worker.server import respond
from calculators.worker.sides import TRAITS


class Part(NamedTuple):
    """A group as the page lays it out."""

    group: Group
    fields: list[Field]
    side: str
    """Whose own figures it holds, if it is in plain view and holds nothing else."""


def _owner(field: Field) -> str:
    return field.trait.partition(".")[0]


def _part(group: Group) -> Part:
    fields = [field for field in group.fields if _owner(field) != "dice"]
    owners = set(map(_owner, fields))
    return Part(group, fields, owners.pop() if owners in ({YOU}, {FOE}) and not group.folded else "")


def _behaviour(field: Field) -> dict[str, object]:
    """What the page's script needs to know of a field: see `FieldSpec` in `types.d.ts`."""
    names: tuple[str, ...] = ("when", "trait", "implied", "follows", "counts_in", "offered_if")
    names += ("ladder", "low", "high", "start", "picks")
    known = {name: getattr(field, name, None) for name in names}
    return {"key": field.key, "default": field.default} | {name: it for name, it in known.items() if it or it == 0}


def embed(name: str, book: Rulebook, template: Template, root: str, only: bool = False) -> Markup:
    """The form, with the answer to its defaults already in place. `only` hides it from the set that lacks it."""
    calculator = find(name)
    defaults, fields = calculator.defaults(book), calculator.fields(book)
    reply = respond(book, name, {}, f"{root}rules/")
    pad = respond(book, name, {"rules": calculator.only_in}, "")["pad"]
    parts = [part for part in map(_part, calculator.groups(book)) if part.fields]
    return Markup(
        template.render(
            calculator=calculator,
            only=only,
            in_view=[part for part in parts if not part.group.folded],
            folded=[part for part in parts if part.group.folded],
            dice=[field for field in fields if _owner(field) == "dice"],
            sides=(YOU, FOE) if YOU in map(_owner, fields) and name != "character" else (),
            has_foe=FOE in map(_owner, fields),
            applies=lambda field: applies(field, defaults),
            any_applies=lambda part: any(applies(field, defaults) for field in part.fields),
            behaviour=_behaviour,
            summary=Markup(reply["summary"]),
            working=Markup(reply["working"]),
            setup={"traits": TRAITS, "rules": book.default_rules, "pad": pad},
        )
    )
