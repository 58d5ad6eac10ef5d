"""Armour class, from each side and after each action."""

from calculators.formats.fields import Flag, Number, choice
from calculators.formats.inputs import TACTICS, Group, if_given, shown_if, ticked
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for, has_shield
from calculators.game.conditions import DEXTERITY, SENSES, SHIELD
from calculators.game.creature import PARRYING
from calculators.game.defence import ac_against, ac_changes, beyond_armour, shield_row
from calculators.game.modifiers import AC
from calculators.game.rolls import YOU
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.text import better_or_worse, counted, figure
from calculators.views.answer import Answer, Grid, Line, Result, Sum
from calculators.views.calculator import Calculator
from calculators.views.forms.layout import about, of_the_attempt
from calculators.views.forms.rolls import CLASS, FURTHER, SHIELD_TRAITS, conditions, this_round
from calculators.views.words.terms import ac_lines


def answer(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    rules.cite("rulings.losing_defences")
    you, how, facing, kind = question.you, question.situation, inputs["facing"], inputs["attack"]
    usual = beyond_armour(you.defence, rules)
    armour = you.defence.ac - total(usual)
    terms = (*usual, *ac_changes(you, how, kind == "missile", rules))
    ac, facings, kinds = armour + total(terms), rules.book.names("facing"), rules.book.names("attack")
    aside = rules.aside()
    table = {
        side: {each: ac_against(you, how._replace(facing=side), each == "missile", aside) for each in kinds}
        for side in facings
    }
    results = [Result("ac", "", ac), *(Result(side, facings[side], row[kind]) for side, row in table.items())]
    change = "no better or worse" if ac == armour else better_or_worse(ac - armour)
    if you.defence.shield != "none":
        foes = rules.number(f"{shield_row(you.defence)}.foes")
        results.append(Result("shield_covers", "Shield covers", foes, counted(foes, "foe")))
    rows = [(facings[side], *map(figure, row.values())) for side, row in table.items()]
    lines = [Line("Armour", figure(armour)), *ac_lines(terms, rules)]
    if you.has(PARRYING) and not any(term.key == PARRYING for term in terms):
        lines.append(
            Line(
                "Parrying counts only against melee from the front, for one who can act", "no change", "defensive-parry"
            )
        )
    working = (
        Sum("Your AC", lines, Line("AC (lower is better)", figure(ac))),
        Grid("From every side", ("From", *kinds.values()), rows, list(facings).index(facing)),
    )
    return Answer("AC {ac}", f"{kinds[kind]} from the {facing}: {change} than armour alone.", results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    attack = (
        choice(book, "attack", "Attack"),
        choice(book, "facing", "Coming from"),
        *shown_if(TACTICS, *shown_if({"facing": ("flank",)}, Flag("shieldless_side", "On the shieldless side"))),
        *shown_if(
            has_shield(book), Number("foe_number", "Which foe this round", "1", "1 for the first", low=1, high=20)
        ),
    )
    flags = [field for each in conditions(book, YOU, AC, DEXTERITY, SHIELD, SENSES) for field in each.fields]
    parrying = shown_if(ticked(PARRYING), *fields_for(book, YOU, *CLASS, *FURTHER))
    other_acs = map(if_given, fields_for(book, YOU, "ac_missile", "ac_rear"))
    return (
        about(book, YOU, "armour", "dex_adjustment", *SHIELD_TRAITS, *other_acs),
        Group("This round", (*this_round(book, YOU), *flags, *parrying)),
        Group("The attack on you", tuple(of_the_attempt(field, f"incoming_{field.key}") for field in attack)),
    )


CALCULATOR = Calculator(
    "armour-class",
    "Armour class",
    form,
    answer,
    examples={
        "Chain and shield under arrows": "armour=5&dex_adjustment=-1&shield=medium&attack=missile",
        "A defensive parry": "armour=5&shield=medium&parrying=1&level=7",
        "After a charge": "rules=tactics&pace=charge",
    },
)
