"""A list of attacks as blocks write it: `1-3/1-3/1-6`, `2 × claw (1d4), 1 × bite (1d6)` or `1d8+1 (long sword +1)`."""

import re
from typing import NamedTuple

from calculators.formats.cards.powers import MOST_IN_A_ROUTINE
from calculators.formats.stat_blocks.figures import DICE, RANGE
from calculators.game.dice import Dice, read_dice

OUTSIDE_BRACKETS = r"(?![^(]*\))"
RIDER = re.compile(r" ?(?:\+|&|\bplus|\band|\bwith|,|\ba round) ?(?![0-9x ])(?:[^()]|\([^()]*\))*")
"""What a hit does besides damage."""
_STARTS = r"(?=[0-9]|[a-z]+ \(?[0-9]{0,2}[-d][0-9])"
_BETWEEN = re.compile(rf"(?: ?/+ ?| ?(?:,| and|&) {_STARTS}|(?<=\)) ?\+ {_STARTS}(?![0-9]+[-d])){OUTSIDE_BRACKETS}")
_TIMES = re.compile(
    r"^([0-9]{1,2}) ?(?:[x×] ?|(?= (?!hp|point)[a-z]{3}| \([0-9]*d[0-9]))| ?\(?(?<![a-z])[x×] ?([0-9]{1,2})\)?"
)
# Where a block gives both, the dice say more than the range.
_ROLLED = re.compile(
    rf"(?<![0-9])(?:{RANGE} ?\(({DICE})\)|({DICE})(?: ?\({RANGE}\))?|({RANGE})(?: ?\+ ?([0-9]{{1,2}})\b(?! ?-))?)"
)
_FLAT = re.compile(r"^ ?([0-9]{1,3})(?![0-9]| ?[-+] ?[0-9])|\(([0-9]{1,2})(?: hp| point)?\)")
_MAGIC = re.compile(r"(?<=[a-z]) ?\+ ?([1-5])\b|\+([1-5]) (?=[a-z])")
_FILLER = re.compile(r"\b(?:by|as|per|type|each|hp|hit|points?|of|damage|dmg|dam|a|with)\b|[(),:\[\]]")
_TOO_MANY = MOST_IN_A_ROUTINE + 1


class Attack(NamedTuple):
    dice: Dice | None
    name: str
    magic: int = 0


def read_routine(words: str, number: str) -> list[Attack]:
    """Return the attacks that the words list, or none if they cannot be read.

    The `number` of attacks may name them, as in `2 claws, 1 bite`.
    """
    if names := re.search(r" ?\(([a-z ]+(?:[/,][a-z ]+)+)\)$", words):
        words, number = words[: names.start()], names[1]
    parts = [_attacks(part) for part in _BETWEEN.split(re.sub(r"(?<=hp)/round", " a round", words))]
    if not all(parts):
        return []
    routine = [attack for part in parts for attack in part]
    listed = re.findall(r"(?:([0-9]{1,2}) ?[x×]? )?([a-z][a-z ]*[a-z])", re.sub(r"^[0-9]+ \(", "", number))
    if re.search(r"with|per|special|more|\+", number):
        return routine
    spread = [(place, name) for place, (times, name) in enumerate(listed) for _ in range(int(times or 1))]
    if len(listed) == len(routine):
        routine = [routine[place] for place, _ in spread]
    if len(spread) != len(routine):
        return routine
    return [each._replace(name=each.name or name) for each, (_, name) in zip(routine, spread, strict=True)]


def routine_text(routine: list[Attack], numbers: list[str]) -> str:
    """Return the routine as a card has it, if it agrees with the block's number of attacks, or else a blank.

    It agrees if it has one of these `numbers` of attacks, or is one attack made so many times.
    """
    plain = [re.sub(r"\([^()]*\)| with .*", "", each) for each in numbers]
    counted = [re.findall("[0-9]+", each) for each in plain if not re.search(r"[0-9] ?[-/d] ?[0-9]|\+$", each)]
    allowed = [sum(map(int, each)) for each in counted if each]
    if len(routine) == 1 and allowed:
        routine = routine * (min(*allowed, _TOO_MANY) or 1)
    agrees = len(routine) in allowed or not re.search("[0-9]", "".join(numbers))
    is_whole = all(each.dice for each in routine) and len(routine) < _TOO_MANY
    return "/".join(str(each.dice) for each in routine) if agrees and is_whole else ""


def _attacks(words: str) -> list[Attack]:
    """Read one part of a routine, and return its attack as many times as it is made."""
    times = _TIMES.search(words)
    words = _TIMES.sub(" ", words, count=1)
    found = _ROLLED.search(words) or _FLAT.search(words)
    try:
        dice = found and _dice(*filter(None, found.groups()))
    except ValueError:
        return []
    rest = f"{words[: found.start()]} {RIDER.sub('', words[found.end() :])}" if found else words
    magic = _MAGIC.search(rest)
    name = " ".join(_FILLER.sub(" ", _MAGIC.sub(" ", rest, count=1)).split())
    if not re.fullmatch(r"[a-z' -]*", name) or not (dice or name) or "or" in name.split():
        return []
    attack = Attack(dice, name, int(magic[1] or magic[2]) if magic else 0)
    return [attack] * int(times[1] or times[2]) if times else [attack]


def _dice(written: str, bonus: str = "0") -> Dice:
    dice = read_dice(written)
    return Dice(dice.count, dice.sides, dice.bonus + int(bonus))
