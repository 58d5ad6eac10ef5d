"""Seizing something that a foe holds."""

from dataclasses import replace

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import FOE, YOU, Combatant, both_sides
from calculators.combat.contests import opposed_attack, wins_struggle
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.manoeuvre import Stakes, hit_and_then, opposed
from calculators.combat.rolls import Term
from calculators.combat.saves import check
from calculators.combat.situation import situation
from calculators.core.answer import Answer
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import signed
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_STAKES = Stakes("to take it", "You take the weapon or item.")


def _classic(you: Combatant, foe: Combatant) -> Answer:
    rules = you.rules
    rules.cite("rulings.strength_struggle")
    hit = attack(you, Term("Grab", rules.number("classic.grab.attack"), "grab"))
    mine, theirs = check(you, you.ability("str")), check(foe, foe.ability("str"))
    return hit_and_then(
        you,
        [hit, mine, theirs],
        ("You win the struggle, with ties rolled again", wins_struggle(mine, theirs)),
        _STAKES._replace(initiative=rules.number("classic.grab.initiative")),
        f"Then Strength: you {mine.said}, foe {theirs.said}. The higher success wins.",
    )


def _tactics(you: Combatant, foe: Combatant) -> Answer:
    rules = you.rules
    rules.cite("rulings.tactics_grab")
    mine = opposed_attack(you, Term("Against AC", rules.number("tactics.grab.ac"), "grab"))
    theirs = opposed_attack(foe, Term("Against AC", rules.number("tactics.grab.victim_ac"), "grab"))
    to_hit, damage = (signed(rules.number(f"tactics.free_attack.{key}")) for key in ("attack", "damage"))
    return opposed(
        you, mine, theirs, _STAKES._replace(free_attack=f"Draws one, at {to_hit} to hit and {damage} damage.")
    )


def answer(inputs: Inputs, rules: Rules) -> Answer:
    return (_tactics if rules.tactics else _classic)(*both_sides(inputs, rules))


def form(book: Rulebook) -> tuple[Group, ...]:
    strength = shown_if(CLASSIC, *fields.abilities(book, YOU, ["str"]))
    foe = (
        *shown_if(CLASSIC, fields.armour_class(), *fields.abilities(book, FOE, ["str"])),
        *shown_if(TACTICS, *fields.class_and_level(book, FOE), fields.attack_bonus(FOE)),
    )
    return (
        Group("You", (*fields.class_and_level(book), fields.attack_bonus(), *strength)),
        Group("Foe", (*foe, fields.d20())),
        Group(
            "More about the foe", shown_if(TACTICS, fields.thac0(FOE), *fields.further_classes(book, FOE)), folded=True
        ),
        *(replace(group, fields=shown_if(CLASSIC, *group.fields)) for group in situation(book)),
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
