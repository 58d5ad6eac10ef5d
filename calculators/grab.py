"""Seizing something that a foe holds."""

from dataclasses import replace

from calculators.combat import fields, notes, situation
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import signed
from calculators.declaration import Calculator
from calculators.game.manoeuvres.holds import GRAB, grab
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    play, stakes = Play(grab(*encounter(inputs), rules), inputs, rules), stakes_of(GRAB, rules, "to take it")
    if not rules.tactics:
        return manoeuvre_answer(play, stakes, f"{play.ahead()} {notes.HIGHER_WINS}", play.factors())
    to_hit, damage = (signed(rules.number(f"tactics.free_attack.{key}")) for key in ("attack", "damage"))
    stakes = stakes._replace(free_attack=f"Draws one, at {to_hit} to hit and {damage} damage.")
    return manoeuvre_answer(play, stakes, f"{play.ahead()} {notes.LOWER_WINS}")


def form(book: Rulebook) -> tuple[Group, ...]:
    strength = shown_if(CLASSIC, *fields.abilities(book, YOU, ["str"]))
    return (
        fields.you(*fields.class_and_level(book), fields.attack_bonus(), *strength),
        fields.foe(
            *shown_if(CLASSIC, fields.armour_class(), *fields.abilities(book, FOE, ["str"])),
            *shown_if(TACTICS, *fields.class_and_level(book, FOE), fields.attack_bonus(FOE)),
        ),
        fields.dice(),
        *(replace(group, fields=shown_if(CLASSIC, *group.fields)) for group in situation.situation(book)),
        fields.more_about_the_foe(
            *shown_if(TACTICS, *fields.wielding(book, FOE), fields.thac0(FOE), *fields.further_classes(book, FOE)),
            *shown_if(CLASSIC, *situation.foes_defences(book)),
        ),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "grab",
    "Grab",
    form,
    answer,
    examples={
        "Snatching a wand": "rules=classic&level=7&str=17&target_ac=5&target_str=12",
        "Taking a thief's dagger": "rules=tactics&level=7&target_group=rogue&target_level=5",
    },
)
