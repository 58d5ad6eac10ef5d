"""The sentences of the log. They are stored as written, so that a change of rules cannot change what has happened."""

from collections.abc import Mapping

from calculators.core.text import capitalised, figure, signed
from calculators.game.effects import Flung
from calculators.game.fight.attempts import slot_due
from calculators.game.fight.blasts import fates
from calculators.game.fight.order import modifiers_of, plan_of
from calculators.game.fight.rounds import ANNOUNCED, sharing_a_die
from calculators.game.fight.state import Fight, Fighter
from calculators.game.manoeuvres.holds import BROKE_FREE
from calculators.game.procedure import Course, Outcome, Step
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.terms import Term
from calculators.rules.book import Rules
from calculators.tracker import words
from calculators.words import outcomes, throws
from calculators.words.terms import line

_UNREMARKED = (*ANNOUNCED, "spell_lost", "dying", "unconscious", "dead")
"""Conditions whose ending goes without saying."""


def whose(fight: Fight) -> dict[str, str]:
    turn = fight.turn
    return {YOU: f"{fight.fighters[turn.who].name}'s", FOE: f"{fight.fighters[turn.attempt.target].name}'s"}


def modifiers(roll: Roll, rules: Rules) -> list[str]:
    return _terms(throws.added_to(roll), rules) if roll.key != "knockdown" else []


def attack(fight: Fight, rules: Rules) -> str:
    """`Brann → Ogre, long sword`."""
    turn = fight.turn
    actor, way = fight.fighters[turn.who], turn.attempt.way
    how = words.weapon_name(actor, slot_due(fight)) if way == "strike" else words.WAYS[way]
    target = fight.fighters[turn.attempt.target].name
    return f"{actor.name} → {target}" + (f", {how.lower()}" if how not in ("", "Attack") else "")


def attempt(fight: Fight, course: Course, rules: Rules) -> list[str]:
    """What came of it, then its dice."""
    word = outcomes.WORDS[course.now.key] if isinstance(course.now, Outcome) else "Hit, with no knockdown roll"
    more = [outcomes.sentence(effect) for effect in course.effects if isinstance(effect, Flung)]
    more += ["The struggle costs it an attack."] if course.now == BROKE_FREE else []
    said = " ".join([f"{attack(fight, rules)}: {word}{outcomes.lasting(course.effects)}.", *more])
    return [said, dice(fight, course, rules)] if course.thrown else [said]


def dice(fight: Fight, course: Course, rules: Rules) -> str:
    return " ".join([_thrown(step, whose(fight), rules) for step in course.thrown])


def _thrown(step: Step, owners: dict[str, str], rules: Rules) -> str:
    """`Brann's attack: 14, needing 12 or more (Twilight −1).`"""
    throw, total = step
    name = throws.throw_name(throw, rules, owners)
    if not throw.roll:
        return (
            f"{name}: {total}{signed(throw.dice.bonus) if throw.dice.bonus else ''} on {throws.as_spoken(throw.dice)}."
        )
    parts = modifiers(throw.roll, rules)
    return f"{name}: {total}, {throws.needing(throw.roll, throw.good)}" + (f" ({', '.join(parts)})." if parts else ".")


def blast(fight: Fight, rules: Rules) -> tuple[str, dict[int, str]]:
    """What it was, and how each target's save went."""
    save, damage = fight.blast.save, fight.blast.damage
    parts = [save and f"{rules.name('save', save)} save", damage and f"{damage} damage"]
    parts += [words.condition_name(each, rules) for each in fight.blast.conditions]
    saves = {
        fate.who: f"{'saves' if fate.saved else 'fails'} ({fate.face}, needing {figure(fate.save.roll.need or 0)})"
        for fate in fates(fight, rules)
        if fate.save and fate.save.roll
    }
    return f"{capitalised(', '.join(filter(None, parts)))}.", saves


def initiative(fight: Fight, rules: Rules) -> list[str]:
    said: dict[int, str] = {}
    for fighter in fight.present:
        first, *others = sharing_a_die(fight, fighter, rules)
        if fighter.can_act and first.id not in said:
            name = words.CAMPS[fighter.camp] if rules.tactics else fighter.sheet.name if others else fighter.name
            said[first.id] = f"{name or fighter.name} {fighter.die if rules.tactics else _initiative(fighter, rules)}"
    rolled = [f"Initiative: {'; '.join(said.values())}."] if said else []
    return [f"Round {fight.round}.", *rolled]


def differences(before: Fight, after: Fight, notes: Mapping[int, str], rules: Rules) -> list[str]:
    """A line for each fighter that has a note, or whose hit points or conditions have changed."""
    lines = []
    for who, now in after.fighters.items():
        was = before.fighters.get(who, now)
        parts = [notes.get(who), *([] if was is now else _changed(was, now, after.round, rules))]
        if said := "; ".join(filter(None, parts)):
            lines.append(f"{now.name}: {said}.")
    return lines


def _terms(terms: tuple[Term, ...], rules: Rules) -> list[str]:
    return [f"{line(term, '', rules, 'Own').label} {signed(term.amount)}" for term in terms]


def _initiative(fighter: Fighter, rules: Rules) -> str:
    if plan_of(fighter, rules) in ("casting", "parrying"):
        return f"({words.plan_name(fighter, rules).lower()})"
    parts = _terms(modifiers_of(fighter, rules), rules)
    return f"{fighter.die}" + (f" ({', '.join(parts)})" if parts else "")


def _changed(was: Fighter, now: Fighter, this_round: int, rules: Rules) -> list[str]:
    parts, temporary = [], now.temporary - was.temporary
    lost = now.wounds - was.wounds + temporary
    left = "" if now.hit_points is None else f", {figure(now.hit_points)} hp left"
    if now.full != was.full:
        parts.append(f"{words.hit_points(now)} hp")
    elif lost > 0:
        parts.append(f"{lost} damage{f' ({temporary} temporary)' if temporary > 0 else ''}{left}")
    elif lost < 0:
        parts.append(f"regains {-lost}, now {words.hit_points(now)}")
    gained = [each for each in now.conditions if each not in was.conditions and each.key not in ANNOUNCED]
    kept = [(each.key, each.name) for each in now.conditions]
    ended = [each for each in was.conditions if (each.key, each.name) not in kept and each.key not in _UNREMARKED]
    parts += [_in_passing(words.lasting(each, this_round, rules), each.name) for each in gained]
    if not now.has("dead"):
        parts += [f"no longer {_in_passing(words.condition_name(each, rules), each.name)}" for each in ended]
    return parts


def _in_passing(name: str, own: str) -> str:
    return name if own else name.lower()
