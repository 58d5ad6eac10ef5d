"""Knocking a rider out of the saddle."""

from calculators.combat import fields, situation
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Line
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.game.manoeuvres.flooring import UNHORSE, unhorse
from calculators.rules.book import Rulebook, Rules

_HEIGHT = Line("Height", "Tick Foe mounted if the rider is above you.", "mounts")


def answer(inputs: Inputs, rules: Rules) -> Answer:
    play = Play(unhorse(*encounter(inputs), rules), inputs, rules)
    remarks = [] if inputs.on("mounted") or inputs.on("target_mounted") else [_HEIGHT]
    return manoeuvre_answer(play, stakes_of(UNHORSE, rules, "to unhorse", *remarks), "A called shot: a hit unhorses.")


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("The riders", situation.RIDERS),
        fields.you(*fields.class_and_level(book), fields.attack_bonus()),
        fields.foe(fields.armour_class()),
        fields.dice(),
        *situation.situation(book, riders=False),
        fields.more_about_the_foe(*situation.foes_defences(book)),
        fields.more_about_you(book, *fields.wielding(book)),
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
