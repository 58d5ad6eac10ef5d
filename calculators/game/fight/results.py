"""What an attempt leaves behind."""

from calculators.game.conditions import ATTACK, ATTACKED, STRUCK_AT, Condition
from calculators.game.creature import CHARGE, IN_A_HOLD, KNOCKED_OUT, PINNED, PINNING, PRONE, SHIELD_USED
from calculators.game.damage import can_harm
from calculators.game.effects import Damage, Effect, Flung, Gain, Lose
from calculators.game.fight import attempts, health, saves_and_powers
from calculators.game.fight.changes import with_change, with_hold, without_wrestling_hold
from calculators.game.fight.events import Attempted, Happened, Noted
from calculators.game.fight.order import forfeit_attacks
from calculators.game.fight.rounds import onward
from calculators.game.fight.state import DEFENCE, FLOORED, FREE, Attempt, Fight, Fighter, Turn, plain_attempt
from calculators.game.fight.weapons import after_a_shot
from calculators.game.hands import BARE
from calculators.game.manoeuvres.catalogue import ON_THE_BODY, STRIKE
from calculators.game.manoeuvres.disarm import LOOSENED
from calculators.game.manoeuvres.flooring import OVERBEAR, TRIP, UNHORSE
from calculators.game.manoeuvres.holds import BREAK_FREE, BROKE_FREE, GRAB, PIN
from calculators.game.manoeuvres.parrying import BLOCK
from calculators.game.manoeuvres.wrestling import BREAKS_A_HOLD
from calculators.game.procedure import Course, Outcome, Throw, succeeds
from calculators.game.rolls import YOU
from calculators.rules.book import Rules

_AS_USUAL = Attempt().situation


def advance_attempt(fight: Fight, course: Course, rules: Rules, told: list[Happened]) -> Fight:
    """Carry the attempt on as far as it goes without another die, and return the fight."""
    if isinstance(course.now, Throw):
        return fight
    if course.now.success and attempts.lacks_damage(course):
        told.append(Attempted(fight, course))
        return fight.with_attempt(fight.turn.attempt._replace(by_hand=True, landed=True, thrown=()))
    return concluded(fight, course, rules, told)


def concluded(fight: Fight, course: Course, rules: Rules, told: list[Happened]) -> Fight:
    """Use up the attack, and apply what came of it."""
    turn, outcome = fight.order[fight.at], course.now
    assert isinstance(outcome, Outcome)
    attempt, kind = turn.attempt, turn.kind
    attack_met, target = kind and attempts.attack_being_met(fight), fight.fighters[attempt.target]
    group = tuple([each.id for each in attempts.helping(fight, rules)]) if attempt.manoeuvre == OVERBEAR.key else ()
    told.append(Attempted(fight, course, group))
    is_harmful = not (target.sheet.body.hit_only_by and course.effects) or _does_harm(fight, rules, told)
    if target.sheet.body.defence.shield != "none":
        fight = _count_against_shield(fight, target, rules)
    actor = fight.fighters[turn.who]
    slot = attempts.slot_of(turn, actor)
    fight = _spend_attack(fight, turn, outcome, rules)
    if actor.conditions or target.conditions:
        fight = _end_conditions(fight, attempt, actor, course, rules)
    if kind and turn.is_extra:
        fight = forfeit_attacks(fight, turn.who) if kind == DEFENCE else fight
        fight = with_change(fight, health.lose_spell(fight.fighters[turn.who], rules), rules)
    for helper in group:
        fight = forfeit_attacks(fight, helper)
    for effect in course.effects if is_harmful else filter(_is_harmless, course.effects):
        fight = _apply_effect(fight, effect, turn, slot, group, rules)
    if course.effects and is_harmful:
        if actor.sheet.powers and attempts.MANOEUVRES[attempt.manoeuvre].strikes:
            fight = saves_and_powers.after_a_hit(fight, fight.fighters[actor.id], slot, target.id, rules, told)
        now = fight.fighters[target.id]
        if health.is_massive(now, now.fresh_wounds - target.fresh_wounds, rules):
            fight = saves_and_powers.with_saves_against_shock(fight, (target.id,))
    if outcome is BROKE_FREE:
        fight = forfeit_attacks(fight, target.id, rules.number("classic.pin.attacks_lost"))
    elif outcome is LOOSENED:
        hands = fight.fighters[target.id].hands
        fight = fight.with_fighters(
            fight.fighters[target.id]._replace(hands=hands._replace(loosened=hands.loosened + 1))
        )
    if attack_met:
        return _resume_attack(fight._replace(at=fight.at + 1), attempt.manoeuvre, course, rules, told)
    if kind and turn.is_extra and not fight.turn.left and fight.at + 1 < len(fight.order):
        return onward(fight, fight.at + 1, rules)
    return fight


