"""The whole of a fight: `due` says what it waits for, and `apply` takes an event."""

from collections.abc import Callable
from functools import lru_cache

from calculators.game.conditions import ATTACKED, HEALING, Condition, taken_by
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
    resting,
    results,
    rounds,
    saves_and_powers,
    turns,
    uses,
)
from calculators.game.fight.actions import FLEE, action, plan_of
from calculators.game.fight.changes import with_change
from calculators.game.fight.creatures import can_act
from calculators.game.fight.events import Changed, Decision, Event, Happened, Noted, RoundBegan
from calculators.game.fight.objections import hindrance, objection, unused_power
from calculators.game.fight.standing import standing_against
from calculators.game.fight.state import (
    CHARMED,
    DEAD,
    DEFENCE,
    FLEEING,
    FOES,
    MORALE,
    PARTY,
    UNCONSCIOUS,
    Fight,
    Fighter,
    PendingEffect,
    RefusalError,
    Turn,
)
from calculators.game.fight.weapons import is_a_pick_up, shot_key, spares_topic
from calculators.game.hands import gripping
from calculators.game.manoeuvres.catalogue import ON_THE_BODY, STRIKE
from calculators.game.powers import TURNING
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
    if isinstance(event, events.Overruled):
        after = _apply_overruled(fight, event.event, rules, told)
    else:
        # For speed, the commonest events skip the search for an objection.
        is_plain = isinstance(event, _NEVER_OPPOSED) or (
            isinstance(event, _USUALLY_PLAIN) and not ((turn := fight.turn).kind or fight.fighters[turn.who].power)
        )
        if not is_plain and (against := objection(fight, event, rules)):
            raise against
        after = _dispatch(fight, event, rules, told)
    if fight.fighters is not after.fighters:
        told.append(Changed(fight.fighters, after.fighters))
        if after.round > fight.round:
            told.append(Noted("round_over", (fight.round,)))
    return after, tuple(told)


def after_event(fight: Fight, event: Event, rules: Rules) -> Fight:
    """Return the fight after the event, for a caller that does not ask what happened."""
    after, _ = apply(fight, event, rules)
    return after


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
            return turns.aimed(_require_no_throw_due(fight), event.target, rules, told)
        case events.RollAll():
            return _roll_all(fight, event.roll, rules, told)
        case events.DiceThrown():
            return _record_throw(fight, event.total, rules, told)
        case events.Begin():
            return _begin_round(fight, event, rules, told)
    after = _apply_turn_event(fight, event, rules, told) or _apply_fighter_event(fight, event, rules, told)
    return after or _apply_round_event(fight, event, rules)


def _begin_round(fight: Fight, event: events.Begin, rules: Rules, told: list[Happened]) -> Fight:
    if (
        fight.order
        or len(groups := rounds.unrolled(_require_no_throw_due(fight), rules)) != len(event.faces)
        or _is_empty(fight)
    ):
        raise RefusalError("already_rolled" if fight.order else "not_rolled" if fight.present else "nobody")
    totals = rounds.initiative_die(rules).totals
    for face in event.faces:
        _require_possible_total(totals, face)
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
            return _require_aim(fight, rules).with_attempt(fight.turn.attempt.afresh()._replace(manoeuvre=event.key))
        case events.SetSituation():
            fight = _require_aim(fight, rules).with_attempt(
                fight.turn.attempt.afresh()._replace(situation=event.situation)
            )
            return turns.guard_first(fight, rules, told)
        case events.ByHand() | events.Dealt() if fight.turn.attempt.manoeuvre not in ON_THE_BODY:
            raise RefusalError("no_damage")
        case events.ByHand():
            by_hand = not _require_aim(fight, rules).turn.attempt.by_hand
            return fight.with_attempt(fight.turn.attempt.afresh()._replace(by_hand=by_hand))
        case events.Dealt():
            fight = _note_hindrance(_require_aim(fight, rules), rules, told)
            fight = fight.with_attempt(
                fight.turn.attempt._replace(entered=event.points, landed=bool(event.points), by_hand=False, thrown=())
            )
            return results.advance_attempt(fight, attempts.course_of(fight, rules), rules, told)
        case events.Resolve() if fight.pending.targets:
            return saves_and_powers.advance_effect(fight, rules, told)
        case events.Resolve():
            return results.advance_attempt(_require_aim(fight, rules), attempts.course_of(fight, rules), rules, told)
        case events.Defend():
            return turns.defending(
                _require_aim(_require_no_throw_due(fight), rules),
                _require_can_act(fight, event.who, rules),
                event.manoeuvre,
                rules,
            )
        case events.FreeAttack():
            return turns.make_free_attack(
                _require_no_throw_due(fight), _require_can_act(fight, event.who, rules), event.target, rules
            )
        case events.Again():
            attacks = (*fight.turn.attacks[: fight.turn.made], fight.fighters[fight.turn.who].hands.main)
            return fight.with_turn(
                fight.at, fight.turn._replace(attacks=(*attacks, *fight.turn.attacks[fight.turn.made :]))
            )
        case events.StandUp():
            told.append(Noted("stands", (fight.fighters[fight.turn.who], event.half_move)))
            return turns.stood_up(_require_no_throw_due(fight), event.half_move, rules)
        case events.ArriveLater():
            who = _require_no_throw_due(fight).turn.who
            told.append(Noted("arrives_later", (fight.fighters[who].name,)))
            return _skip_lost_turns(
                order.replanned(fight.with_fighters(fight.fighters[who]._replace(delay=1)), who, rules), rules
            )
        case events.Hold():
            told.append(Noted("waits", (fight.fighters[fight.turn.who].name,)))
            return _skip_lost_turns(order.held(_require_no_throw_due(fight)), rules)
        case events.StartEffect() if event.pending.check and event.pending.targets == fight.pending.targets:
            return fight._replace(pending=event.pending)
        case events.StartEffect() if event.pending.targets:
            return saves_and_powers.advance_effect(
                _require_no_throw_due(fight)._replace(pending=event.pending), rules, told
            )
        case events.Use():
            return _use_power(fight, event, rules, told)
        case events.Tell():
            return _tell(fight, event, rules, told)
        case events.CheckMorale():
            if not (members := tuple([each.id for each in morale.checking(fight, fight.fighters[event.who], rules)])):
                raise RefusalError("no_morale")
            return _require_no_throw_due(fight)._replace(pending=PendingEffect(members, check=MORALE))
        case events.StartEffect():
            return fight._replace(pending=PendingEffect())
    return None


