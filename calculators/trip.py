"""Pulling or tripping a foe to the ground."""

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import FOE, YOU, Combatant, both_sides
from calculators.combat.contests import highest_wins
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.manoeuvre import Stakes, hit_and_save, hit_and_then
from calculators.combat.rolls import Roll, Term
from calculators.combat.saves import check, foe_save_extras, paralysation_save, save_ability
from calculators.combat.situation import situation
from calculators.core.answer import Answer
from calculators.core.fields import Choice, Clause, Field, Flag, Number
from calculators.core.form import Group, Inputs, shown_if
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_STAKES = Stakes("to trip", "The foe falls prone.")


def _stays_up(foe: Combatant) -> Roll:
    inputs, rules = foe.inputs, foe.rules
    modifiers = []
    if inputs["motion"] == "still":
        modifiers.append(Term("Not moving", rules.number("classic.trip.still"), "trip"))
    if inputs.on("unaware"):
        modifiers.append(Term("Unaware", rules.number("classic.trip.unaware"), "trip"))
    if (horsemanship := foe.optional("horsemanship")) is not None:
        rules.cite("rulings.riders")
        return check(foe, Term("Horsemanship", horsemanship, "trip"), *modifiers)
    return check(foe, foe.ability("dex"), *modifiers)


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    hit = attack(you)
    if not rules.tactics:
        stays = _stays_up(foe)
        caption = f"Then the foe's check to stay up: {stays.said}."
        return hit_and_then(you, [hit, stays], ("The foe fails the check", stays.fails), _STAKES, caption)
    rules.cite("rulings.tactics_trip")
    if inputs["method"] == "save":
        return hit_and_save(you, hit, paralysation_save(foe), _STAKES)
    mine = check(you, you.ability("str"))
    theirs = check(foe, max(map(foe.ability, ("dex", "str")), key=lambda score: score.amount))
    caption = f"Then you {mine.said}, foe {theirs.said}. The higher success wins."
    return hit_and_then(you, [hit, mine, theirs], ("You win the contest", highest_wins(mine, theirs)), _STAKES, caption)


def form(book: Rulebook) -> tuple[Group, ...]:
    contest: Clause = {"method": ("contest",)}
    method = Choice("method", "Settled by", "save", options={"save": "Foe's save", "contest": "Contest"})
    rider = Number("target_horsemanship", "Foe's Horsemanship", hint="For a rider", blank="–", low=1, high=25, start=10)

    def if_saving(*given: Field) -> tuple[Field, ...]:
        return shown_if(TACTICS, *shown_if({"method": ("save",)}, *given))

    strength = shown_if(contest, *fields.abilities(book, YOU, ["str"]))
    foe = (
        *if_saving(*fields.class_and_level(book, FOE)),
        fields.armour_class(),
        *shown_if({**CLASSIC, **contest}, *fields.abilities(book, FOE, ["dex"])),
        *shown_if(contest, *fields.abilities(book, FOE, ["str"])),
        *shown_if(CLASSIC, fields.choice(book, "motion", "Foe's motion"), Flag("unaware", "Foe unaware")),
        fields.d20(),
    )
    save = if_saving(*fields.abilities(book, FOE, [save_ability(book)]), *foe_save_extras(book))
    return (
        Group("The attempt", shown_if(TACTICS, method)),
        Group("You", (*fields.class_and_level(book), fields.attack_bonus(), *strength)),
        Group("Foe", foe),
        Group("More about the foe", (*save, *shown_if(CLASSIC, rider)), folded=True),
        *situation(book),
        fields.more_about_you(book),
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
