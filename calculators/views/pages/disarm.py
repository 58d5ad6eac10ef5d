"""Knocking a weapon out of a foe's hand."""

from math import ceil

from calculators.formats.fields import Flag
from calculators.formats.inputs import CLASSIC, TACTICS, Group, Inputs, shown_if, ticked, unticked
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for
from calculators.game.creature import Creature
from calculators.game.manoeuvres.disarm import DEFENSIVE_DISARM, DISARM, EXPERT_DISARM, attempts_needed
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.procedure import Throw
from calculators.game.rates import attack_rate
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer, Line, Result
from calculators.views.forms.layout import (
    THE_ATTEMPT,
    about,
    by_case,
    group,
    merge_groups,
    more_about,
    of_the_attempt,
    only_if,
)
from calculators.views.forms.rolls import CLASS, conditions, fields_for_rolls
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of, manoeuvre_aloud

_IF_IT_FAILS = Line("If it fails", "The foe makes its attack roll as usual.", "disarm")


def _two_handed_answer(play: ManoeuvrePlay, you: Creature, attempts: int) -> Answer:
    """Return the answer for disarming a two-handed weapon in Classic, which takes several successes in a round."""
    first = play.procedure
    assert isinstance(first, Throw) and first.roll and isinstance(first.passed, Throw) and first.passed.roll
    save = first.passed.roll
    takes = f"It takes {attempts} attacks in one round"
    if (rate := attack_rate(you, play.rules.aside()).per_round) < attempts:
        most = ceil(rate)
        takes += f", and you have {most} only every other round" if most >= attempts else f", and you have only {most}"
    caption = f"{takes}. Each must hit, and the foe fail its {play.rules.name('save', str(save.about[0]))} save."
    once = Result("once", "Each attempt", first.roll.chance * (1 - save.chance))
    return play.full_answer(caption, [once], notes=[Line("Two-handed weapon", caption)], with_factors=False)


def _kind(inputs: Inputs) -> Manoeuvre:
    return DEFENSIVE_DISARM if inputs.on("defensive") else EXPERT_DISARM if inputs.on("expert") else DISARM


def answer(question: Question, rules: Rules) -> Answer:
    tried = _kind(question.inputs)
    play = ManoeuvrePlay(tried, question, rules)
    if rules.tactics:
        return play.full_answer(notes=[_IF_IT_FAILS] if tried is DEFENSIVE_DISARM else [])
    if question.foe.weapon.two_handed:
        found = _two_handed_answer(play, question.you, attempts_needed(question.foe, rules))
    else:
        found = play.full_answer()
    is_placed = tried is EXPERT_DISARM and not play.due and play.from_here
    return found._replace(caption=play.effect) if is_placed else found


def form(book: Rulebook) -> tuple[Group, ...]:
    classic, tactics, two_handed = Rules(book, "classic"), Rules(book, "tactics"), fields_for(book, FOE, "two_handed")
    kinds = (
        *shown_if(CLASSIC, of_the_attempt(Flag("expert", "Expert disarm"))),
        *shown_if(TACTICS, of_the_attempt(Flag("defensive", "Defensive disarm"))),
    )
    for_two_handed = only_if(
        ticked("two_handed"), more_about(book, YOU, "rate", "two_weapons"), *conditions(book, YOU, "speed")
    )
    cases = by_case(
        (
            [CLASSIC],
            (
                group(THE_ATTEMPT, *two_handed),
                about(book, FOE, *CLASS),
                *fields_for_rolls(DISARM, classic),
                *for_two_handed,
            ),
        ),
        ([TACTICS, unticked("defensive")], fields_for_rolls(DISARM, tactics)),
        ([ticked("defensive")], (group(THE_ATTEMPT, *two_handed), *fields_for_rolls(DEFENSIVE_DISARM, tactics))),
    )
    return merge_groups(group(THE_ATTEMPT, *kinds), *cases)


CALCULATOR = calculator_of(
    DISARM,
    form,
    answer,
    {
        "A veteran and a bandit": "level=7&target_ac=5&target_level=3",
        "An expert disarm": "rules=classic&expert=1&level=7&target_ac=5&target_level=3",
        "A defensive disarm": "rules=tactics&defensive=1&level=7&target_level=3",
    },
    aloud=lambda question, rules: manoeuvre_aloud(_kind(question.inputs), question, rules),
)
