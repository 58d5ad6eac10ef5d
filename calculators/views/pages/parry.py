"""Parry: a roll to turn a blow aside in Classic, and a better AC in Tactics."""

from dataclasses import replace

from calculators.formats.inputs import CLASSIC, TACTICS, Group, shown_if, ticked
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for, trait_fields
from calculators.game.manoeuvres.parrying import PARRY
from calculators.game.modifiers import TO_HIT
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.text import figure
from calculators.views.answer import Answer
from calculators.views.forms.layout import about, by_case, merge_groups, more_about
from calculators.views.forms.rolls import CLASS, FURTHER, WIELDING, conditions, form_of
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of, manoeuvre_aloud
from calculators.views.pages import defensive_parry


def _with_own_shield(question: Question) -> Question:
    if question.combatants[YOU].sheet.scores_count and question.you.defence.shield == "none":
        # A card shows whether there is a shield to parry with. Without one, the shield may just not have been entered.
        return question._replace(situation=question.situation._replace(with_shield=False))
    return question


def aloud(question: Question, rules: Rules) -> Answer:
    return answer(question, rules) if rules.tactics else manoeuvre_aloud(PARRY, _with_own_shield(question), rules)


def answer(question: Question, rules: Rules) -> Answer:
    if rules.tactics:
        return defensive_parry.answer(question, rules)
    play = ManoeuvrePlay(PARRY, _with_own_shield(question), rules)
    assert play.opening and play.opening.roll
    return play.full_answer(f"As if to hit AC {figure(play.opening.roll.ac)}. Light and position do not count.")


def form(book: Rulebook) -> tuple[Group, ...]:
    magic = replace(trait_fields(book, YOU)["shield_magic"], when=((ticked("with_shield"),),))
    classes = shown_if({"target_skill": ("non-proficient",)}, *fields_for(book, FOE, *CLASS, *FURTHER))
    foe = (
        about(book, FOE, "attack_bonus"),
        more_about(book, FOE, *WIELDING, *classes),
        *conditions(book, FOE, TO_HIT, tested=False),
    )
    classic = (*form_of(PARRY, book), about(book, YOU, "shield", magic), *foe)
    return merge_groups(*by_case(([CLASSIC], classic), ([TACTICS], defensive_parry.form(book))))


CALCULATOR = replace(
    calculator_of(
        PARRY,
        form,
        answer,
        {
            "A shield +1, a strong foe": "rules=classic&level=7&bonus=1&with_shield=1&shield_magic=1&target_bonus=3",
            "A fighter covers up": "rules=tactics&level=7&ac=4",
        },
        aloud=aloud,
    ),
    only_in="",
)
