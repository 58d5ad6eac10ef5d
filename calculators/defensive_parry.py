"""Doing nothing but defend for a round."""

from calculators.combat import fields, notes
from calculators.core.answer import Answer, Line
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.game.rolls import YOU
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    name = [Line("Its name", "Tactics calls this Parry.", "parry")] if rules.tactics else []
    return notes.defensive_parry(inputs, rules, *name)


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        fields.you(*fields.class_and_level(book), fields.armour_class(YOU)),
        Group(
            "More about you",
            (*fields.speed(), *fields.lost_if_slowed(book), *fields.further_classes(book)),
            folded=True,
        ),
    )


CALCULATOR = Calculator(
    "defensive-parry",
    "Defensive parry",
    form,
    answer,
    examples={"A fighter holds the door": "level=7&ac=4", "A cornered mage": "group=mage&level=5&ac=8"},
)
