"""Meeting a blow with a roll of one's own."""

from calculators.combat import fields
from calculators.combat.combatant import FOE, YOU, both_sides
from calculators.combat.contests import opposed_attack
from calculators.combat.manoeuvre import Stakes, opposed
from calculators.combat.rolls import Term
from calculators.core.answer import Answer, Line
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_STAKES = Stakes(
    "to go unhurt", "One blow does not land.", notes=(Line("Cost", "One of your attacks.", "rulings#block"),)
)


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    rules.cite("rulings.block")
    mine = opposed_attack(you, Term("Against AC", rules.number("tactics.block.ac"), "block"))
    return opposed(you, mine, opposed_attack(foe, you.armour_class()), _STAKES, defending=True)


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("You", (*fields.class_and_level(book), fields.attack_bonus(), fields.armour_class(YOU))),
        Group("Foe", (*fields.class_and_level(book, FOE), fields.attack_bonus(FOE), fields.d20())),
        Group("More about the foe", (fields.thac0(FOE), *fields.further_classes(book, FOE)), folded=True),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "block",
    "Block",
    form,
    answer,
    only_in="tactics",
    examples={"A veteran blocks an ogre": "rules=tactics&level=7&bonus=2&ac=5&target_group=monster&target_hd=4%2B1"},
)
