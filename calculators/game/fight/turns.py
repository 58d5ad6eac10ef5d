"""What the one who acts chooses, and what others do out of turn."""

from calculators.game.creature import BARE_HANDS, CHARGE, DISARMED, PRONE
from calculators.game.fight import attempts, health, order
from calculators.game.fight.actions import COVER, FLEE, plan_of
from calculators.game.fight.changes import with_change
from calculators.game.fight.creatures import acting_fighter, can_act, figures_of
from calculators.game.fight.events import Happened, Noted
from calculators.game.fight.schedule import turns_of
from calculators.game.fight.state import DEFENCE, FREE, HELD, Attempt, Fight, Fighter, Turn, plain_attempt
from calculators.game.hands import BARE, for_melee, gripping
from calculators.game.manoeuvres.catalogue import ON_THE_BODY, STRIKE
from calculators.game.manoeuvres.holds import BREAK_FREE
from calculators.game.rates import drawing_time, free_attack_cap
from calculators.game.situation import Situation
from calculators.game.terms import total
from calculators.rules.book import Rules


def aimed(fight: Fight, target: int, rules: Rules, told: list[Happened] | None = None) -> Fight:
    """Return the fight with the present attack aimed at a new target.

    A fighter's first attack of the round is made as it was announced. If `told` is given, a target who is on guard may
    strike first.
    """
    turn = fight.order[fight.at]
    actor = acting_fighter(fight, turn, rules) if turn.simultaneous else fight.fighters[turn.who]
    if not target or (actor.plan == STRIKE.key and not actor.conditions):
        return fight.with_turn(fight.at, turn._replace(attempt=plain_attempt(target)))
    fight = fight.with_attempt(_as_announced(fight, actor, target, rules))
    return fight if told is None else guard_first(fight, rules, told)


def _as_announced(fight: Fight, actor: Fighter, target: int, rules: Rules) -> Attempt:
    is_first = not (fight.turn.is_extra or actor.made_announced_attack)
    plan = plan_of(actor, rules) if is_first else STRIKE.key
    charging = is_first and actor.has(CHARGE) and not figures_of(actor, rules).weapon.missile
    situation = Situation(charging=charging, covering=plan == COVER)
    manoeuvre = plan if plan in attempts.MANOEUVRES else STRIKE.key
    return Attempt(target, BREAK_FREE.key if actor.id in fight.fighters[target].holds else manoeuvre, situation)


def guard_first(fight: Fight, rules: Rules, told: list[Happened]) -> Fight:
    """Let a target who is on guard strike before a charge lands, and return the fight."""
    attempt = fight.order[fight.at].attempt
    if not attempt.situation.charging:
        return fight
    charger = fight.turn.who
    guard, places = fight.fighters[attempt.target], fight.turns_to_come(attempt.target)
    if (
        guard.made_announced_attack
        or not can_act(guard, rules)
        or not any(fight.order[place].kind == HELD for place in places)
    ):
        return fight
    if not fight.attacks_left(guard.id):
        return fight
    told.append(Noted("guard_first", (guard.name, fight.fighters[charger].name)))
    return aimed(order.moved(fight, guard.id, None), charger, rules)


def drawn(fight: Fight, who: int, slot: str, thrown: bool, rules: Rules) -> Fight:
    """Return the fight with the fighter holding the weapon in `slot`.

    In Classic, once the fight has begun, a weapon that is not in hand takes time to draw.
    """
    was = fight.fighters[who]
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
    fight = with_change(fight, now if now.hands.dropped else now.losing(DISARMED), rules)
    if fight.order and fight.turn.who == who and fight.turn.is_extra:
        return fight.with_turn(
            fight.at, fight.turn._replace(attacks=(slot,), made=0, attempt=fight.turn.attempt.afresh())
        )
    return fight


def stood_up(fight: Fight, half_move: bool, rules: Rules) -> Fight:
    fighter = fight.fighters[fight.turn.who]
    prone = [each for each in fighter.conditions if each.key == PRONE]
    fight = with_change(fight, health.relieved(fighter, prone, rules), rules)
    if half_move:
        return order.replanned(
            fight.with_fighters(fight.fighters[fighter.id]._replace(half_moved=True)), fighter.id, rules
        )
    return order.forfeit_attacks(fight, fighter.id)


def free_attacks_allowed(fighter: Fighter, rules: Rules) -> int | None:
    """Return the most free attacks that the fighter may make in a round, or None in Classic, which sets no limit."""
    return total(free_attack_cap(figures_of(fighter, rules), rules)) if rules.tactics else None


def make_free_attack(fight: Fight, who: int, target: int, rules: Rules) -> Fight:
    """Interrupt the present turn with a free attack, and return the fight.

    That is one blow in melee or a monster's whole routine. Against one who flees, it is all of the fighter's attacks.
    """
    fighter, provoking = fight.fighters[who], fight.turn
    flees = target == provoking.who and plan_of(fight.fighters[target], rules) == FLEE
    slot = for_melee(fighter.sheet, fighter.hands, rules)
    attacks = fighter.sheet.routine if slot in fighter.sheet.routine else (slot,)
    if flees:
        hands = gripping(fighter.sheet, fighter.hands, slot, rules)
        turns = turns_of(fighter._replace(hands=hands, plan=STRIKE.key), fight.round, rules)
        attacks = tuple([each for turn in turns for each in turn.attacks]) or attacks
    is_exposed = target == provoking.who and (
        attempts.MANOEUVRES[provoking.attempt.manoeuvre].exposes or is_unarmed_blow(fight, rules)
    )
    fight = aimed(order.insert_turn(fight, Turn(who, attacks=attacks, kind=FREE)), target, rules)
    situation = fight.turn.attempt.situation._replace(facing="rear" if flees else "front", free_attack=is_exposed)
    return fight.with_attempt(fight.turn.attempt._replace(situation=situation)) if target else fight


def is_unarmed_blow(fight: Fight, rules: Rules) -> bool:
    """Say whether the attack in hand draws a free attack for being made with bare hands."""
    attempt = fight.turn.attempt
    if not (rules.tactics and attempt.target and attempts.slot_due(fight, rules) == BARE):
        return False
    you, foe, _ = attempts.sides(fight, rules)
    manoeuvre = ON_THE_BODY.get(attempt.manoeuvre)
    is_a_blow = bool(manoeuvre and (manoeuvre.strikes or not manoeuvre.bare))
    return is_a_blow and you.weapon.key == BARE_HANDS != foe.weapon.key


def defending(fight: Fight, who: int, manoeuvre: str, rules: Rules) -> Fight:
    """Interrupt the attack in hand with a parry or the like, and return the fight."""
    attacker, defender = fight.turn.who, fight.fighters[who]
    situation = Situation(with_shield=figures_of(defender, rules).defence.shield != "none")
    attempt = Attempt(attacker, manoeuvre, situation)
    return order.insert_turn(fight, Turn(who, attacks=(defender.hands.main,), attempt=attempt, kind=DEFENCE))
