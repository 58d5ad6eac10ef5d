"""When a creature acts: a segment in Classic, and in Tactics a phase, counted from 0 for the earliest."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil

from calculators.game.conditions import speed, terms_for
from calculators.game.creature import HASTED, SLOWED, Creature
from calculators.game.modifiers import INITIATIVE
from calculators.game.situation import Situation
from calculators.game.terms import Term, without_zeros
from calculators.rules.book import Rules

_BEYOND_ANY_DIE = 1000
A_ROUND = 10
"""The casting time that stands for a whole round."""


def initiative_odds(mine: Sequence[int], theirs: Sequence[int]) -> tuple[Fraction, Fraction]:
    """Return the chance that my number is lower than theirs, and the chance that the two are equal."""
    pairs = len(mine) * len(theirs)
    before = len([one for one in mine for other in theirs if one < other])
    return Fraction(before, pairs), Fraction(sum(map(theirs.count, mine)), pairs)


def segments(die: int | None, modifier: int, casting_time: int | None, rules: Rules) -> list[int]:
    """Return every segment that one side may act on, all equally likely. A spell takes no die and no modifier."""
    if casting_time is not None:
        return [casting_time]
    faces = range(1, rules.number("classic.initiative.die") + 1) if die is None else [die]
    return [face + modifier for face in faces]


def initiative_modifiers(creature: Creature, announced: Iterable[Term], rules: Rules) -> tuple[Term, ...]:
    """Return what is added to the die. `announced` is the cost of a manoeuvre, which is all that Tactics counts."""
    if rules.tactics:
        return tuple(announced)
    terms = [*terms_for(creature, INITIATIVE, rules), *announced]
    if plus := creature.weapon.magic:
        path = "classic.initiative.per_magical_plus"
        terms.append(Term("magic_speed", plus * rules.number(path), path, (plus,)))
    return without_zeros(terms)


def attack_phase(creature: Creature, situation: Situation, rules: Rules) -> tuple[int, list[Term]]:
    """Return the phase of the first attack, and its working, in which each term's amount is a phase."""
    weapon = creature.weapon
    if situation.covering and not weapon.natural:
        covering = _phase("covering", f"tactics.cover.{'specialist_phase' if weapon.specialist else 'phase'}", rules)
        return covering.amount, [covering]
    creature_terms = base_phase(creature, rules)
    # A charge sets off in the base phase, and strikes as it arrives.
    if situation.charging or not weapon.key:
        return creature_terms[-1].amount, creature_terms
    weapon_terms = [_phase("weapon_phase", f"weapons.{weapon.key}.phase", rules, weapon.key)]
    if gain := rules.number(path := rules.row("published.phases.magic", max(weapon.magic, 0))):
        weapon_terms.append(
            Term("magic_phase", _shifted_phase(weapon_terms[0].amount, -gain, rules), path, (weapon.magic, gain))
        )
    weapon_terms += _haste_terms(creature, weapon_terms[-1].amount, rules)
    return max(creature_terms[-1].amount, weapon_terms[-1].amount), [*creature_terms, *weapon_terms]


def base_phase(creature: Creature, rules: Rules) -> list[Term]:
    terms = [_phase("size_phase", f"published.phases.base.{creature.size}", rules, creature.size)]
    # Haste and slow move the phase themselves, so what they do to the move is not counted again.
    move = creature.movement_rate * speed(creature._replace(conditions=creature.conditions - {HASTED, SLOWED}), rules)
    slow = move <= rules.number("published.phases.slow_move")
    quick = move >= rules.number("published.phases.quick_move")
    if slow != quick:
        key, shift = ("slow_move", 1) if slow else ("quick_move", -1)
        terms.append(Term(key, _shifted_phase(terms[0].amount, shift, rules), f"published.phases.{key}", (move,)))
    return [*terms, *_haste_terms(creature, terms[-1].amount, rules)]


def phase_roll_modifier(creature: Creature) -> int:
    """Return what puts the hasted ahead of every die within a phase, and the slowed behind every die."""
    return _BEYOND_ANY_DIE * (creature.has(SLOWED) - creature.has(HASTED))


def spell_phase(casting_time: int, rules: Rules) -> Term:
    return _phase("spell_phase", rules.row("published.spells.phase", casting_time), rules, casting_time)


def attack_phases(first: int, attacks: int, creature: Creature, rules: Rules) -> list[int]:
    """Return the phase of each attack. A monster's come together; others come in turn, or in pairs with two weapons.

    Those that haste adds come in the last phase.
    """
    if phase_roll_modifier(creature) < 0 and attacks > 1:
        usual = creature._replace(conditions=creature.conditions - {HASTED})
        first_set = attack_phases(first, ceil(attacks / rules.number("published.haste.factor")), usual, rules)
        last_phase = max(len(rules.book.names("phase")) - 1, first_set[-1])
        return [*first_set, *[last_phase] * (attacks - len(first_set))]
    if creature.weapon.natural or creature.is_monster or attacks == 1:
        return [first] * attacks
    rules.cite("rulings.phases")
    together, gap = 2 if creature.weapon.paired else 1, rules.number("tactics.further_attacks.phases_later")
    return [first + attack // together * gap for attack in range(attacks)]


def _haste_terms(creature: Creature, phase: int, rules: Rules) -> list[Term]:
    if not (modifier := phase_roll_modifier(creature)):
        return []
    key, path = (HASTED, "published.haste.phases") if modifier < 0 else (SLOWED, "published.slow.phases")
    shift = rules.number(path)
    return [Term(f"{key}_phase", _shifted_phase(phase, shift, rules), path, (abs(shift),))]


def _phase(key: str, path: str, rules: Rules, *about: object) -> Term:
    return Term(key, rules.rank("phase", rules.text(path)), path, about)


def _shifted_phase(phase: int, shift: int, rules: Rules) -> int:
    within = min(max(phase + shift, 0), len(rules.book.names("phase")) - 1)
    if within != phase + shift:
        rules.cite("rulings.phases")
    return within
