"""Knocking a weapon out of a foe's hand."""

from dataclasses import replace

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import FOE, Combatant, both_sides
from calculators.combat.contests import opposed_attack
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.manoeuvre import Stakes, hit_and_save, manoeuvre, opposed, then_the_save
from calculators.combat.rolls import Term
from calculators.combat.saves import paralysation_save, save_ability
from calculators.combat.situation import called_shot, situation
from calculators.core.answer import Answer, Line, Result
from calculators.core.fields import ON, Clause, Flag
from calculators.core.form import Group, Inputs, shown_if
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_GOAL = "to disarm"


def _classic(you: Combatant, foe: Combatant) -> Answer:
    rules, expert = you.rules, you.on("expert")
    path, name = ("classic.expert_disarm", "Expert disarm") if expert else ("classic.disarm", "Disarm")
    hit = attack(you, Term(name, rules.number(f"{path}.attack"), "disarm"))
    farthest = rules.number(f"{path}.farthest_feet")
    if expert:
        save = paralysation_save(foe, Term(name, rules.number(f"{path}.save"), "disarm"))
        effect = f"The weapon lands where you choose, within {farthest} feet."
    else:
        save = paralysation_save(foe)
        effect = f"The weapon flies {rules.number(f'{path}.nearest_feet')}–{farthest} feet in a random direction."
    stakes = Stakes(_GOAL, effect, rules.number(f"{path}.initiative"))
    if not you.on("two_handed"):
        return hit_and_save(you, hit, save, stakes)
    rules.cite("rulings.two_handed_disarm")
    attempts, once = rules.number("classic.disarm.two_handed_attempts"), hit.chance * save.fails
    odds = [
        (f"{'× ' * (number > 1)}Attempt {number}: a hit and a failed save", once) for number in range(1, attempts + 1)
    ]
    stakes = stakes._replace(notes=[Line("Two-handed weapon", f"Takes {attempts} of your attacks in one round.")])
    caption = f"{then_the_save(save)} It must work {attempts} times this round."
    return manoeuvre(you, [hit, save], odds, once**attempts, stakes, caption, [Result("once", "Each attempt", once)])


def _offensive(you: Combatant) -> Answer:
    hit = attack(you, called_shot(you.rules))
    stakes = Stakes(_GOAL, "The foe drops the weapon.", you.rules.number("tactics.called_shot.initiative"))
    return manoeuvre(you, [hit], [], hit.chance, stakes, "A called shot: a hit disarms.")


def _defensive(you: Combatant, foe: Combatant) -> Answer:
    rules = you.rules
    mine = opposed_attack(you, Term("Against AC", rules.number("tactics.disarm.ac"), "disarm"))
    ac = Term("Against AC", rules.number("tactics.disarm.victim_ac"), "disarm")
    if you.on("two_handed"):
        ac = Term("Two-handed, so against AC", ac.amount + rules.number("tactics.disarm.two_handed"), "disarm")
    failing = Line("If it fails", "The foe makes its attack roll as usual.", "disarm")
    stakes = Stakes(_GOAL, "The foe drops the weapon before its blow lands.", notes=[failing])
    return opposed(you, mine, opposed_attack(foe, ac), stakes)


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    if not rules.tactics:
        return _classic(you, foe)
    rules.cite("rulings.tactics_disarm")
    return _defensive(you, foe) if inputs.on("defensive") else _offensive(you)


def form(book: Rulebook) -> tuple[Group, ...]:
    defensive, attacking = fields.ticked("defensive"), fields.unticked("defensive")
    foe_rolls: Clause = {**CLASSIC, "defensive": (ON,)}
    kind = (
        *shown_if(CLASSIC, Flag("expert", "Expert disarm")),
        *shown_if(TACTICS, Flag("defensive", "Defensive disarm")),
        *shown_if(foe_rolls, Flag("two_handed", "Foe's weapon is two-handed")),
    )
    foe = (
        *shown_if(foe_rolls, *fields.class_and_level(book, FOE)),
        *shown_if(attacking, fields.armour_class()),
        *shown_if(defensive, fields.attack_bonus(FOE)),
        fields.d20(),
    )
    more = (
        *shown_if(CLASSIC, *fields.abilities(book, FOE, [save_ability(book)]), fields.save_bonus(FOE)),
        *shown_if(CLASSIC, *fields.mindless(FOE)),
        *shown_if(defensive, fields.thac0(FOE)),
        *shown_if(foe_rolls, *fields.further_classes(book, FOE)),
    )
    return (
        Group("The attempt", kind),
        Group("You", (*fields.class_and_level(book), fields.attack_bonus())),
        Group("Foe", foe),
        Group("More about the foe", more, folded=True),
        *(replace(group, fields=shown_if(attacking, *group.fields)) for group in situation(book)),
        fields.more_about_you(book),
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
