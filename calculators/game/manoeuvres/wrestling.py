"""Wrestling: a little damage, and perhaps a hold."""

from calculators.game.attack import manoeuvre_roll
from calculators.game.creature import IN_A_HOLD, Creature
from calculators.game.damage import NO_HARM, can_harm, damage_bonuses, damage_throw, harm
from calculators.game.dice import Dice
from calculators.game.effects import Gain
from calculators.game.manoeuvres.manoeuvre import Manoeuvre, Option
from calculators.game.procedure import Outcome, Procedure, Throw, either, roll_throw, succeeds
from calculators.game.rolls import FOE, YOU, automatic
from calculators.game.situation import Situation
from calculators.game.strike import MISS
from calculators.game.terms import Term, ruled
from calculators.game.unarmed import table_row
from calculators.rules.book import Rules

BREAKS_A_HOLD = Outcome("throw_or_gouge", True)
_GRIPS = {
    "none": Outcome("hit", True),
    "hold": Outcome("gets_a_hold", True, (Gain(FOE, IN_A_HOLD),)),
    "breaks": BREAKS_A_HOLD,
}


def wrestle(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Throw:
    """Return a wrestling attack. A hold that is being kept needs no roll, and hurts more in each round."""
    path = "published.unarmed.wrestle"
    dice = Term("wrestling", 0, path, (Dice(0, 1, rules.number(path) * (1 + situation.rounds_held)),))
    bonuses = damage_bonuses(attacker, rules, [Term("strength_damage", attacker.strength_damage)])
    blow = harm(dice, bonuses, rules) if situation.harms or can_harm(attacker, foe, rules) else NO_HARM
    grips = {key: damage_throw(blow, outcome) for key, outcome in _GRIPS.items()}
    if situation.rounds_held:
        return either(automatic(YOU, "attack", Term("hold_kept", 0)), grips["hold"], MISS)
    roll = manoeuvre_roll(attacker, foe, situation, rules, *_armour_terms(attacker, situation, rules))

    def then(face: int) -> Procedure:
        return (
            grips[rules.text(f"{table_row(roll, face, foe, situation, rules)}.grip")] if succeeds(roll, face) else MISS
        )

    throw = roll_throw(roll, then, roll.faces)
    throw.passed, throw.failed = grips["none"], MISS
    return throw


def _armour_terms(attacker: Creature, situation: Situation, rules: Rules) -> list[Term]:
    worn = rules.book.aliases("wrestling_in").get(attacker.worn, situation.wrestling_in)
    return [] if worn == "none" else [ruled(rules, "wrestling_in", f"published.unarmed.armour.{worn}", worn)]


WRESTLE = Manoeuvre(
    "wrestle",
    wrestle,
    provokes=True,
    bare=True,
    exposes=True,
    unarmed=True,
    options=(Option("wrestling_in"), Option("rounds_held")),
    goal="to hit",
    effect="A little damage, and perhaps a hold that hurts more each round.",
    page="unarmed",
)
