"""Dragging a foe down by weight of numbers."""

from dataclasses import replace

from calculators.formats.fields import Choice
from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.formats.traits import THIS_ROUND, trait_fields
from calculators.game.creature import CASTING
from calculators.game.manoeuvres.flooring import OVERBEAR, overbearing_checks
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer, Line, Result
from calculators.views.forms.layout import THE_ATTEMPT, about, by_case, group, merge_groups, more_about
from calculators.views.forms.rolls import CLASS, SHIELD_TRAITS, fields_for_rolls, without
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of

_NOTES = (
    Line("In a group", "Enter the best attacker. The foe's free attack is on one of you.", "overbear"),
    Line("Pinning", "A second win pins the foe.", "published#overbear", "published"),
)
_ARMOUR = (
    "foe.ac",
    *(f"foe.{trait}" for trait in (*SHIELD_TRAITS, "ac_missile", "ac_rear", *THIS_ROUND, "parry", "pace")),
)


def answer(question: Question, rules: Rules) -> Answer:
    scores = []
    if question.situation.method != "save":
        mine, theirs = overbearing_checks(question.you, question.foe, question.situation, rules)
        scores = [Result("strength", "", mine.need or 0), Result("target_strength", "", theirs.need or 0)]
    return ManoeuvrePlay(OVERBEAR, question, rules).full_answer(results=scores, notes=_NOTES)


def form(book: Rulebook) -> tuple[Group, ...]:
    rules = Rules(book, "tactics")
    method = Choice("method", "Settled by", "contest", options={"contest": "Contest", "save": "Foe's save"})
    natural_ac = replace(trait_fields(book, FOE)["natural_ac"], key="target_ac")
    bodies = (about(book, YOU, "size"), about(book, FOE, "size", "many_legs"))
    cases = by_case(
        ([{"method": ("contest",)}], (*fields_for_rolls(OVERBEAR, rules), *bodies)),
        ([{"method": ("save",)}], fields_for_rolls(OVERBEAR, rules, "save")),
    )
    unarmoured = without((*_ARMOUR, "attempt.foe_number", "attempt.shieldless_side"), cases)
    return merge_groups(
        group(THE_ATTEMPT, method),
        about(book, FOE, *CLASS, natural_ac),
        *unarmoured,
        more_about(book, FOE, CASTING, "pace"),
    )


CALCULATOR = calculator_of(
    OVERBEAR,
    form,
    answer,
    {"Six goblins on a fighter": "rules=tactics&attackers=6&group=monster&hd=1-1&size=small&target_ac=9&target_str=17"},
)
