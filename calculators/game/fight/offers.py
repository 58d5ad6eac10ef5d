"""What may be done besides what is due. The fight has no map, so what turns on position is offered, and never asked."""

from calculators.game.creature import CHARGE, PRONE
from calculators.game.fight import attempts, morale
from calculators.game.fight.actions import FLEE, MOVE, action, plan_of
from calculators.game.fight.creatures import acting_fighter, can_act, figures_of
from calculators.game.fight.events import (
    ArriveLater,
    Bind,
    CheckMorale,
    Defend,
    Event,
    Finish,
    FreeAttack,
    Hold,
    PoisonWorks,
    Reorder,
    StandUp,
)
from calculators.game.fight.objections import objection
from calculators.game.fight.standing import opponents, standing_against
from calculators.game.fight.state import DEFENCE, DYING, FLEEING, HELD, MOVED, PARTY, UNCONSCIOUS, Fight, Fighter
from calculators.game.fight.turns import draws_a_free_attack
from calculators.game.manoeuvres.catalogue import DEFENCES, ON_THE_BODY
from calculators.rules.book import Rules


def offers(fight: Fight, rules: Rules) -> list[Event]:
    """Return the optional events that the rules allow now, with the likeliest of each kind first."""
    if not fight.order or fight.pending.targets or fight.turn.attempt.thrown or fight.turn.attempt.landed:
        return []
    if (turn := fight.turn).kind == DEFENCE:
        return []
    actor = acting_fighter(fight, turn, rules)
    waiting = dict.fromkeys(each.who for each in fight.order[fight.at + 1 :] if each.kind == HELD and each.left)
    found: list[Event] = [Reorder(who) for who in waiting if who != actor.id and can_act(fight.fighters[who], rules)]
    if can_act(actor, rules) and not turn.is_extra:
        found += [
            *_actor_options(fight, actor, rules),
            *_parting_blows(fight, actor, rules),
            *_free_attacks(fight, actor, rules),
        ]
    if attempts.is_aimed(fight, rules) and turn.attempt.manoeuvre in ON_THE_BODY:
        side = fight.fighters[turn.attempt.target].side
        able = [each for each in fight.present if each.side == side and each.id != actor.id and can_act(each, rules)]
        able = [each for each in able if each.id == turn.attempt.target or not rules.tactics]
        able.sort(key=lambda each: each.id != turn.attempt.target)
        found += [Defend(each.id, manoeuvre.key) for each in able for manoeuvre in DEFENCES if manoeuvre.exists(rules)]
    return [each for each in found if not objection(fight, each, rules)]


def upkeep(fight: Fight, rules: Rules) -> list[Event]:
    """Return the events that have come due in anyone's turn: a slow poison, a morale check or finishing off a troll."""
    if fight.pending.targets or (fight.order and fight.turn.attempt.is_under_way):
        return []
    # Tactics checks morale only once the round is over.
    groups = {(each.group_id, each.side): each for each in fight.present if not (rules.tactics and fight.order)}
    found: list[Event] = [CheckMorale(each.id) for each in groups.values() if morale.causes(fight, each, rules)]
    for each in fight.present:
        found += [
            PoisonWorks(each.id, place) for place, one in enumerate(each.conditions) if 0 < one.due <= fight.round
        ]
        if each.sheet.body.regeneration and each.has(UNCONSCIOUS) and not standing_against(fight, PARTY, rules):
            found.append(Finish(each.id))
    return found


def _actor_options(fight: Fight, actor: Fighter, rules: Rules) -> list[Event]:
    turn, found = fight.turn, list[Event]()
    if actor.has(PRONE):
        found += [StandUp(), *([StandUp(half_move=True)] if rules.tactics and not actor.half_moved else [])]
    found += [Bind(each.id, actor.id) for each in fight.present if each.side == actor.side and each.has(DYING)]
    if rules.tactics and plan_of(actor, rules) in (CHARGE, MOVE) and not (actor.made_announced_attack or actor.delay):
        found.append(ArriveLater())
    if turn.left and turn.kind in ("", MOVED) and any(each.who != actor.id for each in fight.order[fight.at :]):
        found.append(Hold())
    return found


def _parting_blows(fight: Fight, actor: Fighter, rules: Rules) -> list[Event]:
    """Return the free attacks on those who have broken and run this round, by the actor and by their opponents."""
    routed = [
        each
        for each in fight.present
        if each.plan != FLEE
        and not each.is_down
        and any(one.began == fight.round for one in each.conditions if one.key == FLEEING)
    ]
    return [
        FreeAttack(who, each.id)
        for each in routed
        for who in dict.fromkeys(
            [one.id for one in (actor, *opponents(fight, each, rules)) if one.side != each.side and can_act(one, rules)]
        )
    ]


def _free_attacks(fight: Fight, actor: Fighter, rules: Rules) -> list[Event]:
    """Return the free attacks that the actor draws.

    A manoeuvre or a bare fist draws one from its target. A shot or a move draws one from any foe, and those engaged
    with the actor come first.
    """
    attempt, plan = fight.turn.attempt, plan_of(actor, rules)
    foes = [each for each in fight.present if each.side != actor.side and can_act(each, rules)]
    if attempts.is_aimed(fight, rules) and draws_a_free_attack(fight, rules):
        return [FreeAttack(each.id, actor.id) for each in foes if each.id == attempt.target]
    shoots = fight.turn.left and figures_of(actor, rules).weapon.missile
    moves = action(plan).provokes and not actor.made_announced_attack
    if not (plan == FLEE or (rules.tactics and (shoots or moves))):
        return []
    foes.sort(key=lambda each: (each.last_target != actor.id, each.id != attempt.target))
    if plan == CHARGE and not shoots:
        # A charge leaves only those whom the charger was fighting, and never the one that it makes for.
        foes = [each for each in foes if each.last_target == actor.id and each.id != attempt.target]
    return [FreeAttack(each.id, actor.id) for each in foes]
