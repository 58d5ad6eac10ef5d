"""Pulling or tripping a foe to the ground."""

from calculators.formats.fields import Choice
from calculators.formats.inputs import CLASSIC, TACTICS, Group, shown_if
from calculators.formats.traits import fields_for
from calculators.game.creature import UNAWARE
from calculators.game.manoeuvres.flooring import TRIP
from calculators.game.rolls import FOE
from calculators.rules.book import Rulebook, Rules
from calculators.views.forms.layout import SITUATION, THE_ATTEMPT, about, by_case, group, merge_groups, more_about
from calculators.views.forms.rolls import fields_for_rolls
from calculators.views.manoeuvre import calculator_of


def form(book: Rulebook) -> tuple[Group, ...]:
    classic, tactics = Rules(book, "classic"), Rules(book, "tactics")
    method = Choice("method", "Settled by", "save", options={"save": "Foe's save", "contest": "Contest"})
    rider = (group(SITUATION, *fields_for(book, FOE, UNAWARE)), more_about(book, FOE, "horsemanship"))
    cases = by_case(
        ([CLASSIC], (*fields_for_rolls(TRIP, classic), *rider)),
        ([TACTICS, {"method": ("save",)}], fields_for_rolls(TRIP, tactics)),
        ([{"method": ("contest",)}], (*fields_for_rolls(TRIP, tactics, "contest"), about(book, FOE, "str"))),
    )
    return merge_groups(group(THE_ATTEMPT, *shown_if(TACTICS, method)), *cases)


CALCULATOR = calculator_of(
    TRIP,
    form,
    examples={
        "A sentry who stands still": "rules=classic&level=7&target_ac=5&target_dex=10&motion=still",
        "A polearm against a rider": "rules=classic&level=5&target_ac=4&target_horsemanship=13",
        "Strength against agility": "rules=tactics&method=contest&level=7&str=17&target_ac=5&target_dex=14",
    },
)
