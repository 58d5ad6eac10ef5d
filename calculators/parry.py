"""Parry: a roll to turn a blow aside in Classic, and a better AC in Tactics."""

from calculators.combat import fields, notes, situation
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Line
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import figure
from calculators.declaration import Calculator
from calculators.game.manoeuvres.parrying import PARRY, parry
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules

_COST = Line("Cost", "One of your attacks. Announce it before the foe rolls.")
_BLOCK = Line("To roll against one blow", "That is a Block in Tactics.", "block")


def answer(inputs: Inputs, rules: Rules) -> Answer:
    if rules.tactics:
        return notes.defensive_parry(inputs, rules, _BLOCK)
    play = Play(attempt := parry(*encounter(inputs), rules), inputs, rules)
    assert attempt.roll
    caption = f"As if to hit AC {figure(attempt.roll.terms[1].amount)}. Light and position do not count."
    return manoeuvre_answer(play, stakes_of(PARRY, rules, "to parry", _COST), caption)


def form(book: Rulebook) -> tuple[Group, ...]:
    shield = (fields.shield_kind(book), *shown_if(fields.ticked("with_shield"), fields.shield_magic()))
    you = (*shown_if(CLASSIC, fields.attack_bonus(), *shield), *shown_if(TACTICS, fields.armour_class(YOU)))
    rolling = (*shown_if(CLASSIC, *fields.wielding(book), fields.thac0()), *fields.speed())
    classes = (*fields.class_and_level(book, FOE), *fields.further_classes(book, FOE))
    unskilled = shown_if({"target_skill": ("non-proficient",)}, *classes)
    more = (*rolling, *shown_if(TACTICS, *fields.lost_if_slowed(book)), *fields.further_classes(book))
    return (
        Group("The attempt", shown_if(CLASSIC, situation.with_shield(book))),
        fields.you(*fields.class_and_level(book), *you),
        fields.foe(*shown_if(CLASSIC, fields.attack_bonus(FOE))),
        Group("Dice", shown_if(CLASSIC, *fields.dice().fields)),
        Group("More about you", more, folded=True),
        Group("More about the foe", shown_if(CLASSIC, *fields.wielding(book, FOE), *unskilled), folded=True),
    )


CALCULATOR = Calculator(
    "parry",
    "Parry",
    form,
    answer,
    examples={
        "A shield +1 against a strong foe": "rules=classic&level=7&bonus=1&with_shield=1&shield_magic=1&target_bonus=3",
        "A fighter covers up": "rules=tactics&level=7&ac=4",
    },
)
