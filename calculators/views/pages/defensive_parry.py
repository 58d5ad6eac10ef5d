"""Doing nothing but defend for a round."""

from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.game.defence import parry_points, parrying_ac
from calculators.game.rolls import YOU
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer, Facts, Line, Result, Sum
from calculators.views.calculator import Calculator
from calculators.views.forms.layout import about, merge_groups, more_about
from calculators.views.forms.rolls import CLASS, FURTHER, defending
from calculators.views.words.terms import added_up

_IN_TACTICS = Line("Its name", "Tactics calls this Parry. To roll against one blow is a Block.", "block")


def answer(question: Question, rules: Rules) -> Answer:
    """Return the answer for Classic's Defensive Parry, which Tactics calls Parry."""
    you = question.you
    terms = parry_points(you, rules)
    better = total(terms)
    facts = [
        Line("Cost", "All your attacks and movement this round."),
        Line("Initiative", "No change.", "initiative"),
        Line("Free attack", "Draws none."),
        Line("Your whole AC", "With armour, shield and Dexterity.", "armour-class?parrying=1"),
        *([_IN_TACTICS] if rules.tactics else []),
    ]
    return Answer(
        "AC better by {better}",
        "Against melee attacks from the front, for this round. No roll.",
        [Result("better", "", better), Result("ac", "Your AC", parrying_ac(you, rules))],
        [Sum("Points better", added_up(terms, rules), Line("Total", str(better))), Facts("Effect and cost", facts)],
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    return merge_groups(about(book, YOU, *CLASS), *defending(book), more_about(book, YOU, *FURTHER))


CALCULATOR = Calculator(
    "defensive-parry",
    "Defensive parry",
    form,
    answer,
    examples={"A fighter holds the door": "level=7&ac=4", "A cornered mage": "group=mage&level=5&ac=8"},
)
