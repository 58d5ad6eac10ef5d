"""All six saving throws."""

from dataclasses import replace

from calculators.combat import fields
from calculators.combat.combatant import YOU, Combatant
from calculators.combat.rolls import headline
from calculators.combat.saves import saving_throw
from calculators.core.answer import Answer, Facts, Grid, Line, Result
from calculators.core.form import Group, Inputs
from calculators.core.text import figure, percent
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, chosen, rolled = Combatant(inputs, rules), inputs["save"], inputs.optional("roll")
    names = rules.book.names("save")
    # The other five are looked up apart, so that the page picks out only the chosen save's cell.
    aside = rules.aside()
    rolls = {save: saving_throw(you if save == chosen else Combatant(inputs, aside), save) for save in names}
    roll = rolls[chosen]
    results = [Result("need", "", roll.need or 0), Result("chance", "to save", roll.chance)]
    results += [Result(save, names[save], each.need or 0) for save, each in rolls.items()]
    if rolled is not None:
        results.append(Result("outcome", "", "saved" if rolled in roll.faces else "failed"))
    rows = [(names[save], figure(each.need or 0), percent(each.chance)) for save, each in rolls.items()]
    return Answer(
        headline(roll, rolled, "Saved", "Failed"),
        f"{names[chosen]} save" + ("." if rolled is None else f": you rolled {rolled}."),
        results,
        [
            Grid("All six saves", ("Save", "Needs", "Chance"), rows, list(names).index(chosen)),
            roll.step(),
            Facts("What each is for", [Line(names[save], f"{rules.name('save_purpose', save)}.") for save in names]),
        ],
        roll.strip(rolled),
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    paralysation = dict.fromkeys(("paralysation", "paralyzation"), book.find("rulings.paralysation"))
    save = replace(fields.choice(book, "save", "Save"), aliases=paralysation)
    return (
        Group("The save", (fields.of_the_scene(save),)),
        Group("You", (*fields.class_and_level(book), *fields.mindless(), fields.save_bonus(), fields.d20())),
        Group("Abilities", fields.abilities(book, YOU, book.names("ability")), folded=True),
        Group("Multi-class", fields.further_classes(book), folded=True),
    )


CALCULATOR = Calculator(
    "saving-throw",
    "Saving throw",
    form,
    answer,
    examples={
        "A nimble thief and a fireball": "save=reflex&group=rogue&level=5&dex=17",
        "An ogre is poisoned": "save=death&group=monster&hd=4%2B1",
        "A fighter/mage is charmed": "save=willpower&level=4&group2=mage&level2=4",
    },
)
