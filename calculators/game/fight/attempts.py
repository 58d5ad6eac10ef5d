"""The attack in hand: who makes it and how, and how far its dice have got."""

from functools import lru_cache
from typing import NamedTuple

from calculators.game.combatant import Combatant
from calculators.game.creature import IN_A_HOLD, PINNED, PRONE, Creature, meeting
from calculators.game.defence import shield_lost_to
from calculators.game.dice import Dice
from calculators.game.effects import Damage
from calculators.game.fight.creatures import acting_fighter, can_act, figures_of
from calculators.game.fight.state import DEFENCE, FREE, Fight, Fighter, RefusalError, Turn
from calculators.game.fight.weapons import is_a_missile
from calculators.game.hands import BARE, shoots
from calculators.game.manoeuvres.catalogue import DEFENCES, KNOCKDOWN, ON_THE_BODY
from calculators.game.manoeuvres.disarm import attempts_needed
from calculators.game.manoeuvres.flooring import OVERBEAR, as_one, struggling_up
from calculators.game.manoeuvres.holds import BREAK_FREE
from calculators.game.manoeuvres.parrying import BLOCK, blocking
from calculators.game.manoeuvres.wrestling import WRESTLE
from calculators.game.procedure import Course, Outcome, Procedure, Throw, follow
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.sheet import Sheet
from calculators.game.situation import Situation
from calculators.rules.book import Rulebook, Rules

MANOEUVRES = ON_THE_BODY | {each.key: each for each in (*DEFENCES, BREAK_FREE)}
_JOINT = (BLOCK.key, OVERBEAR.key, BREAK_FREE.key)
_TO_HIT = ("attack", "attempt")


class _AttemptKey(NamedTuple):
    """All that an attempt's dice rest on, and so the key by which they are cached."""

    manoeuvre: str
    attacker: Combatant
    slot: str
    is_free: bool
    target: Combatant
    targets_slot: str
    situation: Situation
    book: Rulebook
    rule_set: str


class _Setup(NamedTuple):
    """An attempt before any die is thrown: both creatures, the situation and the procedure."""

    you: Creature
    foe: Creature
    situation: Situation
    procedure: Procedure
    course: Course
    """The course of the procedure before any die."""


def slot_due(fight: Fight, rules: Rules) -> str:
    """Return the slot of the weapon that makes the present turn's next attack."""
    return slot_of(fight.turn, acting_fighter(fight, fight.turn, rules))


def slot_of(turn: Turn, actor: Fighter) -> str:
    hands, attacks, count = actor.hands, turn.attacks, turn.made
    slot = attacks[count] if count < len(attacks) else hands.main
    return BARE if MANOEUVRES[turn.attempt.manoeuvre].bare else hands.main if slot in hands.dropped else slot


def able_actor(fight: Fight, turn: Turn, rules: Rules) -> Fighter | None:
    """Return the fighter whose turn this is, or None if it can attempt nothing more.

    The first struggle against a pin costs no attack.
    """
    actor, has_attacks = fight.fighters[turn.who], len(turn.attacks) > turn.made
    if not actor.conditions:
        return actor if has_attacks and not actor.away else None
    actor = acting_fighter(fight, turn, rules)
    return actor if (has_attacks or (actor.has(PINNED) and not actor.struggled)) and can_act(actor, rules) else None


def is_aimed(fight: Fight, rules: Rules) -> bool:
    """Say whether the present turn has a target, and a fighter who is able to make the attempt."""
    return bool(fight.order) and has_aim(fight.turn) and bool(able_actor(fight, fight.turn, rules))


def has_aim(turn: Turn) -> bool:
    attempt = turn.attempt
    return attempt.target != 0 and (len(turn.attacks) > turn.made or attempt.manoeuvre == BREAK_FREE.key)


def attack_being_met(fight: Fight) -> Fight | None:
    """Return the fight as it stands for the attack that a parry or the like meets, or None in any other turn."""
    if fight.turn.kind != DEFENCE or fight.at + 1 == len(fight.order):
        return None
    met = fight._replace(at=fight.at + 1)
    return met if met.turn.who == fight.turn.attempt.target and met.turn.attempt.target else None


def sides(fight: Fight, rules: Rules) -> tuple[Creature, Creature, Situation]:
    """Return the attacker, its target and the situation, as the rules see them."""
    setup = _setup(fight, rules)
    return setup.you, setup.foe, setup.situation


