"""What each hand holds."""

from typing import NamedTuple

from calculators.game.creature import sizes_larger
from calculators.game.rates import can_be_thrown, only_shoots
from calculators.game.sheet import Sheet, SheetWeapon
from calculators.rules.book import Rules

BARE = "bare"
"""This is the slot of bare hands."""


class Hands(NamedTuple):
    """The weapons that are held or dropped, each named by its slot on the sheet."""

    main: str = BARE
    off: str = ""
    thrown: bool = False
    dropped: tuple[str, ...] = ()
    loosened: int = 0
    """How many disarms have loosened the weapon this round without knocking it free."""

    @property
    def held(self) -> tuple[str, str, bool]:
        return self.main, self.off, self.thrown


def gripping(sheet: Sheet, was: Hands, slot: str, rules: Rules, thrown: bool = False) -> Hands:
    """Return the hands holding the weapon in `slot`, picked up if need be, and any weapon paired with it.

    A slot that the sheet lacks means its first weapon.
    """
    dropped = tuple(
        [each for each in was.dropped if each in sheet.weapons and each not in slots_held_with(slot, sheet)]
    )
    if slot != BARE and slot not in sheet.weapons:
        slot, thrown = next((each for each in sheet.weapons if each not in dropped), BARE), False
    pair = [] if thrown else [each for each in pair_of(sheet, rules) if each not in dropped]
    off = next((each for each in pair if each != slot), "") if slot in pair else ""
    return Hands(slot, off, thrown, dropped)


def dropping(sheet: Sheet, was: Hands) -> Hands:
    """Return the hands without their main weapon. A second weapon stays."""
    return Hands(was.off or BARE, dropped=(*was.dropped, *slots_held_with(was.main, sheet)))


def picking_up(sheet: Sheet, was: Hands, rules: Rules) -> Hands:
    """Return the hands once all that was dropped is picked up, with the last of it held."""
    return gripping(sheet, Hands(), slots_held_with(was.dropped[-1], sheet)[0], rules) if was.dropped else was


def for_melee(sheet: Sheet, hands: Hands, rules: Rules) -> str:
    """Return the slot of the weapon in hand or, if that only shoots, of the first that is of use in melee."""
    usable = [slot for slot, weapon in sheet.weapons.items() if not shoots(weapon, rules)]
    return next((slot for slot in (hands.main, *usable) if slot in (BARE, *usable) and slot not in hands.dropped), BARE)


def pair_of(sheet: Sheet, rules: Rules) -> list[str]:
    """Return the slots of the main and second weapons, if the sheet fights with its first two one-handed weapons."""
    held = [
        slot
        for slot, weapon in sheet.weapons.items()
        if not (weapon.of_routine or shoots(weapon, rules) or takes_two_hands(sheet, weapon, rules))
    ]
    return held[:2] if sheet.two_weapons and held[1:] else []


def shoots(weapon: SheetWeapon, rules: Rules) -> bool:
    return bool(weapon.key and only_shoots(rules.book, weapon.key)) if weapon.shoots is None else weapon.shoots


def can_throw(sheet: Sheet, slot: str, rules: Rules) -> bool:
    return bool((key := sheet.weapons[slot].key) and can_be_thrown(rules.book, key))


def takes_two_hands(sheet: Sheet, weapon: SheetWeapon, rules: Rules) -> bool:
    if weapon.two_handed is not None:
        return weapon.two_handed
    heavy = bool(weapon.key and rules.book.find(f"weapons.{weapon.key}.two_handed"))
    return heavy and sizes_larger(sheet.body.size, "medium", rules) <= 0


def can_use_shield(sheet: Sheet, hands: Hands, rules: Rules) -> bool:
    """Say whether a hand is free for a shield. A buckler needs none with a bow or crossbow."""
    weapon = sheet.weapons.get(hands.main, SheetWeapon(""))
    is_busy = hands.off or takes_two_hands(sheet, weapon, rules)
    return not is_busy or (sheet.body.defence.shield == "buckler" and shoots(weapon, rules))


def slots_held_with(slot: str, sheet: Sheet) -> tuple[str, ...]:
    """Return the slots that are taken up and dropped together with this one, as a routine's attacks are."""
    return sheet.routine if slot in sheet.routine else (slot,) if slot in sheet.weapons else ()
