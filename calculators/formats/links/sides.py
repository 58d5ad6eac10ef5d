"""One side of a question: a card, or none, with figures typed over it."""

from fractions import Fraction
from typing import NamedTuple

from calculators.formats.cards.reading import read_card
from calculators.formats.cards.sheet import Texts, read_sheet
from calculators.formats.cards.standing import combatant_of
from calculators.formats.fields import ON, UNKNOWN
from calculators.formats.traits import ACS, BONUSES, NAMING, OF_ONE_WEAPON, condition_trait
from calculators.game.armour import armour_terms, defence_of
from calculators.game.combatant import Combatant, creature_of, switches, unarmed
from calculators.game.conditions import Condition, condition_rules
from calculators.game.creature import HURRIED, MOUNTED, PARRYING, SHIELD_USED, Creature
from calculators.game.defence import beyond_armour, parry_points, shield_terms
from calculators.game.dice import Dice, read_dice
from calculators.game.frozen import FrozenDict
from calculators.game.hands import BARE, can_throw, can_use_shield, gripping, shoots
from calculators.game.kinds import TOPICS
from calculators.game.modifiers import MELEE, MISSILE, SAVES
from calculators.game.sheet import SheetWeapon
from calculators.game.terms import total
from calculators.game.turning import row_of_undead
from calculators.game.weakening import as_weakened
from calculators.rules.book import Rulebook, Rules

_AS_ON_A_CARD = (
    *NAMING,
    *("thac0", "mindless", "str", "dex", "con", "int", "wis", "size", "hp", "move", "horsemanship", "kinds", "race"),
    "against",
    *("elfsight", "many_legs", "fastdraw", "paladin", "morale", "strength_damage", "two_weapons", "hit_only_by"),
    *("natural_ac", "ac_missile", "ac_rear", "dex_adjustment", "shield", "shield_magic", "shield_specialised", "parry"),
)
"""A sheet takes these traits under their own names."""
_TAKEN_UP = "taken-up"
"""This is the slot of a weapon that is not on the card."""


class Side(NamedTuple):
    card: Texts = FrozenDict()
    slot: str = ""
    """This is the card's weapon that has been taken in hand, if one has."""
    changes: Texts = FrozenDict()
    """The checked changes, by trait. Each of the `BONUSES` is the amount added to the card's own."""


class Bonus(NamedTuple):
    whole: int
    """The whole bonus, as a link gives it."""
    rest: int
    """The bonus without the weapon's plus or skill. A form's box shows this, as it asks for those separately."""


def combatant_on(side: Side, rules: Rules) -> Combatant:
    """Return the card's owner as it stands, with the changes laid over it."""
    side = side._replace(changes={trait: text for trait, text in side.changes.items() if _is_a_figure(trait, text)})
    changes, book = side.changes, rules.book
    sheet = read_sheet(_card_texts(side, book), book)._replace(
        powers=read_card(side.card, book).sheet.powers if side.card else (),
        scores_count=bool(side.card),
        bonus_to_hit=int(changes.get("attack_bonus") or 0),
        bonus_to_damage=int(changes.get("damage_bonus") or 0),
    )
    if not (side.card or changes.keys() & {"group", "kinds"}):
        # A form's usual class says nothing of what the creature is.
        sheet = sheet._replace(body=sheet.body._replace(kinds=frozenset()), unknown=frozenset(TOPICS))
    found = combatant_of(side.card, sheet, rules) if side.card else Combatant(sheet)
    found = _with_ac(_with_weapon(found, side, rules), changes, rules)
    switched = {key for key in switches(sheet, rules) if changes.get(key, key in found.active)}
    conditions = _conditions(found, changes, rules)
    return found._replace(
        conditions=conditions, active=tuple(sorted(switched)), wounds=found.wounds * ("hp" not in changes)
    )


def _is_a_figure(trait: str, text: str) -> bool:
    return trait not in ACS or text not in ("", UNKNOWN)