def _use_power(fight: Fight, event: events.Use, rules: Rules, told: list[Happened], overruled: bool = False) -> Fight:
    if not event.targets:
        raise RefusalError("no_targets")
    pending = PendingEffect(event.targets, by=event.who, powers=(event.power,), overruled=overruled)
    uses.power_of(fight.fighters[event.who], event.power, rules)
    return saves_and_powers.advance_effect(_require_no_throw_due(fight)._replace(pending=pending), rules, told)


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


def _apply_fighter_event(fight: Fight, event: Event, rules: Rules, told: list[Happened]) -> Fight | None:
    fighters = fight.fighters
    match event:
        case events.Hurt():
            now = health.after_moment(fighters[event.who], ATTACKED, rules)
            now = health.hurt(now, event.points, rules, event.points * event.temporary, event.burning)
        case events.PoisonWorks():
            now = health.poisoned_by(
                fighters[event.who], fighters[event.who].conditions[event.place], fight.round, rules
            )
        case events.StepOut():
            inside = fighters[event.who].conditions[event.place]
            outside = fight.timed(inside._replace(lingers=0), inside.lingers)
            now = fighters[event.who].gaining(outside._replace(until=min(outside.until, inside.until)))
        case events.Finish():
            now = health.afflicted(fighters[event.who], Condition(DEAD), rules)
        case events.Heal() if taken_by(fighters[event.who].states, HEALING, rules):
            raise RefusalError("no_healing", fighters[event.who].name)
        case events.Heal():
            cure = health.healed if fighters[event.who].has(DEAD) else health.cured
            now = cure(_revived(fighters[event.who]), event.points, rules)
        case events.SetHitPoints():
            now = (health.with_maximum if event.maximum else health.set_to)(
                _revived(fighters[event.who]), event.points, rules
            )
        case events.Bind():
            fight = turns.with_round_spent(_require_no_throw_due(fight), event.by, rules) if event.by else fight
            now = health.wounds_bound(fighters[event.who])
        case events.Give():
            now = fighters[event.who]
            for condition in event.conditions:
                now = health.afflicted(now, condition, rules)
        case events.Relieve():
            now = health.relieved(fighters[event.who], [event.condition], rules)
        case events.EditCard():
            now = _with_card(fighters[event.fighter.id], event.fighter, rules)
        case events.Switch():
            now = fighters[event.who]._replace(active=tuple(sorted({*fighters[event.who].active} ^ {event.key})))
        case events.ChangeSides():
            # A charm that makes one change sides has done its work, and the DM now plays the victim.
            now = (
                fighters[event.who].losing(CHARMED)._replace(side=FOES if fighters[event.who].side == PARTY else PARTY)
            )
        case events.Leave():
            fight = fight._replace(pending=PendingEffect()) if event.who in fight.pending.targets else fight
            now = (
                fighters[event.who].gaining(Condition(FLEEING))
                if fighters[event.who].plan == FLEE
                else fighters[event.who]
            )
            return _skip_lost_turns(with_change(fight, now._replace(away=True), rules), rules)
        case events.Draw():
            fight = _require_no_throw_due(fight) if fight.order and fight.turn.who == event.who else fight
            if fight.rules and is_a_pick_up(fighters[event.who], event.slot):
                told.append(Noted("picks_up", (fighters[event.who].name,)))
            after = turns.drawn(fight, event.who, event.slot, event.thrown, rules)
            return _skip_lost_turns(after, rules) if after.order != fight.order else after
        case events.ToggleArmed():
            alike = [each for each in fight.present if each.group_id == fighters[event.who].group_id]
            return fight.with_fighters(*(each._replace(armed=not fighters[event.who].armed) for each in alike))
        case _:
            return None
    return with_change(fight, now, rules)


