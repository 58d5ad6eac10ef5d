"""Meeting a blow with a roll of one's own."""

from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.game.manoeuvres.parrying import BLOCK, blow_to_block
from calculators.game.modifiers import TO_BE_HIT, TO_HIT
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer, Result
from calculators.views.forms.layout import merge_groups
from calculators.views.forms.rolls import conditions, defending, form_of
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of


def answer(question: Question, rules: Rules) -> Answer:
    unblocked = Result("unblocked", "Without it", 1 - blow_to_block(question.you, question.foe, rules).chance)
    return ManoeuvrePlay(BLOCK, question, rules).full_answer(results=[unblocked])


def form(book: Rulebook) -> tuple[Group, ...]:
    return merge_groups(
        *form_of(BLOCK, book),
        *defending(book),
        *conditions(book, YOU, TO_BE_HIT),
        *conditions(book, FOE, TO_HIT),
    )


CALCULATOR = calculator_of(
    BLOCK,
    form,
    answer,
    {"A veteran blocks an ogre": "rules=tactics&level=7&bonus=2&ac=5&target_group=monster&target_hd=4%2B1"},
)
