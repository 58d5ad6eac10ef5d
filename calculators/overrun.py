"""Trampling through a smaller foe."""

from calculators.combat import fields
from calculators.combat.combatant import FOE, both_sides
from calculators.combat.manoeuvre import Stakes, consequences, costs, impossible, overall
from calculators.combat.rolls import Term
from calculators.combat.saves import foe_save_extras, paralysation_save, save_ability
from calculators.core.answer import Answer, Line, Result
from calculators.core.form import Group, Inputs
from calculators.core.text import counted
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_STAKES = Stakes(
    "to floor",
    "The foe is knocked down.",
    free_attack="Draws one, before the save.",
    notes=(Line("If the foe saves", "It is forced out of its place instead.", "overrun"),),
)


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    rules.cite("rulings.overrun", "published.overrun")
    sizes, rolled = you.size - foe.size, foe.optional("roll")
    if sizes < 1:
        reason = "You must be larger than the foe."
        return impossible("Cannot overrun", reason, _STAKES, Line("Size", reason, "rulings#overrun", "ruling"))
    penalty = rules.number(rules.row("tactics.overrun", sizes))
    save = paralysation_save(foe, Term(f"{counted(sizes, 'size')} smaller", penalty, "overrun"))
    said = f"Foe's save: {save.said}" if rolled is None else "Forced aside" if rolled in save.faces else "Knocked down"
    return Answer(
        said,
        "You do not roll. The foe gets a free attack, then saves or falls.",
        [Result("target_need", "", save.need or 0), Result("chance", _STAKES.goal, save.fails), *costs(_STAKES)],
        [
            save.step(),
            overall([("The foe fails the save", save.fails)], save.fails, _STAKES),
            consequences(_STAKES, True),
        ],
        save.strip(rolled),
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("You", (fields.size(book),)),
        Group("Foe", (fields.size(book, FOE), *fields.class_and_level(book, FOE), fields.d20(FOE))),
        Group(
            "The foe's save", (*fields.abilities(book, FOE, [save_ability(book)]), *foe_save_extras(book)), folded=True
        ),
    )


CALCULATOR = Calculator(
    "overrun",
    "Overrun",
    form,
    answer,
    only_in="tactics",
    examples={
        "A huge beast and a veteran": "rules=tactics&size=huge&target_level=9",
        "A warhorse and a goblin": "rules=tactics&size=large&target_size=small&target_group=monster&target_hd=1-1",
    },
)
