"""What a hit does."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from calculators.game.conditions import terms_for
from calculators.game.creature import Creature, Weapon, sizes_larger
from calculators.game.dice import Dice, read_dice
from calculators.game.effects import Damage
from calculators.game.modifiers import DAMAGE, MELEE, MISSILE
from calculators.game.procedure import Outcome, Procedure, Throw, amount_throw
from calculators.game.rolls import FOE, YOU
from calculators.game.terms import Term, total, without_zeros
from calculators.rules.book import Rules


class Harm(NamedTuple):
    """Damage that is still to be thrown, with its working."""

    damage: Damage
    terms: tuple[Term, ...]
    """The weapon's dice, then any multipliers, then the bonuses."""


def weapon_dice(weapon: Weapon, foe_size: str, rules: Rules) -> Term | None:
    """Return a term whose `about` holds the weapon's damage dice, or None if they are not known."""
    large = sizes_larger(foe_size, "medium", rules) > 0
    if given := (large and weapon.damage_large) or weapon.damage:
        return Term("dice_given", 0, about=(given,))
    if not weapon.key:
        return None
    column = "damage_large" if large else "damage"
    path = f"weapons.{weapon.key}.{column}"
    return Term(column, 0, path, (read_dice(rules.text(path)), weapon.key))


def can_harm(attacker: Creature, foe: Creature, rules: Rules) -> bool:
    """Say whether the attacker's weapon is good enough to harm the foe.

    Any magical weapon serves for silver, and the attacks of a monster with enough Hit Dice count as magical.
    """
    if not foe.hit_only_by:
        return True
    rules.cite("published.weapon_needed")
    plus, dice = attacker.weapon.magic, (attacker.classes[0].level, attacker.classes[0].bonus)
    for grade, least in rules.book.find("published.weapon_needed.monsters").items():
        plus = max(plus, int(grade)) if attacker.is_monster and dice >= (least["dice"], least["plus"]) else plus
    return (attacker.weapon.silver or plus > 0) if foe.hit_only_by == "silver" else plus >= int(foe.hit_only_by)


NO_HARM = Harm(Damage(FOE, Dice(0, 1), 0), (Term("cannot_harm", 0, "published.weapon_needed", (Dice(0, 1),)),))


def damage_bonuses(attacker: Creature, rules: Rules, own: Iterable[Term] | None = None) -> tuple[Term, ...]:
    """Return the weapon's bonuses with its magic, or `own` in their place, and then any other modifiers."""
    weapon = attacker.weapon
    own = [*weapon.to_damage, Term("weapon_magic", weapon.magic)] if own is None else list(own)
    rules.cite(*[term.source for term in own if term.source])
    return without_zeros([*own, *terms_for(attacker, DAMAGE, rules, MISSILE if weapon.missile else MELEE)])


def harm(dice: Term, bonuses: Iterable[Term], rules: Rules, multipliers: Sequence[Term] = ()) -> Harm:
    """Return the damage of a hit, with its working.

    Each multiplier adds sets of the weapon's dice, including the dice's own plus. The bonuses are added only once.
    """
    (own, *_), added = dice.about, without_zeros(bonuses)
    assert isinstance(own, Dice)
    rules.cite("published.damage")
    if multipliers:
        rules.cite("rulings.multipliers", *(["published.multipliers"] if multipliers[1:] else []))
    sets = 1 + total(multipliers) - len(multipliers)
    whole = Dice(own.count * sets, own.sides, own.bonus * sets + total(added))
    least = rules.book.find("rulings.least_damage")
    if whole.count + whole.bonus < least:
        rules.cite("rulings.least_damage")
    return Harm(Damage(FOE, whole, least), (dice, *multipliers, *added))


def against(foe: Creature, weapon: Weapon, blow: Harm, rules: Rules) -> Harm:
    """Return the blow as this foe takes it, which is halved if it resists that kind of weapon."""
    # A bite whose damage is a plain 0 is only there to carry a poison.
    if weapon.natural and weapon.damage == Dice(0, 1, 0):
        return Harm(blow.damage._replace(least=0), blow.terms)
    if not foe.half_from:
        return blow
    is_edged = not (weapon.natural or (weapon.key and rules.switch(f"weapons.{weapon.key}.blunt")))
    kinds = {"weapons": True, "edged": is_edged, "silver": weapon.silver and weapon.magic < 1}
    if not any(kinds.get(kind) for kind in foe.half_from):
        return blow
    return Harm(blow.damage._replace(divisor=2), (*blow.terms, Term("half_factor", 0, "published.weapon_needed")))


def damage_throw(blow: Harm | None, then: Procedure) -> Procedure:
    """Return a procedure that throws the blow's damage, if there is any, and goes on to `then`."""
    return amount_throw(YOU, "damage", blow.damage, then, blow.terms) if blow else then


def damage_throw_or_drop(blow: Harm | None, foe: Creature, then: Procedure, dropped: Procedure) -> Procedure:
    """Return a procedure that throws the blow's damage and goes on to `then`.

    If the foe's hit points are known and the damage takes them all, it goes to `dropped`, so that nothing more is
    thrown.
    """
    if not blow or (points := foe.hit_points) is None:
        return damage_throw(blow, then)
    damage = blow.damage

    def after(total: int) -> Procedure:
        return dropped if damage.points_for(total) >= points else then

    return Throw(YOU, "damage", damage.dice, after, [damage.total_for(points)], effect=damage, terms=blow.terms)


def possible_damage(ends: Mapping[Outcome, Fraction]) -> dict[Damage, Fraction]:
    """Return each damage that may still be thrown in these outcomes, with its chance."""
    found: dict[Damage, Fraction] = {}
    for outcome, chance in ends.items():
        for effect in outcome.effects:
            if isinstance(effect, Damage):
                found[effect] = found.get(effect, 0) + chance
    return found


def average_damage(possible: Mapping[Damage, Fraction]) -> Fraction:
    return sum((damage.average * chance for damage, chance in possible.items()), Fraction(0))


def chances_of_damage(possible: Mapping[Damage, Fraction], at_least: Iterable[int]) -> list[Fraction]:
    """Return, for each number in `at_least`, the chance of doing that much damage or more."""
    denominator = lcm(*(chance.denominator * damage.dice.all_ways for damage, chance in possible.items()))
    weights = [(damage, int(chance * denominator) // damage.dice.all_ways) for damage, chance in possible.items()]
    return [
        Fraction(sum([damage.ways_to_reach(points) * weight for damage, weight in weights]), denominator)
        for points in at_least
    ]


def chance_to_drop(foe: Creature, possible: Mapping[Damage, Fraction]) -> Fraction | None:
    """Return the chance of bringing the foe to 0 hit points or less, or None if its hit points are not known."""
    return None if foe.hit_points is None else chances_of_damage(possible, [foe.hit_points])[0]
