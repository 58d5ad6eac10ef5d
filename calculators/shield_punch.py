"""Striking with a shield."""

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import Combatant
from calculators.combat.manoeuvre import Stakes, manoeuvre
from calculators.combat.shield_attack import NOTES, STRENGTH_DAMAGE, shield_damage
from calculators.combat.situation import situation
from calculators.core.answer import Answer, Result
from calculators.core.form import Group, Inputs
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you = Combatant(inputs, rules)
    hit, damage = attack(you), shield_damage(you, "classic.shield_punch.damage")
    stakes = Stakes("to hit", f"{damage} damage.", notes=NOTES)
    caption = "Your own bonuses to hit do not count."
    return manoeuvre(you, [hit], [], hit.chance, stakes, caption, [Result("damage", "Damage", str(damage))])


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("You", (*fields.class_and_level(book), STRENGTH_DAMAGE)),
        Group("Foe", (fields.armour_class(), fields.d20())),
        *situation(book),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "shield-punch", "Shield-punch", form, answer, examples={"A strong fighter": "level=7&strength_damage=1&target_ac=5"}
)
