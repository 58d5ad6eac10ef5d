"""The end of a fight, and the time between fights."""

from calculators.game.conditions import HEALING, OWN, REST, Condition, rule_of, taken_by
from calculators.game.creature import DISARMED, IN_A_HOLD, PRONE, SURPRISED
from calculators.game.fight import health
from calculators.game.fight.state import DEAD, FOES, PARTY, Fight, Fighter
from calculators.game.fight.weapons import shot_key
from calculators.game.hands import picking_up, shoots
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.movement import rounds_in
from calculators.game.powers import TURNING
from calculators.rules.book import Rules

A_TURN, IN_FULL = "turn", "full"
RESTS = {A_TURN: "turns", "rest": "days", "bed": "days", IN_FULL: "days"}
"""Each way of letting time pass, with the unit of time that it takes."""


def is_of_the_party(fighter: Fighter) -> bool:
    """Say whether the fighter is with the party once the fight is over. A saved hero is, even after changing sides."""
    return fighter.side == PARTY or (bool(fighter.source) and listed_side(fighter) == PARTY)


def listed_side(fighter: Fighter) -> str:
    return fighter.sheet.side or (FOES if fighter.sheet.body.is_monster else PARTY)


def ended(fight: Fight, rules: Rules) -> Fight:
    """Return what is left when the fight ends: the party, with its wounds and whatever outlasts the fight."""
    party = [each for each in fight.fighters.values() if is_of_the_party(each) and (each.source or not each.away)]
    rounds = fight.round - (not fight.order)
    return Fight(shared=fight.shared).with_fighters(
        *(_after_fight(health.recovered(each, rules), rounds, rules) for each in party)
    )


def rested(fight: Fight, how: str, rules: Rules) -> Fight:
    """Return the fight after time has passed. A day also heals the party and gives back its spells."""
    rounds = rounds_in(RESTS[how], rules)
    for fighter in fight.fighters.values():
        now = _after_time(health.wounds_bound(fighter), fight.round, rounds, rules)
        if how != A_TURN and now.side == PARTY and not now.has(DEAD):
            now = _after_a_day(now, how, rules)
        fight = fight.with_fighters(health.wounds_bound(now if fighter.has(PRONE) else now.losing(PRONE)))
    return fight


def _after_time(fighter: Fighter, this_round: int, rounds: int, rules: Rules) -> Fighter:
    for poison in [each for each in fighter.conditions if 0 < each.due < this_round + rounds]:
        fighter = health.poisoned_by(fighter, poison, max(poison.due, this_round), rules)
    later = [sooner(each, rounds) for each in fighter.conditions if not 0 < each.until < this_round + rounds]
    return fighter._replace(conditions=tuple(later))


def _after_a_day(fighter: Fighter, how: str, rules: Rules) -> Fighter:
    """Return the fighter healed and with its powers back. A potion stays drunk, and an arrow stays shot."""
    fighter = health.after_moment(fighter, REST, rules)
    if how == IN_FULL:
        fighter = health.healed(fighter._replace(wounds=0, temporary=0), 0, rules)
    elif not taken_by(fighter.states, HEALING, rules):
        points = max(fighter.wounds, 0) if fighter.sheet.body.regeneration else rules.number(f"published.healing.{how}")
        fighter = health.healed(fighter._replace(wounds=max(fighter.wounds, 0), temporary=0), points, rules)
    renewed = [each.key for each in fighter.sheet.powers if each.source != "potion" and not fighter.is_down]
    return fighter._replace(used=tuple([key for key in fighter.used if key not in (TURNING, *renewed)]))


def sooner(condition: Condition, rounds: int) -> Condition:
    """Return the condition with its rounds counted from a start that is so many rounds later."""
    return condition._replace(
        until=condition.until and condition.until - rounds, due=condition.due and max(condition.due - rounds, 1)
    )


def outlasts(condition: Condition, rounds: int, rules: Rules) -> bool:
    rule = rule_of(condition.key, rules.book)
    if not condition.until:
        return condition.key == OWN or rule.lasting
    return condition.until > rounds and not rule.brief and condition.key not in (SURPRISED, IN_A_HOLD, DISARMED)


def _after_fight(fighter: Fighter, rounds: int, rules: Rules) -> Fighter:
    thrown = [shot_key(slot) for slot, weapon in fighter.sheet.weapons.items() if not shoots(weapon, rules)]
    return fighter.for_a_new_round()._replace(
        side=PARTY,
        hands=picking_up(fighter.sheet, fighter.hands, rules),
        conditions=tuple([sooner(each, rounds) for each in fighter.conditions if outlasts(each, rounds, rules)]),
        used=tuple([key for key in fighter.used if key not in (TURNING, *thrown)]),
        temporary=0,
        burns=0,
        rounds_hurt=0,
        active=(),
        holds=(),
        plan=STRIKE.key,
        casting_time=0,
        item="",
        power="",
        ready_in=0,
        last_target=0,
        fought_before=(),
    )
