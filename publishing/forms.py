"""A calculator's declaration as a piece of a page."""

from jinja2 import Template
from markupsafe import Markup

from calculators.catalogue import find
from calculators.combat.combatant import FOE, YOU
from calculators.combat.fields import SCENE, class_and_level
from calculators.core.fields import Field
from calculators.core.form import applies
from calculators.rules.book import Rulebook
from calculators.server import respond


def character_sheet(book: Rulebook) -> dict[str, object]:
    """How a saved character's keys map on to the traits of other forms: see `Sheet` in `types.d.ts`."""
    shared: dict[str, str] = {}
    slots: dict[str, dict[str, str]] = {}
    for field in find("character").fields(book):
        trait, _, slot = field.trait.partition("#")
        if trait:
            (slots.setdefault(slot, {}) if slot else shared)[field.key] = trait
    sides = [{"prefix": YOU, "name": "me"}, {"prefix": FOE, "name": "foe"}]
    return {
        "sides": sides,
        "scene": SCENE,
        "identity": [field.trait for field in class_and_level(book)],
        "shared": shared,
        "slots": list(slots.values()),
        "weapons": book.names("weapon"),
    }


def _behaviour(field: Field) -> dict[str, object]:
    """What the page's script needs to know of a field: see `FieldSpec` in `types.d.ts`."""
    known = {name: getattr(field, name, None) for name in ("when", "trait", "ladder", "low", "high", "start")}
    return {"key": field.key, "default": field.default} | {name: it for name, it in known.items() if it or it == 0}


def embed(name: str, book: Rulebook, template: Template, root: str) -> Markup:
    """The form, with the answer to its defaults already in place."""
    calculator = find(name)
    defaults = calculator.defaults(book)
    reply = respond(book, name, {}, f"{root}rules/")
    return Markup(
        template.render(
            calculator=calculator,
            groups=calculator.form(book),
            applies=lambda field: applies(field, defaults),
            any_applies=lambda group: any(applies(field, defaults) for field in group.fields),
            behaviour=_behaviour,
            summary=Markup(reply["summary"]),
            working=Markup(reply["working"]),
            setup={"sheet": character_sheet(book), "rules": book.default_rules},
        )
    )
