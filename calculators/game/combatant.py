"""A combatant as it stands, and the one function that turns it into the creature that the rules see."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from calculators.game.armour import defence_of, protection
from calculators.game.conditions import OTHER_DEXTERITY, Condition, rule_of, taken_by
from calculators.game.creature import BARE_HANDS, DISARMED, MOUNTED, PRONE, Creature, Weapon
from calculators.game.hands import Hands, can_use_shield, dropping, gripping, shoots, takes_two_hands
from calculators.game.modifiers import AC, DAMAGE, SAVES, TO_HIT, Modifier
from calculators.game.rates import SPECIALISED
from calculators.game.sheet import OwnModifier, Sheet, SheetWeapon, strength_terms
from calculators.game.terms import Term, total, without_zeros
from calculators.game.weakening import as_weakened
from calculators.game.wielding import LIGHT_ARMOUR, body_terms, has_a_typed_ac, lacks_rangers_armour, two_weapon_terms
from calculators.rules.book import Rules


class Combatant(NamedTuple):
    """A sheet with its owner's present state. It comes from a saved card, a fighter, or the few keys of a link."""

    sheet: Sheet
    hands: Hands = Hands()
    conditions: tuple[Condition, ...] = ()
    wounds: int = 0
    active: tuple[str, ...] = ()
    """These are the keys of the `switches` that are on."""
    armed: bool = False
    """Whether the DM has said that its natural attacks are made with a weapon."""


def starting_combatant(sheet: Sheet, rules: Rules, conditions: Iterable[str] = ()) -> Combatant:
    """Return the sheet's owner with its first weapon in hand, and then given each of these conditions."""
    hands, held = gripping(sheet, Hands(), "", rules), list[str]()
    for key in conditions:
        held = [*(each for each in held if each not in (key, *rule_of(key, rules.book).ends)), key]
        hands = dropping(sheet, hands) if key == DISARMED else hands
    return Combatant(sheet, hands, tuple(map(Condition, held)))


def switches(sheet: Sheet, rules: Rules) -> dict[str, OwnModifier]:
    """Return the modifiers that the sheet's player can turn on and off, by key."""
    found = {key: each for key, each in sheet.modifiers.items() if not each.always}
    if lacks_rangers_armour(sheet, rules):
        found[LIGHT_ARMOUR] = OwnModifier("Ranger in light armour", 0, ("hit",), always=False)
    return found


def creature_of(combatant: Combatant, rules: Rules, slot: str = "", in_melee: bool = False) -> Creature:
    """Work out the combatant's AC, bonuses, rate and scores, with the weapon in hand or else the one in `slot`.

    With `in_melee`, a weapon is not thrown, and none of a bow's bonuses count.
    """
    combatant = combatant._replace(sheet=as_weakened(combatant.sheet, combatant.conditions, rules))
    sheet, hands = combatant.sheet, combatant.hands
    keys, slot = frozenset([each.key for each in combatant.conditions]), slot or hands.main
    own_modifiers = [each for key, each in sheet.modifiers.items() if each.always or key in combatant.active]
    own_modifiers += [
        OwnModifier(each.name, each.amount, each.changes, False) for each in combatant.conditions if each.amount
    ]
    separate = [each for own in own_modifiers for each in own.modifiers() if _is_kept_separately(each, own, slot)]
    points = sheet.body.hit_points
    return sheet.body._replace(
        scores=tuple([(key, score) for key, score in sheet.body.scores if key != "horsemanship" or MOUNTED in keys]),
        hit_points=None if points is None else points - combatant.wounds,
        weapon=_weapon(combatant, slot, in_melee, [each for each in own_modifiers if each.slot in ("", slot)], rules),
        defence=defence_of(sheet, can_use_shield(sheet, hands, rules), rules),
        modifiers=(*sheet.body.modifiers, *protection(sheet, SAVES, rules), *separate),
        strength_damage=total(strength_terms(sheet, "damage", rules)),
        worn=sheet.worn or "none" * (sheet.scores_count and (sheet.body.is_monster or not has_a_typed_ac(sheet))),
        cannot_fall=PRONE in sheet.immune,
        conditions=keys,
    )


