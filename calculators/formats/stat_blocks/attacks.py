"""What a block fights with. Of several alternative attacks, the first routine is taken, and every named weapon."""

import re

from calculators.formats.cards.sheet import WEAPON_SLOTS
from calculators.formats.fields import LONGEST_INPUT, ON
from calculators.formats.stat_blocks.reading import ELSEWHERE, NOTHING, Reading
from calculators.formats.stat_blocks.routines import OUTSIDE_BRACKETS, RIDER, Attack, read_routine, routine_text
from calculators.formats.stat_blocks.weapons import meanings, weapon_keys, weapon_of
from calculators.game.dice import read_dice
from calculators.rules.book import Rulebook
from calculators.text import tidy

_ANY_WEAPON = r"(?:by |as |per )?weapons?(?: type)?"


def read_attacks(reading: Reading, book: Rulebook) -> None:
    # Similar games give each attack with its damage, under one label.
    key = "damage" if reading.figure("damage") or not re.search("[a-z]", reading.figure("attacks")) else "attacks"
    damage, numbers = reading.figure(key), (reading.figure("attacks") if key == "damage" else "").split(" or ")
    damage = damage or "by weapon" * bool(reading.written("gear"))
    if re.fullmatch(ELSEWHERE, damage) or not (damage or numbers[0].strip("0")):
        return reading.assume(key, "The block gives no dice for damage, so a fight will ask for it.")
    if damage and re.fullmatch(rf"{NOTHING}|0", damage):
        return None
    alternatives = _alternatives(damage, reading, book)
    choices = [read_routine(alternative, "" if numbers[1:] else numbers[0]) for alternative in alternatives]
    weapons = [(weapon, each) for each in choices if (weapon := weapon_of(each, book))]
    others = [
        (alternative, each)
        for alternative, each in zip(alternatives, choices, strict=True)
        if not weapon_of(each, book)
    ]
    first = next((each for _, each in others if all(attack.dice for attack in each)), [])
    routine = routine_text(first, numbers)
    is_a_choice = (
        len([alternative for alternative, _ in others if not re.search(r"weapon|\)$", alternative)]) > 1
        and "/" not in routine
    )
    said = [reading.written(key), *([f"attacks: {reading.written('attacks')}"] if numbers[0] else [])]
    if is_a_choice or not (routine or (weapons and not first)):
        return reading.ask("routine", *said, offer=routine or routine_text(first, []))
    if (mended := "/".join(map(_with_its_dash, routine.split("/")))) != routine:
        return reading.ask("routine", *said, why="which may have lost a dash", offer=mended)
    reading.inputs |= _routine_keys(routine, first, book) if routine else {}
    for slot, (weapon, attacks) in zip(WEAPON_SLOTS, weapons, strict=False):
        number = numbers[0] if attacks is choices[0] else "".join(numbers[1:2])
        rate = str(len(attacks)) if attacks[1:] else "".join(re.findall(r"^[0-9](?:/[0-9])?(?![-0-9])", number))
        reading.inputs |= weapon_keys(slot, weapon, attacks[0], rate, book)
    if others[bool(routine) :] or weapons[len(WEAPON_SLOTS) :] or (numbers[1:] and not alternatives[1:]):
        reading.assume(key, "It has another way to attack, which is only in the notes.")
    reading.kept += [key] if RIDER.search(damage) or "round" in damage else []
    return reading.kept.append("attacks") if re.search("special|bonus| or |per", reading.figure("attacks")) else None


def _alternatives(damage: str, reading: Reading, book: Rulebook) -> list[str]:
    """Split the damage into alternative attacks.

    Where it says only "by weapon", the weapons may follow, or be among the creature's gear.
    """
    if match := re.fullmatch(rf"{_ANY_WEAPON}:? ?\(?((?!or |type)[a-z][^()]*)\)?", damage):
        return re.split(r" ?[,/] ?(?:or )?| or ", match[1])
    if re.fullmatch(_ANY_WEAPON, damage):
        gear = re.split(r"[,;.:] ?| and | with ", tidy("; ".join([reading.written("gear"), *reading.rest])[:400]))
        if carried := [each for each in gear if len(each.split()) < 5 and weapon_of(read_routine(each, ""), book)]:
            reading.remarks.append("Its weapons are taken from its gear.")
            return carried
    # As in "1-6 (or weapon)", and "1-4 (armoured) 1-6 (unarmoured)".
    damage = re.sub(r"(?<=[a-z]\)) (?=[0-9]+[-d])", " or ", re.sub(r" ?\((or [^()]*)\)$", r" \1", damage))
    return re.split(rf",? or {OUTSIDE_BRACKETS}", damage)


def _with_its_dash(number: str) -> str:
    """Return the dice that a number stands for if it may be a range with its dash lost. A PDF often gives 1-4 as 14."""
    for low, high in ((number[:1], number[1:]), (number[:2], number[2:])):
        if number.isdigit() and high and 0 < int(low) < int(high) and high[0] != "0":
            return str(read_dice(f"{low}-{high}"))
    return number


def _routine_keys(routine: str, attacks: list[Attack], book: Rulebook) -> dict[str, str]:
    names = [re.sub(r"(?<!s)s$", "", each.name) for each in attacks]
    keys = {"routine": routine}
    if any("weapon" in name or meanings(name, book) for name in names):
        keys["armed"] = ON
    if all(name and "weapon" not in name for name in names) and len("/".join(names)) <= LONGEST_INPUT:
        keys["routine_names"] = "/".join(names)
    return keys
