"""Trapping a foe's weapon, and the foe's struggle to free it."""

from fractions import Fraction

from calculators.combat import fields, notes, situation
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Line, Result
from calculators.core.form import Group, Inputs
from calculators.core.text import counted, percent
from calculators.declaration import Calculator
from calculators.game.manoeuvres.holds import BROKE_FREE, HELD, PIN, pin
from calculators.game.procedure import odds
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    play = Play(attempt := pin(*encounter(inputs), rules), inputs, rules)
    assert attempt.passed
    lost = counted(rules.number("classic.pin.attacks_lost"), "attack")
    struggling = f"At once, losing {lost} if it works; then once a round for free. Each further try costs an attack."
    stakes = stakes_of(PIN, rules, "to pin", Line("The foe's struggles", struggling))
    results = [
        Result("break_free", "Foe breaks free", odds(attempt.passed).get(BROKE_FREE, Fraction(0))),
        Result("holds", "Lands and holds", odds(attempt).get(HELD, Fraction(0))),
    ]
    found = manoeuvre_answer(play, stakes, f"{play.ahead()} {notes.HIGHER_WINS}", results)
    if play.due and play.settled:
        holding = percent(odds(play.due).get(HELD, Fraction(0)))
        return found._replace(caption=f"The pin has landed: {holding} to hold. {found.caption}")
    return (
        found._replace(caption=f"It landed, but the foe wins the struggle and loses only {lost}.")
        if play.course.now is BROKE_FREE
        else found
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        fields.you(*fields.class_and_level(book), fields.attack_bonus(), *fields.abilities(book, YOU, ["str"])),
        fields.foe(fields.armour_class(), *fields.abilities(book, FOE, ["str"])),
        fields.dice(),
        *situation.situation(book),
        fields.more_about_the_foe(*situation.foes_defences(book)),
        fields.more_about_you(book, *fields.wielding(book)),
    )


CALCULATOR = Calculator(
    "pin", "Pin", form, answer, examples={"A strong fighter pins a guard": "level=7&str=17&target_ac=5&target_str=12"}
)
