"""The whole of a fight: `due` says what it waits for, and `apply` takes an event."""

from collections.abc import Callable
from functools import lru_cache

from calculators.game.conditions import Condition
from calculators.game.creature import CASTING, PARRYING
from calculators.game.dice import Dice
from calculators.game.fight import (
    attempts,
    events,
    health,
    interruptions,
    morale,
    order,
    questions,
    results,
    rounds,
    saves_and_powers,
    turns,
    uses,
)
from calculators.game.fight.actions import FLEE, action, plan_of
from calculators.game.fight.changes import with_change
from calculators.game.fight.edits import apply_fighter_event, apply_round_event
from calculators.game.fight.events import Changed, Decision, Event, Happened, Noted, RoundBegan
from calculators.game.fight.objections import hindrance, objection, unused_power
from calculators.game.fight.requirements import (
    require_aim,
    require_can_act,
    require_no_throw_due,
    require_possible_total,
)
from calculators.game.fight.rounds import skip_lost_turns
from calculators.game.fight.standing import standing_against
from calculators.game.fight.state import (
    DEAD,
    DEFENCE,
    FLEEING,
    MORALE,
    Fight,
    Fighter,
    PendingEffect,
    RefusalError,
    Turn,
)
from calculators.game.fight.weapons import spares_topic
from calculators.game.manoeuvres.catalogue import ON_THE_BODY, STRIKE
from calculators.game.procedure import Throw
from calculators.rules.book import Rules

_NEVER_OPPOSED = (events.RollAll, events.DiceThrown, events.Begin)
_USUALLY_PLAIN = (events.Next, events.Aim)
_NEXT, _BEGIN = Decision("next", (events.Next(),)), Decision("begin", (events.Begin(),))
_RESOLVE = Decision("resolve", (events.Resolve(),))


def due(fight: Fight, rules: Rules) -> Throw | Decision:
    """Return what the fight waits for: a throw, or a decision that carries it on.

    `offers` has what else may be done.
    """
    if fight.pending.targets:
        if doubts := saves_and_powers.doubts(fight, rules):
            return Decision("question", questions.choices(fight, doubts[0], rules))
        course = saves_and_powers.course_of(fight, rules)
        return _RESOLVE if isinstance(course, list) else course.throw
    if not (order := fight.order):
        if _first_without_initiative(fight):
            return rounds.initiative_throw(rules.book)
        return Decision("join") if _is_empty(fight) else _BEGIN
    turn = order[fight.at]
    if interruption := interruptions.die_due(fight, rules):
        return interruption
    actor, attempt = attempts.able_actor(fight, turn, rules), turn.attempt
    if not actor:
        return Decision("power", (events.Announce(turn.who, STRIKE.key),)) if unused_power(fight, rules) else _NEXT
    if not (attempt.target and (len(turn.attacks) > turn.made or attempts.has_aim(turn))):
        has_attacks = len(turn.attacks) > turn.made
        return _target_decision(
            *(standing_against(fight, actor.side, rules) if has_attacks else fight.holders(turn.who))
        )
    if not attempt.is_under_way and (doubts := questions.about_attack(actor, fight.fighters[attempt.target], rules)):
        return Decision("question", questions.choices(fight, doubts[0], rules))
    if attempt.by_hand:
        return Decision("damage", (events.Dealt(0), events.Dealt(1)))
    now = attempts.course_of(fight, rules).now
    return now if isinstance(now, Throw) else _RESOLVE


def apply(fight: Fight, event: Event, rules: Rules) -> tuple[Fight, tuple[Happened, ...]]:
    """Return the fight after the event, and what happened. A `RefusalError` says why it cannot be done."""
    told: list[Happened] = []
    after = _applied(fight, event, rules, told)
    if fight.fighters is not after.fighters:
        told.append(Changed(fight.fighters, after.fighters))
        if after.round > fight.round:
            told.append(Noted("round_over", (fight.round,)))
    return after, tuple(told)


def after_event(fight: Fight, event: Event, rules: Rules) -> Fight:
    """Return the fight after the event, for a caller that does not ask what happened."""
    return _applied(fight, event, rules, [])