def unarmed(sheet: Sheet) -> SheetWeapon:
    """Return the sheet's bare hands as a weapon. A monster with no attacks on its card gets an unknown weapon."""
    is_unknown = sheet.body.is_monster and not sheet.weapons
    return SheetWeapon("", natural=not sheet.armed) if is_unknown else SheetWeapon("Bare hands", BARE_HANDS)


def _is_kept_separately(modifier: Modifier, own: OwnModifier, slot: str) -> bool:
    """Say whether a modifier applies but is not already included in the weapon's bonuses or in the AC."""
    if modifier.to in (TO_HIT, DAMAGE):
        return bool(modifier.test) and own.slot in ("", slot)
    return modifier.to != AC or bool(modifier.test) or not own.always


def _weapon(
    combatant: Combatant, slot: str, in_melee: bool, own_modifiers: Sequence[OwnModifier], rules: Rules
) -> Weapon:
    sheet, hands = combatant.sheet, combatant.hands
    listed = sheet.weapons.get(slot) or unarmed(sheet)
    missile = not in_melee and (shoots(listed, rules) or (hands.thrown and slot == hands.main))
    if in_melee and shoots(listed, rules):
        listed = SheetWeapon(listed.name, listed.key, damage=listed.damage, damage_large=listed.damage_large)
        own_modifiers = [each for each in own_modifiers if not each.slot]
    paired = bool(hands.off) and slot in (hands.main, hands.off)
    hand_terms = two_weapon_terms(sheet, slot, combatant.active, rules) if paired else []
    to_hit = [*body_terms(sheet, listed, missile, "hit", rules), Term("weapon_magic", listed.magic), *hand_terms]
    dexterity_lost = _dexterity_lost(combatant, to_hit, rules)
    if listed.to_hit is None:
        to_hit += _unconditional_terms(own_modifiers, TO_HIT)
    else:
        to_hit = [
            Term("bonus_given", listed.to_hit),
            *_unconditional_terms([each for each in own_modifiers if not each.always], TO_HIT),
        ]
    given = listed.damage_bonus
    to_damage = body_terms(sheet, listed, missile, "damage", rules) if given is None else [Term("bonus_given", given)]
    usual_die = (
        rules.text("rulings.natural_knockdown") if (listed.of_routine or listed.natural) and rules.tactics else ""
    )
    return Weapon(
        key=listed.key,
        missile=missile,
        to_hit=without_zeros([Term("bonus", sheet.bonus_to_hit), *to_hit, *dexterity_lost]),
        to_damage=without_zeros(
            [Term("damage_bonus", sheet.bonus_to_damage), *to_damage, *_unconditional_terms(own_modifiers, DAMAGE)]
        ),
        magic=listed.magic,
        damage=listed.damage,
        damage_large=listed.damage_large,
        knockdown=listed.knockdown or usual_die,
        skill=listed.skill,
        specialist=listed.skill in SPECIALISED if listed.specialist is None else listed.specialist,
        rate=listed.rate,
        paired=paired,
        two_handed=takes_two_hands(sheet, listed, rules),
        natural=listed.natural and not combatant.armed,
        silver=listed.silver,
    )


def _unconditional_terms(own_modifiers: Iterable[OwnModifier], figure: str) -> list[Term]:
    """Return the terms of the modifiers to `figure` that have no test. A term for a single weapon has its own key."""
    found = [
        (own, each.term) for own in own_modifiers for each in own.modifiers() if each.to == figure and not each.test
    ]
    return [term._replace(key="weapon_modifier") if own.slot else term for own, term in found]


def _dexterity_lost(combatant: Combatant, to_hit: Iterable[Term], rules: Rules) -> list[Term]:
    """Return a term that cancels Dexterity's part of the bonus to hit, if a condition takes that away."""
    from_dexterity = total([term for term in to_hit if term.source.startswith("published.dexterity")])
    cause = from_dexterity > 0 and taken_by([each.key for each in combatant.conditions], OTHER_DEXTERITY, rules)
    return [Term("dexterity_lost", -from_dexterity, f"conditions.{cause}.loses", (cause,))] if cause else []
