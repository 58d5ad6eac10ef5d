"""Whether an item survives."""

from fractions import Fraction

from calculators.combat import fields
from calculators.combat.rolls import Term, counting, headline, roll_high
from calculators.core.answer import Answer, Facts, Line, Result, Tiles
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.rules.book import DASH, Rulebook, Rules

_WHEN = Line("When to roll", "Only if the item is unattended, or its bearer failed a save.", "published#item-saves")


def _every_item(item: str, hazard: str, rules: Rules) -> Tiles:
    names = rules.book.names("item")
    cells = {name: rules.aside().text(f"classic.item_saves.{key}.{hazard}") for key, name in names.items()}
    lines = [Line(name, "safe" if cell == DASH else cell) for name, cell in cells.items()]
    return Tiles(f"{rules.name('hazard', hazard)}: every item, before bonuses", lines, list(names).index(item))


def answer(inputs: Inputs, rules: Rules) -> Answer:
    item, hazard, rolled = inputs["item"], inputs["hazard"], inputs.optional("roll")
    case = f"{rules.name('item', item)} against {rules.name('hazard', hazard).lower()}"
    cell = rules.text(f"classic.item_saves.{item}.{hazard}")
    rules.cite("published.item_saves")
    others = _every_item(item, hazard, rules)
    if cell == DASH:
        rules.cite("rulings.item_dash")
        return Answer("Unharmed", f"{case}: no roll.", [Result("chance", "to survive", Fraction(1))], [others])
    bonus = Term("Bonus", inputs.number("bonus"), "published#item-saves", "published")
    lines = [Term(case, int(cell), "item-save#table").start(), *(term.subtracted() for term in counting([bonus]))]
    need = int(cell) - bonus.amount
    roll = roll_high("The item saves", need, lines, "rulings.save_naturals", rules)
    results = [Result("need", "Needs", need), Result("chance", "to survive", roll.chance)]
    if rolled is not None:
        results.append(Result("outcome", "", "saved" if rolled in roll.faces else "failed"))
    working = (roll.step(), others, Facts("Also", [_WHEN]))
    return Answer(headline(roll, rolled, "Saved", "Failed"), f"{case}.", results, working, roll.strip(rolled))


def form(book: Rulebook) -> tuple[Group, ...]:
    bonus = fields.modifier("bonus", "Bonus to save", "Its magical plus")
    return (
        Group("The danger", (fields.choice(book, "hazard", "Hazard"),)),
        Group("The item", (fields.choice(book, "item", "Item"), bonus, fields.d20())),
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
