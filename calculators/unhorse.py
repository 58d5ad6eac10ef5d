"""Knocking a rider out of the saddle."""

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import Combatant
from calculators.combat.manoeuvre import Stakes, manoeuvre
from calculators.combat.situation import RIDERS, called_shot, situation
from calculators.core.answer import Answer, Line
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you = Combatant(inputs, rules)
    rules.cite("rulings.riders")
    hit = attack(you, called_shot(rules))
    height = Line("Height", "Tick Foe mounted if the rider is above you.", "mounts")
    notes = [] if inputs.on("mounted") or inputs.on("target_mounted") else [height]
    stakes = Stakes("to unhorse", "The rider falls.", rules.number("tactics.called_shot.initiative"), notes=notes)
    return manoeuvre(you, [hit], [], hit.chance, stakes, "A called shot: a hit unhorses.")


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("You", (*fields.class_and_level(book), fields.attack_bonus())),
        Group("Foe", (fields.armour_class(), fields.d20(), *RIDERS)),
        *situation(book, riders=False),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "unhorse",
    "Unhorse",
    form,
    answer,
    only_in="tactics",
    examples={
        "From the ground": "rules=tactics&level=7&target_ac=4&target_mounted=1",
        "A joust": "rules=tactics&level=7&target_ac=2&mounted=1&target_mounted=1&charging=1",
    },
)
