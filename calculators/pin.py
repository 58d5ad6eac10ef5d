"""Trapping a foe's weapon, and the foe's struggle to free it."""

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import FOE, YOU, both_sides
from calculators.combat.contests import wins_struggle
from calculators.combat.manoeuvre import Stakes, manoeuvre
from calculators.combat.rolls import Term
from calculators.combat.saves import check
from calculators.combat.situation import situation
from calculators.core.answer import Answer, Line, Result, Step
from calculators.core.form import Group, Inputs
from calculators.core.text import counted, exactly, percent
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    rules.cite("rulings.pin", "rulings.strength_struggle")
    hit = attack(you, Term("Pin", rules.number("classic.pin.attack"), "pin"))
    mine, theirs = check(you, you.ability("str")), check(foe, foe.ability("str"))
    break_free = wins_struggle(theirs, mine)
    holds = hit.chance * (1 - break_free)
    lost = counted(rules.number("classic.pin.attacks_lost"), "attack")
    struggling = f"At once, losing {lost} if it works; then once a round for free. Each further try costs an attack."
    stakes = Stakes(
        "to pin", "Neither of you can use the weapons involved.", notes=[Line("The foe's struggles", struggling)]
    )
    lines = [Line("You land the pin", percent(hit.chance)), Line("× The first struggle fails", percent(1 - break_free))]
    return manoeuvre(
        you,
        [hit, theirs, mine],
        [],
        hit.chance,
        stakes,
        f"To break it, Strength: foe {theirs.said}, you {mine.said}. The higher success wins.",
        [Result("break_free", "Foe breaks free", break_free), Result("holds", "Lands and holds", holds)],
        [Step("Overall", lines, Line("Chance that it lands and holds", exactly(holds)))],
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("You", (*fields.class_and_level(book), fields.attack_bonus(), *fields.abilities(book, YOU, ["str"]))),
        Group("Foe", (fields.armour_class(), *fields.abilities(book, FOE, ["str"]), fields.d20())),
        *situation(book),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "pin", "Pin", form, answer, examples={"A strong fighter pins a guard": "level=7&str=17&target_ac=5&target_str=12"}
)
