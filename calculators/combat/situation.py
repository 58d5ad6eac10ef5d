"""What the battlefield adds to an attack: its fields, and the modifiers that they come to."""

from calculators.combat import fields
from calculators.combat.fields import TACTICS, choice
from calculators.combat.rolls import Term
from calculators.core.fields import Field, Flag
from calculators.core.form import Group, InputError, Inputs, shown_if
from calculators.rules.book import Rulebook, Rules

RIDERS = shown_if(TACTICS, Flag("mounted", "Mounted"), Flag("target_mounted", "Foe mounted"))


def situation(book: Rulebook, *first: Field, riders: bool = True) -> tuple[Group, Group]:
    """The two folded groups of any attack, led by any fields of the calculator's own."""
    return (
        Group(
            "Situation",
            (
                *first,
                choice(book, "facing", "Attacking from"),
                *(Flag(key, label) for key, label in book.names("combat_modifiers").items()),
                Flag("helpless", "Foe asleep or held"),
                *shown_if(TACTICS, Flag("charging", "Charging")),
                *(RIDERS if riders else ()),
            ),
            folded=True,
        ),
        Group(
            "Light and weather",
            (
                *(fields.of_the_scene(choice(book, key, key.capitalize())) for key in ("light", "weather")),
                fields.elfsight(),
            ),
            folded=True,
        ),
    )


def kind_of_strike(book: Rulebook) -> tuple[Field, ...]:
    """What a plain strike may be, and a manoeuvre may not: a missile, a called shot, a free attack."""
    return (
        choice(book, "attack", "Attack"),
        *shown_if({"attack": ("missile",)}, choice(book, "range", "Range")),
        fields.called_shot(book),
        *shown_if(TACTICS, Flag("covering", "Covering the foe")),
        *shown_if(
            TACTICS, *shown_if({"attack": ("melee",)}, Flag("free_attack", "Free attack on an unarmed or grabbing foe"))
        ),
    )


def situation_modifiers(inputs: Inputs, rules: Rules) -> list[Term]:
    terms = [*_strike(inputs, rules), *_position(inputs, rules), *_visibility(inputs, rules)]
    if inputs.on("charging"):
        terms.append(Term("Charging", rules.number("tactics.charge.attack"), "charge"))
    return terms


def called_shot(rules: Rules) -> Term:
    return Term("Called shot", rules.number(f"{rules.set}.called_shot.attack"), "called-shot")


def _strike(inputs: Inputs, rules: Rules) -> list[Term]:
    if "attack" not in inputs.texts:
        return []
    terms = []
    if rules.has("classic.range", reach := inputs["range"]):
        terms.append(Term(f"{rules.name('range', reach)} range", rules.number(f"classic.range.{reach}"), "missiles"))
    if inputs["called_shot"] == "normal":
        terms.append(called_shot(rules))
    elif inputs["called_shot"] == "difficult":
        if not rules.tactics:
            raise InputError(
                {"called_shot": "Called shot takes none or normal in Classic: only Tactics has difficult."}
            )
        terms.append(Term("Difficult called shot", rules.number("tactics.called_shot.difficult"), "called-shot"))
    if inputs.on("covering"):
        rules.cite("rulings.cover")
        terms.append(Term("Covering", rules.number("tactics.cover.attack"), "cover"))
    if inputs.on("free_attack"):
        terms.append(Term("Free attack", rules.number("tactics.free_attack.attack"), "attacks-of-opportunity"))
    return terms


def _position(inputs: Inputs, rules: Rules) -> list[Term]:
    terms = [
        Term(label, rules.number(f"classic.combat_modifiers.{key}"), "to-hit#modifiers")
        for key, label in rules.book.names("combat_modifiers").items()
        if inputs.on(key)
    ]
    if rules.has(f"{rules.set}.facing", facing := inputs["facing"]):
        terms.append(Term(f"From the {facing}", rules.number(f"{rules.set}.facing.{facing}"), "facing"))
    mounted, foe_mounted = inputs.on("mounted"), inputs.on("target_mounted")
    if mounted and (foe_mounted or inputs.on("higher_ground")):
        rules.cite("rulings.mounts")
    elif mounted:
        terms.append(Term("Mounted", rules.number("tactics.mounts.rider"), "mounts"))
    elif foe_mounted:
        terms.append(Term("Foe mounted", rules.number("tactics.mounts.against_rider"), "mounts"))
    return terms


def _visibility(inputs: Inputs, rules: Rules) -> list[Term]:
    column = inputs.texts.get("attack", "melee")
    rows = [table for table in ("light", "weather") if rules.has(f"classic.{table}", inputs[table])]
    terms = [
        Term(rules.name(table, inputs[table]), rules.number(f"classic.{table}.{inputs[table]}.{column}"), "visibility")
        for table in rows
    ]
    if inputs.on("elfsight"):
        sight = sum(rules.number(f"classic.{table}.{inputs[table]}.elfsight") for table in rows)
        terms.append(Term("Elfsight", sight, "visibility"))
    if sum(1 for term in terms if term.amount) > 1:
        rules.cite("rulings.fog_at_night")
    return terms
