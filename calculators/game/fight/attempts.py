"""The attack in hand: who makes it and how, and how far its dice have got."""

from functools import lru_cache
from typing import Any

from calculators.core.dice import Dice
from calculators.game.attack import thac0
from calculators.game.creature import PINNED, Creature
from calculators.game.effects import Damage
from calculators.game.fight.creatures import Build, build_of, built, can_act, taking
from calculators.game.fight.state import ANSWER, BARE, FREE, Fight, Fighter
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES, KNOCKDOWN, UNARMED
from calculators.game.manoeuvres.flooring import OVERBEAR
from calculators.game.manoeuvres.holds import break_free
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.manoeuvres.parrying import BLOCK, blocking
from calculators.game.procedure import Course, Outcome, Procedure, Throw, follow
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.situation import Situation
from calculators.rules.book import Rules

BREAK_FREE = Manoeuvre("break_free", break_free)
ON_THE_BODY = {each.key: each for each in (*ATTACKS, UNARMED)}
WAYS = ON_THE_BODY | {each.key: each for each in (*DEFENCES, BREAK_FREE)}
_TO_HIT = ("attack", "attempt")
_Side = tuple[Build, str, bool]
_last: list[Any] = [None, None, None]


def slot_due(fight: Fight, rules: Rules) -> str:
    turn = fight.turn
    hands = taking(fight, turn, rules).hands
    slot = turn.attacks[turn.made] if turn.left else hands.main
    return BARE if WAYS[turn.attempt.way].bare else hands.main if slot in hands.dropped else slot


def is_open(fight: Fight, rules: Rules) -> bool:
    """Whether the one who acts can still attempt something. The first struggle against a pin costs no attack."""
    turn = fight.turn
    actor, has_attacks = fight.fighters[turn.who], len(turn.attacks) > turn.made
    if not actor.conditions:
        return has_attacks and not actor.away
    actor = taking(fight, turn, rules)
    return (has_attacks or (actor.has(PINNED) and not actor.struggled)) and can_act(actor, rules)


def is_aimed(fight: Fight, rules: Rules) -> bool:
    if not (fight.order and fight.turn.attempt.target):
        return False
    return bool(fight.turn.left or fight.turn.attempt.way == BREAK_FREE.key) and is_open(fight, rules)


def answered_attack(fight: Fight) -> Fight | None:
    """If the present turn is a parry or the like, the fight as it stands for the attack that it meets."""
    if fight.turn.kind != ANSWER or fight.at + 1 == len(fight.order):
        return None
    met = fight._replace(at=fight.at + 1)
    return met if met.turn.who == fight.turn.attempt.target and met.turn.attempt.target else None


def sides(fight: Fight, rules: Rules) -> tuple[Creature, Creature, Situation]:
    you, foe, situation = _sides(fight, rules)
    return built(*you), built(*foe), situation


def helpers(fight: Fight, rules: Rules) -> list[Fighter]:
    """All who could join in an overbear, those of the leader's own kind first."""
    turn = fight.turn
    leader = fight.fighters[turn.who]
    able = [
        each
        for each in fight.present
        if each.camp == leader.camp and each.id not in (leader.id, turn.attempt.target) and can_act(each, rules)
    ]
    return sorted([each for each in able if fight.attacks_left(each.id)], key=lambda each: each.batch != leader.batch)


def helping(fight: Fight, rules: Rules) -> list[Fighter]:
    attempt = fight.turn.attempt
    return helpers(fight, rules)[: attempt.situation.attackers - 1] if attempt.way == OVERBEAR.key else []


def procedure_of(fight: Fight, rules: Rules) -> Procedure:
    """From its first die."""
    way = fight.turn.attempt.way
    if way == BLOCK.key and (met := answered_attack(fight)) and (blow := roll_to_hit(procedure_of(met, rules))):
        return blocking(blow, sides(fight, rules)[0], rules)
    if way == OVERBEAR.key and (group := helping(fight, rules)):
        you, foe, situation = sides(fight, rules)
        best = min(thac0(each, rules).amount for each in (you, *(helper.sheet.body for helper in group)))
        leader = you if best == thac0(you, rules).amount else you._replace(thac0=best)
        return OVERBEAR.attempt(leader, foe, situation, rules)
    return _procedure(way, *_sides(fight, rules))


def roll_to_hit(procedure: Procedure) -> Roll | None:
    """If it opens with one."""
    return procedure.roll if isinstance(procedure, Throw) and procedure.key in _TO_HIT else None


