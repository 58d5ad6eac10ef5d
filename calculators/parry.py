"""Parry: a roll to turn a blow aside in Classic, and a better AC in Tactics."""

from calculators.combat import fields
from calculators.combat.attack import roll_against
from calculators.combat.combatant import FOE, YOU, both_sides
from calculators.combat.defence import defensive_parry
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.manoeuvre import Stakes, manoeuvre
from calculators.combat.rolls import Term, headline
from calculators.core.answer import Answer, Line
from calculators.core.fields import Flag
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import figure
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_STAKES = Stakes(
    "to parry",
    "One melee or hurled attack is turned aside.",
    notes=(Line("Cost", "One of your attacks. Announce it before the foe rolls."),),
)


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    if rules.tactics:
        return defensive_parry(you, Line("To roll against one blow", "That is a Block in Tactics.", "block"))
    rules.cite("rulings.parry_ac", "rulings.opposed_bonuses")
    base = rules.number("classic.parry.ac")
    ac = Term(f"AC {figure(base)} less the foe's bonus is AC", base - foe.bonus().amount, "parry")
    modifiers = [you.bonus()]
    if inputs.on("with_shield"):
        modifiers.append(Term("With a shield", rules.number("classic.parry.shield"), "parry"))
        modifiers.append(Term("Shield's magic", inputs.number("shield_magic"), "parry"))
    roll = roll_against(you, ac, modifiers, "You parry")
    parried = manoeuvre(you, [roll], [], roll.chance, _STAKES, f"As if to hit AC {figure(ac.amount)}.")
    return parried._replace(headline=headline(roll, inputs.optional("roll"), "Parried", "Not parried"))


def form(book: Rulebook) -> tuple[Group, ...]:
    shield = (Flag("with_shield", "With a shield"), *shown_if(fields.ticked("with_shield"), fields.shield_magic()))
    you = (*shown_if(CLASSIC, fields.attack_bonus(), *shield), *shown_if(TACTICS, fields.armour_class(YOU)))
    return (
        Group("You", (*fields.class_and_level(book), *you)),
        Group("Foe", shown_if(CLASSIC, fields.attack_bonus(FOE), fields.d20())),
        Group(
            "THAC0 and multi-class", (*shown_if(CLASSIC, fields.thac0()), *fields.further_classes(book)), folded=True
        ),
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
