"""The attack in hand: who makes it and how, and how far its dice have got."""

from functools import lru_cache

from calculators.core.dice import Dice
from calculators.game.attack import thac0
from calculators.game.creature import PINNED, Creature
from calculators.game.defence import ac_changes
from calculators.game.effects import Damage
from calculators.game.fight.creatures import built, can_act, taking
from calculators.game.fight.state import ANSWER, BARE, BUILD, FREE, Attempt, Build, Fight, Fighter, RefusalError, Turn
from calculators.game.frozen import made
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES, KNOCKDOWN, UNARMED
from calculators.game.manoeuvres.flooring import OVERBEAR
from calculators.game.manoeuvres.holds import break_free
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.manoeuvres.parrying import BLOCK, blocking
from calculators.game.procedure import Course, Outcome, Procedure, Throw, follow
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.situation import Situation
from calculators.rules.book import Rulebook, Rules

BREAK_FREE = Manoeuvre("break_free", break_free)
ON_THE_BODY = {each.key: each for each in (*ATTACKS, UNARMED)}
WAYS = ON_THE_BODY | {each.key: each for each in (*DEFENCES, BREAK_FREE)}
_TO_HIT = ("attack", "attempt")
_WITH_OTHERS = (BLOCK.key, OVERBEAR.key)
_EXTRA = (FREE, ANSWER)
_BARE_HANDED = {key for key, each in WAYS.items() if each.bare}
_Sides = tuple[Build, str, bool, Build, str, Situation, Rulebook, str]
_last: tuple[Fight | None, Rules | None, Course] = None, None, Course((), Outcome("", False))


def slot_due(fight: Fight, rules: Rules) -> str:
    return _slot(fight.turn, taking(fight, fight.turn, rules))


def _slot(turn: Turn, actor: Fighter) -> str:
    hands, attacks, count = actor.hands, turn.attacks, turn.made
    slot = attacks[count] if count < len(attacks) else hands.main
    return BARE if turn.attempt.way in _BARE_HANDED else hands.main if slot in hands.dropped else slot


def able(fight: Fight, turn: Turn, rules: Rules) -> Fighter | None:
    """The one who acts, if it can still attempt something. The first struggle against a pin costs no attack."""
    actor, has_attacks = fight.fighters[turn.who], len(turn.attacks) > turn.made
    if not actor.conditions:
        return actor if has_attacks and not actor.away else None
    actor = taking(fight, turn, rules)
    return actor if (has_attacks or (actor.has(PINNED) and not actor.struggled)) and can_act(actor, rules) else None


def is_aimed(fight: Fight, rules: Rules) -> bool:
    return bool(fight.order) and has_aim(fight.turn) and bool(able(fight, fight.turn, rules))


def has_aim(turn: Turn) -> bool:
    attempt = turn.attempt
    return attempt.target != 0 and (len(turn.attacks) > turn.made or attempt.way == BREAK_FREE.key)


def answered_attack(fight: Fight) -> Fight | None:
    """If the present turn is a parry or the like, the fight as it stands for the attack that it meets."""
    if fight.turn.kind != ANSWER or fight.at + 1 == len(fight.order):
        return None
    met = fight._replace(at=fight.at + 1)
    return met if met.turn.who == fight.turn.attempt.target and met.turn.attempt.target else None


def sides(fight: Fight, rules: Rules) -> tuple[Creature, Creature, Situation]:
    return _built(*_sides(fight, fight.turn, taking(fight, fight.turn, rules), rules))


def gets_round_a_shield(fight: Fight, rules: Rules) -> bool:
    return _gets_round(_sides(fight, fight.turn, taking(fight, fight.turn, rules), rules))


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
    turn = fight.turn
    return (
        _with_others(fight, turn.attempt.way, rules)
        or _opening(turn.attempt.way, _sides(fight, turn, taking(fight, turn, rules), rules))[0]
    )


def _with_others(fight: Fight, way: str, rules: Rules) -> Procedure | None:
    """A block goes by the blow that it meets, and an overbear by the best of the group."""
    if way == BLOCK.key and (met := answered_attack(fight)) and (blow := roll_to_hit(procedure_of(met, rules))):
        return blocking(blow, sides(fight, rules)[0], rules)
    if way == OVERBEAR.key and (group := helping(fight, rules)):
        you, foe, situation = sides(fight, rules)
        best = min(thac0(each, rules).amount for each in (you, *(helper.sheet.body for helper in group)))
        leader = you if best == thac0(you, rules).amount else you._replace(thac0=best)
        return OVERBEAR.attempt(leader, foe, situation, rules)
    return None


