"""Pulling or tripping a foe to the ground."""

from calculators.combat import fields, notes, situation
from calculators.combat.circumstances import control
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.saves import foes_save
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer
from calculators.core.fields import Choice, Clause, Field
from calculators.core.form import Group, Inputs, shown_if
from calculators.declaration import Calculator
from calculators.game.manoeuvres.flooring import TRIP, trip
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe, how = encounter(inputs)
    play = Play(trip(you, foe, how._replace(method=inputs["method"]), rules), inputs, rules)
    caption = f"{play.ahead()} {notes.HIGHER_WINS}" if inputs["method"] == "contest" else ""
    return manoeuvre_answer(play, stakes_of(TRIP, rules, "to trip"), caption, play.factors())


def form(book: Rulebook) -> tuple[Group, ...]:
    contest: Clause = {"method": ("contest",)}
    method = Choice("method", "Settled by", "save", options={"save": "Foe's save", "contest": "Contest"})

    def if_saving(*given: Field) -> tuple[Field, ...]:
        return shown_if(TACTICS, *shown_if({"method": ("save",)}, *given))

    strength = shown_if(contest, *fields.abilities(book, YOU, ["str"]))
    return (
        Group("The attempt", (*shown_if(TACTICS, method), *shown_if(CLASSIC, control(book, "motion")))),
        fields.you(*fields.class_and_level(book), fields.attack_bonus(), *strength),
        fields.foe(
            *if_saving(*fields.class_and_level(book, FOE)),
            fields.armour_class(),
            *shown_if({**CLASSIC, **contest}, *fields.abilities(book, FOE, ["dex"])),
            *shown_if(contest, *fields.abilities(book, FOE, ["str"])),
        ),
        fields.dice(),
        *situation.situation(book, *shown_if(CLASSIC, situation.UNAWARE_FOE)),
        fields.more_about_the_foe(
            *if_saving(*foes_save(book)), *shown_if(CLASSIC, fields.horsemanship()), *situation.foes_defences(book)
        ),
        fields.more_about_you(book, *fields.wielding(book)),
    )


CALCULATOR = Calculator(
    "trip",
    "Pull or trip",
    form,
    answer,
    examples={
        "A sentry who stands still": "rules=classic&level=7&target_ac=5&target_dex=10&motion=still",
        "A polearm against a rider": "rules=classic&level=5&target_ac=4&target_horsemanship=13",
        "Strength against agility": "rules=tactics&method=contest&level=7&str=17&target_ac=5&target_dex=14",
    },
)