def gets_round_a_shield(fight: Fight, rules: Rules) -> bool:
    _, foe, situation = sides(fight, rules)
    return foe.defence.shield == "none" or bool(shield_lost_to(foe, situation, rules))


def helpers(fight: Fight, rules: Rules) -> list[Fighter]:
    """Return all who could join in an overbear, with those of the leader's own group first."""
    turn = fight.turn
    leader = fight.fighters[turn.who]
    able_actor = [
        each
        for each in fight.present
        if each.side == leader.side and each.id not in (leader.id, turn.attempt.target) and can_act(each, rules)
    ]
    return sorted(
        [each for each in able_actor if fight.attacks_left(each.id)], key=lambda each: each.group_id != leader.group_id
    )


def helping(fight: Fight, rules: Rules) -> list[Fighter]:
    """Return those who do join in the present overbear, besides its leader."""
    attempt = fight.turn.attempt
    return helpers(fight, rules)[: attempt.situation.attackers - 1] if attempt.manoeuvre == OVERBEAR.key else []


def procedure_of(fight: Fight, rules: Rules) -> Procedure:
    """Return the attempt's procedure, from its first die."""
    return _joint_procedure(fight, fight.turn.attempt.manoeuvre, rules) or _setup(fight, rules).procedure


def _joint_procedure(fight: Fight, manoeuvre: str, rules: Rules) -> Procedure | None:
    """Return the procedure of an attempt that depends on another fighter's figures, or else None.

    A block depends on the blow that it meets, and an overbear, or a struggle against one, on the whole group.
    """
    if manoeuvre == BLOCK.key and (met := attack_being_met(fight)) and (blow := roll_to_hit(procedure_of(met, rules))):
        return blocking(blow, _setup(fight, rules).you, rules)
    if manoeuvre == OVERBEAR.key and (group := helping(fight, rules)):
        you, foe, situation = sides(fight, rules)
        return OVERBEAR.attempt(
            as_one([you, *(figures_of(each, rules) for each in group)], rules), foe, situation, rules
        )
    if manoeuvre == BREAK_FREE.key and is_held_down(fight.fighters[fight.turn.who]):
        holders = [figures_of(fight.fighters[who], rules) for who in fight.holders(fight.turn.who)]
        you, foe, _ = sides(fight, rules)
        return struggling_up(you, holders or [foe], rules)
    return None


def is_held_down(fighter: Fighter) -> bool:
    """Say whether an overbear has pinned the fighter itself, and not just a weapon."""
    return fighter.has(PRONE) and any(each.key == PINNED and not each.slot for each in fighter.conditions)


def is_a_shot(turn: Turn, actor: Fighter, rules: Rules) -> bool:
    """Say whether this turn's next attack is shot or thrown. A free attack never is."""
    if not (actor.hands.thrown or _has_a_bow(actor.sheet, rules.book)):
        return False
    is_a_strike = turn.kind != FREE and MANOEUVRES[turn.attempt.manoeuvre].strikes
    return is_a_strike and is_a_missile(actor, slot_of(turn, actor), rules)


@lru_cache(maxsize=256)
def _has_a_bow(sheet: Sheet, book: Rulebook) -> bool:
    return any(shoots(each, Rules(book, book.default_rules)) for each in sheet.weapons.values())


def roll_to_hit(procedure: Procedure) -> Roll | None:
    """Return the roll to hit that the procedure opens with, or None if it opens with something else."""
    return procedure.roll if isinstance(procedure, Throw) and procedure.key in _TO_HIT else None


def course_of(fight: Fight, rules: Rules) -> Course:
    """Return how far the dice of the attempt that is aimed have got."""
    attempt = fight.turn.attempt
    if not attempt.target:
        raise RefusalError("no_attempt")
    if not (attempt.landed or attempt.entered is not None or attempt.manoeuvre in _JOINT):
        course = _setup(fight, rules).course
        for total in attempt.thrown:
            course = course.after(total)
        return ending_if_dropped(fight, course)
    procedure, entered = procedure_of(fight, rules), attempt.entered
    if isinstance(procedure, Throw) and (attempt.landed or entered == 0) and roll_to_hit(procedure):
        procedure = (procedure.failed if entered == 0 else procedure.passed) or procedure
    return ending_if_dropped(
        fight, follow(_with_damage(procedure, entered, {}) if entered else procedure, attempt.thrown)
    )


