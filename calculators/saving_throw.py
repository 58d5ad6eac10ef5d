"""All six saving throws."""

from dataclasses import replace

from calculators.combat import fields
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.saves import save_words
from calculators.core.answer import Answer, Facts, Grid, Line, Result
from calculators.core.form import Group, Inputs
from calculators.core.text import figure, percent
from calculators.declaration import Calculator
from calculators.game.procedure import Outcome, either
from calculators.game.rolls import YOU
from calculators.game.saves import FAILED, SAVED, own_save, resisting
from calculators.rules.book import Rulebook, Rules


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, chosen, names = encounter(inputs).you, inputs["save"], rules.book.names("save")
    # The order makes no difference to the odds, and this way the first die is always the save's.
    unsaved = resisting(inputs.number("magic_resistance"), FAILED, rules)
    play = Play(either(own_save(you, chosen, rules), SAVED, unsaved), inputs, rules)
    # The six are looked up apart, so that the page picks out only the chosen save's cell.
    rolls = {save: own_save(you, save, rules.aside()) for save in names}
    results = [*play.need(label=""), *(Result(save, names[save], roll.need or 0) for save, roll in rolls.items())]
    if isinstance(play.course.now, Outcome):
        results.append(Result("outcome", "", play.course.now.key))
    rows = [(names[save], figure(roll.need or 0), percent(roll.chance)) for save, roll in rolls.items()]
    purposes = [Line(names[save], f"{words}.") for save, words in save_words(rules.book, "save_purpose").items()]
    working = (
        Grid("All six saves", ("Save", "Needs", "Chance"), rows, list(names).index(chosen)),
        Facts("What each is for", purposes),
    )
    return play.answer("to save", f"{names[chosen]} save.", results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    paralysation = dict.fromkeys(("paralysation", "paralyzation"), book.find("rulings.paralysation"))
    save = replace(fields.choice(book, "save", "Save", brief="{} save"), aliases=paralysation)
    save = replace(save, details=save_words(book, "save_examples"))
    abilities = fields.abilities(book, YOU, book.names("ability"))
    return (
        Group("The save", (save,)),
        fields.you(
            *fields.class_and_level(book), fields.save_bonus(), *fields.bonuses_to_one_save(book, YOU, save.options)
        ),
        fields.dice(),
        Group("Abilities", (*abilities, fields.race(book), *fields.mindless()), folded=True),
        Group(
            "Multi-class, and magic resistance", (*fields.further_classes(book), fields.magic_resistance()), folded=True
        ),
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
