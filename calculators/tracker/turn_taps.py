"""The taps of a turn: choosing a target and a way, and throwing the dice."""

from calculators.core.dice import Dice
from calculators.core.text import counted
from calculators.game.creature import CASTING
from calculators.game.effects import Damage, Effect
from calculators.game.fight import attempts, blasts, order, rounds
from calculators.game.fight.state import Attempt, Blast, RefusalError
from calculators.game.procedure import Course, Outcome, Throw
from calculators.game.rolls import FOE
from calculators.game.situation import Situation
from calculators.tracker import forms, log
from calculators.tracker.table import Table
from calculators.words import outcomes, throws


def aim(table: Table, target: str) -> None:
    fight = table.fight
    if not int(target):
        table.fight = fight.changing_turn(fight.at, attempt=Attempt())
    else:
        table.fight = attempts.aimed(fight, int(target), table.rules)


def way(table: Table, key: str) -> None:
    table.fight, table.view = table.fight.attempting(way=key, thrown=(), landed=False, by_hand=False), ""


def circumstance(table: Table, key: str, text: str = "") -> None:
    """Switch it on, or if it is so already, off."""
    situation, usual = table.fight.turn.attempt.situation, Situation._field_defaults[key]
    value = type(usual)(text or 1)
    changed = situation._replace(**{key: usual if getattr(situation, key) == value else value})
    table.fight = table.fight.attempting(situation=changed, thrown=())


def by_hand(table: Table) -> None:
    table.fight = table.fight.attempting(by_hand=not _attempt(table).by_hand, thrown=())


def damage(table: Table, points: str = "") -> None:
    """Entered in place of the dice. 0 is a miss."""
    _attempt(table)
    number = int(points) if points else forms.points(forms.POINTS, table.form)
    effects: list[Effect] = [Damage(FOE, Dice(0, 1, number), 0)]
    said = f"{log.attack(table.fight, table.rules)}: {'Hit' if number else 'Miss'}, as entered."
    table.becomes(attempts.concluded(table.fight, effects, None, table.rules), said)


def throw(table: Table, total: str) -> None:
    fight, number = table.fight, int(total)
    if fight.blast.targets:
        _check(_blast_throws(table)[0], number)
        _go_on_with_blast(table, number)
    else:
        course = _course(table)
        if isinstance(course.now, Throw):
            _check(course.now, number)
            course = course.after(number)
        _go_on(table, course)


def roll_all(table: Table) -> None:
    if table.fight.blast.targets:
        _go_on_with_blast(table, *(table.roll(each.dice) for each in _blast_throws(table)))
    else:
        course = _course(table)
        while isinstance(course.now, Throw):
            course = course.after(table.roll(course.now.dice))
        _go_on(table, course)


def again(table: Table) -> None:
    """One more attack, on the DM's word."""
    fight = table.fight
    attacks = fight.turn.attacks
    table.fight = fight.changing_turn(fight.at, attacks=(*attacks, attempts.slot_due(fight)), made=len(attacks))


def answer(table: Table, key: str) -> None:
    _attempt(table)
    table.fight, table.view = attempts.answered(table.fight, key, table.rules), ""


def provoked(table: Table) -> None:
    """The target's free attack, before the manoeuvre that draws it."""
    attempt, actor = _attempt(table), table.fight.turn.who
    fight = attempts.aimed(attempts.out_of_turn(table.fight, attempt.target, table.rules), actor, table.rules)
    table.fight = fight.attempting(situation=fight.turn.attempt.situation._replace(free_attack=attempt.way == "grab"))


def hold(table: Table) -> None:
    table.becomes(rounds.settled(order.held(table.fight), table.rules), f"{table.name(table.fight.turn.who)} waits.")


def next_turn(table: Table) -> None:
    fight, rules = table.fight, table.rules
    turn = fight.turn
    if turn.attempt.thrown and attempts.is_open(fight):
        # A hit must not be lost, but its knockdown is often of no interest.
        course = attempts.course_of(fight, rules)
        if isinstance(course.now, Throw) and (course.now.key != "knockdown" or turn.attempt.way == "knockdown"):
            raise RefusalError("throw_due")
        _conclude(table, course)
    if table.fight.at == fight.at:
        table.becomes(rounds.advanced(table.fight, rules), *_parting_words(table))
    table.view = ""


def _parting_words(table: Table) -> list[str]:
    turn = table.fight.turn
    actor = table.fight.fighters[turn.who]
    if actor.has(CASTING) and not turn.is_extra:
        return [f"{actor.name} casts."]
    if turn.made and turn.has_attacks_left:
        return [f"{actor.name} leaves {counted(len(turn.attacks) - turn.made, 'attack')} unused."]
    return []


def blast(table: Table) -> None:
    table.fight, table.view = table.fight._replace(blast=forms.blast(table.form, table.fight)), ""
    _go_on_with_blast(table)


def no_blast(table: Table) -> None:
    table.fight = table.fight._replace(blast=Blast())


def _attempt(table: Table) -> Attempt:
    if not (attempt := table.fight.turn.attempt).target or not attempts.is_open(table.fight):
        raise RefusalError("no_attempt")
    return attempt


def _course(table: Table) -> Course:
    _attempt(table)
    return attempts.course_of(table.fight, table.rules)


def _check(due: Throw, total: int) -> None:
    if total not in due.dice.totals:
        raise RefusalError("no_such_face", throws.bare(due.dice), total)


def _blast_throws(table: Table) -> list[Throw]:
    """Those that are still to come."""
    return [each for _, each in blasts.throws_of(table.fight, table.rules)[len(table.fight.blast.thrown) :]]


def _go_on_with_blast(table: Table, *totals: int) -> None:
    fight, rules = table.fight, table.rules
    table.fight = fight = fight._replace(blast=fight.blast._replace(thrown=(*fight.blast.thrown, *totals)))
    if _blast_throws(table):
        return
    (said, saves), after = log.blast(fight, rules), blasts.suffered(fight, rules)
    if fight.order and (caster := fight.fighters[fight.turn.who]).has(CASTING):
        said, after = f"{caster.name}'s spell: {said}", after.having(after.fighters[caster.id].losing(CASTING))
    table.becomes(after, said, notes=saves)


def _go_on(table: Table, course: Course) -> None:
    table.fight = fight = table.fight.attempting(thrown=tuple(step.total for step in course.thrown))
    if isinstance(course.now, Throw):
        return
    if course.now.key in outcomes.BLOWS and not any(isinstance(effect, Damage) for effect in course.effects):
        # The card has no dice for this weapon.
        table.becomes(fight.attempting(by_hand=True, thrown=()), *log.attempt(fight, course, table.rules))
    else:
        _conclude(table, course)


def _conclude(table: Table, course: Course) -> None:
    fight, rules = table.fight, table.rules
    outcome = course.now if isinstance(course.now, Outcome) else None
    said, *dice = log.attempt(fight, course, rules)
    table.becomes(attempts.concluded(fight, course.effects, outcome, rules), said)
    table.said += dice