def _applied(fight: Fight, event: Event, rules: Rules, told: list[Happened]) -> Fight:
    kind = type(event)
    if kind in _USUALLY_PLAIN and not ((turn := fight.turn).kind or fight.fighters[turn.who].power):
        # For speed, the commonest events skip the search for an objection.
        return _dispatch(fight, event, rules, told)
    if isinstance(event, events.Overruled):
        return _apply_overruled(fight, event.event, rules, told)
    if kind not in _NEVER_OPPOSED and (against := objection(fight, event, rules)):
        raise against
    return _dispatch(fight, event, rules, told)


@lru_cache(maxsize=256)
def _target_decision(*standing: int) -> Decision:
    return Decision("target", (*map(events.Aim, standing), *_NEXT.events))


def _apply_overruled(fight: Fight, event: Event, rules: Rules, told: list[Happened]) -> Fight:
    if against := objection(fight, event, rules):
        told.append(Noted(against.key, against.about, True))
    if isinstance(event, events.Use):
        return _use_power(fight, event, rules, told, bool(against and against.key == "immune"))
    return _dispatch(fight, event, rules, told)


def _dispatch(fight: Fight, event: Event, rules: Rules, told: list[Happened]) -> Fight:
    match event:
        case events.Next():
            return _end_turn(fight, rules, told)
        case events.Aim():
            return turns.aimed(require_no_throw_due(fight), event.target, rules, told)
        case events.RollAll():
            return _roll_all(fight, event.roll, rules, told)
        case events.DiceThrown():
            return _record_throw(fight, event.total, rules, told)
        case events.Begin():
            return _begin_round(fight, event, rules, told)
    after = _apply_turn_event(fight, event, rules, told) or apply_fighter_event(fight, event, rules, told)
    return after or apply_round_event(fight, event, rules)


def _begin_round(fight: Fight, event: events.Begin, rules: Rules, told: list[Happened]) -> Fight:
    if (
        fight.order
        or len(groups := rounds.unrolled(require_no_throw_due(fight), rules)) != len(event.faces)
        or _is_empty(fight)
    ):
        raise RefusalError("already_rolled" if fight.order else "not_rolled" if fight.present else "nobody")
    totals = rounds.initiative_die(rules).totals
    for face in event.faces:
        require_possible_total(totals, face)
    fight = fight.with_fighters(
        *[each._replace(die=face) for group, face in zip(groups, event.faces, strict=True) for each in group]
    )
    told.append(RoundBegan(fight := rounds.readied(fight, rules)))
    return rounds.ordered(fight, rules)


