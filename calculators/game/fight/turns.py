"""What the one who acts chooses, and what others do out of turn."""

from calculators.game.creature import BARE_HANDS, CHARGE, DISARMED, IN_A_HOLD, PRONE
from calculators.game.fight import attempts, health, order
from calculators.game.fight.actions import COVER, FLEE, GUARD, plan_of
from calculators.game.fight.changes import with_change
from calculators.game.fight.creatures import acting_fighter, can_act, figures_of
from calculators.game.fight.events import Happened, Noted
from calculators.game.fight.schedule import turns_of
from calculators.game.fight.standing import opponents
from calculators.game.fight.state import (
    DEFENCE,
    FLEEING,
    FLOORED,
    FREE,
    HELD,
    Attempt,
    Fight,
    Fighter,
    RefusalError,
    Turn,
    plain_attempt,
)
from calculators.game.fight.weapons import is_a_pick_up
from calculators.game.hands import for_melee, gripping
from calculators.game.manoeuvres.catalogue import ON_THE_BODY, STRIKE
from calculators.game.manoeuvres.holds import BREAK_FREE
from calculators.game.manoeuvres.manoeuvre import is_polearm
from calculators.game.manoeuvres.wrestling import WRESTLE
from calculators.game.rates import SPECIALISED, drawing_time, free_attack_cap
from calculators.game.situation import Situation
from calculators.game.strike import can_be_set
from calculators.game.terms import total
from calculators.rules.book import Rules

_SET_FOR_A_CHARGE = "set_for_charge"


def aimed(fight: Fight, target: int, rules: Rules, told: list[Happened] | None = None) -> Fight:
    """Return the fight with the present attack aimed at a new target.

    A fighter's first attack of the round is made as it was announced. If `told` is given, a target who is on guard may
    strike first. To aim a parry or the like at nobody calls it off.
    """
    turn = fight.order[fight.at]
    if turn.kind == DEFENCE:
        if target:
            raise RefusalError("defending")
        return fight._replace(order=(*fight.order[: fight.at], *fight.order[fight.at + 1 :]))
    actor = acting_fighter(fight, turn, rules) if turn.simultaneous else fight.fighters[turn.who]
    if target and (actor.plan != STRIKE.key or actor.conditions or fight.fighters[target].conditions):
        fight = fight.with_attempt(_as_announced(fight, actor, fight.fighters[target], rules))
    else:
        fight = fight.with_turn(fight.at, turn._replace(attempt=plain_attempt(target)))
    return guard_first(fight, rules, told) if rules.tactics and target and told is not None else fight


def _as_announced(fight: Fight, actor: Fighter, target: Fighter, rules: Rules) -> Attempt:
    is_first = not (fight.turn.is_extra or actor.made_announced_attack)
    plan, weapon = plan_of(actor, rules) if is_first else STRIKE.key, figures_of(actor, rules).weapon
    is_set = plan == GUARD or actor.has(_SET_FOR_A_CHARGE)
    situation = Situation(
        facing="rear" if target.has(FLEEING) else "front",
        charging=is_first and actor.has(CHARGE) and not (weapon.missile or actor.has(PRONE)),
        covering=plan == COVER,
        braced=is_first and is_set and target.has(CHARGE) and bool(weapon.key) and can_be_set(weapon, rules),
    )
    if actor.id in target.holds:
        return Attempt(target.id, BREAK_FREE.key, situation)
    keeps_a_hold = any(each.key == IN_A_HOLD and each.by == actor.id for each in target.conditions)
    manoeuvre = (
        plan if plan in attempts.MANOEUVRES and plan != STRIKE.key else WRESTLE.key if keeps_a_hold else STRIKE.key
    )
    return Attempt(target.id, manoeuvre, situation)