def ending_if_dropped(fight: Fight, course: Course) -> Course:
    """Return the course without its stun or knockdown, if the damage has taken the last of the foe's hit points."""
    if not (course.effects and (course.now.key == "stun" or may_skip(fight, course))):
        return course
    points = fight.fighters[fight.turn.attempt.target].hit_points
    dropped = points is not None and any(isinstance(each, Damage) and each.points >= points for each in course.effects)
    return ending_if_dropped(fight, skipping(course)) if dropped else course


def may_skip(fight: Fight, course: Course) -> bool:
    """Say whether all that is left to throw is a knockdown that nobody asked for, which is often of no interest."""
    return (
        isinstance(course.now, Throw)
        and course.now.key == "knockdown"
        and fight.turn.attempt.manoeuvre != KNOCKDOWN.key
    )


def skipping(course: Course) -> Course:
    """Return the course as if the throw that is due had failed."""
    assert isinstance(course.now, Throw) and course.now.failed
    return Course(course.steps, course.now.failed)


def lacks_damage(course: Course) -> bool:
    """Say whether the course has ended in a hit with a weapon that has no damage dice on the card."""
    return course.now.key in ("hit", "critical") and Damage not in map(type, course.effects)


def _setup(fight: Fight, rules: Rules) -> _Setup:
    turn = fight.turn
    actor, target, situation = (
        acting_fighter(fight, turn, rules),
        fight.fighters[turn.attempt.target],
        turn.attempt.situation,
    )
    place = (*target.shielded_from, actor.id).index(actor.id) + 1 if target.shielded_from else 1
    if fight.light != situation.light or fight.weather != situation.weather or place != situation.foe_number:
        situation = situation._replace(light=fight.light, weather=fight.weather, foe_number=place)
    if turn.attempt.manoeuvre == WRESTLE.key:
        kept = [each for each in target.conditions if each.key == IN_A_HOLD and each.by == actor.id]
        situation = situation._replace(rounds_held=sum([each.points for each in kept if each.began < fight.round]))
    targets_slot = slot_due(met, rules) if turn.kind and (met := attack_being_met(fight)) else target.hands.main
    slot, is_free = slot_of(turn, actor), turn.kind == FREE
    return _cached_setup(
        _AttemptKey(
            turn.attempt.manoeuvre,
            actor.combatant,
            slot,
            is_free,
            target.combatant,
            targets_slot,
            situation,
            rules.book,
            rules.set,
        )
    )


@lru_cache(maxsize=1024)
def _cached_setup(key: _AttemptKey) -> _Setup:
    rules, manoeuvre = Rules(key.book, key.rule_set), MANOEUVRES[key.manoeuvre]
    # A free attack is a blow in melee, even with a weapon that was to be thrown.
    you = manoeuvre._replace(strikes=manoeuvre.strikes and not key.is_free).made_by(key.attacker, rules, key.slot)
    you, foe = meeting(you, manoeuvre.met_by(key.target, rules, key.targets_slot))
    # Each disarm of a two-handed weapon is an attack of its own, and wounds are counted as the dice fall.
    left = max(attempts_needed(foe, rules) - key.target.hands.loosened, 1)
    foe = foe._replace(hit_points=None, weapon=foe.weapon._replace(disarms_left=left))
    procedure = manoeuvre.tried(you, foe, key.situation, rules)
    return _Setup(you, foe, key.situation, procedure, follow(procedure, ()))


def _with_damage(procedure: Procedure, points: int, copies: dict[Throw, Throw]) -> Procedure:
    """Return the procedure with its damage fixed at `points`. What depends on the damage goes on as if it were thrown.

    `copies` has the throws that are converted already, because a tie leads back to one of them.
    """
    dice = Dice(0, 1, points)
    if isinstance(procedure, Outcome):
        return Throw(YOU, "damage", dice, lambda _: procedure, effect=Damage(FOE, dice, 0))
    if (throw := procedure) in copies:
        return copies[throw]
    if isinstance(throw.effect, Damage):
        effect = throw.effect._replace(dice=dice, least=0)
        return Throw(throw.who, throw.key, dice, lambda _: throw.then(points - throw.dice.bonus), effect=effect)
    copy = copies[throw] = Throw(
        *(throw.who, throw.key, throw.dice, lambda total: _with_damage(throw.then(total), points, copies)),
        *(throw.cuts, throw.roll, throw.effect, throw.terms),
    )
    copy.good, copy.tie = throw.good, throw.tie
    return copy
