"""Whether one is surprised."""

from calculators.formats.fields import Throws, modifier
from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.game.procedure import Outcome, either
from calculators.game.rolls import YOU
from calculators.game.surprise import surprise_roll
from calculators.game.terms import Term
from calculators.game.weakening import as_weakened
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer
from calculators.views.calculator import Calculator
from calculators.views.forms.layout import about, die
from calculators.views.play import Play

_ALERT, _SURPRISED = Outcome("not_surprised", True), Outcome("surprised", False)


def answer(question: Question, rules: Rules) -> Answer:
    you, inputs = question.combatants[YOU], question.inputs
    roll = surprise_roll(as_weakened(you.sheet, you.conditions, rules), rules, Term("bonus", inputs.number("bonus")))
    play = Play(either(roll, _ALERT, _SURPRISED), inputs, rules)
    return play.answer("not to be surprised", f"On your side's d{roll.sides}.", play.need(label=""), [])


def form(book: Rulebook) -> tuple[Group, ...]:
    roll = die("roll", "Your side's", book.find("published.surprise.die"))
    return (
        about(book, YOU, "dex", modifier("bonus", "Other modifiers", brief="{} to the die")),
        Group("Dice", (roll, Throws("then", "Later throws", trait="dice.then"))),
    )


CALCULATOR = Calculator("surprise", "Surprise", form, answer, examples={"A nimble thief": "dex=17"})
