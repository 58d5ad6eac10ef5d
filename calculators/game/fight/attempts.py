"""An attack in a fight: who and how, its dice, and what it leaves behind."""

from calculators.game.creature import DISARMED, PINNED, PINNING, SHIELD_USED, SURPRISED, Creature
from calculators.game.defence import ac_changes
from calculators.game.effects import Damage, Effect, Gain, Lose
from calculators.game.fight import health
from calculators.game.fight.bodies import creature_of, slot_in_hand
from calculators.game.fight.order import CHARGE, COVER, attacks_together, interrupted, losing_attacks, plan_of
from calculators.game.fight.rounds import is_taken
from calculators.game.fight.state import (
    ANSWER,
    DEAD,
    FREE,
    PARTING,
    Attempt,
    Condition,
    Fight,
    Fighter,
    RefusalError,
    Turn,
)
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES, STRIKE
from calculators.game.manoeuvres.holds import BROKE_FREE, break_free
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.procedure import Course, Outcome, Procedure, Throw, follow
from calculators.game.rates import free_attack_cap, only_shoots
from calculators.game.rolls import FOE, YOU
from calculators.game.situation import Situation
from calculators.game.terms import total
from calculators.rules.book import Rules

BREAK_FREE = Manoeuvre("break_free", break_free)
WAYS = {each.key: each for each in (*ATTACKS, *DEFENCES, BREAK_FREE)}
_HIGHER = "higher_ground"


def slot_due(fight: Fight) -> str:
    turn = fight.turn
    return turn.attacks[turn.made] if turn.has_attacks_left else slot_in_hand(fight.fighters[turn.who])


def is_open(fight: Fight) -> bool:
    """Whether the one who acts can still attempt something. The first struggle against a pin costs no attack."""
    turn = fight.turn
    actor = fight.fighters[turn.who]
    return is_taken(fight, turn) and (turn.has_attacks_left or bool(actor.holder and not actor.struggled))


def hindrance(fight: Fight) -> str:
    """The condition that keeps the one who acts from using its weapon, if any."""
    actor = fight.fighters[fight.turn.who]
    return next((key for key in (PINNED, PINNING, DISARMED) if actor.has(key)), "")


def sides(fight: Fight, rules: Rules) -> tuple[Creature, Creature, Situation]:
    """Of the attempt in hand."""
    turn = fight.turn
    actor, target = fight.fighters[turn.who], fight.fighters[turn.attempt.target]
    met = (*target.shielded_from, actor.id)
    situation = turn.attempt.situation._replace(
        light=fight.light, weather=fight.weather, foe_number=met.index(actor.id) + 1
    )
    # An answer meets the attack that it has interrupted.
    theirs = slot_due(fight._replace(at=fight.at + 1)) if _answers(fight) else None
    return creature_of(actor, rules, slot_due(fight)), creature_of(target, rules, theirs), situation


def procedure_of(fight: Fight, rules: Rules) -> Procedure:
    attempt = fight.turn.attempt
    procedure = WAYS[attempt.way].attempt(*sides(fight, rules), rules)
    return procedure.passed or procedure if attempt.landed and isinstance(procedure, Throw) else procedure


def course_of(fight: Fight, rules: Rules) -> Course:
    return follow(procedure_of(fight, rules), fight.turn.attempt.thrown)


def aimed(fight: Fight, target: int, rules: Rules) -> Fight:
    """At a new target, in the way that was announced."""
    turn = fight.turn
    actor = fight.fighters[turn.who]
    if turn.kind == FREE and actor.free_attacks.count(target) >= _most_against_one(rules):
        raise RefusalError("free_against_one", actor.name, fight.fighters[target].name)
    plan = STRIKE.key if turn.is_extra else plan_of(actor, rules)
    opening = not any(each.who == actor.id and each.made for each in fight.order)
    situation = Situation(
        higher_ground=actor.has(_HIGHER),
        charging=plan == CHARGE and opening,
        covering=plan == COVER and opening,
        with_shield=actor.sheet.body.defence.shield != "none",
    )
    way = BREAK_FREE.key if actor.holder == target else plan if plan in WAYS and opening else STRIKE.key
    return fight.changing_turn(fight.at, attempt=Attempt(target, way, situation))


