"""Doing nothing but defend for a round."""

from calculators.combat import fields
from calculators.combat.combatant import YOU, Combatant
from calculators.combat.defence import defensive_parry
from calculators.core.answer import Answer, Line
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    name = [Line("Its name", "Tactics calls this Parry.", "parry")] if rules.tactics else []
    return defensive_parry(Combatant(inputs, rules), *name)


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("You", (*fields.class_and_level(book), fields.armour_class(YOU))),
        Group("Multi-class", fields.further_classes(book), folded=True),
    )


CALCULATOR = Calculator(
    "defensive-parry",
    "Defensive parry",
    form,
    answer,
    examples={"A fighter holds the door": "level=7&ac=4", "A cornered mage": "group=mage&level=5&ac=8"},
)
