"""Armour class, from each side and after each action."""

from calculators.combat import fields
from calculators.combat.combatant import Combatant
from calculators.combat.defence import HURRIED, parry_terms
from calculators.combat.fields import TACTICS
from calculators.combat.rolls import Term, total
from calculators.core.answer import Answer, Grid, Line, Result, Step
from calculators.core.fields import Choice, Flag, Number
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import better_or_worse, counted, figure
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules


def _dexterity(inputs: Inputs, rules: Rules, facing: str) -> list[Term]:
    adjustment = inputs.number("dex_adjustment")
    losses = (
        (inputs["pace"] in HURRIED, f"lost in a {inputs['pace']}", "movement"),
        (inputs.on("casting"), "lost while casting", "spells"),
        (rules.tactics and facing == "rear", "lost from the rear", "facing"),
    )
    for lost, reason, topic in losses:
        if lost and adjustment < 0:
            return [Term(f"Dexterity, {reason}", 0, topic)]
    return [Term("Dexterity", adjustment)] if adjustment else []


def _shield_row(inputs: Inputs) -> str:
    return f"classic.{'specialised_shields' if inputs.on('shield_specialised') else 'shields'}.{inputs['shield']}"


def _shield(inputs: Inputs, rules: Rules, facing: str, kind: str) -> list[Term]:
    if inputs["shield"] == "none":
        return []
    row = _shield_row(inputs)
    exposed = facing == "rear" or (facing == "flank" and inputs.on("shieldless_side"))
    losses = (
        (inputs.on("shield_attack"), "used to attack", "shield-punch"),
        (rules.tactics and exposed, "on the other side", "facing"),
        (inputs.number("foe_number") > rules.number(f"{row}.foes"), "busy with other foes", "shields"),
    )
    for lost, reason, topic in losses:
        if lost:
            return [Term(f"Shield, {reason}", 0, topic)]
    if kind == "missile":
        rules.cite("rulings.shield_missiles")
    magic = [Term("Shield's magic", -plus)] if (plus := inputs.number("shield_magic")) else []
    return [Term(f"Shield against {kind} attacks", rules.number(f"{row}.{kind}"), "shields"), *magic]


def changes(you: Combatant, facing: str, kind: str) -> list[Term]:
    """Everything that moves AC from what armour gives. A lost defence stays in the list, at 0, to say why."""
    inputs, rules = you.inputs, you.rules
    terms = [*_dexterity(inputs, rules, facing), *_shield(inputs, rules, facing, kind)]
    if inputs["pace"] and (penalty := rules.number(f"tactics.movement.{inputs['pace']}.ac")):
        terms.append(Term(rules.name("movement", inputs["pace"]), penalty, "movement"))
    if inputs.on("parrying"):
        parry = parry_terms(you)
        counts = (facing, kind) == ("front", "melee")
        label = "Parrying" if counts else "Parrying, only against melee from the front"
        terms.append(Term(label, -total(parry) * counts, parry[0].link))
    return terms


def answer(inputs: Inputs, rules: Rules) -> Answer:
    rules.cite("rulings.losing_defences")
    armour, facing, kind = inputs.number("armour"), inputs["facing"], inputs["attack"]
    terms = changes(Combatant(inputs, rules), facing, kind)
    ac, facings, kinds = armour + total(terms), rules.book.names("facing"), rules.book.names("attack")
    aside = Combatant(inputs, rules.aside())
    table = {side: {each: armour + total(changes(aside, side, each)) for each in kinds} for side in facings}
    results = [Result("ac", "", ac), *(Result(side, facings[side], row[kind]) for side, row in table.items())]
    caption = f"{kinds[kind]} from the {facing}: {better_or_worse(ac - armour)} than armour alone."
    if ac == armour:
        caption = f"{kinds[kind]} from the {facing}: no better or worse than armour alone."
    if inputs["shield"] != "none":
        foes = rules.number(f"{_shield_row(inputs)}.foes")
        results.append(Result("shield_covers", "Shield covers", foes, counted(foes, "foe")))
    lines = [Line(term.label, better_or_worse(term.amount), term.link) for term in terms]
    rows = [(facings[side], *map(figure, row.values())) for side, row in table.items()]
    working = (
        Step("Your AC", [Line("Armour", figure(armour)), *lines], Line("AC (lower is better)", figure(ac))),
        Grid("From every side", ("From", *kinds.values()), rows, list(facings).index(facing)),
    )
    return Answer("AC {ac}", caption, results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    paces = {"": "None", **{key: book.names("movement")[key] for key in HURRIED}}
    actions = (
        *shown_if(fields.has_shield(book), Flag("shield_attack", "Shield-punched or rushed")),
        *shown_if(TACTICS, Flag("casting", "Casting a spell"), Choice("pace", "Moving fast", options=paces)),
    )
    attack = (
        fields.choice(book, "attack", "Attack"),
        fields.choice(book, "facing", "Coming from"),
        *shown_if(TACTICS, *shown_if({"facing": ("flank",)}, Flag("shieldless_side", "On the shieldless side"))),
        *shown_if(
            fields.has_shield(book),
            Number("foe_number", "Which foe this round", "1", "1 for the first to attack", low=1, high=20),
        ),
    )
    parrying = shown_if(fields.ticked("parrying"), *fields.class_and_level(book), *fields.further_classes(book))
    return (
        Group("You", (*fields.armour(), *fields.shield(book))),
        Group(
            "This round",
            (Flag("parrying", "Defensive parry"), *shown_if(fields.unticked("parrying"), *actions), *parrying),
        ),
        Group("The attack on you", attack),
    )


CALCULATOR = Calculator(
    "armour-class",
    "Armour class",
    form,
    answer,
    examples={
        "Chain and shield under arrows": "armour=5&dex_adjustment=-1&shield=medium&attack=missile",
        "A defensive parry": "armour=5&shield=medium&parrying=1&level=7",
        "After a charge": "rules=tactics&armour=5&dex_adjustment=-2&shield=small&pace=charge",
    },
)
