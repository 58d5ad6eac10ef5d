"""Striking with a shield."""

from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.manoeuvres.shield import SHIELD_PUNCH, shield_harm
from calculators.game.rolls import YOU
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer, Line, Result
from calculators.views.forms.layout import about, merge_groups
from calculators.views.forms.rolls import form_of, without
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of

NO_BONUSES = Line(
    "Your bonuses to hit", "None count, not even Strength or magic. A penalty does.", "rulings#shield-attacks"
)


def answer(question: Question, rules: Rules) -> Answer:
    blow = shield_harm(question.you, question.foe, question.situation, SHIELD_PUNCH.key, rules)
    dice = Result("damage", "Damage", str(blow.damage.dice))
    return ManoeuvrePlay(SHIELD_PUNCH, question, rules).full_answer(
        "Your own bonuses to hit do not count.", [dice], notes=[NO_BONUSES]
    )


def form(book: Rulebook, manoeuvre: Manoeuvre = SHIELD_PUNCH) -> tuple[Group, ...]:
    rolls = without(["you.attack_bonus"], form_of(manoeuvre, book))
    return merge_groups(*rolls, about(book, YOU, "strength_damage"))


CALCULATOR = calculator_of(SHIELD_PUNCH, form, answer, {"A strong fighter": "level=7&strength_damage=1&target_ac=5"})
