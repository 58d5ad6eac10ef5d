"""Dragging a foe down by weight of numbers."""

from calculators.combat import fields, notes, situation
from calculators.combat.circumstances import control
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.saves import foes_save
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Line, Result
from calculators.core.fields import Choice, Clause
from calculators.core.form import Group, Inputs, shown_if
from calculators.declaration import Calculator
from calculators.game.manoeuvres.flooring import OVERBEAR, overbear, overbearing_checks
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules

_PINNING = Line("Pinning", "A second win pins the foe.", "published#overbear", "published")


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe, how = encounter(inputs)
    play = Play(overbear(you, foe, how._replace(method=inputs["method"]), rules), inputs, rules)
    stakes = stakes_of(OVERBEAR, rules, "to floor", _PINNING, free_attack="Draws one, against one of the attackers.")
    if inputs["method"] == "save":
        return manoeuvre_answer(play, stakes, results=play.factors())
    mine, theirs = overbearing_checks(you, foe, how, rules)
    scores = [Result("strength", "", mine.need or 0), Result("target_strength", "", theirs.need or 0)]
    return manoeuvre_answer(play, stakes, f"{play.ahead()} {notes.HIGHER_WINS}", [*scores, *play.factors()])


def form(book: Rulebook) -> tuple[Group, ...]:
    contest: Clause = {"method": ("contest",)}
    method = Choice("method", "Settled by", "contest", options={"contest": "Contest", "save": "Foe's save"})
    you = shown_if(contest, fields.size(book), *fields.abilities(book, YOU, ["str"]))
    foe = shown_if(contest, fields.size(book, FOE), *fields.abilities(book, FOE, ["str"]), fields.many_legs(book))
    return (
        Group("The attempt", (method, control(book, "attackers"))),
        Group("You, or the best attacker", (*fields.class_and_level(book), fields.attack_bonus(), *you)),
        fields.foe(*fields.class_and_level(book, FOE), fields.natural_ac(book, "target_ac"), *foe),
        fields.dice(),
        *situation.situation(book),
        fields.more_about_the_foe(*shown_if({"method": ("save",)}, *foes_save(book)), fields.dex_adjustment(FOE)),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "overbear",
    "Overbear",
    form,
    answer,
    only_in="tactics",
    examples={
        "Six goblins on a fighter": "rules=tactics&attackers=6&group=monster&hd=1-1&size=small"
        "&target_ac=9&target_str=17"
    },
)
