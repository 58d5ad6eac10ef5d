"""Trampling through a smaller foe."""

from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.game.manoeuvres.flooring import OVERRUN
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer, Line
from calculators.views.forms.layout import about, merge_groups
from calculators.views.forms.rolls import form_of
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of

_IF_SAVED = Line("If the foe saves", "It is forced out of its place instead.", "overrun")


def answer(question: Question, rules: Rules) -> Answer:
    save = rules.name("save", rules.text("rulings.paralysation"))
    caption = f"You do not roll. The foe gets a free attack, then makes a {save} save or falls."
    return ManoeuvrePlay(OVERRUN, question, rules).full_answer(caption, notes=[_IF_SAVED])


def form(book: Rulebook) -> tuple[Group, ...]:
    return merge_groups(about(book, YOU, "size"), about(book, FOE, "size"), *form_of(OVERRUN, book))


CALCULATOR = calculator_of(
    OVERRUN,
    form,
    answer,
    {
        "A huge beast and a veteran": "rules=tactics&size=huge&target_level=9",
        "A warhorse and a goblin": "rules=tactics&size=large&target_size=small&target_group=monster&target_hd=1-1",
    },
)