def _end_conditions(fight: Fight, attempt: Attempt, actor: Fighter, course: Course, rules: Rules) -> Fight:
    """End whatever an attack ends: the attacker's invisibility, a charm on its target, a spell or a wrestler's hold."""
    if attempt.manoeuvre not in ON_THE_BODY:
        return fight
    target, has_struck = fight.fighters[attempt.target], _has_struck(attempt, course)
    fight = with_change(fight, health.after_moment(fight.fighters[actor.id], ATTACK, rules), rules)
    now = health.after_moment(target, STRUCK_AT, rules)
    now = health.after_moment(now, ATTACKED, rules) if target.side != actor.side else now
    fight = with_change(fight, health.lose_spell(now, rules) if has_struck else now, rules)
    is_unarmed = attempts.MANOEUVRES[attempt.manoeuvre].bare or actor.hands.main == BARE
    breaks_a_hold = course.now == BREAKS_A_HOLD or (has_struck and not is_unarmed)
    return without_wrestling_hold(fight, target.id, actor.id) if breaks_a_hold else fight


def _does_harm(fight: Fight, rules: Rules, told: list[Happened]) -> bool:
    you, foe, situation = attempts.sides(fight, rules)
    if can_harm(you, foe, rules):
        return True
    told.append(
        Noted("cannot_harm", (fight.fighters[fight.turn.attempt.target].name, foe.hit_only_by), situation.harms)
    )
    return situation.harms


def _is_harmless(effect: Effect) -> bool:
    return not (isinstance(effect, Damage) or (isinstance(effect, Gain) and effect.condition == KNOCKED_OUT))


def _has_struck(attempt: Attempt, course: Course) -> bool:
    assert isinstance(course.now, Outcome)
    rolls = [(roll, total) for throw, total in course.steps[:1] if (roll := attempts.roll_to_hit(throw))]
    hit = attempt.landed or course.now.success or any(succeeds(*each) for each in rolls)
    return hit and attempt.manoeuvre in ON_THE_BODY


def _count_against_shield(fight: Fight, target: Fighter, rules: Rules) -> Fight:
    turn = fight.turn
    if turn.who in target.shielded_from or turn.attempt.manoeuvre not in ON_THE_BODY:
        return fight
    is_met = not attempts.gets_round_a_shield(fight, rules)
    return (
        fight.with_fighters(fight.fighters[target.id]._replace(shielded_from=(*target.shielded_from, turn.who)))
        if is_met
        else fight
    )


def _spend_attack(fight: Fight, turn: Turn, outcome: Outcome | None, rules: Rules) -> Fight:
    attempt, actor = turn.attempt, fight.fighters[turn.who]
    target, manoeuvre, situation = attempt.aimed_at or attempt.target, attempt.manoeuvre, attempt.situation
    is_a_shot = attempts.is_a_shot(turn, actor, rules)
    fought = actor.fought if is_a_shot or target in actor.fought else (*actor.fought, target)
    struggles = manoeuvre == BREAK_FREE.key
    cost = 1 if len(turn.attacks) > turn.made and (not struggles or actor.struggled) else 0
    if actor.conditions and manoeuvre in ON_THE_BODY:
        actor = actor.losing(SHIELD_USED)
    if situation is not _AS_USUAL:
        if situation.charging and not actor.has(CHARGE):
            actor = actor.gaining(Condition(CHARGE, fight.round))
        situation = situation._replace(
            charging=False, covering=False, braced=False, backstab=False, called_shot="none", attackers=1
        )
    if not (turn.kind and turn.is_extra):
        actor = actor._replace(
            last_target=target,
            fought=fought,
            spent=actor.spent + cost,
            struggled=actor.struggled or struggles,
            made_announced_attack=actor.made_announced_attack or not struggles,
        )
        actor = actor._replace(ready_in=fight.round + turn.reload) if turn.reload and cost else actor
    elif turn.kind == FREE and not turn.made:
        actor = actor._replace(free_attacks=(*actor.free_attacks, target), fought=fought)
    if is_a_shot:
        was_held, actor = actor.hands, after_a_shot(actor, attempts.slot_of(turn, actor), rules)
        # With its weapon gone, the thrower has another to choose before it goes on.
        target = target if actor.hands == was_held else 0
    goes_on = outcome is LOOSENED or (struggles and not (outcome and outcome.success))
    following = (
        Attempt(target, manoeuvre if goes_on else STRIKE.key, situation)
        if goes_on or situation is not _AS_USUAL
        else plain_attempt(target)
    )
    return fight.with_fighters(actor).with_turn(fight.at, turn._replace(made=turn.made + cost, attempt=following))


