"""Whether monsters or hirelings stand."""

from calculators.formats.fields import DieRoll, Field, Flag, Throws, modifier
from calculators.formats.hit_dice import HitDiceField, read_hit_dice
from calculators.formats.inputs import Group, shown_if, unticked
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for
from calculators.game.conditions import terms_for
from calculators.game.modifiers import MORALE
from calculators.game.morale import MORALE_DICE, for_hit_dice, morale_check, morale_modifier
from calculators.game.rolls import YOU
from calculators.game.terms import Term
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer
from calculators.views.calculator import Calculator
from calculators.views.forms.rolls import conditions
from calculators.views.play import Play


def _circumstances(book: Rulebook) -> dict[str, str]:
    return {key: name for key, name in book.names("morale_modifier").items() if not key.startswith("hd_")}


def answer(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    terms = [morale_modifier(key, rules) for key in _circumstances(rules.book) if inputs.on(key)]
    you, has_a_card = question.you, question.combatants[YOU].sheet.scores_count
    own = max(you.classes, key=lambda each: each.level) if has_a_card and question.figures[YOU].get("morale") else None
    hit_dice = read_hit_dice(inputs["hd"]) if inputs["hd"] else own
    others = [*([for_hit_dice(hit_dice, rules)] if hit_dice else []), *terms_for(you, MORALE, rules)]
    check = morale_check(inputs.number("morale"), [Term("bonus", inputs.number("bonus")), *others, *terms], rules)
    play = Play(check, inputs, rules)
    found = play.answer("to hold", f"On {MORALE_DICE}.", play.need(label=""), [play.endings("to hold")])
    return found._replace(modifiers={**found.modifiers, **{str(term.about[0]): term.amount for term in terms}})


def form(book: Rulebook) -> tuple[Group, ...]:
    (rating,) = fields_for(book, YOU, "morale")
    flags: dict[str, Field] = {key: Flag(key, name) for key, name in _circumstances(book).items()}
    # Losing half replaces losing a quarter, so the two never add up.
    (flags["lost_quarter"],) = shown_if(unticked("lost_half"), flags["lost_quarter"])
    own = [field for each in conditions(book, YOU, MORALE) for field in each.fields]
    roll = DieRoll(
        "roll",
        f"Your {MORALE_DICE}",
        blank=str(MORALE_DICE),
        trait="dice.roll",
        low=MORALE_DICE.count,
        high=MORALE_DICE.totals[-1],
    )
    return (
        Group("The check", (rating, modifier("bonus", "Modifier", brief="{} to morale"))),
        Group("Dice", (roll, Throws("then", "Later throws", trait="dice.then"))),
        Group("Modifiers", (HitDiceField("hd", "Hit Dice", blank="such as 4+1"), *flags.values(), *own), folded=True),
    )


CALCULATOR = Calculator(
    "morale",
    "Morale",
    form,
    answer,
    examples={
        "Orcs, with half of them down": "morale=11&lost_half=1",
        "An ogre in its den": "morale=11&hd=4%2B1&home=1",
    },
)
