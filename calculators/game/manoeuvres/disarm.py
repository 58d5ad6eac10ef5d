"""Knocking a weapon out of a foe's hand."""

from calculators.game.attack import called_shot, manoeuvre_roll, opposed_roll
from calculators.game.contests import lowest_hit
from calculators.game.creature import DISARMED, Creature
from calculators.game.dice import Dice, dice_for_range
from calculators.game.effects import Flung, Gain
from calculators.game.manoeuvres.manoeuvre import Manoeuvre, armed_foe, melee_weapon
from calculators.game.procedure import Outcome, Procedure, amount_throw, either
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.saves import paralysation_save
from calculators.game.situation import Situation
from calculators.game.strike import MISS
from calculators.game.terms import Term, ruled
from calculators.rules.book import Rules

_DROPPED = Outcome("disarmed", True, (Gain(FOE, DISARMED),))
LOOSENED = Outcome("loosened", True)
_KEPT = Outcome("keeps_weapon", False)


def disarm(attacker: Creature, holder: Creature, situation: Situation, rules: Rules) -> Procedure:
    if rules.tactics:
        rules.cite("rulings.tactics_disarm")
        return either(manoeuvre_roll(attacker, holder, situation, rules, called_shot(rules)), _DROPPED, MISS)
    hits = _attack_rolls(attacker, holder, situation, ruled(rules, "disarm", "classic.disarm.attack"), rules)
    flies = amount_throw(YOU, "distance", Flung(_distance(rules)), _DROPPED)
    return _hits_and_saves(hits, paralysation_save(holder, rules), holder, flies)


def expert_disarm(attacker: Creature, holder: Creature, situation: Situation, rules: Rules) -> Procedure:
    penalty, harder = (ruled(rules, "expert_disarm", f"classic.expert_disarm.{key}") for key in ("attack", "save"))
    hits = _attack_rolls(attacker, holder, situation, penalty, rules)
    return _hits_and_saves(hits, paralysation_save(holder, rules, harder), holder, _DROPPED)


def defensive_disarm(defender: Creature, holder: Creature, situation: Situation, rules: Rules) -> Procedure:
    rules.cite("rulings.tactics_disarm")
    mine = opposed_roll(YOU, defender, ruled(rules, "against_ac", "tactics.disarm.ac"), rules)
    ac = ruled(rules, "against_ac", "tactics.disarm.victim_ac")
    if holder.weapon.two_handed:
        ac = ac._replace(key="two_handed_ac", amount=ac.amount + rules.number("tactics.disarm.two_handed"))
    return lowest_hit(mine, opposed_roll(FOE, holder, ac, rules), _DROPPED, _KEPT)


def attempts_needed(holder: Creature, rules: Rules) -> int:
    """Return how many attacks in one round a Classic disarm takes against this holder's weapon."""
    if not holder.weapon.two_handed:
        return 1
    rules.cite("rulings.two_handed_disarm")
    return rules.number("classic.disarm.two_handed_attempts")


def _attack_rolls(
    attacker: Creature, holder: Creature, situation: Situation, penalty: Term, rules: Rules
) -> list[Roll]:
    """Return each attack roll that the disarm takes. Only the first can be known to have hit."""
    first = manoeuvre_roll(attacker, holder, situation, rules, penalty)
    if (attempts := 1 if holder.weapon.disarms_left else attempts_needed(holder, rules)) == 1:
        return [first]
    later = manoeuvre_roll(attacker, holder, situation._replace(has_hit=False), rules, penalty)
    rolls = enumerate([first, *[later] * (attempts - 1)], 1)
    return [roll._replace(key="attempt", about=(number, attempts)) for number, roll in rolls]


def _hits_and_saves(hits: list[Roll], save: Roll, holder: Creature, disarmed: Procedure) -> Procedure:
    disarmed = LOOSENED if holder.weapon.disarms_left > 1 else disarmed
    for hit in reversed(hits):
        disarmed = either(hit, either(save, _KEPT, disarmed), MISS)
    return disarmed


def _distance(rules: Rules) -> Dice:
    nearest, farthest = (rules.number(f"classic.disarm.{end}_feet") for end in ("nearest", "farthest"))
    return dice_for_range(nearest, farthest) if nearest < farthest else Dice(0, 1, nearest)


def _where_it_flies(attacker: Creature, rules: Rules) -> str:
    if rules.tactics:
        return "The foe drops the weapon."
    nearest, farthest = (rules.number(f"classic.disarm.{end}_feet") for end in ("nearest", "farthest"))
    return f"The weapon flies {nearest}–{farthest} feet in a random direction."


def _where_it_is_sent(attacker: Creature, rules: Rules) -> str:
    return f"The weapon lands where you choose, within {rules.number('classic.expert_disarm.farthest_feet')} feet."


_NEEDS = (melee_weapon, armed_foe)
DISARM = Manoeuvre(
    "disarm", disarm, _NEEDS, called=True, goal="to disarm", effect=_where_it_flies, page="disarm?expert=0&defensive=0"
)
EXPERT_DISARM = Manoeuvre(
    "expert_disarm",
    expert_disarm,
    _NEEDS,
    "classic",
    called=True,
    goal="to disarm",
    effect=_where_it_is_sent,
    page="disarm?expert=1",
)
DEFENSIVE_DISARM = Manoeuvre(
    "defensive_disarm",
    defensive_disarm,
    _NEEDS,
    "tactics",
    goal="to disarm",
    effect="The foe drops the weapon before its blow lands.",
    page="disarm?defensive=1",
)
