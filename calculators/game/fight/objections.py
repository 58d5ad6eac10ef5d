"""What the rules have against an event. The DM may overrule each of these."""

from calculators.game.conditions import SPELL, rule_of, taken_by
from calculators.game.creature import CASTING, CHARGE, DISARMED, HURRIED, PARRYING, PRONE, SURPRISED, UNAWARE
from calculators.game.fight import attempts, events, uses
from calculators.game.fight.actions import BRINGS_A_CONDITION, FLEE, NO_MOVE, action, announced_manoeuvres, plan_of
from calculators.game.fight.creatures import acting_fighter, can_act, figures_of
from calculators.game.fight.state import DEAD, FREE, SPELL_LOST, Fight, Fighter, ObjectionError
from calculators.game.fight.turns import defending, free_attacks_allowed, is_fleeing, needs_a_full_move
from calculators.game.fight.weapons import NO_AMMUNITION, is_a_pick_up, shots_left, tied_up_by, was_taken
from calculators.game.hands import for_melee
from calculators.game.kinds import SUMMONED
from calculators.game.manoeuvres.holds import BREAK_FREE
from calculators.game.manoeuvres.manoeuvre import is_polearm
from calculators.game.manoeuvres.parrying import BLOCK, PARRY
from calculators.game.powers import Power, caster_level
from calculators.game.situation import Situation
from calculators.rules.book import Rules

WARDED_OFF = "warded_off"


def objection(fight: Fight, event: events.Event, rules: Rules) -> ObjectionError | None:
    match event:
        case events.Aim() if fight.turn.kind == FREE:
            return _object_to_second_free_attack(fight, fight.fighters[fight.turn.who], event.target, rules)
        case events.Announce():
            return _object_to_plan(fight, fight.fighters[event.who], event.plan, rules)
        case events.Next() if power := unused_power(fight, rules):
            return ObjectionError("unused_power", fight.fighters[fight.turn.who].name, power.name)
        case events.Draw() if is_a_pick_up(fight.fighters[event.who], event.slot):
            return _object_to_pick_up(fight, fight.fighters[event.who], event.slot)
        case events.Bind() if fight.order and not event.by:
            return ObjectionError("binding_costs")
        case events.Bind() if event.by and _has_acted(fight, fight.fighters[event.by]):
            return ObjectionError("has_acted", fight.fighters[event.by].name)
        case events.SetSituation() if event.situation.charging and fight.fighters[fight.turn.who].has(PRONE):
            return ObjectionError("is_prone", fight.fighters[fight.turn.who].name)
        case events.SetSituation() if _is_a_late_charge(fight, event.situation):
            return ObjectionError("too_late")
        case events.Relieve() if event.condition.key == DISARMED and fight.rules:
            return ObjectionError("picking_up_costs")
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
        case events.StandUp():
            return _object_to_standing(fight, fight.fighters[fight.turn.who], event.half_move, rules)
        case events.Relieve() if event.condition.key == PRONE and fight.order:
            return ObjectionError("standing_costs")
        case events.Heal() | events.SetHitPoints() if fight.fighters[event.who].has(DEAD):
            return ObjectionError("dead", fight.fighters[event.who].name)
    return None


def hindrance(fight: Fight, rules: Rules) -> str:
    """Return the key of what keeps the acting fighter from using its weapon, or a blank."""
    if fight.turn.attempt.target and fight.turn.attempt.manoeuvre == BREAK_FREE.key:
        return ""
    actor = acting_fighter(fight, fight.turn, rules)
    slot = attempts.slot_of(fight.turn, actor)
    is_empty = actor.used and shots_left(actor, slot) == 0 and attempts.is_a_shot(fight.turn, actor, rules)
    if SUMMONED in actor.sheet.body.kinds and _is_warded_off(fight, actor, slot, rules):
        return WARDED_OFF
    return NO_AMMUNITION if is_empty else tied_up_by(actor, slot, rules)


def _is_warded_off(fight: Fight, summoned: Fighter, slot: str, rules: Rules) -> bool:
    target = fight.fighters.get(fight.turn.attempt.target, Fighter())
    return (
        any(rule_of(key, rules.book).wards for key in target.states)
        and figures_of(summoned, rules, slot).weapon.natural
    )


def unused_power(fight: Fight, rules: Rules) -> Power | None:
    """Return the power that the acting fighter announced and has yet to use, if it can."""
    turn = fight.turn
    is_able = not turn.is_extra and can_act(acting_fighter(fight, turn, rules), rules)
    return uses.announced(fight.fighters[turn.who], rules) if is_able else None


def _is_a_late_charge(fight: Fight, situation: Situation) -> bool:
    turn = fight.turn
    return situation.charging and not (turn.attempt.situation.charging or fight.fighters[turn.who].has(CHARGE))


