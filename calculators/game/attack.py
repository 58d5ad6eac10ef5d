"""The attack roll."""

from collections.abc import Iterable, Sequence

from calculators.game.conditions import is_helpless, terms_for
from calculators.game.creature import HELPLESS, HIGHER_GROUND, MONSTER, MOUNTED, Class, Creature, classes_of
from calculators.game.defence import ac_changes
from calculators.game.modifiers import MELEE, MISSILE, TO_BE_HIT, TO_HIT
from calculators.game.rolls import YOU, Roll, at_least, automatic
from calculators.game.situation import Situation
from calculators.game.terms import Term, ruled, total, without_zeros
from calculators.rules.book import Rules


def thac0(creature: Creature, rules: Rules) -> Term:
    """Return the THAC0 that was given, or else the best one among the creature's classes."""
    if creature.thac0 is not None:
        return Term("thac0_given", creature.thac0)
    classes = classes_of(creature, rules)
    key = "thac0_best" if len(classes) > 1 else "thac0_table"
    return min([ruled(rules, key, _thac0_path(each, rules), each) for each in classes], key=lambda term: term.amount)


def own_bonus(creature: Creature, rules: Rules, *truths: str) -> list[Term]:
    """Return all that the creature itself adds to an attack roll.

    `truths` are the modifier tests that the roll meets.
    """
    rules.cite(*[term.source for term in creature.weapon.to_hit if term.source])
    return [*creature.weapon.to_hit, *terms_for(creature, TO_HIT, rules, *truths)]


def contest_bonus(creature: Creature, rules: Rules) -> list[Term]:
    """Return the creature's own bonus in a parry or an opposed roll.

    Its card's modifiers count where their tests hold. A condition's, such as the penalty for lying prone, describes
    the situation and is left out.
    """
    truths = {MISSILE if creature.weapon.missile else MELEE, *creature.against}
    tested = [each.term for each in creature.modifiers if each.to == TO_HIT and each.test and each.test <= truths]
    return [*own_bonus(creature, rules), *tested]


def standing_bonus(creature: Creature, rules: Rules) -> int:
    """Return the bonus that raises a knockdown die or makes a blow hard to parry. A blessing adds to it."""
    terms = contest_bonus(creature, rules.aside())
    return total([term for term in terms if term.amount > 0 or term in creature.weapon.to_hit])


def roll_against(who: str, creature: Creature, ac: Term, modifiers: Sequence[Term], rules: Rules) -> Roll:
    """Return an attack roll with just these modifiers."""
    rules.cite("published.to_hit")
    start = thac0(creature, rules)
    for_ac = start._replace(amount=start.amount - ac.amount)
    roll = at_least(who, "attack", for_ac, modifiers, "rulings.attack_naturals", rules)
    return roll._replace(terms=(start, ac, *without_zeros(modifiers)), ac=ac.amount)


def attack_roll(
    attacker: Creature,
    foe: Creature,
    situation: Situation,
    rules: Rules,
    *modifiers: Term,
    missile: bool = False,
    own: Iterable[Term] | None = None,
) -> Roll:
    """Return an attack on the foe's body, with the whole situation and the attacker's bonus, or `own` in its place."""
    if situation.has_hit:
        return automatic(YOU, "attack", Term("has_hit", 0))
    truths = (MISSILE if missile else MELEE, situation.facing, situation.light)
    terms = [
        *ac_changes(foe, situation, missile, rules),
        *modifiers,
        Term("modifier_now", situation.modifier_now),
        *(own_bonus(attacker, rules, *truths) if own is None else own),
        *terms_for(foe, TO_BE_HIT, rules, *truths),
        *_position_terms(attacker, foe, situation._replace(charging=False) if missile else situation, rules),
        *_visibility_terms(attacker, situation, missile, rules),
    ]
    roll = roll_against(YOU, attacker, Term("target_ac", foe.defence.ac), terms, rules)
    return automatic(YOU, "attack", Term(HELPLESS, 0)) if is_helpless(foe, rules) else roll