def bonuses_of(you: Creature) -> dict[str, Bonus]:
    """Return each of the `BONUSES`, both whole and as its box on a form shows it."""
    saves = [each.term for each in you.modifiers if each.to == SAVES and not each.test]
    return {
        trait: Bonus(total(terms), total([term for term in terms if term.key not in ("weapon_magic", "skill")]))
        for trait, terms in zip(BONUSES, (you.weapon.to_hit, you.weapon.to_damage, saves), strict=True)
    }


def figures_on(side: Side, combatant: Combatant, rules: Rules) -> dict[str, str]:
    """Return what a form shows for each trait that has not been typed. The bonuses are not among them."""
    you = creature_of(combatant, rules)
    sheet, weapon, defence = as_weakened(combatant.sheet, combatant.conditions, rules), you.weapon, you.defence
    listed = sheet.weapons.get(combatant.hands.main) or SheetWeapon("")
    ac, unusable_shield = total(armour_terms(sheet, rules)), _unusable_shield_ac(combatant, side.changes, rules)
    priest = 0 if sheet.druid else you.level_as("cleric")
    figures = {
        **dict.fromkeys(map(condition_trait, you.conditions), True),
        "pace": next((key for key in HURRIED if you.has(key)), None),
        "hp": you.hit_points,
        "ac": ac - unusable_shield,
        "armour": ac - defence.dexterity - total(shield_terms(sheet.body.defence, rules)),
        "natural_ac": defence.unarmoured,
        "dex_adjustment": defence.dexterity,
        "shield": "none" if unusable_shield else None,
        "parry": total(parry_points(you, rules)) if you.has(PARRYING) and "parry" not in side.changes else None,
        "strength_damage": you.strength_damage,
        "weapon": weapon.key if side.card else None,
        "weapon_magic": weapon.magic,
        "skill": weapon.skill,
        "attack": MISSILE if shoots(listed, rules) or combatant.hands.thrown else None,
        "thrown": combatant.hands.thrown,
        "damage": weapon.damage,
        "damage_large": weapon.damage_large,
        "die": weapon.knockdown,
        "rate": weapon.rate,
        "natural": weapon.natural,
        "two_handed": weapon.two_handed,
        "two_weapons": weapon.paired,
        "silver": weapon.silver,
        "paladin": sheet.paladin and not priest,
        "turning_level": priest or you.level_as("fighter") * sheet.paladin or (0 if side.card else None),
        "undead": row_of_undead(sheet.undead, you, rules) if sheet.undead else None,
    }
    written = {key: text for key, text in _card_texts(side, rules.book).items() if key in _AS_ON_A_CARD}
    return written | {trait: _text(figure) for trait, figure in figures.items() if figure is not None}


def _text(figure: object) -> str:
    return (ON if figure else "") if isinstance(figure, bool) else str(figure)


def _card_texts(side: Side, book: Rulebook) -> Texts:
    """Return the card's keys, with those of the changes that a sheet takes as they are."""
    changes, texts = side.changes, dict(read_card(side.card, book).texts if side.card else {})
    if changes.get("group", texts.get("group", "fighter")) != texts.get("group", "fighter"):
        # A typed THAC0 stood for the table of the card's own class.
        texts.pop("thac0", None)
    texts |= {trait: text for trait, text in changes.items() if trait in _AS_ON_A_CARD or trait.startswith("bonus_")}
    texts["bonus"] = str(int(texts.get("bonus", 0)) + int(changes.get("save_bonus") or 0))
    return {key: text for key, text in texts.items() if text}


