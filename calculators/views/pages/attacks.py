"""How many attacks one gets, how long a weapon takes to draw, and how many free attacks one may take."""

from calculators.formats.fields import Number
from calculators.formats.inputs import CLASSIC, TACTICS, Group, Inputs, shown_if, unticked
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for
from calculators.game.creature import SURPRISED, Creature
from calculators.game.rates import attack_rate, attacks_in_round, can_be_thrown, drawing_time, free_attack_cap
from calculators.game.rolls import YOU
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.text import counted
from calculators.views import notes
from calculators.views.answer import Answer, Line, Result, Sum, Tiles
from calculators.views.calculator import Calculator
from calculators.views.forms.layout import about, more_about
from calculators.views.forms.rolls import CLASS, FURTHER, conditions, half_move, usual_weapon
from calculators.views.words.terms import added_up, line

_ROUNDS_SHOWN = 4


def _drawing(inputs: Inputs, rules: Rules) -> tuple[Result, Sum, str]:
    time = drawing_time(inputs["skill"], inputs.on("fastdraw"), rules)
    segments = counted(time.amount, "segment")
    unskilled = inputs.on("fastdraw") and time.key != "fastdraw"
    remark = "Fastdraw takes more skill with the weapon, so it does not count." if unskilled else ""
    step = Sum("Drawing or sheathing", [line(time, segments, rules)])
    return Result("drawing", "To draw", time.amount, segments), step, remark


def _free_attacks(you: Creature, rules: Rules) -> tuple[Result, Sum, str]:
    terms, each = free_attack_cap(you, rules), rules.number("tactics.opportunity.per_creature")
    most = Line(f"Most in a round, {each} on any one foe", str(total(terms)))
    step = Sum("Attacks of opportunity", added_up(terms, rules), most)
    return Result("opportunity", "Free attacks, at most", total(terms)), step, ""


def answer(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    you, now = question.you, inputs.number("round")
    rate = attack_rate(you, rules, inputs.on("half_move"))
    counts = {number: attacks_in_round(rate.per_round, number) for number in range(now, now + _ROUNDS_SHOWN)}
    extra, step, remark = _free_attacks(you, rules) if rules.tactics else _drawing(inputs, rules)
    results = [
        Result("this_round", "", counts[now], counted(counts[now], "attack")),
        Result("next_round", "Next round", counts[now + 1]),
        Result("rate", "Rate", rate.per_round, str(rate.per_round)),
        extra,
    ]
    working = (
        Sum("Your rate", notes.rate_lines(rate, rules), Line("Attacks per round", str(rate.per_round))),
        Tiles("Round by round", [Line(f"Round {number}", str(count)) for number, count in counts.items()], 0),
        step,
    )
    if you.is_monster and not you.weapon.rate:
        remark += " A monster's claws and bite follow its own description."
    return Answer("{this_round}", f"In round {now}. {remark}".strip(), results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    throwable = tuple(key for key in book.names("weapon") if can_be_thrown(book, key))
    thrown, surprised, fastdraw = fields_for(book, YOU, "thrown", SURPRISED, "fastdraw")
    this_round = (
        Number("round", "Round of the fight", "1", low=1, high=999),
        *shown_if({"weapon": throwable}, thrown),
        half_move(book),
        *shown_if(TACTICS, surprised),
        *(field for each in conditions(book, YOU, "speed") for field in each.fields),
    )
    weapon = shown_if(unticked("natural"), usual_weapon(book))
    return (
        about(book, YOU, *CLASS, *weapon, "skill", "two_weapons", *shown_if(CLASSIC, fastdraw)),
        Group("This round", this_round),
        more_about(book, YOU, "rate", "natural", *FURTHER),
    )


CALCULATOR = Calculator(
    "attacks",
    "Attacks per round",
    form,
    answer,
    examples={
        "A 7th-level fighter's second round": "level=7&round=2",
        "A bow after a half move": "rules=tactics&level=7&weapon=long-bow&half_move=1",
        "A specialist's fast draw": "rules=classic&skill=specialised&specialist=1&fastdraw=1",
    },
)
