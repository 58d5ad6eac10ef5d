"""Meeting a blow with a roll of one's own."""

from calculators.combat import fields, notes
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Line, Result
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.game.manoeuvres.parrying import BLOCK, block, blow_to_block
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules

_COST = Line("Cost", "One of your attacks.", "rulings#block")


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe, how = encounter(inputs)
    play, stakes = Play(block(you, foe, how, rules), inputs, rules), stakes_of(BLOCK, rules, "to go unhurt", _COST)
    unblocked = Result("unblocked", "Without it", 1 - blow_to_block(you, foe, rules).chance)
    return manoeuvre_answer(play, stakes, f"{play.ahead()} {notes.LOWER_WINS}", [unblocked])


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        fields.you(*fields.class_and_level(book), fields.attack_bonus(), fields.armour_class(YOU)),
        fields.foe(*fields.class_and_level(book, FOE), fields.attack_bonus(FOE)),
        fields.dice(),
        fields.more_about_the_foe(*fields.wielding(book, FOE), fields.thac0(FOE), *fields.further_classes(book, FOE)),
        fields.more_about_you(book, *fields.wielding(book), *fields.lost_if_slowed(book)),
    )


CALCULATOR = Calculator(
    "block",
    "Block",
    form,
    answer,
    only_in="tactics",
    examples={"A veteran blocks an ogre": "rules=tactics&level=7&bonus=2&ac=5&target_group=monster&target_hd=4%2B1"},
)