def _apply_turn_event(fight: Fight, event: Event, rules: Rules, told: list[Happened]) -> Fight | None:
    match event:
        case events.ChooseManoeuvre() if fight.turn.kind == DEFENCE:
            raise RefusalError("defending")
        case events.ChooseManoeuvre():
            return require_aim(fight, rules).with_attempt(fight.turn.attempt.afresh()._replace(manoeuvre=event.key))
        case events.SetSituation():
            fight = require_aim(fight, rules).with_attempt(
                fight.turn.attempt.afresh()._replace(situation=event.situation)
            )
            return turns.guard_first(fight, rules, told)
        case events.ByHand() | events.Dealt() if fight.turn.attempt.manoeuvre not in ON_THE_BODY:
            raise RefusalError("no_damage")
        case events.ByHand():
            by_hand = not require_aim(fight, rules).turn.attempt.by_hand
            return fight.with_attempt(fight.turn.attempt.afresh()._replace(by_hand=by_hand))
        case events.Dealt():
            fight = _note_hindrance(require_aim(fight, rules), rules, told)
            fight = fight.with_attempt(
                fight.turn.attempt._replace(entered=event.points, landed=bool(event.points), by_hand=False, thrown=())
            )
            return results.advance_attempt(fight, attempts.course_of(fight, rules), rules, told)
        case events.Resolve() if fight.pending.targets:
            return saves_and_powers.advance_effect(fight, rules, told)
        case events.Resolve():
            return results.advance_attempt(require_aim(fight, rules), attempts.course_of(fight, rules), rules, told)
        case events.Defend():
            return turns.defending(
                require_aim(require_no_throw_due(fight), rules),
                require_can_act(fight, event.who, rules),
                event.manoeuvre,
                rules,
            )
        case events.FreeAttack():
            return turns.make_free_attack(
                require_no_throw_due(fight), require_can_act(fight, event.who, rules), event.target, rules
            )
        case events.Again():
            attacks = (*fight.turn.attacks[: fight.turn.made], fight.fighters[fight.turn.who].hands.main)
            return fight.with_turn(
                fight.at, fight.turn._replace(attacks=(*attacks, *fight.turn.attacks[fight.turn.made :]))
            )
        case events.StandUp():
            told.append(Noted("stands", (fight.fighters[fight.turn.who], event.half_move)))
            return turns.stood_up(require_no_throw_due(fight), event.half_move, rules)
        case events.ArriveLater():
            who = require_no_throw_due(fight).turn.who
            told.append(Noted("arrives_later", (fight.fighters[who].name,)))
            return skip_lost_turns(
                order.replanned(fight.with_fighters(fight.fighters[who]._replace(delay=1)), who, rules), rules
            )
        case events.Hold():
            told.append(Noted("waits", (fight.fighters[fight.turn.who].name,)))
            return skip_lost_turns(order.held(require_no_throw_due(fight)), rules)
        case events.StartEffect() if event.pending.check and event.pending.targets == fight.pending.targets:
            return fight._replace(pending=event.pending)
        case events.StartEffect() if event.pending.targets:
            return saves_and_powers.advance_effect(
                require_no_throw_due(fight)._replace(pending=event.pending), rules, told
            )
        case events.Use():
            return _use_power(fight, event, rules, told)
        case events.Tell():
            return _tell(fight, event, rules, told)
        case events.CheckMorale():
            if not (members := tuple([each.id for each in morale.checking(fight, fight.fighters[event.who], rules)])):
                raise RefusalError("no_morale")
            return require_no_throw_due(fight)._replace(pending=PendingEffect(members, check=MORALE))
        case events.StartEffect():
            return fight._replace(pending=PendingEffect())
    return None


def _use_power(fight: Fight, event: events.Use, rules: Rules, told: list[Happened], overruled: bool = False) -> Fight:
    if not event.targets:
        raise RefusalError("no_targets")
    pending = PendingEffect(event.targets, by=event.who, powers=(event.power,), overruled=overruled)
    uses.power_of(fight.fighters[event.who], event.power, rules)
    return saves_and_powers.advance_effect(require_no_throw_due(fight)._replace(pending=pending), rules, told)


def _tell(fight: Fight, event: events.Tell, rules: Rules, told: list[Happened]) -> Fight:
    """Remember an answer for all of a kind, and carry on with any effect that was waiting for it."""
    fighter = fight.fighters[event.who]
    alike = [each for each in fight.fighters.values() if each.group_id == fighter.group_id]
    fight = fight.with_fighters(*(questions.with_answer(each, event.topic, event.answer) for each in alike))
    for slot in fighter.hands.dropped:
        if event.topic == spares_topic(slot):
            fight = fight.with_fighters(turns.with_another_to_throw(fight.fighters[event.who], slot, rules))
    if not fight.pending.targets:
        return fight
    return saves_and_powers.advance_effect(fight._replace(pending=fight.pending._replace(thrown=())), rules, told)


def _record_throw(fight: Fight, total: int, rules: Rules, told: list[Happened]) -> Fight:
    if isinstance(asked := due(fight, rules), Throw):
        require_possible_total(asked.dice.totals, total)
        if asked.key in (interruptions.BEHAVIOUR, interruptions.STRAY):
            return interruptions.after_die(fight, total, rules, told)
    elif asked.key == "question":
        raise RefusalError("question_due")
    elif fight.order and fight.turn.attempt.by_hand:
        return _record_throw(fight.with_attempt(fight.turn.attempt._replace(by_hand=False)), total, rules, told)
    if fight.pending.targets:
        pending = fight.pending._replace(thrown=(*fight.pending.thrown, total))
        return saves_and_powers.advance_effect(fight._replace(pending=pending), rules, told)
    if not fight.order and (who := _first_without_initiative(fight)):
        return rounds.with_die(fight, who, total, rules)
    course = attempts.course_of(_note_hindrance(require_aim(fight, rules), rules, told), rules)
    if isinstance(course.now, Throw):
        course = attempts.ending_if_dropped(fight, course.after(total))
    if isinstance(course.now, Throw):
        return fight.with_attempt(fight.turn.attempt._replace(thrown=course.totals))
    return results.advance_attempt(fight, course, rules, told)


