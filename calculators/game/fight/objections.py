"""What the rules have against an event. The DM may overrule each of these."""

from calculators.game.conditions import WEAPON, taken_by
from calculators.game.creature import PARRYING, PRONE
from calculators.game.fight import attempts, events, uses
from calculators.game.fight.actions import FLEE, NO_MOVE, action, announced_manoeuvres, plan_of
from calculators.game.fight.creatures import acting_fighter, can_act, figures_of
from calculators.game.fight.state import DEAD, FREE, SPELL_LOST, Fight, Fighter, ObjectionError
from calculators.game.fight.turns import defending, free_attacks_allowed
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.manoeuvres.holds import BREAK_FREE
from calculators.game.manoeuvres.manoeuvre import is_polearm
from calculators.game.manoeuvres.parrying import BLOCK, PARRY
from calculators.game.powers import caster_level
from calculators.rules.book import Rules


def objection(fight: Fight, event: events.Event, rules: Rules) -> ObjectionError | None:
    match event:
        case events.Aim() if fight.turn.kind == FREE:
            return _object_to_second_free_attack(fight, fight.fighters[fight.turn.who], event.target, rules)
        case events.Announce() if fight.order:
            return _object_to_late_plan(fight, fight.fighters[event.who], event.plan, rules)
        case events.Ready() | events.Use():
            return _object_to_power(fight, event, rules)
        case events.Give() if any(each.key in fight.fighters[event.who].sheet.immune for each in event.conditions):
            return ObjectionError("immune", fight.fighters[event.who].name)
        case events.ChooseManoeuvre():
            return _object_to_manoeuvre(fight, event.key, rules)
        case events.SetSituation() if event.situation.attackers > len(attempts.helpers(fight, rules)) + 1:
            return ObjectionError("few_helpers")
        case events.Defend():
            return _object_to_defence(fight, event.who, event.manoeuvre, rules)
        case events.FreeAttack():
            return _object_to_free_attack(fight, fight.fighters[event.who], event.target, rules)
        case events.Again() if not (action(plan_of(actor := fight.fighters[fight.turn.who], rules)).has_effect):
            return ObjectionError("no_attack_left", actor.name)
        case events.StandUp(half_move=False) if not fight.attacks_left(fight.turn.who):
            return ObjectionError("no_attack_left", fight.fighters[fight.turn.who].name)
        case events.StandUp(half_move=True) if plan_of(fight.fighters[fight.turn.who], rules) in NO_MOVE:
            return ObjectionError("no_move")
        case events.Relieve() if event.condition.key == PRONE and fight.order:
            return ObjectionError("standing_costs")
        case events.Heal() | events.SetHitPoints() if fight.fighters[event.who].has(DEAD):
            return ObjectionError("dead", fight.fighters[event.who].name)
    return None


def hindrance(fight: Fight, rules: Rules) -> str:
    """Return the key of the condition that keeps the acting fighter from using its weapon, or a blank."""
    if fight.turn.attempt.target and fight.turn.attempt.manoeuvre == BREAK_FREE.key:
        return ""
    actor = acting_fighter(fight, fight.turn, rules)
    return taken_by(actor.states, WEAPON, rules) if actor.conditions else ""


def _object_to_late_plan(fight: Fight, fighter: Fighter, plan: str, rules: Rules) -> ObjectionError | None:
    if fighter.spent or fighter.has(SPELL_LOST) or fight.has_had_a_turn(fighter.id):
        return ObjectionError("has_acted", fighter.name)
    return ObjectionError("not_announced") if plan in announced_manoeuvres(rules) else None


def _object_to_power(fight: Fight, event: events.Ready | events.Use, rules: Rules) -> ObjectionError | None:
    user = fight.fighters[event.who]
    power = uses.power_of(user, event.power, rules)
    if why := uses.reason_unready(user, power):
        return ObjectionError(why, user.name, power.name)
    if isinstance(event, events.Ready):
        return _object_to_late_plan(fight, user, STRIKE.key, rules) if fight.order else None
    if fight.order and (user.spent or user.made_announced_attack or user.has(SPELL_LOST)):
        return ObjectionError("has_acted", user.name)
    if 0 < (most := power.most_targets(caster_level(user.sheet.body, power))) < len(event.targets):
        return ObjectionError("too_many_targets", power.name, most)
    targets = [fight.fighters[who] for who in event.targets]
    return (
        ObjectionError("immune", targets[0].name)
        if targets and all(uses.is_immune(each, power, rules) for each in targets)
        else None
    )


def _object_to_manoeuvre(fight: Fight, key: str, rules: Rules) -> ObjectionError | None:
    you, foe, _ = attempts.sides(fight.with_attempt(fight.turn.attempt._replace(manoeuvre=key)), rules)
    if obstacle := attempts.MANOEUVRES[key].obstacle(you, foe, rules):
        return ObjectionError("obstacle", obstacle)
    is_late = key in announced_manoeuvres(rules) and key != plan_of(fight.fighters[fight.turn.who], rules)
    return ObjectionError("not_announced") if is_late else None


def _object_to_defence(fight: Fight, who: int, manoeuvre: str, rules: Rules) -> ObjectionError | None:
    defender = fight.fighters[who]
    if not fight.attacks_left(who):
        return ObjectionError("no_attack_left", defender.name)
    if taken_by(defender.states, WEAPON, rules):
        return ObjectionError("hindered", defender.name)
    if who != fight.turn.attempt.target and not (
        manoeuvre == PARRY.key and is_polearm(figures_of(defender, rules).weapon, rules)
    ):
        return ObjectionError("only_a_polearm")
    if manoeuvre == BLOCK.key and not attempts.roll_to_hit(attempts.procedure_of(fight, rules)):
        return ObjectionError("no_blow")
    you, foe, _ = attempts.sides(defending(fight, who, manoeuvre, rules), rules)
    return (
        ObjectionError("obstacle", obstacle)
        if (obstacle := attempts.MANOEUVRES[manoeuvre].obstacle(you, foe, rules))
        else None
    )


def _object_to_free_attack(fight: Fight, fighter: Fighter, target: int, rules: Rules) -> ObjectionError | None:
    if taken_by(fighter.states, WEAPON, rules):
        return ObjectionError("hindered", fighter.name)
    if fighter.has(PARRYING) and not rules.tactics:
        return ObjectionError("no_attack_left", fighter.name)
    allowed = free_attacks_allowed(fighter, rules)
    if allowed is not None and len(fighter.free_attacks) >= allowed and can_act(fighter, rules):
        return ObjectionError("free_cap", fighter.name, allowed)
    return _object_to_second_free_attack(fight, fighter, target, rules)


def _object_to_second_free_attack(fight: Fight, fighter: Fighter, target: int, rules: Rules) -> ObjectionError | None:
    is_limited = rules.tactics or (target and plan_of(fight.fighters[target], rules) == FLEE)
    if is_limited and fighter.free_attacks.count(target) >= rules.number("tactics.opportunity.per_creature"):
        return ObjectionError("free_against_one", fighter.name, fight.fighters[target].name)
    return None
