"""Running into a foe behind a shield."""

from fractions import Fraction

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import FOE, YOU, Combatant, both_sides
from calculators.combat.manoeuvre import Stakes, hit_and_then
from calculators.combat.rolls import Roll, Term, headline
from calculators.combat.saves import check
from calculators.combat.shield_attack import NOTES, STRENGTH_DAMAGE, shield_damage
from calculators.combat.situation import situation
from calculators.core.answer import Answer, Grid, Line, Result
from calculators.core.fields import Flag
from calculators.core.form import Group, Inputs
from calculators.core.text import percent
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_MOTIONS = {"still": "Not moving", "toward": "Moving toward you", "away": "Moving away"}


def who_falls(hit: Roll, foe: Roll, after_hit: Roll, after_miss: Roll) -> dict[str, Fraction]:
    return {
        "Only the foe": hit.chance * foe.fails * after_hit.chance,
        "Both": hit.chance * foe.fails * after_hit.fails,
        "Only you": hit.chance * foe.chance * after_hit.fails + hit.fails * after_miss.fails,
        "Neither": hit.chance * foe.chance * after_hit.chance + hit.fails * after_miss.chance,
    }


def _foe_check(foe: Combatant) -> Roll:
    rules, motion = foe.rules, foe.inputs["motion"]
    cases = {motion: _MOTIONS[motion]} if motion in _MOTIONS else {}
    cases |= {"unaware": "Unaware"} if foe.inputs.on("unaware") else {}
    modifiers = [Term(label, rules.number(f"classic.shield_rush.{key}"), "shield-rush") for key, label in cases.items()]
    return check(foe, foe.ability("dex"), *modifiers)._replace(title="After a hit, the foe checks Dexterity")


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    hit, theirs, rolled = attack(you), _foe_check(foe), inputs.optional("roll")
    after_hit = check(you, you.ability("dex"))._replace(title="After a hit, you check Dexterity")
    missed = Term("You missed", rules.number("classic.shield_rush.after_miss"), "shield-rush")
    after_miss = check(you, you.ability("dex"), missed)._replace(title="After a miss, you check Dexterity")
    falls = who_falls(hit, theirs, after_hit, after_miss)
    smallest = rules.name("shield", rules.text("classic.shield_rush.smallest_shield")).lower()
    needs = f"A {smallest} shield or larger, and a run-up of {rules.number('classic.shield_rush.run_up_feet')} feet."
    effect = f"{shield_damage(you, 'classic.shield_rush.damage')} damage on any hit, and the foe falls prone."
    rush = hit_and_then(
        you,
        [hit, theirs, after_hit, after_miss],
        ("The foe fails the check", theirs.fails),
        Stakes("to floor", effect, notes=[Line("It takes", needs, "shield-rush"), *NOTES]),
        f"Then Dexterity to stay up: foe {theirs.said}, you {after_hit.said}.",
        [Result("self_falls", "You fall", falls["Both"] + falls["Only you"])],
        [
            Grid(
                "Who ends up on the floor",
                ("Who falls", "Chance"),
                [(who, percent(each)) for who, each in falls.items()],
            )
        ],
    )
    if headline(hit, rolled) == "Miss":
        return rush._replace(caption=f"Now your Dexterity check to stay up: {after_miss.said}.")
    return rush


def form(book: Rulebook) -> tuple[Group, ...]:
    foe = (fields.armour_class(), *fields.abilities(book, FOE, ["dex"]), fields.choice(book, "motion", "Foe's motion"))
    return (
        Group("You", (*fields.class_and_level(book), *fields.abilities(book, YOU, ["dex"]), STRENGTH_DAMAGE)),
        Group("Foe", (*foe, Flag("unaware", "Foe unaware"), fields.d20())),
        *situation(book),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "shield-rush",
    "Shield-rush",
    form,
    answer,
    examples={"A foe who runs away": "level=7&dex=15&target_ac=5&target_dex=12&motion=away"},
)
