"""Combat rounds, minutes, turns and hours."""

from fractions import Fraction

from calculators.formats.fields import Choice, Number
from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.game.movement import rounds_in_each_unit
from calculators.rules.book import Rulebook, Rules
from calculators.text import decimal
from calculators.views.answer import Answer, Line, Result, Sum
from calculators.views.calculator import Calculator

_UNITS = {"rounds": "Combat rounds", "minutes": "Minutes", "turns": "Turns", "hours": "Hours"}


def _written(amount: Fraction) -> str:
    return ("" if (amount * 1000).denominator == 1 else "≈ ") + decimal(amount, 3)


def answer(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    amount, unit, length = inputs.number("amount"), inputs["unit"], rounds_in_each_unit(rules)
    rounds = amount * length[unit]
    spans = {key: Fraction(rounds, each) for key, each in length.items()}
    lead = "minutes" if unit == "rounds" else "rounds"
    results = [Result(key, _UNITS[key], span, _written(span)) for key, span in spans.items()]
    seconds = "–".join(f"{rounds * rules.number(f'tactics.time.{end}_seconds'):,}" for end in ("shortest", "longest"))
    lines = [Line(f"{_UNITS[key]} (÷ {length[key]})", _written(spans[key]), "time") for key in list(_UNITS)[1:]]
    working = (
        Sum(
            "In combat rounds",
            [Line(_UNITS[unit], f"{amount:,}"), Line("Combat rounds in each", f"× {length[unit]}", "time")],
            Line("Combat rounds", f"{rounds:,}"),
        ),
        Sum("In other units", [Line("Phases", f"{rounds * len(rules.book.names('phase')):,}", "time"), *lines]),
    )
    noun = _UNITS[lead].lower().removesuffix("s" if spans[lead] == 1 else "")
    return Answer(f"{{{lead}}} {noun}", f"About {seconds} seconds of fighting.", results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    amount = Number("amount", "How many", "1", low=0, high=99_999)
    return (Group("A span of time", (amount, Choice("unit", "Unit", "minutes", options=_UNITS))),)


CALCULATOR = Calculator(
    "time",
    "Time",
    form,
    answer,
    only_in="tactics",
    examples={
        "A spell of 2 turns": "rules=tactics&amount=2&unit=turns",
        "A fight of 12 rounds": "rules=tactics&amount=12&unit=rounds",
    },
)
