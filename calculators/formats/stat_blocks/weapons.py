"""A weapon that a block names, as a row of the weapons table."""

import re
from functools import lru_cache

from calculators.formats.stat_blocks.routines import Attack
from calculators.game.dice import Dice, read_dice
from calculators.rules.book import Rulebook


@lru_cache(maxsize=256)
def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", re.sub(r"\b(?:2|two)[- ]?h(?:anded)?\b", "twohanded", name.lower().partition(",")[0]))


def meanings(name: str, book: Rulebook) -> list[str]:
    """Return the weapons that a name may stand for: a `mace` is either of two, and a `rusty dagger` is a dagger."""
    wanted = _letters(name).removesuffix("s")
    known = {key: _letters(label) for key, label in book.names("weapon").items()}
    same = [key for key, label in known.items() if label == wanted]
    kinds = [key for key, label in known.items() if len(wanted) > 2 and label.endswith(wanted)]
    return same or kinds or [key for key, label in known.items() if wanted.endswith(label)]


def weapon_of(routine: list[Attack], book: Rulebook) -> str:
    """Return the key of the one weapon that makes all these attacks, or a blank. The dice say which kind it is."""
    if len({*routine}) != 1 or ((dice := routine[0].dice) and not dice.count):
        return ""
    usual = {key: _table_dice(key, book) for key in meanings(routine[0].name, book)}
    alike = [key for key, each in usual.items() if dice and (each.count, each.sides) == (dice.count, dice.sides)]
    is_one_weapon = len({_letters(book.names("weapon")[key]) for key in usual}) == 1
    return min(alike, key=lambda key: usual[key] != dice) if alike else next(iter(usual)) if is_one_weapon else ""


def weapon_keys(slot: str, key: str, attack: Attack, rate: str, book: Rulebook) -> dict[str, str]:
    """Return the card's keys for the weapon in this slot. Only figures that differ from the table's are included."""
    usual, dice = _table_dice(key, book), attack.dice
    figures = {"weapon": key, "weapon_magic": str(attack.magic or ""), "rate": rate if rate != "1" else ""}
    if dice and (dice.count, dice.sides) != (usual.count, usual.sides):
        figures["damage"] = str(Dice(dice.count, dice.sides, dice.bonus - attack.magic * (dice.bonus >= attack.magic)))
    elif dice and dice != usual:
        figures["damage_bonus"] = str(dice.bonus - usual.bonus - attack.magic)
    return {f"{name}{slot}": text for name, text in figures.items() if text}


def _table_dice(key: str, book: Rulebook) -> Dice:
    return read_dice(book.find(f"weapons.{key}.damage"))
