"""Turning undead."""

from calculators.combat import fields
from calculators.combat.play import Play
from calculators.core.answer import Answer, Block, Facts, Line, Tiles
from calculators.core.fields import Flag, Menu, Number
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.game.turning import DESTROYS_MORE, cell_of, turning, turning_level
from calculators.rules.book import Rulebook, Rules


def _every_kind(level: int, undead: str, rules: Rules) -> Tiles:
    names, aside = rules.book.names("undead"), rules.aside()
    lines = [
        Line(name, aside.text(cell_of(level, key, aside)).upper().replace("-", "–")) for key, name in names.items()
    ]
    return Tiles("The same roll against every kind", lines, list(names).index(undead))


def answer(inputs: Inputs, rules: Rules) -> Answer:
    level, undead = turning_level(inputs.number("level"), inputs.on("paladin"), rules), inputs["undead"]
    play = Play(turning(level, undead, rules), inputs, rules)
    number, more = (rules.text(f"published.turning.{key}") for key in ("number", "more"))
    many = f"{number} of them" + f", and {more} more" * (play.procedure is DESTROYS_MORE)
    caption = f"{rules.name('undead', undead)}: {many if play.chance else 'out of reach at this level'}."
    how_many = Line("How many", f"Roll {number}. Those with the fewest Hit Dice go first.", "turning-undead")
    working: list[Block] = [_every_kind(level, undead, rules)] if level else []
    working.append(Facts("Also", [how_many]))
    return play.answer("to turn", caption, play.need(), working)


def form(book: Rulebook) -> tuple[Group, ...]:
    level = Number("level", "Level", "1", low=0, high=99, picks=(1, 20))
    kinds = Menu("undead", "Undead", "skeleton", brief="{}", options=book.names("undead"))
    return Group("The priest", (level, Flag("paladin", "Paladin"))), Group("The undead", (kinds,)), fields.dice()


CALCULATOR = Calculator(
    "turning-undead",
    "Turning undead",
    form,
    answer,
    examples={"A cleric and ghouls": "level=3&undead=ghoul", "A paladin and skeletons": "level=6&paladin=1"},
    takes_conditions=False,
)
