"""How many attacks one gets, how long a weapon takes to draw, and how many free attacks one may take."""

from calculators.combat import fields
from calculators.combat.combatant import Combatant
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.rates import THROWN_COLUMN, attack_rate, attacks_in_round, column_of
from calculators.combat.rolls import Term, added_up, total
from calculators.core.answer import Answer, Line, Result, Step, Tiles
from calculators.core.fields import Clause, Flag, Number
from calculators.core.form import Group, InputError, Inputs, shown_if
from calculators.core.text import counted
from calculators.declaration import Calculator
from calculators.rules.book import DASH, Rulebook, Rules

_ROUNDS_SHOWN = 4
_FREE_ATTACKS = "attacks-of-opportunity"


def drawing_time(inputs: Inputs, rules: Rules) -> tuple[Result, Step]:
    skill, fastdraw = rules.name("skill", inputs["skill"]), inputs.on("fastdraw")
    cell = rules.text(f"classic.drawing.{inputs['skill']}.{'fastdraw' if fastdraw else 'normal'}")
    if cell == DASH:
        raise InputError({"fastdraw": f"Fastdraw takes more skill with the weapon than {skill.lower()}."})
    segments = counted(int(cell), "segment")
    line = Line(skill + ", with Fastdraw" * fastdraw, segments, "drawing")
    return Result("drawing", "To draw", int(cell), segments), Step("Drawing or sheathing", [line])


def opportunity_cap(you: Combatant) -> tuple[Result, Step]:
    rules = you.rules
    per_extra = rules.number("tactics.opportunity.levels_per_extra")

    def terms(group: str, level: int) -> list[Term]:
        who, key = (
            ("A fighter or monster", "warriors") if group in ("fighter", "monster") else ("Not a fighter", "others")
        )
        extra = you.level_divided(group, level, per_extra, _FREE_ATTACKS)
        return [Term(who, rules.number(f"tactics.opportunity.{key}"), _FREE_ATTACKS), extra]

    best = max((terms(*each) for each in you.classes), key=total)
    if you.on("caught_surprised"):
        best = [Term("Surprised this round", 0, _FREE_ATTACKS)]
    lines = added_up(*best)
    each = rules.number("tactics.opportunity.per_creature")
    step = Step("Attacks of opportunity", lines, Line(f"Most in a round, {each} on any one foe", str(total(best))))
    return Result("opportunity", "Free attacks, at most", total(best)), step


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, now = Combatant(inputs, rules), inputs.number("round")
    column = column_of(rules, inputs["weapon"], inputs.on("thrown"))
    rate, line = attack_rate(you, column)
    lines = [line]
    if inputs.on("half_move"):
        share = rules.fraction("tactics.missiles.after_half_move")
        rate *= share
        lines.append(Line("After a half move", f"× {share}", "missiles"))
    if rate.denominator > 1:
        rules.cite("rulings.split_rates")
    counts = {number: attacks_in_round(rate, number) for number in range(now, now + _ROUNDS_SHOWN)}
    extra, step = opportunity_cap(you) if rules.tactics else drawing_time(inputs, rules)
    results = [
        Result("this_round", "", counts[now], counted(counts[now], "attack")),
        Result("next_round", "Next round", counts[now + 1]),
        Result("rate", "Rate", rate, str(rate)),
        extra,
    ]
    working = (
        Step("Your rate", lines, Line("Attacks per round", str(rate))),
        Tiles("Round by round", [Line(f"Round {number}", str(count)) for number, count in counts.items()], 0),
        step,
    )
    caption = f"In round {now}." + " A monster's claws and bite follow its own description." * you.is_monster
    return Answer("{this_round}", caption, results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    kinds = {key: weapon["kind"] for key, weapon in book.find("weapons").items()}
    held = tuple(key for key, kind in kinds.items() if kind in THROWN_COLUMN)
    shooting: Clause = {"weapon": tuple(key for key in kinds if key not in held), **fields.ticked("thrown")}
    this_round = (
        Number("round", "Round of the fight", "1", low=1, high=999),
        *shown_if({"weapon": held}, Flag("thrown", "Thrown")),
        *shown_if(TACTICS, *shown_if(shooting, Flag("half_move", "After a half move"))),
        *shown_if(TACTICS, Flag("caught_surprised", "You are surprised")),
    )
    drawing = (fields.choice(book, "skill", "Skill with the weapon", "proficient"), Flag("fastdraw", "Fastdraw"))
    return (
        Group("You", (*fields.class_and_level(book), fields.weapon(book))),
        Group("This round", this_round),
        Group("Drawing the weapon", shown_if(CLASSIC, *drawing), folded=True),
        Group("Multi-class", fields.further_classes(book), folded=True),
    )


CALCULATOR = Calculator(
    "attacks",
    "Attacks per round",
    form,
    answer,
    examples={
        "A 7th-level fighter's second round": "level=7&round=2",
        "A bow after a half move": "rules=tactics&level=7&weapon=long-bow&half_move=1",
        "A specialist's fast draw": "rules=classic&skill=specialised&fastdraw=1",
    },
)
