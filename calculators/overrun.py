"""Trampling through a smaller foe."""

from calculators.combat import fields
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.saves import foes_save
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Line
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.game.manoeuvres.flooring import OVERRUN, overrun
from calculators.game.rolls import FOE
from calculators.rules.book import Rulebook, Rules

_IF_SAVED = Line("If the foe saves", "It is forced out of its place instead.", "overrun")


def answer(inputs: Inputs, rules: Rules) -> Answer:
    play = Play(overrun(*encounter(inputs), rules), inputs, rules, "target_roll")
    stakes = stakes_of(OVERRUN, rules, "to floor", _IF_SAVED, free_attack="Draws one, before the save.")
    save = rules.name("save", rules.text("rulings.paralysation"))
    caption = f"You do not roll. The foe gets a free attack, then makes a {save} save or falls."
    return manoeuvre_answer(play, stakes, caption, play.need("target_need", ""))


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        fields.you(fields.size(book)),
        fields.foe(fields.size(book, FOE), *fields.class_and_level(book, FOE)),
        fields.dice(FOE),
        Group("The foe's save", foes_save(book), folded=True),
    )


CALCULATOR = Calculator(
    "overrun",
    "Overrun",
    form,
    answer,
    only_in="tactics",
    examples={
        "A huge beast and a veteran": "rules=tactics&size=huge&target_level=9",
        "A warhorse and a goblin": "rules=tactics&size=large&target_size=small&target_group=monster&target_hd=1-1",
    },
)
