"""The taps of a turn: choosing a target and a way, and throwing the dice."""

from calculators.combat import throws
from calculators.core.dice import Dice
from calculators.fight import forms, log
from calculators.fight.table import Table
from calculators.game.creature import CASTING
from calculators.game.effects import Damage, Effect
from calculators.game.fight import attempts, blasts, order, rounds
from calculators.game.fight.state import Attempt, Blast, RefusalError
from calculators.game.procedure import Course, Outcome, Throw
from calculators.game.rolls import FOE
from calculators.game.situation import Situation

_BLOWS = ("hit", "critical")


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
    if (due := _due(table)) and int(total) not in due.dice.totals:
        raise RefusalError("no_such_face", throws.bare(due.dice), total)
    if due:
        _note(table, int(total))
    _conclude_if_over(table)


def roll_all(table: Table) -> None:
    if table.fight.blast.targets:
        waiting = blasts.throws_of(table.fight, table.rules)[len(table.fight.blast.thrown) :]
        _note(table, *(table.roll(each.dice) for _, each in waiting))
    while due := _due(table):
        _note(table, table.roll(due.dice))
    _conclude_if_over(table)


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
    cast = fight.fighters[turn.who].has(CASTING) and not turn.is_extra
    if table.fight.at == fight.at:
        table.becomes(rounds.advanced(table.fight, rules), *([f"{table.name(turn.who)} casts."] if cast else []))
    table.view = ""


def blast(table: Table) -> None:
    table.fight, table.view = table.fight._replace(blast=forms.blast(table.form, table.fight)), ""
    _conclude_if_over(table)


def no_blast(table: Table) -> None:
    table.fight = table.fight._replace(blast=Blast())


def _attempt(table: Table) -> Attempt:
    if not (attempt := table.fight.turn.attempt).target or not attempts.is_open(table.fight):
        raise RefusalError("no_attempt")
    return attempt


def _due(table: Table) -> Throw | None:
    fight = table.fight
    if fight.blast.targets:
        waiting = blasts.throws_of(fight, table.rules)[len(fight.blast.thrown) :]
        return waiting[0][1] if waiting else None
    _attempt(table)
    now = attempts.course_of(fight, table.rules).now
    return now if isinstance(now, Throw) else None


def _note(table: Table, *totals: int) -> None:
    fight = table.fight
    if fight.blast.targets:
        table.fight = fight._replace(blast=fight.blast._replace(thrown=(*fight.blast.thrown, *totals)))
    else:
        kept = [step.total for step in attempts.course_of(fight, table.rules).thrown]
        table.fight = fight.attempting(thrown=(*kept, *totals))


def _conclude_if_over(table: Table) -> None:
    fight, rules = table.fight, table.rules
    if _due(table):
        return
    if fight.blast.targets:
        (said, saves), after = log.blast(fight, rules), blasts.suffered(fight, rules)
        if fight.order and (caster := fight.fighters[fight.turn.who]).has(CASTING):
            said, after = f"{caster.name}'s spell: {said}", after.having(after.fighters[caster.id].losing(CASTING))
        table.becomes(after, said, notes=saves)
        return
    course = attempts.course_of(fight, rules)
    assert isinstance(course.now, Outcome)
    if course.now.key in _BLOWS and not any(isinstance(effect, Damage) for effect in course.effects):
        # The card has no dice for this weapon.
        table.becomes(fight.attempting(by_hand=True, thrown=()), *log.attempt(fight, course, rules))
    else:
        _conclude(table, course)


def _conclude(table: Table, course: Course) -> None:
    fight, rules = table.fight, table.rules
    outcome = course.now if isinstance(course.now, Outcome) else None
    said, *dice = log.attempt(fight, course, rules)
    table.becomes(attempts.concluded(fight, course.effects, outcome, rules), said)
    table.said += dice