def _apply_round_event(fight: Fight, event: Event, rules: Rules) -> Fight:
    match event:
        case events.Initiative():
            _require_possible_total(rounds.initiative_die(rules).totals, event.face)
            return rounds.with_die(fight, event.who, event.face, rules)
        case events.Announce():
            now = fight.fighters[event.who]._replace(plan=event.plan, casting_time=event.casting_time, item=event.item)
            return _skip_lost_turns(rounds.announced(fight, now._replace(power=""), rules), rules)
        case events.Ready():
            power = uses.power_of(now := fight.fighters[event.who], event.power, rules)
            return _skip_lost_turns(rounds.announced(fight, uses.announcing(now, power, rules), rules), rules)
        case events.Reorder():
            if fight.turn.kind == DEFENCE:
                raise RefusalError("throw_due")
            return _skip_lost_turns(order.moved(_require_no_throw_due(fight), event.who, event.by), rules)
        case events.Join():
            return rounds.joined(fight, event.fighters, rules)
        case events.Surprise():
            return rounds.surprised(fight, event.side, event.is_so)
        case events.SurpriseDice():
            return rounds.surprise_rolled(fight, {PARTY: event.party, FOES: event.foes}, rules)
        case events.Scene():
            return fight._replace(light=event.light, weather=event.weather, shared=event.shared)
        case events.SwitchRules():
            if fight.order:
                raise RefusalError("already_rolled")
            return fight.with_fighters(*(each.for_a_new_round() for each in fight.present))._replace(rules=event.to)
        case events.End():
            return resting.ended(fight, rules)
        case events.Rest():
            return resting.rested(fight, event.how, rules)
    raise TypeError(event)


def _record_throw(fight: Fight, total: int, rules: Rules, told: list[Happened]) -> Fight:
    if isinstance(asked := due(fight, rules), Throw):
        _require_possible_total(asked.dice.totals, total)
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
    course = attempts.course_of(_note_hindrance(_require_aim(fight, rules), rules, told), rules)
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
    attack = attempts.course_of(_note_hindrance(_require_aim(fight, rules), rules, told), rules)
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


def _require_no_throw_due(fight: Fight) -> Fight:
    if fight.pending.targets or (fight.order and fight.order[fight.at].attempt.is_under_way and fight.turn.left):
        raise RefusalError("throw_due")
    return fight


def _require_aim(fight: Fight, rules: Rules) -> Fight:
    if not attempts.is_aimed(fight, rules):
        raise RefusalError("no_attempt")
    return fight


def _note_hindrance(fight: Fight, rules: Rules, told: list[Happened]) -> Fight:
    """Note that the DM overrules a condition that ties up the weapon, if there is one, and return the fight.

    The screen warns of such a condition, so to roll anyway is to overrule it.
    """
    turn = fight.order[fight.at]
    actor = fight.fighters[turn.who]
    if (actor.conditions or actor.used) and not turn.attempt.is_under_way and (key := hindrance(fight, rules)):
        told.append(Noted("hindered", (fight.fighters[fight.turn.who].name, key), True))
    return fight


def _require_can_act(fight: Fight, who: int, rules: Rules) -> int:
    if not can_act(fight.fighters[who], rules):
        raise RefusalError("cannot_act", fight.fighters[who].name)
    return who


def _require_possible_total(totals: range, total: int) -> None:
    if total not in totals:
        raise RefusalError("no_such_face", totals[0], totals[-1], total)


def _skip_lost_turns(fight: Fight, rules: Rules) -> Fight:
    """Move the fight on past any turns that cannot be taken."""
    return rounds.onward(fight, fight.at, rules) if fight.order else fight


def _revived(fighter: Fighter) -> Fighter:
    """Return the fighter unconscious if it was dead, since the DM has overruled its death."""
    return fighter.losing(DEAD).gaining(Condition(UNCONSCIOUS)) if fighter.has(DEAD) else fighter


def _with_card(was: Fighter, edited: Fighter, rules: Rules) -> Fighter:
    now = was._replace(name=edited.name, card=edited.card, sheet=edited.sheet, answers=edited.answers)
    # A count of ammunition that has been edited is what is left now.
    counts = [slot for slot in edited.sheet.weapons if was.card.get(shot_key(slot)) == edited.card.get(shot_key(slot))]
    keys = (TURNING, *(each.key for each in edited.sheet.powers), *map(shot_key, counts))
    now = now._replace(used=tuple([key for key in was.used if key in keys]), power=was.power * (was.power in keys))
    now = now._replace(
        hands=gripping(now.sheet, was.hands, was.hands.main if was.sheet.weapons else "", rules, was.hands.thrown)
    )
    for key in dict.fromkeys(each.key for each in edited.conditions):
        now = health.afflicted(now, Condition(key), rules)
    full = edited.sheet.body.hit_points
    return health.with_maximum(now, full, rules) if full and full != was.sheet.body.hit_points else now
