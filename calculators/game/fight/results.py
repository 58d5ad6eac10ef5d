"""What an attempt leaves behind."""

from calculators.game.creature import PINNED, PINNING, SHIELD_USED
from calculators.game.defence import ac_changes
from calculators.game.effects import Damage, Effect, Gain, Lose
from calculators.game.fight import attempts, health
from calculators.game.fight.actions import CHARGE
from calculators.game.fight.changes import changed, holding
from calculators.game.fight.events import Attempted, Happened
from calculators.game.fight.order import giving_up
from calculators.game.fight.rounds import onward
from calculators.game.fight.state import ANSWER, FREE, Attempt, Condition, Fight
from calculators.game.frozen import but
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.manoeuvres.disarm import LOOSENED
from calculators.game.manoeuvres.holds import BROKE_FREE
from calculators.game.manoeuvres.parrying import BLOCK
from calculators.game.procedure import Course, Outcome, Throw, succeeds
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rules

_AS_USUAL = Attempt().situation
_FOR_ONE_ATTACK = ("charging", "covering", "braced", "backstab", "called_shot", "attackers")


def carried_on(fight: Fight, course: Course, rules: Rules, told: list[Happened]) -> Fight:
    """As far as it goes without another die."""
    if isinstance(course.now, Throw):
        return fight
    if attempts.lacks_damage(fight, course):
        told.append(Attempted(fight, course))
        return fight.attempting(by_hand=True, landed=True, thrown=())
    return concluded(fight, course, rules, told)


def concluded(fight: Fight, course: Course, rules: Rules, told: list[Happened]) -> Fight:
    """Use up the attack, and apply what came of it."""
    turn, outcome, met = fight.turn, course.now, attempts.answered_attack(fight)
    assert isinstance(outcome, Outcome)
    who, group = {YOU: turn.who, FOE: turn.attempt.target}, tuple([each.id for each in attempts.helping(fight, rules)])
    told.append(Attempted(fight, course, group))
    fight = _spent(_met_by_shield(fight, rules), outcome)
    if turn.kind == ANSWER:
        fight = giving_up(fight, turn.who)
    if turn.kind in (ANSWER, FREE):
        fight = changed(fight, health.interrupted(fight.fighters[turn.who]), rules)
    for helper in group:
        fight = giving_up(fight, helper)
    if fight.fighters[who[FOE]].conditions and _has_struck(turn.attempt, course):
        fight = changed(fight, health.interrupted(fight.fighters[who[FOE]]), rules)
    for effect in course.effects:
        fight = _applied(fight, effect, who, rules)
    if outcome is BROKE_FREE:
        fight = giving_up(fight, who[FOE], rules.number("classic.pin.attacks_lost"))
    elif outcome is LOOSENED:
        hands = fight.fighters[who[FOE]].hands
        fight = fight.changing(who[FOE], hands=hands._replace(loosened=hands.loosened + 1))
    if not turn.kind:
        return fight
    if met:
        return _back_to_the_blow(fight._replace(at=fight.at + 1), turn.attempt.way, course, rules, told)
    if turn.is_extra and not fight.turn.left and fight.at + 1 < len(fight.order):
        return onward(fight, fight.at + 1, rules)
    return fight


def _has_struck(attempt: Attempt, course: Course) -> bool:
    assert isinstance(course.now, Outcome)
    rolls = [(roll, total) for throw, total in course.steps[:1] if (roll := attempts.roll_to_hit(throw))]
    hit = attempt.landed or course.now.success or any(succeeds(*each) for each in rolls)
    return hit and attempt.way in attempts.ON_THE_BODY


def _met_by_shield(fight: Fight, rules: Rules) -> Fight:
    turn = fight.turn
    target = fight.fighters[turn.attempt.target]
    if target.sheet.body.defence.shield == "none" or turn.who in target.shielded_from:
        return fight
    you, foe, situation = attempts.sides(fight, rules)
    got_round = any(term.key == "shield_lost" for term in ac_changes(foe, situation, you.weapon.missile, rules))
    if got_round or turn.attempt.way not in attempts.ON_THE_BODY:
        return fight
    return fight.changing(target.id, shielded_from=(*target.shielded_from, turn.who))


def _spent(fight: Fight, outcome: Outcome | None) -> Fight:
    turn = fight.turn
    attempt, actor = turn.attempt, fight.fighters[turn.who]
    struggles = attempt.way == attempts.BREAK_FREE.key
    cost = int(bool(turn.left) and (actor.struggled or not struggles))
    if attempt.way in attempts.ON_THE_BODY and actor.conditions:
        actor = actor.losing(SHIELD_USED)
    if attempt.situation.charging and not actor.has(CHARGE):
        actor = actor.gaining(Condition(CHARGE, fight.round))
    if turn.is_extra:
        first = turn.kind == FREE and not turn.made
        actor = actor._replace(free_attacks=(*actor.free_attacks, attempt.target)) if first else actor
    else:
        actor = but(
            actor,
            last_target=attempt.target,
            spent=actor.spent + cost,
            opened=actor.opened or not struggles,
            struggled=actor.struggled or struggles,
            ready_in=fight.round + turn.reload if turn.reload and cost else actor.ready_in,
        )
    goes_on = outcome is LOOSENED or (struggles and not (outcome and outcome.success))
    again = attempt.situation
    if again is not _AS_USUAL:
        again = but(again, **{key: getattr(_AS_USUAL, key) for key in _FOR_ONE_ATTACK})
    following = Attempt(attempt.target, attempt.way if goes_on else STRIKE.key, again)
    spent = but(turn, made=turn.made + cost, attempt=following)
    return fight.having(actor).with_turn(fight.at, spent)


def _applied(fight: Fight, effect: Effect, who: dict[str, int], rules: Rules) -> Fight:
    match effect:
        case Damage():
            points = effect.points
            hurt = health.hurt(fight.fighters[who[effect.who]], points, rules, effect.temporary_part(points))
            return changed(fight, hurt, rules)
        case Lose() if effect.condition == PINNED:
            return holding(fight, who[FOE], who[YOU], False, rules)
        case Lose():
            return changed(fight, fight.fighters[who[effect.who]].losing(effect.condition), rules)
        case Gain() if effect.condition != PINNING:
            condition = Condition(effect.condition, fight.lasting(effect.dice.bonus if effect.dice else 0))
            fight = changed(fight, health.afflicted(fight.fighters[who[effect.who]], condition, rules), rules)
            return holding(fight, who[YOU], who[FOE], True, rules) if effect.condition == PINNED else fight
    return fight


def _back_to_the_blow(fight: Fight, way: str, answer: Course, rules: Rules, told: list[Happened]) -> Fight:
    """It is stopped, or goes on. The die that it threw against a block is its roll to hit."""
    assert isinstance(answer.now, Outcome)
    if not attempts.is_aimed(fight, rules):
        return fight
    if answer.now.success:
        return _spent(fight, None)
    if way != BLOCK.key or not attempts.roll_to_hit(attempts.procedure_of(fight, rules)):
        return fight
    fight = fight.attempting(thrown=(answer.steps[-1].total,))
    return carried_on(fight, attempts.course_of(fight, rules), rules, told)
