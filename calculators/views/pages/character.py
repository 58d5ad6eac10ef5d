"""A character's card as a calculator, whose inputs are the card's own keys."""

from calculators.formats.cards.fields import card_form
from calculators.formats.links.question import Question
from calculators.formats.links.sides import Side
from calculators.rules.book import Rules
from calculators.views.answer import Answer
from calculators.views.calculator import Calculator
from calculators.views.card.figures import card_answer


def answer(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    return card_answer(Side({"group": "", **{each.key: inputs[each.key] for each in inputs.applied}}), rules)


CALCULATOR = Calculator(
    "character",
    "Character",
    card_form,
    answer,
    examples={
        "A fighter": "name=Sample fighter&level=7&hp=52&str=18/76&dex=15&con=16&worn=chain-mail&shield=medium"
        "&weapon1=long-sword&weapon_magic1=1&skill1=specialised&weapon2=long-bow",
        "A thief": "name=Sample thief&group=rogue&level=5&hp=21&str=11&dex=17&worn=leather&weapon1=short-sword"
        "&weapon2=dagger&modifier1=Bless&modifier_hit1=1&modifier_offered1=1",
        "A beast": "name=Sample beast&group=monster&hd=4%2B2&hp=22&ac=6&size=large&routine=1d4/1d4/1d8"
        "&routine_names=claw/claw/bite",
    },
    has_sides=False,
)
