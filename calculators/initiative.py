"""When one acts: a segment in Classic, a phase in Tactics."""

from collections.abc import Sequence
from fractions import Fraction

from calculators.combat import fields
from calculators.combat.combatant import FOE, YOU
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.phases import attack_phases, first_attack_phase, phase_name
from calculators.combat.rolls import Term, counting, total
from calculators.core.answer import Answer, Block, Line, Result, Step, Tiles
from calculators.core.fields import Choice, Clause, Field, Flag, Number
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import from_to, listed, percent, signed
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_MANOEUVRES = {
    "": "None",
    "disarm": "Disarm",
    "expert_disarm": "Expert disarm",
    "grab": "Grab",
    "sap": "Sap",
}


def race(mine: Sequence[int], theirs: Sequence[int]) -> tuple[Fraction, Fraction]:
    """The chances of a lower number than the other side, and of the same one."""
    pairs = [(one, other) for one in mine for other in theirs]
    before, together = sum(one < other for one, other in pairs), sum(one == other for one, other in pairs)
    return Fraction(before, len(pairs)), Fraction(together, len(pairs))


def _totals(inputs: Inputs, side: str, sides: int, modifier: int) -> list[int]:
    """Every number that one side may act on, each as likely as the next."""
    if (casting := inputs.optional(f"{side}casting_time")) is not None:
        return [casting]
    rolled = inputs.optional(f"{side}roll")
    return [face + modifier for face in (range(1, sides + 1) if rolled is None else [rolled])]


def _span(numbers: Sequence[int]) -> str:
    return from_to(numbers[0], numbers[-1], " to ")


def _order(before: Fraction, together: Fraction, title: str) -> Step:
    shares = {"You are first": before, "At the same time": together, "The foe is first": 1 - before - together}
    return Step(title, [Line(label, percent(share)) for label, share in shares.items()])


def _classic_modifiers(inputs: Inputs, rules: Rules) -> list[Term]:
    terms = [
        Term(label, rules.number(f"classic.initiative_modifiers.{key}"), "initiative#modifiers")
        for key, label in rules.book.names("initiative_modifiers").items()
        if inputs.on(key)
    ]
    # Each of these manoeuvres has the called shot's cost in its own.
    if key := inputs["manoeuvre"]:
        terms.append(Term(_MANOEUVRES[key], rules.number(f"classic.{key}.initiative"), key.removeprefix("expert_")))
    elif inputs["called_shot"] != "none":
        terms.append(Term("Called shot", rules.number("classic.called_shot.initiative"), "called-shot"))
    if plus := inputs.number("weapon_magic"):
        gain = plus * rules.number("classic.initiative.per_magical_plus")
        terms.append(Term(f"Weapon +{plus}", gain, "initiative#modifiers"))
    return counting(terms)


def _classic(inputs: Inputs, rules: Rules) -> Answer:
    rules.cite("rulings.segments")
    sides, terms = rules.number("classic.initiative.die"), _classic_modifiers(inputs, rules)
    mine = _totals(inputs, YOU, sides, total(terms))
    theirs = _totals(inputs, FOE, sides, inputs.number("target_modifier"))
    before, together = race(mine, theirs)
    results = [Result("chance", "to act first", before), Result("together", "Same segment", together)]
    die = Line(f"Your d{sides}", inputs["roll"] or f"1 to {sides}", "initiative")
    lines = [Line("Casting time", inputs["casting_time"], "spells")] if inputs.on("casting_time") else [die]
    said = f"Roll d{sides}" + (f" {signed(total(terms))}" if total(terms) else "")
    if len(mine) == 1:
        said = "Segment {segment}"
        results.append(Result("segment", "", mine[0]))
    working = (
        Step("Your segment", [*lines, *(term.added() for term in terms)], Line("Segment", _span(mine))),
        _order(before, together, "Who acts first"),
    )
    caption = f"Lower is sooner. You: {_span(mine)}. Foe: {_span(theirs)}."
    return Answer(said, caption, [*results, Result("modifier", "", total(terms))], working)


