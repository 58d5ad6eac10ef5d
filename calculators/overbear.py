"""Dragging a foe down by weight of numbers."""

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import FOE, YOU, Combatant, both_sides
from calculators.combat.contests import highest_wins
from calculators.combat.manoeuvre import Stakes, hit_and_save, hit_and_then
from calculators.combat.rolls import Term
from calculators.combat.saves import check, foe_save_extras, paralysation_save, save_ability
from calculators.combat.situation import situation
from calculators.core.answer import Answer, Line, Result
from calculators.core.fields import Choice, Clause, Field, Flag, Number
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import counted
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_STAKES = Stakes(
    "to floor",
    "The foe is dragged to the ground.",
    free_attack="Draws one, against one of the attackers.",
    notes=(Line("Pinning", "A second win pins the foe.", "published#overbear", "published"),),
)


def strength(who: Combatant) -> Term:
    """The score given, or for a monster without one, what its size and dice come to."""
    rules, size = who.rules, who["size"]
    if not who.is_monster or who.optional("str") is not None:
        return who.ability("str")
    listed = rules.has("tactics.monster_strength", size)
    base = rules.number(f"tactics.monster_strength.{size}" if listed else "rulings.gargantuan_strength")
    dice = who.hit_dice.dice
    return Term(f"Strength, {base} for size + {dice} for Hit Dice", base + dice, "overbear#strength")


def _advantages(you: Combatant, foe: Combatant, helpers: int) -> list[Term]:
    rules = you.rules
    terms = [
        Term(
            "Difference in size", (you.size - foe.size) * rules.number("tactics.overbear.strength_per_size"), "overbear"
        ),
        Term(
            counted(helpers, "more attacker"),
            helpers * rules.number("tactics.overbear.strength_per_helper"),
            "overbear",
        ),
    ]
    if you.on("many_legs"):
        terms.append(Term("The foe has many legs", rules.number("tactics.overbear.many_legs"), "overbear"))
    return terms


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    rules.cite("published.overbear", "rulings.overbear")
    rules.aside().cite("tactics.overbear.natural_ac", "tactics.overbear.legs")
    helpers = inputs.number("attackers") - 1
    numbers = helpers * rules.number("tactics.overbear.attack_per_helper")
    hit = attack(you, Term(counted(helpers, "more attacker"), numbers, "overbear"))
    if inputs["method"] == "save":
        return hit_and_save(you, hit, paralysation_save(foe), _STAKES)
    mine, theirs = check(you, strength(you), *_advantages(you, foe, helpers)), check(foe, strength(foe))
    return hit_and_then(
        you,
        [hit, mine, theirs],
        ("You win the contest", highest_wins(mine, theirs)),
        _STAKES,
        f"Then Strength: you {mine.said}, foe {theirs.said}. The higher success wins.",
        [Result("strength", "", mine.need or 0), Result("target_strength", "", theirs.need or 0)],
    )


def natural_ac(book: Rulebook, key: str) -> Field:
    default = str(book.find("tactics.overbear.natural_ac"))
    hint = "With Dexterity and magic"
    return Number(key, "Foe's AC without armour", default, hint, trait="target_natural_ac", low=-20, high=20)


def form(book: Rulebook) -> tuple[Group, ...]:
    contest: Clause = {"method": ("contest",)}
    method = Choice("method", "Settled by", "contest", options={"contest": "Contest", "save": "Foe's save"})
    legs = Flag("many_legs", f"Foe has more than {book.find('tactics.overbear.legs')} legs")
    you = (fields.size(book), *fields.abilities(book, YOU, ["str"]))
    foe = (fields.size(book, FOE), *fields.abilities(book, FOE, ["str"]), legs)
    save = shown_if({"method": ("save",)}, *fields.abilities(book, FOE, [save_ability(book)]), *foe_save_extras(book))
    return (
        Group("The attempt", (method, Number("attackers", "Attackers", "1", low=1, high=99))),
        Group(
            "You, or the best attacker",
            (*fields.class_and_level(book), fields.attack_bonus(), *shown_if(contest, *you)),
        ),
        Group(
            "Foe",
            (*fields.class_and_level(book, FOE), natural_ac(book, "target_ac"), *shown_if(contest, *foe), fields.d20()),
        ),
        Group("The foe's save", save, folded=True),
        *situation(book),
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
