"""Striking with a shield."""

from calculators.combat import fields, notes, situation
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Result
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.game.manoeuvres.shield import SHIELD_PUNCH, shield_harm, shield_punch
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe, how = encounter(inputs)
    play = Play(shield_punch(you, foe, how, rules), inputs, rules)
    dice = Result("damage", "Damage", str(shield_harm(you, SHIELD_PUNCH.key, rules).damage.dice))
    stakes = stakes_of(SHIELD_PUNCH, rules, "to hit", *notes.SHIELD_ATTACK, attacker=you)
    return manoeuvre_answer(play, stakes, "Your own bonuses to hit do not count.", [dice])


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        fields.you(*fields.class_and_level(book), fields.strength_damage()),
        fields.foe(fields.armour_class()),
        fields.dice(),
        *situation.situation(book),
        fields.more_about_the_foe(*situation.foes_defences(book)),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "shield-punch", "Shield-punch", form, answer, examples={"A strong fighter": "level=7&strength_damage=1&target_ac=5"}
)