def course_of(fight: Fight, rules: Rules) -> Course:
    """`due` and `apply` ask about the same fight one after the other, so the last answer is kept."""
    if _last[0] is not fight or _last[1] is not rules:
        _last[:] = fight, rules, _followed(fight, rules)
    course: Course = _last[2]
    return course


def further(fight: Fight, course: Course, total: int, rules: Rules) -> tuple[Fight, Course]:
    """With one more throw. An attempt that it ends is left as it was, for the log."""
    course = ending_if_dropped(fight, course.after(total))
    if isinstance(course.now, Throw):
        fight = fight.attempting(thrown=tuple([step.total for step in course.thrown]), by_hand=False)
        _last[:] = fight, rules, course
    return fight, course


def _followed(fight: Fight, rules: Rules) -> Course:
    attempt, procedure = fight.turn.attempt, procedure_of(fight, rules)
    if isinstance(procedure, Throw) and (attempt.landed or attempt.entered == 0) and roll_to_hit(procedure):
        procedure = (procedure.failed if attempt.entered == 0 else procedure.passed) or procedure
    if attempt.entered:
        procedure = _with_damage(procedure, attempt.entered, {})
    return ending_if_dropped(fight, follow(procedure, attempt.thrown))


def ending_if_dropped(fight: Fight, course: Course) -> Course:
    """No knockdown is rolled for a foe whose hit points are gone."""
    if not may_skip(fight, course):
        return course
    points = fight.fighters[fight.turn.attempt.target].hit_points
    dropped = points is not None and any(isinstance(each, Damage) and each.points >= points for each in course.effects)
    return skipping(course) if dropped else course


def may_skip(fight: Fight, course: Course) -> bool:
    """Whether all that is due is a knockdown that nobody asked for, which is often of no interest."""
    return isinstance(course.now, Throw) and course.now.key == "knockdown" and fight.turn.attempt.way != KNOCKDOWN.key


def skipping(course: Course) -> Course:
    assert isinstance(course.now, Throw) and course.now.failed
    return course._replace(now=course.now.failed)


def lacks_damage(fight: Fight, course: Course) -> bool:
    """Whether it has hit with something that has no dice on the card."""
    is_a_blow = isinstance(course.now, Outcome) and course.now.key in ("hit", "critical")
    return is_a_blow and not any(isinstance(step.throw.effect, Damage) for step in course.steps)


def _sides(fight: Fight, rules: Rules) -> tuple[_Side, _Side, Situation]:
    turn = fight.turn
    actor, target, situation = taking(fight, turn, rules), fight.fighters[turn.attempt.target], turn.attempt.situation
    place = (*target.shielded_from, actor.id).index(actor.id) + 1
    if (fight.light, fight.weather, place) != (situation.light, situation.weather, situation.foe_number):
        situation = situation._replace(light=fight.light, weather=fight.weather, foe_number=place)
    theirs = slot_due(met, rules) if turn.kind and (met := answered_attack(fight)) else target.hands.main
    you = build_of(actor, rules), slot_due(fight, rules), turn.kind in (FREE, ANSWER)
    return you, (build_of(target, rules), theirs, False), situation


@lru_cache(maxsize=1024)
def _procedure(way: str, you: _Side, foe: _Side, situation: Situation) -> Procedure:
    *_, book, rule_set = you[0]
    return WAYS[way].attempt(built(*you), built(*foe), situation, Rules(book, rule_set))


def _with_damage(procedure: Procedure, points: int, made: dict[Throw, Throw]) -> Procedure:
    """The same, but its damage is known. Whatever hangs on the damage goes on as if it had been thrown.

    A tie leads back to a throw that has been `made` already.
    """
    dice = Dice(0, 1, points)
    if isinstance(procedure, Outcome):
        return Throw(YOU, "damage", dice, lambda _: procedure, effect=Damage(FOE, dice, 0))
    if (throw := procedure) in made:
        return made[throw]
    if isinstance(throw.effect, Damage):
        effect = throw.effect._replace(dice=dice, least=0)
        return Throw(throw.who, throw.key, dice, lambda _: throw.then(points - throw.dice.bonus), effect=effect)
    waiting = made[throw] = Throw(
        *(throw.who, throw.key, throw.dice, lambda total: _with_damage(throw.then(total), points, made)),
        *(throw.cuts, throw.roll, throw.effect, throw.terms),
    )
    waiting.good, waiting.tie = throw.good, throw.tie
    return waiting
