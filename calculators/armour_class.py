"""Armour class, from each side and after each action."""

from calculators.combat import fields, situation
from calculators.combat.fields import TACTICS, of_the_attempt
from calculators.combat.reading import encounter
from calculators.core.answer import Answer, Grid, Line, Result, Step
from calculators.core.fields import Flag, Number
from calculators.core.form import Group, Inputs, if_given, shown_if
from calculators.core.text import better_or_worse, counted, figure
from calculators.declaration import Calculator
from calculators.game.creature import PARRYING
from calculators.game.defence import ac_against, ac_changes, beyond_armour, shield_row
from calculators.game.rolls import YOU
from calculators.game.situation import Situation
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.words.terms import ac_lines


def answer(inputs: Inputs, rules: Rules) -> Answer:
    rules.cite("rulings.losing_defences")
    you, armour, facing, kind = encounter(inputs).you, inputs.number("armour"), inputs["facing"], inputs["attack"]
    usual = beyond_armour(you.defence, rules)
    you = you._replace(defence=you.defence._replace(ac=armour + total(usual)))
    how = Situation(facing=facing, shieldless_side=inputs.on("shieldless_side"), foe_number=inputs.number("foe_number"))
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
        lines.append(Line("Parrying counts only against melee from the front", "no change", "defensive-parry"))
    working = (
        Step("Your AC", lines, Line("AC (lower is better)", figure(ac))),
        Grid("From every side", ("From", *kinds.values()), rows, list(facings).index(facing)),
    )
    return Answer("AC {ac}", f"{kinds[kind]} from the {facing}: {change} than armour alone.", results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    shielded = fields.has_shield(book)
    attack = (
        fields.choice(book, "attack", "Attack"),
        fields.choice(book, "facing", "Coming from"),
        *shown_if(TACTICS, *shown_if({"facing": ("flank",)}, Flag("shieldless_side", "On the shieldless side"))),
        *shown_if(shielded, Number("foe_number", "Which foe this round", "1", "1 for the first", low=1, high=20)),
    )
    parrying = shown_if(fields.ticked(PARRYING), *fields.class_and_level(book), *fields.further_classes(book))
    return (
        fields.you(
            fields.armour(), fields.dex_adjustment(), *fields.shield(book), *map(if_given, fields.other_acs(YOU))
        ),
        Group("This round", (situation.YOU_SURPRISED, *situation.this_round(book, YOU), *fields.speed(), *parrying)),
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
