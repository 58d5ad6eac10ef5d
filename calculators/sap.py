"""Knocking a foe out."""

from fractions import Fraction

from calculators.combat import fields, situation
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Grid, Line, Result, Step
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import exactly, from_to, percent
from calculators.declaration import Calculator
from calculators.game.effects import Damage
from calculators.game.manoeuvres.sap import SAP, Knockout, knockout_rule, sap
from calculators.game.procedure import Outcome, Throw, chance
from calculators.game.rolls import FOE
from calculators.rules.book import Rulebook, Rules
from calculators.words import outcomes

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


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe, how = encounter(inputs)
    play = Play(attempt := sap(you, foe, how, rules), inputs, rules)
    stakes = stakes_of(SAP, rules, "to knock out")
    if isinstance(attempt, Outcome):
        return manoeuvre_answer(play, stakes)
    assert isinstance(attempt.passed, Throw)
    damage, rule, results = attempt.passed.effect, knockout_rule(foe, rules), play.factors()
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
    knockout = Step("The knockout, on d100", lines, Line("Once hit", exactly(chance(attempt.passed))))
    return manoeuvre_answer(play, stakes, caption, results, (knockout, _by_damage(damage, rule)))


def form(book: Rulebook) -> tuple[Group, ...]:
    weapon = shown_if({"damage": ("",)}, fields.weapon(book))
    return (
        fields.you(
            *fields.class_and_level(book), fields.attack_bonus(), *weapon, fields.damage("Dice or total; no magic")
        ),
        fields.foe(fields.armour_class(), *situation.HELMETED_FOE, fields.size(book, FOE)),
        fields.dice(),
        *situation.situation(book),
        fields.more_about_the_foe(*situation.foes_defences(book)),
        fields.more_about_you(book, *fields.wielding(book), fields.damage_bonus(), fields.damage_large()),
    )


CALCULATOR = Calculator(
    "sap",
    "Sap",
    form,
    answer,
    examples={
        "A thief behind a guard": "group=rogue&level=5&damage=1d6&target_ac=5&facing=rear",
        "The guard is asleep": "group=rogue&level=5&damage=1d6&helpless=1",
        "The damage was 4": "group=rogue&level=5&damage=4&target_ac=5&facing=rear",
    },
)
