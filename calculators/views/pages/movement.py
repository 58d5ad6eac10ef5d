"""How far each kind of move goes, and what it costs."""

from calculators.formats.fields import choice
from calculators.formats.inputs import Group
from calculators.formats.links.question import Question
from calculators.game.conditions import speed
from calculators.game.creature import HURRIED
from calculators.game.movement import move_at
from calculators.game.rolls import YOU
from calculators.rules.book import Rulebook, Rules
from calculators.text import better_or_worse, decimal, signed
from calculators.views import notes
from calculators.views.answer import Answer, Facts, Grid, Line, Result, Sum
from calculators.views.calculator import Calculator
from calculators.views.forms.layout import about
from calculators.views.forms.rolls import conditions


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


def answer(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    rules.cite("rulings.distance")
    rate, pace, names = question.you.movement_rate, inputs["pace"], rules.book.names("movement")
    factor = speed(question.you, rules)
    move, aside = move_at(rate * factor, pace, rules), rules.aside()
    results = [
        Result("distance", "", move.distance, decimal(move.distance, 2)),
        Result("ac", "AC", move.ac, better_or_worse(move.ac)),
    ]
    caption = f"{names[pace]}, in the unit of your movement rate."
    if (first := move.first_phase) is not None:
        results.append(Result("first_phase", "", first, decimal(first, 2)))
        rest = decimal(move.distance - first, 2)
        caption = f"{names[pace]}: up to {decimal(first, 2)} in your base phase, {rest} in the next."
    every = {name: move_at(rate * factor, key, aside) for key, name in names.items()}
    rows = [(name, decimal(each.distance, 2), better_or_worse(each.ac)) for name, each in every.items()]
    kind = Line(names[pace], f"× {move.multiple}", "movement#table")
    lines = [Line("Movement rate", str(rate)), *notes.speed_lines(factor), kind]
    working = (
        Sum("Distance", lines, Line("Distance", decimal(move.distance, 2))),
        Facts("Effect and cost", _consequences(pace, rules)),
        Grid("Every kind of move", ("Move", "Distance", "AC"), rows, list(names).index(pace)),
    )
    return Answer("Move up to {distance}", caption, results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    flags = [field for each in conditions(book, YOU, "speed") for field in each.fields]
    return Group("The move", (choice(book, "pace", "Kind of move", "move", "movement", "{}"),)), about(
        book, YOU, "move", *flags
    )


CALCULATOR = Calculator(
    "movement",
    "Movement",
    form,
    answer,
    only_in="tactics",
    examples={
        "A human charges": "rules=tactics&move=12&pace=charge",
        "A dwarf sprints": "rules=tactics&move=6&pace=sprint",
    },
)
