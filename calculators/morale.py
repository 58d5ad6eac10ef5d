"""Whether monsters or hirelings stand."""

from calculators.combat import fields
from calculators.combat.hit_dice import HitDiceField, read_hit_dice
from calculators.combat.play import Play
from calculators.core.answer import Answer
from calculators.core.fields import DieRoll, Field, Flag, Number, Throws
from calculators.core.form import Group, Inputs, shown_if
from calculators.declaration import Calculator
from calculators.game.morale import DICE, for_hit_dice, modifier, morale_check
from calculators.game.terms import Term
from calculators.rules.book import Rulebook, Rules


def _circumstances(book: Rulebook) -> dict[str, str]:
    return {key: name for key, name in book.names("morale_modifier").items() if not key.startswith("hd_")}


def answer(inputs: Inputs, rules: Rules) -> Answer:
    terms = [modifier(key, rules) for key in _circumstances(rules.book) if inputs.on(key)]
    dice = [for_hit_dice(read_hit_dice(inputs["hd"]), rules)] if inputs["hd"] else []
    check = morale_check(inputs.number("morale"), [Term("bonus", inputs.number("bonus")), *dice, *terms], rules)
    play = Play(check, inputs, rules)
    found = play.answer("to hold", f"On {DICE}.", play.need(label=""), [play.endings("to hold")])
    return found._replace(modifiers={str(term.about[0]): term.amount for term in terms})


def form(book: Rulebook) -> tuple[Group, ...]:
    rating = Number("morale", "Morale", "10", low=2, high=20, picks=(2, 20))
    flags: dict[str, Field] = {key: Flag(key, name) for key, name in _circumstances(book).items()}
    # Heavy losses take the place of the first.
    (flags["lost_quarter"],) = shown_if(fields.unticked("lost_half"), flags["lost_quarter"])
    roll = DieRoll("roll", f"Your {DICE}", blank=str(DICE), trait="dice.roll", low=DICE.count, high=DICE.totals[-1])
    return (
        Group("The check", (rating, fields.modifier("bonus", "Modifier", brief="{} to morale"))),
        Group("Dice", (roll, Throws("then", "Later throws", trait="dice.then"))),
        Group("Modifiers", (HitDiceField("hd", "Hit Dice", blank="such as 4+1"), *flags.values()), folded=True),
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
    takes_conditions=False,
)