def manoeuvre_roll(attacker: Creature, foe: Creature, situation: Situation, rules: Rules, *modifiers: Term) -> Roll:
    """Return the attack roll for a manoeuvre, which is always made in melee and is never a backstab.

    The manoeuvre's own penalty, passed in `modifiers`, includes that of any called shot.
    """
    return attack_roll(attacker, foe, situation._replace(backstab=False), rules, *modifiers)


def opposed_roll(who: str, creature: Creature, ac: Term, rules: Rules) -> Roll:
    """Return one side's roll in a pair of opposed attack rolls. The situation does not count in these."""
    rules.cite("published.opposed_attacks", "rulings.opposed_bonuses")
    return roll_against(who, creature, ac, contest_bonus(creature, rules), rules)._replace(key="opposed")


def modified_roll(roll: Roll, face: int, foe: Creature, situation: Situation, rules: Rules) -> int:
    """Return a melee attack's die with its modifiers to hit, leaving out whatever changes the foe's AC."""
    return face + total(roll.terms[2:]) - total(ac_changes(foe, situation, False, rules))


def charge_table(rules: Rules) -> str:
    return "tactics.charge" if rules.tactics else "published.charge"


def called_shot(rules: Rules) -> Term:
    return ruled(rules, "called_shot", f"{rules.set}.called_shot.attack")


def _thac0_path(class_: Class, rules: Rules) -> str:
    level = class_.level
    if class_.group == MONSTER and class_.under_one_die:
        return f"classic.thac0.under_one_die.{'one_minus_one' if level else 'half'}"
    if class_.bonus > 0:
        level += rules.number(rules.row("classic.hit_dice_bonus", class_.bonus))
    if level == 0:
        return "rulings.level_zero_thac0"
    table = f"classic.thac0.{class_.group}"
    if not rules.has(table, str(level)):
        rules.cite("rulings.past_the_tables")
        level = max(map(int, rules.book.find(table)))
    return f"{table}.{level}"


def _position_terms(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> list[Term]:
    is_higher = situation.higher_ground or attacker.has(HIGHER_GROUND)
    terms = [ruled(rules, HIGHER_GROUND, "classic.combat_modifiers.higher_ground")] if is_higher else []
    if situation.backstab:
        rules.cite("rulings.multipliers")
        terms.append(ruled(rules, "backstab", "published.backstab.attack"))
    elif rules.has(f"{rules.set}.facing", situation.facing):
        terms.append(ruled(rules, "facing", f"{rules.set}.facing.{situation.facing}", situation.facing))
    if rules.tactics:
        terms += _mount_terms(attacker, foe, is_higher, rules)
    if situation.charging:
        terms.append(ruled(rules, "charging", f"{charge_table(rules)}.attack"))
    return terms


def _mount_terms(attacker: Creature, foe: Creature, is_higher: bool, rules: Rules) -> list[Term]:
    if not attacker.has(MOUNTED):
        return [ruled(rules, "target_mounted", "tactics.mounts.against_rider")] if foe.has(MOUNTED) else []
    if foe.has(MOUNTED) or is_higher:
        rules.cite("rulings.mounts")
        return []
    return [ruled(rules, "mounted", "tactics.mounts.rider")]


def _visibility_terms(attacker: Creature, situation: Situation, missile: bool, rules: Rules) -> list[Term]:
    scene = (("light", situation.light), ("weather", situation.weather))
    rows = [(table, row) for table, row in scene if rules.has(f"classic.{table}", row)]
    column = "missile" if missile else "melee"
    terms = [ruled(rules, table, f"classic.{table}.{row}.{column}", row) for table, row in rows]
    if attacker.elfsight:
        sight = sum(rules.number(f"classic.{table}.{row}.elfsight") for table, row in rows)
        terms.append(Term("elfsight", sight, "classic.light"))
    if len([term for term in terms if term.amount]) > 1:
        rules.cite("rulings.fog_at_night")
    return terms
