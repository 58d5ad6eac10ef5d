"""Armour class, against one attack."""

from calculators.game.conditions import ACTIONS, DEXTERITY, SHIELD, taken_by, terms_for
from calculators.game.creature import PARRYING, Class, Creature, Defence, classes_of, per_levels
from calculators.game.modifiers import AC, MELEE, MISSILE
from calculators.game.situation import Situation
from calculators.game.terms import Term, ruled, total, without_zeros
from calculators.rules.book import Rules


def shield_row(defence: Defence) -> str:
    return f"classic.{'specialised_shields' if defence.shield_specialised else 'shields'}.{defence.shield}"


def beyond_armour(defence: Defence, rules: Rules) -> tuple[Term, ...]:
    """Return what Dexterity and a shield add to armour, against melee from the front."""
    return without_zeros([Term("dex_adjustment", defence.dexterity), *shield_terms(defence, rules)])


def unarmoured_ac(defence: Defence, rules: Rules) -> int:
    """Return the AC without armour or shield, which is what an overbear has to hit."""
    natural = rules.number("tactics.overbear.natural_ac")
    return natural + defence.dexterity if defence.unarmoured is None else defence.unarmoured


def ac_changes(defender: Creature, situation: Situation, missile: bool, rules: Rules) -> tuple[Term, ...]:
    """Return how the AC differs from the usual one against this attack."""
    defence = defender.defence
    if defence.rear is not None and (situation.facing == "rear" or situation.backstab):
        terms = [Term("ac_rear", defence.rear - defence.ac)]
    else:
        terms = [*_dexterity_lost(defender, situation, rules), *_shield_changes(defender, situation, missile, rules)]
    terms += terms_for(defender, AC, rules, MISSILE if missile else MELEE, situation.facing, situation.light)
    is_parrying = defender.has(PARRYING) and not taken_by(defender.conditions, ACTIONS, rules)
    if is_parrying and situation.facing == "front" and not (missile or situation.backstab):
        points = total(parry_points(defender, rules)) if defender.defence.parry is None else defender.defence.parry
        terms.append(Term("parrying", -points, f"{rules.set}.defensive_parry"))
    return without_zeros(terms)


def ac_against(defender: Creature, situation: Situation, missile: bool, rules: Rules) -> int:
    return defender.defence.ac + total(ac_changes(defender, situation, missile, rules))


def parrying_ac(defender: Creature, rules: Rules) -> int:
    """Return the defender's AC during a defensive parry, against melee from the front."""
    return ac_against(defender._replace(conditions=defender.conditions | {PARRYING}), Situation(), False, rules)


def parry_points(creature: Creature, rules: Rules) -> list[Term]:
    """Return how much a defensive parry improves AC, by whichever of the creature's classes gives most."""
    path = f"{rules.set}.defensive_parry"

    def points(class_: Class) -> list[Term]:
        fighter = [ruled(rules, "fighter", f"{path}.fighter_points")] if class_.group == "fighter" else []
        return [per_levels(class_, f"{path}.levels_per_point", rules), *fighter]

    rules.cite("rulings.losing_defences")
    return max(map(points, classes_of(creature, rules)), key=total)


def shield_terms(defence: Defence, rules: Rules) -> list[Term]:
    if defence.shield == "none":
        return []
    figure = ruled(rules, "shield", f"{shield_row(defence)}.melee", defence.shield)
    return [figure, Term("shield_magic", -defence.shield_magic)]


def _lost_from_the_rear(situation: Situation, rules: Rules) -> tuple[bool, str, str]:
    is_lost = situation.facing == "rear" and (rules.tactics or rules.aside().switch("rulings.rear_defences"))
    return is_lost, "rear", "tactics.facing" if rules.tactics else "published.rear"


def _lost_to_a_condition(defender: Creature, what: str, rules: Rules) -> tuple[bool, str, str]:
    key = taken_by(defender.conditions, what, rules)
    return bool(key), key, f"conditions.{key}.loses"


def _dexterity_lost(defender: Creature, situation: Situation, rules: Rules) -> list[Term]:
    if defender.defence.dexterity >= 0:
        return []
    causes = (
        _lost_to_a_condition(defender, DEXTERITY, rules),
        (situation.backstab, "backstab", "published.backstab"),
        _lost_from_the_rear(situation, rules),
    )
    return [
        Term("dexterity_lost", -defender.defence.dexterity, source, (cause,))
        for holds, cause, source in causes
        if holds
    ][:1]


def shield_lost_to(defender: Creature, situation: Situation, rules: Rules) -> tuple[str, str] | None:
    """Return why its shield does not count against this attack, with the path of that rule, or None if it counts."""
    row, shieldless = shield_row(defender.defence), situation.facing == "flank" and situation.shieldless_side
    causes = (
        _lost_to_a_condition(defender, SHIELD, rules),
        (situation.backstab, "backstab", "published.backstab"),
        _lost_from_the_rear(situation, rules),
        (rules.tactics and shieldless, "shieldless_side", "tactics.facing"),
        (situation.foe_number > rules.number(f"{row}.foes"), "foe_number", f"{row}.foes"),
    )
    return next(((cause, source) for holds, cause, source in causes if holds), None)


def _shield_changes(defender: Creature, situation: Situation, missile: bool, rules: Rules) -> list[Term]:
    defence = defender.defence
    given = [Term("ac_missile", defence.missile - defence.ac)] if missile and defence.missile is not None else []
    if not (shield := shield_terms(defence, rules)):
        return given
    if lost := shield_lost_to(defender, situation, rules):
        cause, source = lost
        return [Term("shield_lost", -total(shield), source, (cause,))]
    if given or not missile:
        return given
    rules.cite("rulings.losing_defences")
    path = f"{shield_row(defence)}.missile"
    return [Term("shield_missile", rules.number(path) - shield[0].amount, path)]
