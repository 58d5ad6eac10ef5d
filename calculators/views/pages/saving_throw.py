"""All six saving throws."""

from collections.abc import Iterator
from dataclasses import replace

from calculators.formats.cards.fields import MAGIC_RESISTANCE
from calculators.formats.fields import Field, Flag, choice
from calculators.formats.inputs import Group, if_given, shown_if
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for, trait_fields
from calculators.game.conditions import DODGE, OTHER_DEXTERITY, SENSES
from calculators.game.modifiers import SAVES
from calculators.game.procedure import Outcome, either
from calculators.game.rolls import YOU
from calculators.game.saves import FAILED, MAGIC, SAVED, own_save, resisting
from calculators.rules.book import Rulebook, Rules
from calculators.text import figure, percent
from calculators.views.answer import Answer, Facts, Grid, Line, Result
from calculators.views.calculator import Calculator
from calculators.views.forms.layout import about, dice, folded_away
from calculators.views.forms.rolls import CLASS, FURTHER, conditions
from calculators.views.play import Play
from calculators.views.words.saves import save_words


def answer(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    you, chosen, names = question.you, inputs["save"], rules.book.names("save")
    # Magic resistance is rolled after the save. The odds are the same, and the first die is then always the save's.
    against = [MAGIC] if inputs.on("magic") else None
    resistance = inputs.number("magic_resistance") or (
        question.combatants[YOU].sheet.magic_resistance if against else 0
    )
    unsaved = resisting(resistance, FAILED, rules)
    play = Play(either(own_save(you, chosen, rules, against=against), SAVED, unsaved), inputs, rules)
    # The six are looked up without being recorded, so that the page picks out only the chosen save's cell.
    rolls = {save: own_save(you, save, rules.aside(), against=against) for save in names}
    results = [*play.need(label=""), *(Result(save, names[save], roll.need or 0) for save, roll in rolls.items())]
    if isinstance(play.course.now, Outcome):
        results.append(Result("outcome", "", play.course.now.key))
    rows = [(names[save], figure(roll.need or 0), percent(roll.chance)) for save, roll in rolls.items()]
    purposes = [Line(names[save], f"{words}.") for save, words in save_words(rules.book, "save_purpose").items()]
    working = (
        Grid("All six saves", ("Save", "Needs", "Chance"), rows, list(names).index(chosen)),
        Facts("What each is for", purposes),
    )
    (made,) = rolls[chosen].about
    instead = "" if made == chosen else f" You cannot dodge, so it is a {names[str(made)]} save."
    return play.answer("to save", f"{names[chosen]} save.{instead}", results, working)


def _ability_of_each_save(book: Rulebook) -> Iterator[Field]:
    """Yield the field for each ability, shown while a save that it changes is the one chosen."""
    abilities = book.find("classic.save_abilities")
    for ability in book.names("ability"):
        if saves := tuple(save for save in book.names("save") if abilities[save] == ability):
            yield from shown_if({"save": saves}, *fields_for(book, YOU, ability))


def form(book: Rulebook) -> tuple[Group, ...]:
    paralysation = dict.fromkeys(("paralysation", "paralyzation"), book.find("rulings.paralysation"))
    save = replace(choice(book, "save", "Save", brief="{} save"), aliases=paralysation)
    save = replace(save, details=save_words(book, "save_examples"))
    bonus = replace(trait_fields(book, YOU)["save_bonus"], key="bonus")
    to_one_save = map(if_given, fields_for(book, YOU, *(f"bonus_{each}" for each in save.options)))
    magic, flags = (
        Flag("magic", "Against magic"),
        folded_away(*conditions(book, YOU, SAVES, OTHER_DEXTERITY, DODGE, SENSES)),
    )
    rare = (
        *fields_for(book, YOU, *FURTHER),
        MAGIC_RESISTANCE,
        magic,
        *(field for each in flags for field in each.fields),
    )
    # Whether it is against magic is in plain view for those to whom it most often matters.
    asked = shown_if(
        {"save": ("reflex", "resist")}, *shown_if({"race": tuple(book.find("published.hardy.magic"))}, magic)
    )
    return (
        Group("The save", (save,)),
        about(book, YOU, *CLASS, *_ability_of_each_save(book), *to_one_save),
        Group("What it is against", asked),
        dice(),
        Group(
            "Bonus, abilities and race",
            (bonus, *fields_for(book, YOU, *book.names("ability"), "race", "mindless")),
            folded=True,
        ),
        Group("Multi-class, magic and conditions", rare, folded=True),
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