def roll_to_hit(procedure: Procedure) -> Roll | None:
    """If it opens with one."""
    return procedure.roll if isinstance(procedure, Throw) and procedure.key in _TO_HIT else None


def course_of(fight: Fight, rules: Rules, actor: Fighter | None = None) -> Course:
    """Of the attempt that is aimed. `due` and `apply` ask about one fight in turn, so the last answer is kept."""
    global _last
    if _last[0] is not fight or _last[1] is not rules:
        if not (actor or is_aimed(fight, rules)):
            raise RefusalError("no_attempt")
        _last = fight, rules, _followed(fight, actor or taking(fight, fight.turn, rules), rules)
    return _last[2]


def further(fight: Fight, course: Course, rules: Rules) -> Fight:
    """With its throws so far, where more are due."""
    global _last
    turn = fight.order[fight.at]
    attempt = made(Attempt, (*turn.attempt[:3], course.totals, False, *turn.attempt[5:]))
    fight = fight.with_turn(fight.at, turn.having(turn.made, attempt))
    _last = fight, rules, course
    return fight


def _followed(fight: Fight, actor: Fighter, rules: Rules) -> Course:
    turn = fight.order[fight.at]
    _, way, _, thrown, _, entered, landed = turn.attempt
    if not (landed or entered is not None or way in _WITH_OTHERS):
        course = _opening(way, _sides(fight, turn, actor, rules))[1]
        for total in thrown:
            course = course.after(total)
        return ending_if_dropped(fight, course) if thrown else course
    procedure = procedure_of(fight, rules)
    if isinstance(procedure, Throw) and (landed or entered == 0) and roll_to_hit(procedure):
        procedure = (procedure.failed if entered == 0 else procedure.passed) or procedure
    return ending_if_dropped(fight, follow(_with_damage(procedure, entered, {}) if entered else procedure, thrown))


def ending_if_dropped(fight: Fight, course: Course) -> Course:
    """No knockdown is rolled for a foe whose hit points are gone."""
    if not (course.effects and may_skip(fight, course)):
        return course
    points = fight.fighters[fight.turn.attempt.target].hit_points
    dropped = points is not None and any(isinstance(each, Damage) and each.points >= points for each in course.effects)
    return skipping(course) if dropped else course


def may_skip(fight: Fight, course: Course) -> bool:
    """Whether all that is due is a knockdown that nobody asked for, which is often of no interest."""
    return isinstance(course.now, Throw) and course.now.key == "knockdown" and fight.turn.attempt.way != KNOCKDOWN.key


def skipping(course: Course) -> Course:
    assert isinstance(course.now, Throw) and course.now.failed
    return Course(course.steps, course.now.failed)


def lacks_damage(course: Course) -> bool:
    """Whether it has ended in a hit with something that has no dice on the card."""
    return course.now.key in ("hit", "critical") and Damage not in map(type, course.effects)


def _sides(fight: Fight, turn: Turn, actor: Fighter, rules: Rules) -> _Sides:
    """The key by which both creatures and their procedure are cached."""
    attempt, kind = turn.attempt, turn.kind
    target, situation = fight.fighters[attempt.target], attempt.situation
    place = (*target.shielded_from, actor.id).index(actor.id) + 1 if target.shielded_from else 1
    if fight.light != situation.light or fight.weather != situation.weather or place != situation.foe_number:
        situation = situation._replace(light=fight.light, weather=fight.weather, foe_number=place)
    theirs = slot_due(met, rules) if kind and (met := answered_attack(fight)) else target.hands.main
    return actor[BUILD], _slot(turn, actor), kind in _EXTRA, target[BUILD], theirs, situation, rules.book, rules.set


def _built(
    you: Build, slot: str, in_melee: bool, foe: Build, theirs: str, situation: Situation, book: Rulebook, rule_set: str
) -> tuple[Creature, Creature, Situation]:
    return built(you, slot, in_melee, book, rule_set), built(foe, theirs, False, book, rule_set), situation


@lru_cache(maxsize=512)
def _gets_round(key: _Sides) -> bool:
    you, foe, situation = _built(*key)
    return any(term.key == "shield_lost" for term in ac_changes(foe, situation, you.weapon.missile, Rules(*key[-2:])))


@lru_cache(maxsize=1024)
def _opening(way: str, key: _Sides) -> tuple[Procedure, Course]:
    procedure = WAYS[way].attempt(*_built(*key), Rules(*key[-2:]))
    return procedure, follow(procedure, ())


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