def without_target(fight: Fight, who: int) -> Fight:
    """Nobody goes on aiming at it."""
    order = [turn._replace(attempt=Attempt()) if turn.attempt.target == who else turn for turn in fight.order]
    return fight._replace(order=(*fight.order[: fight.at], *order[fight.at :]))


def spared_if_down(fight: Fight, who: int) -> Fight:
    return without_target(fight, who) if fight.fighters[who].is_down else fight


def rearmed(fight: Fight, who: int) -> Fight:
    """An attack out of turn is made with whatever is now in hand."""
    if not (fight.order and fight.turn.who == who and fight.turn.is_extra):
        return fight
    return fight.changing_turn(fight.at, attacks=(slot_in_hand(fight.fighters[who]),)).attempting(thrown=())


def let_go(fight: Fight, holder: Fighter) -> Fight:
    """If it has just stopped holding a pin, whoever it held is free."""
    if holder.has(PINNING) or not fight.fighters[holder.id].has(PINNING):
        return fight
    return fight.having(*(each.losing(PINNED) for each in fight.present if each.holder == holder.id))


def free_attacks_allowed(fight: Fight, who: int, rules: Rules) -> int | None:
    """Classic sets no limit."""
    return total(free_attack_cap(creature_of(fight.fighters[who], rules), rules)) if rules.tactics else None


def out_of_turn(fight: Fight, who: int, rules: Rules) -> Fight:
    """A free attack, which for a monster is its whole set. In Tactics it is a melee attack."""
    actor, allowed = fight.fighters[who], free_attacks_allowed(fight, who, rules)
    if not actor.can_act:
        raise RefusalError("surprised" if actor.has(SURPRISED) else "cannot_act", actor.name)
    if allowed is not None and len(actor.free_attacks) >= allowed:
        raise RefusalError("free_cap", actor.name, allowed)
    arms, slot = actor.sheet.arms, slot_in_hand(actor)
    if rules.tactics:
        for_melee = [each for each, arm in arms.items() if not (arm.key and only_shoots(rules.book, arm.key))]
        slot = slot if slot in for_melee else next(iter(for_melee), "")
        fight = fight.changing(who, thrown=False)
    whole_set = slot and arms[slot].of_routine
    attacks = attacks_together(actor._replace(slot=slot), fight.round, rules)[0] if whole_set else (slot,)
    return interrupted(fight, Turn(who, attacks=attacks, kind=FREE))


def answered(fight: Fight, way: str, rules: Rules) -> Fight:
    """The target meets the blow, at the cost of one of its own attacks."""
    turn = fight.turn
    defender = fight.fighters[turn.attempt.target]
    fight = interrupted(fight, Turn(defender.id, attacks=(slot_in_hand(defender),), kind=ANSWER))
    return aimed(fight, turn.who, rules).attempting(way=way)


def concluded(fight: Fight, effects: list[Effect], outcome: Outcome | None, rules: Rules) -> Fight:
    """Use up the attack, and apply what came of it. It has no `outcome` if it was cut short."""
    turn, answers = fight.turn, _answers(fight)
    who = {YOU: turn.who, FOE: turn.attempt.target}
    fight = _spent(_met_by_shield(fight, rules), outcome)
    for effect in effects:
        fight = _applied(fight, effect, who, rules)
    if outcome == BROKE_FREE:
        fight = losing_attacks(fight, who[FOE], rules.number("classic.pin.attacks_lost"))
    fight = spared_if_down(health.without_broken_pins(fight), who[FOE])
    if turn.kind == FREE and not fight.turn.has_attacks_left:
        return fight._replace(at=fight.at + 1)
    return _back_to_the_blow(fight, turn.attempt.way, outcome) if answers else fight