def guard_first(fight: Fight, rules: Rules, told: list[Happened]) -> Fight:
    """Let a target who is on guard strike first at one who charges or comes within reach, and return the fight."""
    turn = fight.order[fight.at]
    attempt, attacker, guard = turn.attempt, fight.fighters[turn.who], fight.fighters[turn.attempt.target]
    is_on_guard = any(each.kind == HELD and each.who == guard.id and each.left for each in fight.order[fight.at :])
    if not (is_on_guard and rules.tactics) or guard.made_announced_attack or not can_act(guard, rules):
        return fight
    mine, theirs = (figures_of(each, rules).weapon for each in (guard, attacker))
    is_outreached = theirs.missile or (is_polearm(theirs, rules) and not is_polearm(mine, rules))
    is_already_there = turn.is_extra or guard.side == attacker.side or attacker in opponents(fight, guard, rules)
    if not attempt.situation.charging and (is_outreached or is_already_there):
        return fight
    told.append(Noted("guard_first", (guard.name, attacker.name)))
    fight = aimed(order.moved(fight, guard.id, None), attacker.id, rules)
    is_set = attempt.situation.charging and bool(mine.key) and can_be_set(mine, rules)
    return fight.with_attempt(
        fight.turn.attempt._replace(situation=fight.turn.attempt.situation._replace(braced=is_set))
    )


def drawn(fight: Fight, who: int, slot: str, thrown: bool, rules: Rules) -> Fight:
    """Return the fight with the fighter holding the weapon in `slot`.

    Once the fight has begun, picking one up takes the place of an attack, and in Classic any other that is not in hand
    takes time to draw.
    """
    was = fight.fighters[who]
    if is_a_pick_up(was, slot):
        return _picked_up(fight, was, slot, rules)
    now, weapon = was._replace(hands=gripping(was.sheet, was.hands, slot, rules, thrown)), was.sheet.weapons.get(slot)
    if now.hands == was.hands._replace(loosened=0):
        return fight
    if (
        weapon
        and not weapon.of_routine
        and slot not in (was.hands.main, was.hands.off)
        and fight.rules
        and not rules.tactics
    ):
        now = now._replace(delay=drawing_time(weapon.skill, was.sheet.fastdraw, rules).amount)
    fight = with_change(fight, now, rules)
    if fight.order and fight.turn.who == who and fight.turn.is_extra:
        return fight.with_turn(
            fight.at, fight.turn._replace(attacks=(slot,), made=0, attempt=fight.turn.attempt.afresh())
        )
    return fight


def _picked_up(fight: Fight, fighter: Fighter, slot: str, rules: Rules) -> Fight:
    now = fighter._replace(hands=gripping(fighter.sheet, fighter.hands, slot, rules))
    now = now._replace(owed=now.owed + 1) if fight.rules and not fight.order else now
    return order.forfeit_attacks(with_change(fight, now if now.hands.dropped else now.losing(DISARMED), rules), now.id)


def with_another_to_throw(fighter: Fighter, slot: str, rules: Rules) -> Fighter:
    """Return the fighter holding another of the weapon that it has just thrown."""
    return fighter._replace(hands=gripping(fighter.sheet, fighter.hands, slot, rules, thrown=True))


def needs_a_full_move(fighter: Fighter, rules: Rules) -> bool:
    """Say whether standing up takes the fighter's whole round. In Tactics it does, except after a knockdown."""
    return rules.tactics and any((each.key, each.kind) == (PRONE, FLOORED) for each in fighter.conditions)


def with_round_spent(fight: Fight, who: int, rules: Rules) -> Fight:
    """Return the fight with all that this fighter had left to do this round given up."""
    fighter = health.done_casting(fight.fighters[who], rules)._replace(made_announced_attack=True)
    return order.forfeit_attacks(fight.with_fighters(fighter), who, fight.attacks_left(who))


def stood_up(fight: Fight, half_move: bool, rules: Rules) -> Fight:
    fighter = fight.fighters[fight.turn.who]
    prone = [each for each in fighter.conditions if each.key == PRONE]
    fight = with_change(fight, health.relieved(fighter, prone, rules), rules)
    if half_move:
        return order.replanned(
            fight.with_fighters(fight.fighters[fighter.id]._replace(half_moved=True)), fighter.id, rules
        )
    if needs_a_full_move(fighter, rules):
        return with_round_spent(fight, fighter.id, rules)
    return order.forfeit_attacks(fight, fighter.id)


