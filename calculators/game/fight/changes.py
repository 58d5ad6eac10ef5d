"""Putting a changed fighter back into the fight. Every change goes through here, whatever caused it."""

from operator import attrgetter

from calculators.game.conditions import OWN, SENSES, Condition, rule_of, speed, taken_by
from calculators.game.creature import CASTING, DISARMED, IN_A_HOLD, PINNED, PINNING
from calculators.game.fight.creatures import can_act, figures_of
from calculators.game.fight.order import replanned
from calculators.game.fight.standing import why_out
from calculators.game.fight.state import DEAD, FLEEING, SPELL_LOST, STOOD_TO_CAST, Fight, Fighter, plain_attempt
from calculators.rules.book import Rules

_FIGURES_REST_ON = attrgetter("sheet", "hands", "conditions", "active", "armed")


def with_change(fight: Fight, now: Fighter, rules: Rules) -> Fight:
    """Return the fight with this changed fighter in it.

    Also apply all that follows for simultaneous turns, holds, attacks aimed at the fighter and the attacks that it has
    left.
    """
    was = fight.fighters[now.id]
    if now is was:
        return fight
    if now.away == was.away and _FIGURES_REST_ON(now) == _FIGURES_REST_ON(was):
        return fight.with_fighters(now)
    now = now._replace(
        conditions=tuple(
            [each if each in was.conditions else _dated(each, fight, now, rules) for each in now.conditions]
        )
    )
    place = _simultaneous_turn(fight, was, rules)
    if place:
        now = _keep_casting(was, now)
        gained = sorted(now.states - was.states - {OWN})
        fight = fight.with_turn(
            place, fight.order[place]._replace(simultaneous=(*fight.order[place].simultaneous, *gained))
        )
    elif now.has(DEAD):
        now = now._replace(conditions=(Condition(DEAD),))
    fight = fight.with_fighters(now)
    if now.away or why_out(now, rules) not in ("", why_out(was, rules)) or (now.has(DEAD) and not was.has(DEAD)):
        fight = _clear_aims_at(fight, now.id)
    if not can_act(now, rules):
        fight = without_wrestling_hold(fight, now.id)
    if fight.order and not now.is_down:
        if speed(figures_of(now, rules), rules) != speed(figures_of(was, rules), rules):
            fight = replanned(fight, now.id, rules, may_gain=True)
        elif (now.hands.held, now.sheet) != (was.hands.held, was.sheet) and not (place and now.has(DISARMED)):
            fight = replanned(fight, now.id, rules)
    return _release_broken_holds(fight, was, now, rules) if was.holds or was.has(PINNED) else fight


def without_wrestling_hold(fight: Fight, holder: int, held: int = 0) -> Fight:
    """Return the fight with this wrestler's hold ended: the one on `held`, or with 0, any."""
    for each in fight.fighters.values():
        for condition in each.conditions:
            if condition.by == holder and condition.key == IN_A_HOLD and held in (0, each.id):
                fight = fight.with_fighters(each.losing(IN_A_HOLD))
    return fight


def with_hold(fight: Fight, holder: int, held: int, is_so: bool, rules: Rules, holders_slot: str = "") -> Fight:
    """Return the fight with a hold begun or, if not `is_so`, ended.

    The holder and the one who is held each have their condition for just as long as any of their holds lasts.
    """
    holds = tuple([each for each in fight.fighters[holder].holds if each != held] + [held] * is_so)
    fight = fight.with_fighters(fight.fighters[holder]._replace(holds=holds))
    for who, key, has_it in ((holder, PINNING, bool(holds)), (held, PINNED, bool(fight.holders(held)))):
        fighter, gained = fight.fighters[who], Condition(key, slot=holders_slot * (key == PINNING))
        if has_it != fighter.has(key):
            fight = fight.with_fighters(fighter.gaining(gained) if has_it else fighter.losing(key))
    return _release_broken_holds(fight, fight.fighters[held], fight.fighters[held], rules) if is_so else fight


def _release_broken_holds(fight: Fight, was: Fighter, now: Fighter, rules: Rules) -> Fight:
    """End the fighter's holds that cannot last.

    A hold lasts while the holder can act, and while the one who is held is present and has its senses.
    """
    is_out = now.away or bool(taken_by(now.states, SENSES, rules))
    for held in was.holds if not (can_act(now, rules) and now.has(PINNING)) else ():
        fight = with_hold(fight, now.id, held, False, rules)
    for holder in fight.holders(now.id) if is_out or not now.has(PINNED) else ():
        fight = with_hold(fight, holder, now.id, False, rules)
    return fight


def _dated(condition: Condition, fight: Fight, fighter: Fighter, rules: Rules) -> Condition:
    """Return a new condition with the rounds that it needs. A brief one lasts until it has cost one turn."""
    if condition.key == FLEEING:
        return condition._replace(began=fight.round)
    if condition.until or not rule_of(condition.key, rules.book).brief:
        return condition
    coming = [fight.order[place] for place in fight.turns_to_come(fighter.id)]
    has_a_turn = not fight.order or any(turn.left or not turn.attacks for turn in coming)
    return condition._replace(until=fight.round + (not has_a_turn))


def _simultaneous_turn(fight: Fight, fighter: Fighter, rules: Rules) -> int:
    """Return the place of a turn that the fighter has yet to take at the same moment as the present one, or 0."""
    if not fight.order or fight.turn.kind or fight.turn.who == fighter.id:
        return 0
    for place in fight.turns_to_come(fighter.id):
        turn = fight.order[place]
        if turn.when == fight.turn.when and not turn.kind and (turn.simultaneous or can_act(fighter, rules)):
            return place
    return 0


def _keep_casting(was: Fighter, now: Fighter) -> Fighter:
    casting = [each for each in was.conditions if each.key == CASTING and now.has(SPELL_LOST)]
    return now.losing(SPELL_LOST, STOOD_TO_CAST).gaining(casting[0])._replace(used=was.used) if casting else now


def _clear_aims_at(fight: Fight, who: int) -> Fight:
    for place, turn in enumerate(fight.order[fight.at :], fight.at):
        if turn.attempt.target == who:
            fight = fight.with_turn(place, turn._replace(attempt=plain_attempt(0)))
    return fight
