"""The figures that are one number or word, such as AC. Wherever a figure leaves a choice, that becomes a question."""

import re

from calculators.formats.cards.fields import MOST_CREATURES
from calculators.formats.fields import ON
from calculators.formats.stat_blocks.notes import label_of
from calculators.formats.stat_blocks.reading import ELSEWHERE, NOTHING, Reading
from calculators.game.creature import Defence
from calculators.game.dice import read_dice

DICE = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?! ?[-d] ?[0-9]|[0-9]))?"
RANGE = r"[0-9]{1,3} ?- ?[0-9]{1,3}"
_NUMBER = r"-? ?[0-9]{1,4}"
_ASIDE = r" ?[(\[]([^()\[\]]*)[)\]]?"
_BEHIND = r"(?:from )?(?:the )?(?:rear|behind|back)"
_POINTS = r"(?:hps?|hit points?)"
_MODE = r"(?:fl|fly|sw|swim|br|burrow|cl|climb|jp|wb)"
_SIZES = r"t|s|m|l|h|g|tiny|small|medium|man-sized|large|huge|gargantuan"
_UNDER_ONE_DIE = 8
"""The most hit points that less than a whole die can give."""
_AC_PAIR_SUMS = (19, 20)
"""What the ascending and descending ACs of one armour add up to, in the games that give both."""
_ONE_NUMBER = {
    "morale": r"(?:[a-z .]+)?\(?([0-9]{1,2})(?: ?- ?[0-9]+)?\)?(?: ?\(.*\))?",
    "xp": r"(?:[a-z0-9]+ ?/ ?)?([0-9]{1,3}(?:[, ]?[0-9]{3})*)(?: each| ea| apiece| xp)?(?: ?\(.*\))?",
    "magic_resistance": r"([0-9]{1,3}) ?%?",
}
_FEET_FOR_A_POINT = {"turn": 10, "round": 10 / 3, "modern round": 2.5}


def descending(ac: int) -> int:
    """Convert an ascending AC to a descending one."""
    return 2 * Defence().ac - ac


def read_armour_class(reading: Reading) -> None:
    key = "ac" if reading.written("ac") else "ascending_ac"
    words = re.sub(r"^overall (-?[0-9]+), (.*)", r"\1 (\2)", reading.figure(key))
    words = re.sub(rf"^(-?[0-9]+)(?: \(?front\)?)? ?[,/] ?([^,/]*{_BEHIND}[^,/]*)$", _from_behind, words)
    if alone := re.fullmatch(r"\[([0-9]+)\]", words):
        words = alone[1]
    both = re.fullmatch(rf"({_NUMBER}) ?[/\[(] ?(?:aac )?([0-9]+)[\])]?((?:{_ASIDE})?)", words)
    pair = [int(each.replace(" ", "")) for each in both.groups()[:2]] if both else []
    if both and sum(pair) in _AC_PAIR_SUMS and ("[" in words or max(pair) > Defence().ac):
        words = f"{min(pair)}{both[3]}"
    if not (match := re.fullmatch(rf"({_NUMBER})((?:{_ASIDE})*|,? (?!or |to )[a-z][a-z ,&]*)", words)):
        return reading.ask("ac", reading.written(key), offers=re.findall(r"(?<![0-9+])-?[0-9]+", words)[:3])
    ac = int(match[1].replace(" ", ""))
    is_modern = reading.has_label("challenge|cr|bab") and not reading.written("thac0")
    if ac > Defence().ac or key != "ac" or alone or is_modern:
        reading.is_ascending = True
        why = f"which looks like an ascending AC, and would be {descending(ac)} here".replace("-", "−")
        return reading.ask("ac", reading.written(key), why=why, offers=[str(descending(ac))])
    reading.inputs["ac"] = str(ac)
    aside = match[2]
    for name, side in (("ac_rear", _BEHIND), ("ac_missile", r"(?:against |vs?\.? )?(?:missiles?|arrows)")):
        if other := re.search(rf"{side}:? (?:ac )?(-?[0-9]+)|(-?[0-9]+) (?:to |at )?{side}", aside):
            reading.inputs[name], aside = other[1] or other[2], aside.replace(other[0], "")
    # A bare number, or one "without" something, is its AC with no armour. Any other is a second reading.
    others = re.findall(r"(?<![0-9+])-?[0-9]+", aside)
    if others and re.search("[a-z]{3}", aside) and not re.search(r"without|w/o|\bno |unarm|natural|base|dex", aside):
        return reading.ask("ac", reading.written(key), offers=[str(ac), *others])
    return reading.kept.append(key) if aside.strip(" ()") else None