def _tactics(inputs: Inputs, rules: Rules) -> Answer:
    first, lines = first_attack_phase(inputs, rules)
    phases, sides = attack_phases(first, inputs, rules), rules.number("classic.initiative.die")
    delay = rules.number("tactics.called_shot.initiative") if inputs["called_shot"] != "none" else 0
    before, together = race(_totals(inputs, YOU, sides, delay), _totals(inputs, FOE, sides, 0))
    title = f"Within a phase: the lower d{sides}" + (f", yours at {signed(delay)} for a called shot" if delay else "")
    if inputs["target_phase"] and (foe_phase := rules.rank("phase", inputs["target_phase"])) != first:
        before, together, title = Fraction(first < foe_phase), Fraction(0), "The earlier phase acts first"
    names = [phase_name(phase, rules) for phase in phases]
    working: list[Block] = [Step("Your phase", lines, Line("First attack", names[0]))]
    if len(names) > 1:
        working.append(Tiles("Each attack", [Line(f"Attack {count}", name) for count, name in enumerate(names, 1)]))
    working.append(_order(before, together, title))
    further = f"Further attacks: {listed([name.lower() for name in names[1:]], 'and')}."
    if len(set(names)) == 1:
        further = f"All {len(names)} attacks come in this phase."
    results = [
        Result("phase", "", list(rules.book.names("phase"))[first], names[0]),
        Result("phases", "", ", ".join(names)),
        Result("chance", "to act first", before),
        Result("together", "Same time", together),
    ]
    return Answer(
        "{phase} phase", further if names[1:] else f"In each phase the lower d{sides} goes first.", results, working
    )


def answer(inputs: Inputs, rules: Rules) -> Answer:
    return (_tactics if rules.tactics else _classic)(inputs, rules)


def _rolling(side: str, *given: Field) -> tuple[Field, ...]:
    return shown_if({f"{side}casting_time": ("",)}, *given)


def _timing(book: Rulebook, side: str, whose: str) -> tuple[Field, ...]:
    label = "Foe's casting time" if side else "Casting time"
    casting = Number(f"{side}casting_time", label, hint="For a spell", blank="–", low=0, high=99, start=1)
    return (
        *shown_if(CLASSIC, casting),
        *_rolling(side, fields.die(f"{side}roll", whose, book.find("classic.initiative.die"))),
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    armed: Clause = fields.unticked("natural")
    phase = Choice("target_phase", "Foe's phase", options={"": "Same as yours", **book.names("phase")})
    attacks = Number("attacks", "Attacks this round", "1", low=1, high=10)
    you = (
        *_timing(book, YOU, "Your"),
        *shown_if(TACTICS, fields.class_and_level(book)[0], fields.size(book), fields.move(), attacks),
        *shown_if(TACTICS, Flag("natural", "No weapon: claws or bite"), *shown_if(armed, fields.weapon(book))),
        *_rolling(YOU, *shown_if(armed, fields.weapon_magic())),
    )
    classic = (
        Choice("manoeuvre", "Manoeuvre", options=_MANOEUVRES),
        *(Flag(key, label) for key, label in book.names("initiative_modifiers").items()),
    )
    tactics = (
        *shown_if(armed, Flag("two_weapons", "Two weapons"), Flag("covering", "Covering the foe")),
        *shown_if(fields.ticked("covering"), Flag("specialist", "Specialist in the weapon")),
    )
    modifiers = (*_rolling(YOU, fields.called_shot(book), *shown_if(CLASSIC, *classic)), *shown_if(TACTICS, *tactics))
    modifier = fields.modifier("target_modifier", "Foe's modifiers", "Their total")
    foe = (*_timing(book, FOE, "Foe's"), *shown_if(CLASSIC, *_rolling(FOE, modifier)), *shown_if(TACTICS, phase))
    return (
        Group("You", you),
        Group("Modifiers", modifiers, folded=True),
        Group("The foe's timing", foe, folded=True),
    )


CALCULATOR = Calculator(
    "initiative",
    "Initiative",
    form,
    answer,
    examples={
        "Hasted, with a sword +2": "rules=classic&roll=6&hasted=1&weapon_magic=2",
        "Beating a fireball": "rules=classic&target_casting_time=3",
        "Two blows of a long sword": "rules=tactics&weapon=long-sword&attacks=2",
    },
)