def _apply_effect(fight: Fight, effect: Effect, turn: Turn, slot: str, helpers: tuple[int, ...], rules: Rules) -> Fight:
    """Apply one effect of the attempt that was made in this turn, with the weapon in `slot`."""
    if isinstance(effect, Flung):
        return fight
    attempt = turn.attempt
    fighter = fight.fighters[turn.who if effect.who == YOU else attempt.target]
    if isinstance(effect, Damage):
        temporary = effect.temporary_percent and effect.temporary_part(effect.points)
        return with_change(
            fight, health.hurt(fighter, effect.points, rules, temporary, attempt.situation.burning), rules
        )
    if isinstance(effect, Lose) and effect.condition == PINNED:
        for holder in fight.holders(turn.who) if attempts.is_held_down(fighter) else [attempt.target]:
            fight = with_hold(fight, holder, turn.who, False, rules)
        return fight
    if isinstance(effect, Lose):
        return with_change(fight, fighter.losing(effect.condition), rules)
    if effect.condition == PINNING or effect.condition in fighter.sheet.immune:
        return fight
    fight = with_change(fight, health.afflicted(fighter, _condition(fight, effect, turn, fighter), rules), rules)
    for holder in (turn.who, *helpers) if effect.condition == PINNED else ():
        fight = with_hold(fight, holder, fighter.id, True, rules, slot * (attempt.manoeuvre == PIN.key))
    return fight


def _condition(fight: Fight, gain: Gain, turn: Turn, fighter: Fighter) -> Condition:
    """Return the condition that an attempt gives this fighter, with what later rules need to know of its cause."""
    manoeuvre, condition = turn.attempt.manoeuvre, Condition(gain.condition)
    if gain.condition == PRONE and manoeuvre in (TRIP.key, OVERBEAR.key, UNHORSE.key):
        return condition._replace(kind=FLOORED)
    if manoeuvre in (PIN.key, GRAB.key):
        return condition._replace(slot=fighter.hands.main, by=turn.who)
    if gain.condition == IN_A_HOLD:
        kept = [each for each in fighter.conditions if each.key == IN_A_HOLD and each.by == turn.who]
        rounds = sum([each.points + (each.began < fight.round) for each in kept]) or 1
        return condition._replace(until=fight.round + 1, points=rounds, began=fight.round, by=turn.who)
    return fight.timed(condition, gain.dice.bonus if gain.dice else 0)


def _resume_attack(fight: Fight, manoeuvre: str, defence: Course, rules: Rules, told: list[Happened]) -> Fight:
    """Stop the attack that a parry or the like has met, or let it go on.

    The die that the attacker threw against a block is its roll to hit.
    """
    assert isinstance(defence.now, Outcome)
    if not attempts.is_aimed(fight, rules):
        return fight
    if defence.now.success:
        return _spend_attack(fight, fight.turn, None, rules)
    if manoeuvre != BLOCK.key or not attempts.roll_to_hit(attempts.procedure_of(fight, rules)):
        return fight
    fight = fight.with_attempt(fight.turn.attempt._replace(thrown=(defence.steps[-1].total,)))
    return advance_attempt(fight, attempts.course_of(fight, rules), rules, told)
