"""Running into a foe behind a shield."""

from fractions import Fraction

from calculators.combat import fields, notes, situation
from calculators.combat.circumstances import control
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Grid, Line, Result
from calculators.core.form import Group, Inputs
from calculators.core.text import percent
from calculators.declaration import Calculator
from calculators.game.manoeuvres.shield import SHIELD_RUSH, YOU_FALL, shield_rush
from calculators.game.procedure import odds
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules

_WHO_FALLS = {(True, False): "Only the foe", (True, True): "Both", (False, True): "Only you", (False, False): "Neither"}


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe, how = encounter(inputs)
    play = Play(shield_rush(you, foe, how, rules), inputs, rules)
    falls = dict.fromkeys(_WHO_FALLS, Fraction(0))
    for outcome, share in odds(play.procedure).items():
        falls[outcome.success, YOU_FALL in outcome.effects] += share
    smallest = rules.name("shield", rules.text("classic.shield_rush.smallest_shield")).lower()
    needs = f"A {smallest} shield or larger, and a run-up of {rules.number('classic.shield_rush.run_up_feet')} feet."
    remarks = (Line("It takes", needs, "shield-rush"), *notes.SHIELD_ATTACK)
    rows = [(_WHO_FALLS[who], percent(share)) for who, share in falls.items()]
    return manoeuvre_answer(
        play,
        stakes_of(SHIELD_RUSH, rules, "to floor", *remarks, attacker=you),
        results=[Result("self_falls", "You fall", falls[True, True] + falls[False, True]), *play.factors()],
        working=[Grid("Who ends up on the floor", ("Who falls", "Chance"), rows)],
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("The attempt", (control(book, "motion"),)),
        fields.you(*fields.class_and_level(book), *fields.abilities(book, YOU, ["dex"]), fields.strength_damage()),
        fields.foe(fields.armour_class(), *fields.abilities(book, FOE, ["dex"])),
        fields.dice(),
        *situation.situation(book, situation.UNAWARE_FOE),
        fields.more_about_the_foe(*situation.foes_defences(book)),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "shield-rush",
    "Shield-rush",
    form,
    answer,
    examples={"A foe who runs away": "level=7&dex=15&target_ac=5&target_dex=12&motion=away"},
)