def _object_to_casting(fight: Fight, caster: Fighter, rules: Rules) -> ObjectionError | None:
    """Object to a spell by one who is held or the like, or in the free round that Classic gives for surprise."""
    if not caster.has(CASTING) and (key := taken_by(caster.states, SPELL, rules)):
        return ObjectionError("cannot_cast", caster.name, rules.name("condition", key).lower())
    is_a_free_round = any(each.has(SURPRISED) for each in fight.present if each.side != caster.side)
    return ObjectionError("no_spells_yet") if is_a_free_round and not rules.tactics else None


def _has_acted(fight: Fight, fighter: Fighter) -> bool:
    return bool(fighter.spent or fighter.made_announced_attack or fighter.has(SPELL_LOST)) or fight.has_had_a_turn(
        fighter.id
    )


def _object_to_plan(fight: Fight, fighter: Fighter, plan: str, rules: Rules) -> ObjectionError | None:
    if plan == CASTING and (against := _object_to_casting(fight, fighter, rules)):
        return against
    if plan in (*HURRIED, FLEE) and fighter.has(PRONE):
        return ObjectionError("is_prone", fighter.name)
    if not fight.order:
        return None
    if _has_acted(fight, fighter):
        return ObjectionError("has_acted", fighter.name)
    if plan in BRINGS_A_CONDITION:
        return ObjectionError("too_late_and_hurt" if plan == CASTING and fighter.fresh_wounds else "too_late")
    return ObjectionError("not_announced") if plan in announced_manoeuvres(rules) else None


def _object_to_pick_up(fight: Fight, fighter: Fighter, slot: str) -> ObjectionError | None:
    if was_taken(fighter, slot):
        return ObjectionError("taken", fighter.name)
    return (
        ObjectionError("no_attack_left", fighter.name) if fight.order and not fight.attacks_left(fighter.id) else None
    )


def _object_to_standing(fight: Fight, fighter: Fighter, half_move: bool, rules: Rules) -> ObjectionError | None:
    if needs_a_full_move(fighter, rules):
        is_late = fighter.spent or fighter.half_moved
        return ObjectionError("full_move") if half_move or is_late else None
    if half_move:
        return ObjectionError("no_move") if plan_of(fighter, rules) in NO_MOVE else None
    return None if fight.attacks_left(fighter.id) else ObjectionError("no_attack_left", fighter.name)


def _object_to_power(fight: Fight, event: events.Ready | events.Use, rules: Rules) -> ObjectionError | None:
    user = fight.fighters[event.who]
    power = uses.power_of(user, event.power, rules)
    if why := uses.reason_unready(user, power, rules):
        return ObjectionError(why, user.name, power.name)
    plan = uses.announcing(user, power, rules).plan
    if isinstance(event, events.Ready):
        return _object_to_plan(fight, user, plan, rules)
    if plan == CASTING and (against := _object_to_casting(fight, user, rules)):
        return against
    if fight.order and (user.spent or user.made_announced_attack or user.has(SPELL_LOST)):
        return ObjectionError("has_acted", user.name)
    if 0 < (most := power.most_targets(caster_level(figures_of(user, rules), power))) < len(event.targets):
        return ObjectionError("too_many_targets", power.name, most)
    targets = [fight.fighters[who] for who in event.targets]
    return (
        ObjectionError("immune", targets[0].name)
        if targets and all(uses.is_left_out(fight, each, power, rules) for each in targets)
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
    if tied_up_by(defender, defender.hands.main, rules):
        return ObjectionError("hindered", defender.name)
    attempt = fight.turn.attempt
    is_from_behind = attempt.situation.backstab or attempt.situation.facing == "rear"
    if who == attempt.target and (is_from_behind or defender.has(UNAWARE)):
        return ObjectionError("unseen", defender.name)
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
    if tied_up_by(fighter, for_melee(fighter.sheet, fighter.hands, rules), rules):
        return ObjectionError("hindered", fighter.name)
    if fighter.has(PARRYING) and not rules.tactics:
        return ObjectionError("no_attack_left", fighter.name)
    allowed = free_attacks_allowed(fighter, rules)
    if allowed is not None and len(fighter.free_attacks) >= allowed and can_act(fighter, rules):
        return ObjectionError("free_cap", fighter.name, allowed)
    return _object_to_second_free_attack(fight, fighter, target, rules)


def _object_to_second_free_attack(fight: Fight, fighter: Fighter, target: int, rules: Rules) -> ObjectionError | None:
    is_limited = rules.tactics or (target and is_fleeing(fight.fighters[target], rules))
    if is_limited and fighter.free_attacks.count(target) >= rules.number("tactics.opportunity.per_creature"):
        return ObjectionError("free_against_one", fighter.name, fight.fighters[target].name)
    return None
