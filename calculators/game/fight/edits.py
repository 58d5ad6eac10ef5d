"""Events that change a fighter or the whole fight, and need no turn."""

from calculators.game.conditions import ATTACKED, HEALING, Condition, taken_by
from calculators.game.fight import events, health, order, resting, rounds, turns, uses
from calculators.game.fight.actions import FLEE
from calculators.game.fight.changes import with_change
from calculators.game.fight.events import Event, Happened, Noted
from calculators.game.fight.requirements import require_no_throw_due, require_possible_total
from calculators.game.fight.rounds import skip_lost_turns
from calculators.game.fight.state import (
    CHARMED,
    DEAD,
    DEFENCE,
    FLEEING,
    FOES,
    PARTY,
    UNCONSCIOUS,
    Fight,
    Fighter,
    PendingEffect,
    RefusalError,
)
from calculators.game.fight.weapons import is_a_pick_up, shot_key
from calculators.game.hands import gripping
from calculators.game.powers import TURNING
from calculators.rules.book import Rules


def apply_fighter_event(fight: Fight, event: Event, rules: Rules, told: list[Happened]) -> Fight | None:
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
            fight = turns.with_round_spent(require_no_throw_due(fight), event.by, rules) if event.by else fight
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
        case events.Leave() if fight.order and fight.turn.kind == DEFENCE:
            raise RefusalError("defending")
        case events.Leave():
            fight = fight._replace(pending=PendingEffect()) if event.who in fight.pending.targets else fight
            now = (
                fighters[event.who].gaining(Condition(FLEEING))
                if fighters[event.who].plan == FLEE
                else fighters[event.who]
            )
            return skip_lost_turns(with_change(fight, now._replace(away=True), rules), rules)
        case events.Draw():
            fight = require_no_throw_due(fight) if fight.order and fight.turn.who == event.who else fight
            if fight.rules and is_a_pick_up(fighters[event.who], event.slot):
                told.append(Noted("picks_up", (fighters[event.who].name,)))
            after = turns.drawn(fight, event.who, event.slot, event.thrown, rules)
            return skip_lost_turns(after, rules) if after.order != fight.order else after
        case events.ToggleArmed():
            alike = [each for each in fight.present if each.group_id == fighters[event.who].group_id]
            return fight.with_fighters(*(each._replace(armed=not fighters[event.who].armed) for each in alike))
        case _:
            return None
    return with_change(fight, now, rules)


def apply_round_event(fight: Fight, event: Event, rules: Rules) -> Fight:
    match event:
        case events.Initiative():
            require_possible_total(rounds.initiative_die(rules).totals, event.face)
            return rounds.with_die(fight, event.who, event.face, rules)
        case events.Announce():
            now = fight.fighters[event.who]._replace(plan=event.plan, casting_time=event.casting_time, item=event.item)
            return skip_lost_turns(rounds.announced(fight, now._replace(power=""), rules), rules)
        case events.Ready():
            power = uses.power_of(now := fight.fighters[event.who], event.power, rules)
            return skip_lost_turns(rounds.announced(fight, uses.announcing(now, power, rules), rules), rules)
        case events.Reorder():
            if fight.turn.kind == DEFENCE:
                raise RefusalError("throw_due")
            return skip_lost_turns(order.moved(require_no_throw_due(fight), event.who, event.by), rules)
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


def _revived(fighter: Fighter) -> Fighter:
    """Return the fighter unconscious if it was dead, since the DM has overruled its death."""
    return fighter.losing(DEAD).gaining(Condition(UNCONSCIOUS)) if fighter.has(DEAD) else fighter


def _with_card(was: Fighter, edited: Fighter, rules: Rules) -> Fighter:
    now = was._replace(name=edited.name, card=edited.card, sheet=edited.sheet, answers=edited.answers)
    # A count of ammunition or of uses that has been edited is what is left now.
    had = {each.key: each.uses for each in was.sheet.powers}
    counts = [slot for slot in edited.sheet.weapons if was.card.get(shot_key(slot)) == edited.card.get(shot_key(slot))]
    keys = (
        TURNING,
        *(each.key for each in edited.sheet.powers if each.uses == had.get(each.key)),
        *map(shot_key, counts),
    )
    has_power = was.power in (TURNING, *(each.key for each in edited.sheet.powers))
    now = now._replace(used=tuple([key for key in was.used if key in keys]), power=was.power * has_power)
    now = now._replace(
        hands=gripping(now.sheet, was.hands, was.hands.main if was.sheet.weapons else "", rules, was.hands.thrown)
    )
    for key in dict.fromkeys(each.key for each in edited.conditions):
        now = health.afflicted(now, Condition(key), rules)
    full = edited.sheet.body.hit_points
    return health.with_maximum(now, full, rules) if full and full != was.sheet.body.hit_points else now