def _roll_all(fight: Fight, roll: Callable[[Dice], int], rules: Rules, told: list[Happened]) -> Fight:
    if fight.pending.targets:
        while not isinstance(course := saves_and_powers.course_of(fight, rules), list):
            fight = fight._replace(
                pending=fight.pending._replace(thrown=(*fight.pending.thrown, roll(course.throw.dice)))
            )
        return saves_and_powers.advance_effect(fight, rules, told)
    if interruption := interruptions.die_due(fight, rules):
        return interruptions.after_die(fight, roll(interruption.dice), rules, told)
    attack = attempts.course_of(_note_hindrance(require_aim(fight, rules), rules, told), rules)
    while isinstance(attack.now, Throw):
        attack = attempts.ending_if_dropped(fight, attack.after(roll(attack.now.dice)))
    return results.advance_attempt(fight, attack, rules, told)


def _end_turn(fight: Fight, rules: Rules, told: list[Happened]) -> Fight:
    if fight.pending.targets:
        raise RefusalError("throw_due")
    turn = fight.turn
    if (turn.attempt.thrown or turn.attempt.landed) and attempts.is_aimed(fight, rules):
        course, place = attempts.course_of(fight, rules), fight.at
        if turn.attempt.by_hand or not attempts.may_skip(fight, course):
            raise RefusalError("throw_due")
        fight = results.concluded(fight, attempts.skipping(course), rules, told)
        told.append(Noted("no_knockdown"))
        if fight.at != place or fight.pending.targets or not fight.order:
            return fight
        turn = fight.turn
    actor = fight.fighters[turn.who]
    if not 0 < len(turn.attacks) == turn.made or (actor.conditions and actor.has(CASTING)):
        fight = _finish_unused_turn(fight, turn, actor, rules, told)
    return rounds.onward(fight, fight.at + 1, rules)


def _finish_unused_turn(fight: Fight, turn: Turn, actor: Fighter, rules: Rules, told: list[Happened]) -> Fight:
    """Use up what is left of a turn: its unused attacks, or an action that is not an attack."""
    if turn.left and rounds.is_taken(fight, turn, rules):
        told.append(Noted("unused", (actor.name, turn.left)))
    if turn.is_extra:
        return fight
    plan = plan_of(actor, rules)
    is_done = actor.has(CASTING) if plan == CASTING else not (action(plan).attacks or plan == PARRYING)
    if is_done and not actor.made_announced_attack and rounds.is_taken(fight, turn, rules):
        told += [] if plan == FLEE else [Noted("did", (actor,))]
        actor = health.spending(actor, actor.power)
        actor = actor.gaining(Condition(FLEEING)) if plan == FLEE else actor
    return with_change(fight, health.done_casting(actor, rules)._replace(spent=actor.spent + turn.left), rules)


def _is_empty(fight: Fight) -> bool:
    return all(each.away for each in fight.fighters.values())


def _first_without_initiative(fight: Fight) -> int:
    for each in fight.fighters.values():
        if not (each.die or each.away or (each.conditions and each.has(DEAD))):
            return each.id
    return 0


def _note_hindrance(fight: Fight, rules: Rules, told: list[Happened]) -> Fight:
    """Note that the DM overrules a condition that ties up the weapon, if there is one, and return the fight.

    The screen warns of such a condition, so to roll anyway is to overrule it.
    """
    turn = fight.order[fight.at]
    actor = fight.fighters[turn.who]
    if (actor.conditions or actor.used) and not turn.attempt.is_under_way and (key := hindrance(fight, rules)):
        told.append(Noted("hindered", (fight.fighters[fight.turn.who].name, key), True))
    return fight