def _with_weapon(found: Combatant, side: Side, rules: Rules) -> Combatant:
    sheet, changes = found.sheet, side.changes
    is_at_hand = side.slot in sheet.weapons and side.slot not in found.hands.dropped
    slot = side.slot if is_at_hand else found.hands.main
    if (key := changes.get("weapon")) is not None or not side.card:
        slot = next((place for place, each in sheet.weapons.items() if key and each.key == key), _TAKEN_UP)
    elif slot == BARE and changes.keys().isdisjoint((*OF_ONE_WEAPON, "weapon_magic", "skill")):
        return found
    usual = SheetWeapon(rules.name("weapon", key) if key else "", key or "")
    listed = _typed_over(sheet.weapons.get(slot) or (usual if slot == _TAKEN_UP else unarmed(sheet)), changes)
    weapons = {**sheet.weapons, slot: listed}
    if sheet.two_weapons and not side.card:
        weapons[f"second {slot}"] = listed
    sheet = sheet._replace(weapons=FrozenDict(weapons))
    thrown = found.hands.thrown and slot == found.hands.main
    thrown = bool(changes.get("thrown", thrown)) and can_throw(sheet, slot, rules)
    return found._replace(
        sheet=sheet,
        hands=gripping(
            sheet, found.hands, slot, rules, changes.get("attack") == MISSILE or (thrown and "attack" not in changes)
        ),
    )


def _typed_over(listed: SheetWeapon, changes: Texts) -> SheetWeapon:
    def dice(trait: str, usual: Dice | None) -> Dice | None:
        return usual if trait not in changes else read_dice(changes[trait]) if changes[trait] else None

    def flag(trait: str, usual: bool | None) -> bool | None:
        return bool(changes[trait]) if trait in changes else usual

    return listed._replace(
        key="" if changes.get("natural") else listed.key,
        magic=int(changes.get("weapon_magic", listed.magic)),
        skill=changes.get("skill", listed.skill),
        silver=bool(flag("silver", listed.silver)),
        damage=dice("damage", listed.damage),
        damage_large=dice("damage_large", listed.damage_large),
        rate=listed.rate if "rate" not in changes else Fraction(changes["rate"]) if changes["rate"] else None,
        knockdown=changes.get("die", listed.knockdown),
        natural=bool(flag("natural", listed.natural)),
        shoots=False if changes.get("attack") == MELEE else None,
        two_handed=flag("two_handed", None),
        specialist=flag("specialist", None),
    )


def _unusable_shield_ac(combatant: Combatant, changes: Texts, rules: Rules) -> int:
    """Return what a card's shield would do to its AC, if no hand is free for it. The form leaves such a shield out."""
    is_unheld = "shield" not in changes and not can_use_shield(combatant.sheet, combatant.hands, rules)
    return total(shield_terms(combatant.sheet.body.defence, rules)) if is_unheld else 0


def _with_ac(found: Combatant, changes: Texts, rules: Rules) -> Combatant:
    """Lay a typed AC over the sheet, or the AC from armour alone, which is another view of the same figure."""
    if "ac" not in changes and "armour" not in changes:
        return found
    sheet, defence = found.sheet, defence_of(found.sheet, True, rules)
    if "ac" in changes:
        ac = int(changes["ac"]) + _unusable_shield_ac(found, changes, rules)
    else:
        ac = int(changes["armour"]) + total(beyond_armour(defence, rules))

    def moved(trait: str, usual: int | None) -> int | None:
        return usual if usual is None or trait in changes else usual + ac - defence.ac

    others = sheet.body.defence._replace(
        missile=moved("ac_missile", defence.missile), rear=moved("ac_rear", defence.rear)
    )
    # Typing an AC must not make a ranger's armour unknown, if it was known before.
    worn = sheet.worn or ("none" if sheet.ac is None and sheet.armour is None else "")
    return found._replace(sheet=sheet._replace(ac=ac, worn=worn, body=sheet.body._replace(defence=others)))


def _conditions(found: Combatant, changes: Texts, rules: Rules) -> tuple[Condition, ...]:
    typed = {
        key: bool(changes[trait]) for key in condition_rules(rules.book) if (trait := condition_trait(key)) in changes
    }
    if "pace" in changes:
        typed = {key: key == changes["pace"] for key in HURRIED} | typed
    if typed.get(PARRYING):
        # A form does not offer the two together, since a parry takes the whole round.
        typed.pop(SHIELD_USED, None)
    if changes.get("horsemanship") and not rules.tactics:
        # Classic's forms ask for a rider's score, and not whether it rides.
        typed[MOUNTED] = True
    kept = [each for each in found.conditions if each.key not in typed]
    return (*kept, *(Condition(key) for key, has_it in typed.items() if has_it))