def wounded(fight: Fight, who: int, points: int, rules: Rules, temporary: int = 0) -> Fight:
    """Whoever was to act at the same moment as the blow still does."""
    before = fight.fighters[who]
    on_time = bool(fight.order) and fight.turn.kind in ("", PARTING) and before.can_act
    coming = [place for place in fight.turns_to_come(who) if on_time and place > fight.at]
    at_once = [place for place in coming if fight.order[place].when == fight.turn.when and not fight.order[place].kind]
    fight = fight.having(after := health.hurt(before, points, rules, temporary, casting_on=bool(at_once)))
    return fight.changing_turn(at_once[0], kind=PARTING) if at_once and after.is_down else fight


def _answers(fight: Fight) -> bool:
    following = fight.order[fight.at + 1 : fight.at + 2]
    return fight.turn.kind == ANSWER and any(turn.who == fight.turn.attempt.target for turn in following)


def _most_against_one(rules: Rules) -> float:
    return rules.number("tactics.opportunity.per_creature") if rules.tactics else float("inf")


def _met_by_shield(fight: Fight, rules: Rules) -> Fight:
    turn = fight.turn
    target = fight.fighters[turn.attempt.target]
    an_attack = WAYS[turn.attempt.way] in ATTACKS
    if not an_attack or target.sheet.body.defence.shield == "none" or turn.who in target.shielded_from:
        return fight
    you, foe, situation = sides(fight, rules)
    if any(term.key == "shield_lost" for term in ac_changes(foe, situation, you.weapon.missile, rules)):
        return fight
    return fight.changing(target.id, shielded_from=(*target.shielded_from, turn.who))


def _spent(fight: Fight, outcome: Outcome | None) -> Fight:
    turn = fight.turn
    attempt, actor = turn.attempt, fight.fighters[turn.who]
    struggles = attempt.way == BREAK_FREE.key
    for_nothing = struggles and not actor.struggled
    actor = actor._replace(last_target=attempt.target, struggled=actor.struggled or struggles)
    if WAYS[attempt.way] in ATTACKS:
        actor = actor.losing(SHIELD_USED)
    if attempt.situation.charging and not actor.has(CHARGE):
        actor = actor.gaining(Condition(CHARGE, fight.round))
    if turn.kind == FREE and not turn.made:
        actor = actor._replace(free_attacks=(*actor.free_attacks, attempt.target))
    again = attempt.situation._replace(charging=False, covering=False, backstab=False)
    way = attempt.way if struggles and not (outcome and outcome.success) else STRIKE.key
    following = Attempt(attempt.target, way, again._replace(called_shot="none"))
    return fight.having(actor).changing_turn(fight.at, made=turn.made + (0 if for_nothing else 1), attempt=following)


def _applied(fight: Fight, effect: Effect, who: dict[str, int], rules: Rules) -> Fight:
    match effect:
        case Damage():
            return wounded(fight, who[effect.who], effect.points, rules, effect.temporary_part(effect.points))
        case Lose():
            return fight.having(fight.fighters[who[effect.who]].losing(effect.condition))
        case Gain() if not fight.fighters[who[effect.who]].has(DEAD):
            condition = Condition(effect.condition, fight.lasting(effect.dice.bonus if effect.dice else 0))
            fighter = health.afflicted(fight.fighters[who[effect.who]], condition)
            return fight.having(fighter._replace(holder=who[YOU]) if effect.condition == PINNED else fighter)
    return fight


def _back_to_the_blow(fight: Fight, way: str, outcome: Outcome | None) -> Fight:
    fight = losing_attacks(fight, fight.turn.who, 1)._replace(at=fight.at + 1)
    if outcome and outcome.success:
        return fight.changing_turn(fight.at, made=fight.turn.made + 1).attempting(thrown=())
    return fight.attempting(landed=True, thrown=()) if outcome and way == "block" else fight