def free_attacks_allowed(fighter: Fighter, rules: Rules) -> int | None:
    """Return the most free attacks that the fighter may make in a round, or None in Classic, which sets no limit."""
    return total(free_attack_cap(figures_of(fighter, rules), rules)) if rules.tactics else None


def make_free_attack(fight: Fight, who: int, target: int, rules: Rules) -> Fight:
    """Interrupt the present turn with a free attack, and return the fight.

    That is one blow in melee or a monster's whole routine. In Classic, against one who flees, it is all
    of the fighter's attacks.
    """
    fighter, provoking = fight.fighters[who], fight.turn
    flees = bool(target) and is_fleeing(fight.fighters[target], rules)
    slot = for_melee(fighter.sheet, fighter.hands, rules)
    attacks = fighter.sheet.routine if slot in fighter.sheet.routine else (slot,)
    if flees and not rules.tactics:
        hands = gripping(fighter.sheet, fighter.hands, slot, rules)
        turns = turns_of(fighter._replace(hands=hands, plan=STRIKE.key), fight.round, rules)
        attacks = tuple([each for turn in turns for each in turn.attacks]) or attacks
    is_exposed = target == provoking.who and (
        attempts.MANOEUVRES[provoking.attempt.manoeuvre].exposes or _is_unarmed_blow(fight, rules)
    )
    fight = aimed(order.insert_turn(fight, Turn(who, attacks=attacks, kind=FREE)), target, rules)
    situation = fight.turn.attempt.situation._replace(facing="rear" if flees else "front", free_attack=is_exposed)
    return fight.with_attempt(fight.turn.attempt._replace(situation=situation)) if target else fight


def is_fleeing(fighter: Fighter, rules: Rules) -> bool:
    return fighter.has(FLEEING) or plan_of(fighter, rules) == FLEE


def draws_a_free_attack(fight: Fight, rules: Rules) -> bool:
    """Say whether the attack in hand gives its target a free attack, as a bare fist does, or a grab in Tactics."""
    manoeuvre = attempts.MANOEUVRES[fight.turn.attempt.manoeuvre]
    return (rules.tactics and manoeuvre.provokes and not manoeuvre.unarmed) or _is_unarmed_blow(fight, rules)


def _is_unarmed_blow(fight: Fight, rules: Rules) -> bool:
    """Say whether the attack in hand is made with bare hands, by no specialist in that, against an armed foe."""
    manoeuvre = ON_THE_BODY.get(fight.turn.attempt.manoeuvre)
    # Classic has its own rule for a sap or other manoeuvre that is made with bare hands.
    is_a_blow = manoeuvre and (manoeuvre.unarmed or (not manoeuvre.bare if rules.tactics else manoeuvre.strikes))
    if not (fight.turn.attempt.target and is_a_blow):
        return False
    you, foe, _ = attempts.sides(fight, rules)
    if foe.weapon.natural and not rules.tactics:
        return False
    weapons = fight.fighters[fight.turn.who].sheet.weapons.values()
    return you.weapon.key == BARE_HANDS != foe.weapon.key and not any(
        each.key == BARE_HANDS and each.skill in SPECIALISED for each in weapons
    )


def defending(fight: Fight, who: int, manoeuvre: str, rules: Rules) -> Fight:
    """Interrupt the attack in hand with a parry or the like, and return the fight."""
    attacker, defender = fight.turn.who, fight.fighters[who]
    situation = Situation(with_shield=figures_of(defender, rules).defence.shield != "none")
    attempt = Attempt(attacker, manoeuvre, situation)
    return order.insert_turn(fight, Turn(who, attacks=(defender.hands.main,), attempt=attempt, kind=DEFENCE))
