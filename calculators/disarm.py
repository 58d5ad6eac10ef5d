"""Knocking a weapon out of a foe's hand."""

from dataclasses import replace
from math import ceil

from calculators.combat import fields, notes, situation
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.saves import save_ability
from calculators.combat.stakes import Stakes, manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Line, Result
from calculators.core.fields import ON, Clause
from calculators.core.form import Group, Inputs, shown_if
from calculators.declaration import Calculator
from calculators.game.creature import Creature
from calculators.game.manoeuvres.disarm import DEFENSIVE_DISARM, DISARM, EXPERT_DISARM, attempts_needed
from calculators.game.procedure import Throw
from calculators.game.rates import attack_rate
from calculators.game.rolls import FOE
from calculators.rules.book import Rulebook, Rules

_IF_IT_FAILS = Line("If it fails", "The foe makes its attack roll as usual.", "disarm")


def _twice_over(play: Play, stakes: Stakes, you: Creature, attempts: int) -> Answer:
    """A two-handed weapon, in Classic."""
    first = play.procedure
    assert isinstance(first, Throw) and first.roll and isinstance(first.passed, Throw) and first.passed.roll
    save = first.passed.roll
    takes = f"It takes {attempts} attacks in one round"
    if (rate := attack_rate(you, play.rules.aside()).per_round) < attempts:
        most = ceil(rate)
        takes += f", and you have {most} only every other round" if most >= attempts else f", and you have only {most}"
    caption = f"{takes}. Each must hit, and the foe fail its {play.rules.name('save', str(save.about[0]))} save."
    once = Result("once", "Each attempt", first.roll.chance * (1 - save.chance))
    return manoeuvre_answer(play, stakes._replace(notes=[Line("Two-handed weapon", caption)]), caption, [once])


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe, how = encounter(inputs)
    tried = DEFENSIVE_DISARM if inputs.on("defensive") else EXPERT_DISARM if inputs.on("expert") else DISARM
    play, stakes = Play(tried.attempt(you, foe, how, rules), inputs, rules), stakes_of(tried, rules, "to disarm")
    if tried is DEFENSIVE_DISARM:
        return manoeuvre_answer(play, stakes._replace(notes=[_IF_IT_FAILS]), f"{play.ahead()} {notes.LOWER_WINS}")
    if rules.tactics:
        return manoeuvre_answer(play, stakes, "A called shot: a hit disarms.")
    if foe.weapon.two_handed:
        return _twice_over(play, stakes, you, attempts_needed(foe, rules))
    found = manoeuvre_answer(play, stakes, results=play.factors())
    placed = tried is EXPERT_DISARM and not play.due and play.from_here
    return found._replace(caption=stakes.effect) if placed else found


def form(book: Rulebook) -> tuple[Group, ...]:
    defensive, attacking = fields.ticked("defensive"), fields.unticked("defensive")
    foe_rolls: Clause = {**CLASSIC, "defensive": (ON,)}
    kind = (
        *shown_if(CLASSIC, situation.attempt_flag("expert", "Expert disarm")),
        *shown_if(TACTICS, situation.attempt_flag("defensive", "Defensive disarm")),
        *shown_if(foe_rolls, fields.two_handed()),
    )
    attacks = (fields.attack_rate(), fields.specialist(), fields.two_weapons())
    twice_over = shown_if(fields.ticked("two_handed"), *attacks)
    foe = (
        *shown_if(foe_rolls, *fields.class_and_level(book, FOE)),
        *shown_if(attacking, fields.armour_class()),
        *shown_if(defensive, fields.attack_bonus(FOE)),
    )
    more = (
        *shown_if(CLASSIC, *fields.abilities(book, FOE, [save_ability(book)]), fields.save_bonus(FOE)),
        *shown_if(CLASSIC, *fields.bonuses_to_one_save(book, FOE, [book.find("rulings.paralysation")])),
        *shown_if(CLASSIC, *fields.mindless(FOE)),
        *shown_if(defensive, *fields.wielding(book, FOE), fields.thac0(FOE)),
        *shown_if(foe_rolls, *fields.further_classes(book, FOE)),
        *shown_if(attacking, *situation.foes_defences(book)),
    )
    return (
        Group("The attempt", kind),
        fields.you(*fields.class_and_level(book), fields.attack_bonus()),
        fields.foe(*foe),
        fields.dice(),
        *(replace(group, fields=shown_if(attacking, *group.fields)) for group in situation.situation(book)),
        fields.more_about_the_foe(*more),
        fields.more_about_you(book, *fields.wielding(book), *shown_if(CLASSIC, *twice_over), moving=True),
    )


CALCULATOR = Calculator(
    "disarm",
    "Disarm",
    form,
    answer,
    examples={
        "A veteran and a bandit": "level=7&target_ac=5&target_level=3",
        "An expert disarm": "rules=classic&expert=1&level=7&target_ac=5&target_level=3",
        "A defensive disarm": "rules=tactics&defensive=1&level=7&target_level=3",
    },
)