def _from_behind(match: re.Match[str]) -> str:
    return f"{match[1]} ({re.sub('[()]', '', match[2])})"


def read_move(reading: Reading) -> None:
    """Read the first movement rate, which is the one on the ground if the creature has that."""
    words = reading.figure("move").replace("''", '"')
    first = re.match(rf"/*(?:{_MODE} ?)?([0-9]{{1,3}})(?![0-9]|/[24]\b) ?(\"|'|ft\b|feet)?(?: ?\(([0-9]+))?", words)
    rest = re.sub(r"\([^()]*\)", "", words).partition(first[1])[2] if first else ""
    if not first or re.match(r"\S?,? (?:or|to)\b|\S? ?-|\S?,? [0-9]+(?![0-9]|\S? [a-z]{2})|[.,][0-9]", rest):
        return None if re.fullmatch(NOTHING, words) else reading.ask("move")
    rate, unit, in_brackets = int(first[1]), first[2] or "", int(first[3] or 0)
    if in_brackets * 3 == rate > 0 and (unit == "'" or rate >= 30):
        period = "turn"
    elif unit.startswith("f") or (unit == "'" and rate % 10 == 0):
        period = "turn" if rate >= 60 and not reading.is_ascending else "round" if unit == "'" else "modern round"
    elif rate >= 60 and rate % 30 == 0:
        return reading.ask("move", why="which may be feet", offers=[str(rate // 10)])
    else:
        reading.inputs["move"] = str(rate)
        return reading.kept.append("move") if words.strip('"') != str(rate) else None
    reading.inputs["move"] = str(round(rate / _FEET_FOR_A_POINT[period]))
    return reading.assume("move", f"{rate} feet is taken as a movement rate of {reading.inputs['move']}.")


def read_hit_dice(reading: Reading) -> None:
    words = reading.figure("hd")
    if not words and (match := re.search(r"\(([0-9]{1,2})d[0-9]", reading.figure("hp"))):
        reading.inputs["hd"] = match[1]
        return reading.assume("hp", "Its Hit Dice are taken from the dice of its hit points.")
    words = re.sub(rf"^([0-9+]+) {DICE}$", r"\1", words) if not reading.written("damage") else words
    words = re.sub(r"^1 ?/ ?2 \((?=1.*(?:hp|hit))(.*)\)$", r"\1", words)
    if match := re.fullmatch(
        rf"(?:([0-9]{{1,3}})|({RANGE}|{DICE})) ?{_POINTS}(?: each| \([a-z ]+\))?|(1d[2346])", words
    ):
        return _read_points_as_hit_dice(reading, match[1] or match[2] or match[3])
    dice = r"(1/[24]|([0-9]{1,3})(?:d([0-9]+))?(?: ?([+-]) ?([0-9]{1,3})| ?\+)?)"
    if not (match := re.fullmatch(rf"{dice}(?: ?- ?([0-9]+) ?{_POINTS}| {_POINTS})?(?:{_ASIDE})?", words)):
        return reading.ask("hd")
    whole, count, sides, sign, bonus, up_to, aside = match.groups("")
    points = re.fullmatch(rf"(?:{_POINTS}:? ?)?([0-9][0-9, ]*?) ?(?:{_POINTS})?(?: each)?", aside)
    points = points if re.search(_POINTS, aside) else None
    sides = sides or "".join(re.findall(r"^(?:d|(?=[0-9]+-sided))([0-9]+)", aside))
    is_a_range = sign == "-" and int(bonus) > int(count) and not sides
    if is_a_range or (up_to and sign != "+") or (re.search("(?<![+0-9])[0-9]", aside) and not (points or sides)):
        return reading.ask("hd")
    reading.inputs["hd"] = f"{count}{sign}{bonus}" if sides else whole
    if whole == "1/4":
        reading.inputs["hp_dice"] = "1d2"
    elif sides not in ("", "8"):
        reading.inputs |= {"hd": count, "hp_dice": f"{count}d{sides}{sign}{bonus}"}
    if aside == "base":
        reading.remarks.append("These are base figures. Change them for its age or rank.")
    if up_to:
        reading.assume("hd", f"Its extra hit points are {bonus} to {up_to}, and the least is taken.")
    return _read_hit_point_list(reading, points[1]) if points else reading.kept.append("hd") if aside else None


def _read_points_as_hit_dice(reading: Reading, points: str) -> None:
    """Read hit points that are given in place of Hit Dice.

    Only a small number of them shows how the creature fights, which is as half a die.
    """
    try:
        dice = read_dice(points)
    except ValueError:
        return reading.ask("hd")
    reading.inputs["hp_dice" if dice.count else "hp"] = str(dice)
    if dice.totals[-1] + dice.bonus > _UNDER_ONE_DIE:
        return reading.ask("hd")
    reading.inputs["hd"] = "1/2"
    return None


def read_hit_points(reading: Reading) -> None:
    words = reading.figure("hp")
    aside = re.search(r" ?[(,] ?([^()0-9]*[a-z]{4}[^()0-9]*)\)?$", words)
    if aside and aside[1] not in ("each", "apiece"):
        reading.kept.append("hp")
        words = words[: aside.start()]
    words = re.sub(rf" ?\(?\b(?:each|ea|apiece|respectively)\b\)?| ?\({DICE}\)$", "", words)
    if re.fullmatch(rf"{RANGE}|{DICE}", words):
        reading.inputs["hp_dice"] = words
    elif words:
        _read_hit_point_list(reading, words)


def _read_hit_point_list(reading: Reading, words: str) -> None:
    count = reading.inputs.get("count")
    parts = re.split(r",? (?:and|&) | ?[,/] ?|(?<=[0-9)]) (?=[0-9])", words)
    pairs = [re.fullmatch(r"([0-9]{1,4})(?: ?\(? ?(?:[x×@]|at) ?([0-9]{1,3})\)?)?", part) for part in parts]
    found = [pair.groups() for pair in pairs if pair] if all(pairs) else []
    # In "2x8" either number may be the count of creatures, so try the other order if the first does not add up.
    each = [points for points, times in found for _ in range(int(times or 1))]
    if str(len(each)) != count and count and "(" not in words:
        each = [points or times for times, points in found for _ in range(min(int(times), 999) if points else 1)]
    is_unsure = not count and "(" not in words and any(times for _, times in found)
    if is_unsure or not 0 < len(each) <= MOST_CREATURES or (each[1:] and int(count or len(each)) != len(each)):
        return reading.ask("hp", reading.written("hp") or reading.written("hd"), why=f"for {count or 1}" * bool(each))
    reading.inputs["hp"] = each[0]
    if each[1:]:
        reading.questions.pop("count", None)
        reading.inputs |= {"count": str(len(each))} | ({"hp_each": ",".join(each)} if len({*each}) > 1 else {})
    return None


def read_thac0(reading: Reading) -> None:
    words = reading.figure("thac0")
    if match := re.fullmatch(rf"({_NUMBER})((?:{_ASIDE})*|/\+[0-9]+| with [a-z ]+)", words):
        reading.inputs["thac0"] = match[1]
        reading.kept += ["thac0"] if "(" in words or "with" in words else []
    elif re.fullmatch(f"{ELSEWHERE}|\\+ ?[0-9]+", words):
        reading.assume("thac0", "The block gives no THAC0, so it goes by the table.")
    elif not re.fullmatch(NOTHING, words):
        reading.ask("thac0")


def read_size(reading: Reading) -> None:
    words = reading.figure("size")
    if match := re.fullmatch(rf"({_SIZES})((?:{_ASIDE})*|,? [0-9][^a-z]*(?:tall|long|high)?)", words):
        reading.inputs["size"] = match[1]
    elif words:
        reading.ask("size")


def read_worth(reading: Reading) -> None:
    """Read morale, experience and magic resistance, each of which counts only if it is one number."""
    for key, pattern in _ONE_NUMBER.items():
        if match := re.fullmatch(pattern, reading.figure(key)):
            reading.inputs[key] = re.sub("[, ]", "", match[1])
        elif not re.fullmatch(NOTHING, reading.figure(key)):
            reading.not_applied.append(f"{label_of(key)}: {reading.written(key)}")
            reading.kept.append(key)
    if "morale" in reading.inputs and "feet" in " ".join(reading.remarks):
        reading.remarks.append(f"Its morale of {reading.inputs['morale']} may be for 2d6. Here it is checked on 2d10.")
    if re.match(r"non\b|0$", reading.figure("intelligence")):
        reading.asides["mindless"] = ON
