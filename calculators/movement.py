"""How far each kind of move goes, and what it costs."""

from calculators.combat import fields
from calculators.combat.defence import HURRIED
from calculators.core.answer import Answer, Facts, Grid, Line, Result, Step
from calculators.core.form import Group, Inputs
from calculators.core.text import better_or_worse, decimal, signed
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_TWO_PHASES = ("move", "charge")


def _consequences(pace: str, rules: Rules) -> list[Line]:
    penalty = rules.number(f"tactics.movement.{pace}.ac")
    ac = better_or_worse(penalty).capitalize() + (", and no Dexterity bonus." if pace in HURRIED else ".")
    leaving = "Draws none." if pace == "withdraw" else "Draws one if you leave a foe who threatens you."
    lines = [
        Line("Your AC", ac, f"armour-class?pace={pace}" if pace in HURRIED else ""),
        Line("Free attack", leaving, "attacks-of-opportunity"),
    ]
    if pace == "charge":
        to_hit, factor = rules.number("tactics.charge.attack"), rules.number("tactics.charge.damage_factor")
        lines.append(
            Line("Your attack", f"{signed(to_hit)} to hit on arrival; a lance does ×{factor} damage.", "charge")
        )
    if pace == "half-move":
        lines.append(
            Line("You may also", "Attack, charge, guard, fight unarmed, withdraw, or shoot at a lower rate.", "actions")
        )
    return lines


def answer(inputs: Inputs, rules: Rules) -> Answer:
    rules.cite("rulings.distance")
    move, pace, names = inputs.number("move"), inputs["pace"], rules.book.names("movement")
    multiple = rules.fraction(f"tactics.movement.{pace}.distance")
    distance, penalty = move * multiple, rules.number(f"tactics.movement.{pace}.ac")
    results = [
        Result("distance", "", distance, decimal(distance, 2)),
        Result("ac", "AC", penalty, better_or_worse(penalty)),
    ]
    caption = f"{names[pace]}, in the unit of your movement rate."
    if pace in _TWO_PHASES:
        first = min(move * rules.fraction("tactics.first_phase.distance"), distance)
        results.append(Result("first_phase", "", first, decimal(first, 2)))
        caption = (
            f"{names[pace]}: up to {decimal(first, 2)} in your base phase, {decimal(distance - first, 2)} in the next."
        )
    aside = rules.aside()
    rows = [
        (
            name,
            decimal(move * aside.fraction(f"tactics.movement.{key}.distance"), 2),
            better_or_worse(aside.number(f"tactics.movement.{key}.ac")),
        )
        for key, name in names.items()
    ]
    lines = [Line("Movement rate", str(move)), Line(names[pace], f"× {multiple}", "movement#table")]
    working = (
        Step("Distance", lines, Line("Distance", decimal(distance, 2))),
        Facts("Effect and cost", _consequences(pace, rules)),
        Grid("Every kind of move", ("Move", "Distance", "AC"), rows, list(names).index(pace)),
    )
    return Answer("Move up to {distance}", caption, results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    return (Group("You", (fields.move(), fields.choice(book, "pace", "Kind of move", "move", "movement"))),)


CALCULATOR = Calculator(
    "movement",
    "Movement",
    form,
    answer,
    only_in="tactics",
    examples={"A human charges": "rules=tactics&pace=charge", "A dwarf sprints": "rules=tactics&move=6&pace=sprint"},
)
