"""Running into a foe behind a shield."""

from fractions import Fraction

from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for
from calculators.game.creature import UNAWARE
from calculators.game.manoeuvres.shield import SHIELD_RUSH, YOU_FALL
from calculators.game.procedure import odds
from calculators.game.rolls import FOE
from calculators.rules.book import Rulebook, Rules
from calculators.text import percent
from calculators.views.answer import Answer, Grid, Line, Result
from calculators.views.forms.layout import SITUATION, group, merge_groups
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of
from calculators.views.pages import shield_punch

_WHO_FALLS = {(True, False): "Only the foe", (True, True): "Both", (False, True): "Only you", (False, False): "Neither"}


def answer(question: Question, rules: Rules) -> Answer:
    play = ManoeuvrePlay(SHIELD_RUSH, question, rules)
    falls = dict.fromkeys(_WHO_FALLS, Fraction(0))
    for outcome, chance in odds(play.procedure).items():
        falls[outcome.success, YOU_FALL in outcome.effects] += chance
    smallest = rules.name("shield", rules.text("classic.shield_rush.smallest_shield")).lower()
    needs = f"A {smallest} shield or larger, and a run-up of {rules.number('classic.shield_rush.run_up_feet')} feet."
    remarks = (Line("It takes", needs, "shield-rush"), shield_punch.NO_BONUSES)
    rows = [(_WHO_FALLS[who], percent(chance)) for who, chance in falls.items()]
    return play.full_answer(
        notes=remarks,
        results=[Result("self_falls", "You fall", falls[True, True] + falls[False, True])],
        working=[Grid("Who ends up on the floor", ("Who falls", "Chance"), rows)],
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    return merge_groups(*shield_punch.form(book, SHIELD_RUSH), group(SITUATION, *fields_for(book, FOE, UNAWARE)))


CALCULATOR = calculator_of(
    SHIELD_RUSH, form, answer, {"A foe who runs away": "level=7&dex=15&target_ac=5&target_dex=12&motion=away"}
)
