"""Knocking a foe out."""

from dataclasses import replace
from fractions import Fraction

from calculators.formats.fields import DieRoll
from calculators.formats.inputs import TACTICS, Group, if_given, shown_if, ticked, unticked
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for, trait_fields
from calculators.game.creature import HELMET, HELPLESS
from calculators.game.dice import Dice
from calculators.game.effects import Damage
from calculators.game.manoeuvres.sap import SAP, Knockout, knockout_rule
from calculators.game.procedure import Outcome, Throw, chance
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.text import exactly, from_to, percent
from calculators.views.answer import Answer, DicePad, Grid, Line, Result, Sum
from calculators.views.forms.layout import DICE, about, group, merge_groups, more_about
from calculators.views.forms.rolls import form_of, from_the_hit, usual_weapon
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of, manoeuvre_aloud
from calculators.views.words import outcomes

_MOST_ROWS = 40
_MOST_TAPPED = 20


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
    return _from_the_damage(_with_odds(question, rules), question, rules)


def aloud(question: Question, rules: Rules) -> Answer:
    return _from_the_damage(manoeuvre_aloud(SAP, question, rules), question, rules)


def _from_the_damage(found: Answer, question: Question, rules: Rules) -> Answer:
    """Return the answer for a sap that is known to have hit: it asks for the damage, and leads with the chance."""
    inputs, values = question.inputs, found.values
    if not inputs.on("has_hit") or not values.keys() & {"next", "damage"}:
        return found
    rule, dealt = knockout_rule(question.foe, rules), inputs.optional("dealt")
    totals = DicePad(_MOST_TAPPED, frozenset(), dealt, "The damage done, without magic", "dealt", is_a_total=True)
    if not isinstance(points := values.get("damage"), int):
        caption = f"{rule.per_point}% a point to knock out, and at most {rule.cap}%."
        results = [each._replace(label="") for each in found.results]
        return found._replace(headline="Sap: tap the damage", caption=caption, results=results, strip=totals)
    if values.get("next") == "1d100":
        need = rule.percent_for(points)
        on_hit = [Result(key, "", Fraction(need, 100)) for key in ("on_hit", "after_roll") if key not in values]
        damage = Damage(FOE, Dice(0, 1, points), 0, rules.number("classic.sap.temporary"))
        return found._replace(
            headline=f"{need}% to knock out",
            caption=f"Roll {need} or less on d100. {outcomes.sentence(damage)}",
            results=[*(each._replace(label="") for each in found.results), *on_hit],
            is_said=True,
        )
    return (
        found
        if "next" in values or not dealt
        else found._replace(strip=totals._replace(prompt=f"Again? {totals.prompt}"))
    )


def _with_odds(question: Question, rules: Rules) -> Answer:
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
    dealt = DieRoll("dealt", "Damage done", blank="more", trait="dice.dealt", low=1, high=999)
    whole = merge_groups(
        *form_of(SAP, book),
        about(book, YOU, *shown_if(unticked("damage"), usual_weapon(book)), damage),
        about(book, FOE, *shown_if(TACTICS, *fields_for(book, FOE, HELMET))),
        more_about(book, FOE, "size"),
        more_about(book, YOU, "damage_bonus", if_given(trait_fields(book, YOU)["damage_large"])),
    )
    kept = from_the_hit(whole, "foe.size", f"foe.{HELPLESS}")
    return merge_groups(group(DICE, *shown_if(ticked("has_hit"), dealt)), *kept)


CALCULATOR = calculator_of(
    SAP,
    form,
    answer,
    {
        "A thief behind a guard": "group=rogue&level=5&damage=1d6&target_ac=5&facing=rear",
        "The guard is asleep": "group=rogue&level=5&damage=1d6&helpless=1",
        "The damage was 4": "group=rogue&level=5&damage=4&target_ac=5&facing=rear",
    },
    aloud=aloud,
)
