"""What a block fights with. A card holds every named weapon, and any other choice of attacks is a question."""

import re

from calculators.formats.cards.sheet import WEAPON_SLOTS
from calculators.formats.fields import LONGEST_INPUT, ON
from calculators.formats.stat_blocks.figures import DICE
from calculators.formats.stat_blocks.headings import NUMBERS
from calculators.formats.stat_blocks.reading import NOTHING, Reading
from calculators.formats.stat_blocks.routines import OUTSIDE_BRACKETS, RIDER, Attack, read_routine, routine_text
from calculators.formats.stat_blocks.weapons import meanings, weapon_keys, weapon_of
from calculators.game.dice import read_dice
from calculators.rules.book import Rulebook
from calculators.text import tidy

_ANY_WEAPON = r"(?:by |as |per )?weapons?(?: type)?"


def read_attacks(reading: Reading, book: Rulebook) -> None:
    # Similar games give each attack with its damage, under one label.
    key = "damage" if reading.figure("damage") or not re.search("[a-z]", reading.figure("attacks")) else "attacks"
    damage, number = reading.figure(key), reading.figure("attacks") if key == "damage" else ""
    # In "hd2 2d4", the damage has no label.
    damage = damage or "".join(re.findall(rf"^[0-9+]+ ({DICE})$", reading.figure("hd")))
    in_the_label = [tidy(label).split()[0] for _, label, _ in reading.block.figures if re.match(r"\w+ attack", label)]
    numbers = (number or "".join([str(NUMBERS.get(each, each)) for each in in_the_label[:1]])).split(" or ")
    if re.fullmatch(rf"{NOTHING}|0", damage) and (damage or not numbers[0].strip("0")):
        return None if damage else reading.assume(key, "The block gives no damage.")
    alternatives = _alternatives(damage)
    choices = [read_routine(alternative, "" if numbers[1:] else numbers[0]) for alternative in alternatives]
    weapons, routines = [weapon_of(each, book) for each in choices], [routine_text(each, numbers) for each in choices]
    riders = [each.strip(" +&,") for each in RIDER.findall(damage) if re.search("[a-z]{4}", each)]
    reading.riders = [each for each in riders if not re.search(r"weapon|^or\b", each)]
    reading.kept += [key] * bool(riders) + ["attacks"] * bool(re.search("special|bonus| or |per", number))
    if all(weapons) and len(weapons) <= len(WEAPON_SLOTS):
        for slot, weapon, attacks, each in zip(WEAPON_SLOTS, weapons, choices, [*numbers, "", "", ""], strict=False):
            rate = str(len(attacks)) if attacks[1:] else "".join(re.findall(r"^[0-9](?:/[0-9])?(?![-0-9])", each))
            reading.inputs |= weapon_keys(slot, weapon, attacks[0], rate, book)
        return None
    said = [reading.written(key), *([f"attacks: {number}"] if number else [])]
    offers = [text or routine_text(each, []) for text, each in zip(routines, choices, strict=True)]
    has_more = riders != reading.riders or re.search(r"\+weapon|up to", number) or "year" in damage
    if alternatives[1:] or numbers[1:] or has_more or not routines[0]:
        return reading.ask("routine", *said, offers=offers)
    if (mended := "/".join(map(_with_its_dash, routines[0].split("/")))) != routines[0]:
        return reading.ask("routine", *said, why="which may have lost a dash", offers=[mended])
    return reading.inputs.update(_routine_keys(routines[0], choices[0], book))


def _alternatives(damage: str) -> list[str]:
    """Split the damage into alternative attacks. Where it says only "by weapon", the weapons may follow."""
    if match := re.fullmatch(rf"{_ANY_WEAPON}:? ?\(?((?!or |type)[a-z][^()]*)\)?", damage):
        return re.split(r" ?[,/] ?(?:or )?| or ", match[1])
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
    if (
        all(name and not re.search("weapon|strength|bonus|special", name) for name in names)
        and len("/".join(names)) <= LONGEST_INPUT
    ):
        keys["routine_names"] = "/".join(names)
    return keys
