"""The calculator that the first release's guide has its reader write. It must not be changed."""

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import Combatant
from calculators.combat.manoeuvre import Stakes, manoeuvre
from calculators.combat.rolls import Term
from calculators.combat.situation import situation
from calculators.core.answer import Answer
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you = Combatant(inputs, rules)
    hit = attack(you, Term("Kick", rules.number("classic.kick.attack"), "kick"))
    return manoeuvre(you, [hit], [], hit.chance, Stakes("to kick", "The foe staggers back."), "A hit is enough.")


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("You", (*fields.class_and_level(book), fields.attack_bonus())),
        Group("Foe", (fields.armour_class(), fields.d20())),
        *situation(book),
    )


CALCULATOR = Calculator("kick", "Kick", form, answer, examples={"A veteran": "level=7&target_ac=5"})
