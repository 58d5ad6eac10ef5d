"""Knocking a foe out."""

from dataclasses import replace
from fractions import Fraction

from calculators.formats.inputs import TACTICS, Group, if_given, shown_if, unticked
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for, trait_fields
from calculators.game.creature import HELMET
from calculators.game.effects import Damage
from calculators.game.manoeuvres.sap import SAP, Knockout, knockout_rule
from calculators.game.procedure import Outcome, Throw, chance
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.text import exactly, from_to, percent
from calculators.views.answer import Answer, Grid, Line, Result, Sum
from calculators.views.forms.layout import about, merge_groups, more_about
from calculators.views.forms.rolls import form_of, usual_weapon
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of
from calculators.views.words import outcomes

_MOST_ROWS = 40


def _by_damage(damage: Damage, rule: Knockout) -> Grid:
    dice = damage.dice
    low, high = damage.points_for(dice.totals[0]), damage.points_for(dice.totals[-1])
    rows, reached = [], Fraction(1)
    for points in range(low, min(high + 1, low + _MOST_ROWS)):
        temporary, beyond = damage.temporary_part(points), damage.reaches(points + 1)
        knockout = f"{rule.percent_for(points)}%"
        rows.append((str(points), percent(reached - beyond), knockout, str(points - temporary), str(temporary)))
        reached = beyond
    if reached:
        knockout = from_to(rule.percent_for(low + _MOST_ROWS), rule.percent_for(high))
        rows.append((from_to(low + _MOST_ROWS, high), percent(reached), f"{knockout}%", "…", "…"))
    return Grid(f"At each damage of {dice}", ("Damage", "Rolled", "Knockout", "Real", "Temp."), rows)


def answer(question: Question, rules: Rules) -> Answer:
    play = ManoeuvrePlay(SAP, question, rules)
    if isinstance(attempt := play.procedure, Outcome):
        return play.full_answer()
    assert isinstance(attempt.passed, Throw)
    damage, rule, results = attempt.passed.effect, knockout_rule(question.foe, rules), []
    assert isinstance(damage, Damage)
    caption = f"Then roll {damage.dice}: {rule.per_point}% a point, at most {rule.cap}%."
    known = [each for each in (damage, *play.course.effects) if isinstance(each, Damage) and not each.dice.count]
    if known:
        points = known[0].points
        temporary = damage.temporary_part(points)
        results += [Result("real", "", points - temporary), Result("temporary", "", temporary)]
        caption = f"Then {rule.percent_for(points)} or less on d100. {outcomes.sentence(known[0])}"
    lines = [
        Line("For each point", f"{rule.per_point}%", "sap"),
        Line("At most, on any one roll", f"{rule.cap}%", "sap"),
    ]
    knockout = Sum("The knockout, on d100", lines, Line("Once hit", exactly(chance(attempt.passed))))
    return play.full_answer(caption, results, (knockout, _by_damage(damage, rule)))


def form(book: Rulebook) -> tuple[Group, ...]:
    damage = replace(trait_fields(book, YOU)["damage"], hint="Dice or total; no magic")
    return merge_groups(
        *form_of(SAP, book),
        about(book, YOU, *shown_if(unticked("damage"), usual_weapon(book)), damage),
        about(book, FOE, *shown_if(TACTICS, *fields_for(book, FOE, HELMET)), "size"),
        more_about(book, YOU, "damage_bonus", if_given(trait_fields(book, YOU)["damage_large"])),
    )


CALCULATOR = calculator_of(
    SAP,
    form,
    answer,
    {
        "A thief behind a guard": "group=rogue&level=5&damage=1d6&target_ac=5&facing=rear",
        "The guard is asleep": "group=rogue&level=5&damage=1d6&helpless=1",
        "The damage was 4": "group=rogue&level=5&damage=4&target_ac=5&facing=rear",
    },
)
