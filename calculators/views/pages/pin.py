"""Trapping a foe's weapon, and the foe's struggle to free it."""

from fractions import Fraction

from calculators.formats.links.question import Question
from calculators.game.manoeuvres.holds import BROKE_FREE, HELD, PIN
from calculators.game.procedure import Throw, odds
from calculators.rules.book import Rules
from calculators.text import counted, percent
from calculators.views.answer import Answer, Line, Result
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of


def answer(question: Question, rules: Rules) -> Answer:
    play = ManoeuvrePlay(PIN, question, rules)
    attempt = play.procedure
    assert isinstance(attempt, Throw) and attempt.passed
    lost = counted(rules.number("classic.pin.attacks_lost"), "attack")
    struggling = f"At once, losing {lost} if it works; then once a round for free. Each further try costs an attack."
    results = [
        Result("break_free", "Foe breaks free", odds(attempt.passed).get(BROKE_FREE, Fraction(0))),
        Result("holds", "Lands and holds", odds(attempt).get(HELD, Fraction(0))),
    ]
    found = play.full_answer(results=results, notes=[Line("The foe's struggles", struggling)], with_factors=False)
    if play.due and play.settled:
        holding = percent(odds(play.due).get(HELD, Fraction(0)))
        return found._replace(caption=f"The pin has landed: {holding} to hold. {found.caption}")
    return (
        found._replace(caption=f"It landed, but the foe wins the struggle and loses only {lost}.")
        if play.course.now is BROKE_FREE
        else found
    )


CALCULATOR = calculator_of(
    PIN, answer=answer, examples={"A strong fighter pins a guard": "level=7&str=17&target_ac=5&target_str=12"}
)
