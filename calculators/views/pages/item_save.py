"""Whether an item survives."""

from calculators.formats.fields import choice, modifier
from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.game.procedure import Outcome
from calculators.game.saves import item_save
from calculators.rules.book import DASH, Rulebook, Rules
from calculators.views.answer import Answer, Facts, Line, Result, Tiles
from calculators.views.calculator import Calculator
from calculators.views.forms.layout import dice
from calculators.views.play import Play

_WHEN = Line("When to roll", "Only if the item is unattended, or its bearer failed a save.", "published#item-saves")


def _every_item(item: str, hazard: str, rules: Rules) -> Tiles:
    names, aside = rules.book.names("item"), rules.aside()
    cells = {name: aside.text(f"classic.item_saves.{key}.{hazard}") for key, name in names.items()}
    lines = [Line(name, "safe" if cell == DASH else cell) for name, cell in cells.items()]
    return Tiles(f"{rules.name('hazard', hazard)}: every item, before bonuses", lines, list(names).index(item))


def answer(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    item, hazard = inputs["item"], inputs["hazard"]
    play = Play(item_save(item, hazard, inputs.number("bonus"), rules), inputs, rules)
    case = f"{rules.name('item', item)} against {rules.name('hazard', hazard).lower()}"
    results = play.need()
    if play.begun and isinstance(play.course.now, Outcome):
        results.append(Result("outcome", "", play.course.now.key))
    working = (_every_item(item, hazard, rules), Facts("Also", [_WHEN]))
    return play.answer("to survive", f"{case}." if play.opening else f"{case}: no roll.", results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    bonus = modifier("bonus", "Bonus to save", "Its magical plus", "{} to save")
    return (
        Group("The danger", (choice(book, "hazard", "Hazard", brief="Against {}"),)),
        Group("The item", (choice(book, "item", "Item", brief="{}"), bonus)),
        dice(),
    )


CALCULATOR = Calculator(
    "item-save",
    "Item save",
    form,
    answer,
    examples={
        "A scroll in a fireball": "item=paper&hazard=magical-fire",
        "A sword +1 in acid": "item=metal&hazard=acid&bonus=1",
    },
)
