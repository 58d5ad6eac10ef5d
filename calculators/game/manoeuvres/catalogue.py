"""Everything that can be done in place of an attack."""

from calculators.game.creature import Creature
from calculators.game.knockdown import knockdown_roll
from calculators.game.manoeuvres.disarm import DEFENSIVE_DISARM, DISARM, EXPERT_DISARM
from calculators.game.manoeuvres.flooring import OVERBEAR, OVERRUN, TRIP, UNHORSE
from calculators.game.manoeuvres.holds import GRAB, PIN
from calculators.game.manoeuvres.manoeuvre import Manoeuvre, Option
from calculators.game.manoeuvres.parrying import BLOCK, PARRY
from calculators.game.manoeuvres.sap import SAP
from calculators.game.manoeuvres.shield import SHIELD_PUNCH, SHIELD_RUSH
from calculators.game.manoeuvres.wrestling import WRESTLE
from calculators.game.procedure import Procedure
from calculators.game.rolls import D20
from calculators.game.situation import Situation
from calculators.game.strike import knockdown, strike
from calculators.rules.book import Rules


def _called_strike(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Procedure:
    aim = "difficult" if situation.called_shot == "difficult" else "normal"
    return strike(attacker, foe, situation._replace(called_shot=aim), rules)


def _needs_big_enough_die(attacker: Creature, foe: Creature, rules: Rules) -> str:
    best = knockdown_roll(attacker, foe, rules, margin=D20)
    return "" if best and best.faces else "die_too_small"


STRIKE = Manoeuvre("strike", strike, strikes=True, effect="Normal damage.", page="to-hit?called_shot=none")
CALLED_SHOT = Manoeuvre(
    "called_shot",
    _called_strike,
    called=True,
    strikes=True,
    options=(Option("called_shot", ("difficult",), "tactics"),),
    effect="Hits the spot you name.",
    page="to-hit?called_shot=normal",
)
KNOCKDOWN = Manoeuvre(
    "knockdown",
    knockdown,
    (_needs_big_enough_die,),
    "tactics",
    strikes=True,
    name="Strike and knock down",
    goal="to knock down",
    effect="Normal damage, and the foe falls prone.",
    page="knockdown?called_shot=none&has_hit=0",
)
UNARMED = Manoeuvre("unarmed", strike, bare=True, strikes=True, unarmed=True)
"""This is a strike with a fist, by one who holds something else. Only a fight needs it."""

ATTACKS = (
    *(STRIKE, CALLED_SHOT, KNOCKDOWN, DISARM, EXPERT_DISARM, GRAB, PIN, TRIP, SAP),
    *(SHIELD_PUNCH, SHIELD_RUSH, OVERBEAR, OVERRUN, UNHORSE, WRESTLE),
)
DEFENCES = (PARRY, BLOCK, DEFENSIVE_DISARM)
ON_THE_BODY = {each.key: each for each in (*ATTACKS, UNARMED)}
"""Every manoeuvre that is aimed at a foe, by key."""
