"""Turning undead."""

from dataclasses import replace

from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for, trait_fields
from calculators.game.rolls import FOE, YOU
from calculators.game.turning import DESTROYS_MORE, cell_of, paladin_level, turning
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer, Block, Facts, Line, Tiles
from calculators.views.calculator import Calculator
from calculators.views.forms.layout import dice
from calculators.views.play import Play


def _every_kind(level: int, undead: str, rules: Rules) -> Tiles:
    names, aside = rules.book.names("undead"), rules.aside()
    lines = [
        Line(name, aside.text(cell_of(level, key, aside)).upper().replace("-", "–")) for key, name in names.items()
    ]
    return Tiles("The same roll against every kind", lines, list(names).index(undead))


def answer(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    level, undead = inputs.number("level"), inputs["undead"]
    level = paladin_level(level, rules) if inputs.on("paladin") else level
    play = Play(turning(level, undead, rules), inputs, rules)
    number, more = (rules.text(f"published.turning.{key}") for key in ("number", "more"))
    many = f"{number} of them" + f", and {more} more" * (play.procedure is DESTROYS_MORE)
    caption = f"{rules.name('undead', undead)}: {many if play.chance else 'out of reach at this level'}."
    how_many = Line("How many", f"Roll {number}. Those with the fewest Hit Dice go first.", "turning-undead")
    working: list[Block] = [_every_kind(level, undead, rules)] if level else []
    working.append(Facts("Also", [how_many]))
    return play.answer("to turn", caption, play.need(), working)


def form(book: Rulebook) -> tuple[Group, ...]:
    level, kind = trait_fields(book, YOU)["turning_level"], trait_fields(book, FOE)["undead"]
    priest = (replace(level, key="level"), *fields_for(book, YOU, "paladin"))
    return Group("The priest", priest), Group("The undead", (replace(kind, key="undead", label="Undead"),)), dice()


CALCULATOR = Calculator(
    "turning-undead",
    "Turning undead",
    form,
    answer,
    examples={"A cleric and ghouls": "level=3&undead=ghoul", "A paladin and skeletons": "level=6&paladin=1"},
)
