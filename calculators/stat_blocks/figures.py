"""What each figure of a stat block says. Wherever it leaves a choice, that becomes a question."""

import re
from collections.abc import Mapping

from calculators.core.dice import read_dice
from calculators.core.fields import LONGEST_INPUT, ON
from calculators.core.text import tidy
from calculators.sheets.fields import LONGEST_NOTES, MOST_IN_A_ROUTINE
from calculators.stat_blocks.labels import ASIDES

_ASIDE = r"(?: ?[(\[][^()\[\]]*[)\]]?)?"
_DICE = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?"
_RANGE = r"[0-9]+ ?- ?[0-9]+"
_NAMED = rf"(claw|bite|tail|horn|gore|sting|hoof|fist|talon|beak|tentacle|wing|kick|butt) ({_DICE}|{_RANGE})"
_POINTS = r"(?:hps?|hit points?)"
_NOTHING = r"nil|none|n/?a|0|"
_MODE = r"(?:fl|fly|sw|swim|br|burrow|cl|climb|jp|wb)"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SIZES = r"t|s|m|l|h|g|tiny|small|medium|man-sized|large|huge|gargantuan"
_UNDER_ONE_DIE = 7
"""The most hit points that less than a whole die can give."""
_LONGEST_FIGURE = 200
_ASKS = {
    "ac": ("AC", "Which AC should it have?"),
    "hd": ("Hit Dice", "How many does this one have?"),
    "hp": ("Hit points", "How many should each have? With none, they are rolled."),
    "thac0": ("THAC0", "Which should it have? With none, it goes by the table."),
    "routine": ("Damage", "What does each of its attacks do? Write it as 1d8, or 1d3/1d3/1d6."),
    "size": ("Size", "Which size is this one?"),
    "move": ("Movement", "Which rate should it have?"),
}


class Reading:
    """One block, as the keys of a character."""

    def __init__(self, heading: str, figures: Mapping[str, str]) -> None:
        self.inputs: dict[str, str] = {}
        self.questions: dict[str, str] = {}
        self._written = {key: words[:_LONGEST_FIGURE] for key, words in figures.items()}
        self._name(heading)
        self.inputs["group"] = "monster"
        for read in (
            self._armour_class,
            self._move,
            self._hit_dice,
            self._hit_points,
            self._thac0,
            self._damage,
            self._size,
        ):
            read()

    @property
    def asides(self) -> dict[str, str]:
        """Further keys of a character, from what the block says besides the figures that it fights with."""
        said = {key.replace("_", " ").capitalize(): self._written.get(key, "") for key in ASIDES}
        said["Move"] = self._written["move"] if re.search(rf"\b{_MODE}|/", self._figure("move")) else ""
        said["Hit points"] = self._written.get("hp", "") if "hp" in self.questions else ""
        lines = [f"{label}: {words}" for label, words in said.items() if not re.fullmatch(_NOTHING, tidy(words))]
        notes = ". ".join([*filter(None, [self.inputs.get("notes")]), *lines])
        found = {"notes": notes if len(notes) <= LONGEST_NOTES else f"{notes[: LONGEST_NOTES - 1]}…"} if notes else {}
        return found | ({"mindless": ON} if re.match(r"non\b|0$", self._figure("intelligence")) else {})

    def _figure(self, key: str) -> str:
        return tidy(self._written.get(key, ""))

    def _ask(self, key: str, *written: str) -> None:
        label, question = _ASKS[key]
        words = " and ".join(f"“{each}”" for each in written or [self._written.get(key, "")] if each)
        self.inputs.pop(key, None)
        self.questions[key] = (
            f"{label}: the block says {words}. {question}" if words else f"{label}: not given. {question}"
        )

    def _name(self, heading: str) -> None:
        heading = heading[-_LONGEST_FIGURE:].rpartition(". ")[2] if len(heading) > LONGEST_INPUT // 2 else heading
        count = rf"(?P<count>{_DICE}|{_RANGE}|[0-9]+|{'|'.join(_NUMBERS)})"
        name = r"(?P<name>.+?)"
        forms = (rf"{count} ?[x×]? {name}", rf"{name},? ?\( ?[x×]? ?{count} ?\)", rf"{name},? ?(?: x|×) ?{count}")
        match = next(filter(None, (re.fullmatch(form, heading, re.IGNORECASE) for form in forms)), None)
        if heading:
            self.inputs["name"] = match["name"] if match else heading
        else:
            self.questions["name"] = "The block has no name. What is it called?"
        if match:
            number = match["count"].lower()
            if number.isdigit() or number in _NUMBERS:
                self.inputs["count"] = number if number.isdigit() else str(_NUMBERS.index(number) + 1)
            else:
                self.questions["count"] = f"The block says “{number}” of them. How many are there?"

    def _armour_class(self) -> None:
        if match := re.fullmatch(rf"(-? ?[0-9]+){_ASIDE}", self._figure("ac")):
            self.inputs["ac"] = match[1]
        else:
            self._ask("ac")

    def _move(self) -> None:
        """The first rate, which is on the ground if it has one. Those of other ways of moving may follow."""
        words = re.sub(r"\([^()]*\)", "", self._figure("move")).strip()
        others = r"(?:,? ?[a-z]{2,}(?<!or)(?<!to) ?[0-9/]+ ?|, ?[0-9]+ (?:in|on) [a-z ]+|\"?/+[0-9]+\")*"
        if match := re.fullmatch(rf"(?:{_MODE} ?)?([0-9]+) ?[\"”″]?{others}", words.replace("''", '"')):
            self.inputs["move"] = match[1]
        elif words:
            self._ask("move")

    def _hit_dice(self) -> None:
        words = self._figure("hd")
        if match := re.fullmatch(rf"(?:([0-9]+)|({_RANGE}|{_DICE})) ?{_POINTS}", words):
            return self._so_many_points(match[1] or match[2])
        match = re.fullmatch(r"(1/[24]|([0-9]+)(?:d8)?(?: ?([+-]) ?([0-9]+)| ?\+)?)(?: ?\(([^()]*)\)?)?", words)
        points = match and re.fullmatch(rf"([0-9]+) ?{_POINTS}|{_POINTS}:? ?([0-9]+)", match[5] or "")
        if (
            not match
            or (match[3] == "-" and int(match[4]) > int(match[2]))
            or (re.search("[0-9]", match[5] or "") and not points)
        ):
            return self._ask("hd")
        self.inputs["hd"] = match[1]
        if match[1] == "1/4":
            self.inputs["hp_dice"] = "1d2"
        if points:
            self.inputs["hp"] = points[1] or points[2]
        return None

    def _so_many_points(self, points: str) -> None:
        """Hit points in place of Hit Dice. Only a few of them say how it fights."""
        try:
            dice = read_dice(points)
        except ValueError:
            return self._ask("hd")
        self.inputs["hp_dice" if dice.count else "hp"] = str(dice)
        if dice.totals[-1] + dice.bonus > _UNDER_ONE_DIE:
            return self._ask("hd")
        self.inputs["hd"] = "1/2"
        return None

    def _hit_points(self) -> None:
        words = re.sub(r" ?\(?(each|ea|apiece)\)?$", "", self._figure("hp"))
        if not words:
            return
        each, count = re.findall(r"[0-9]+", words), self.inputs.get("count")
        if re.fullmatch(rf"{_RANGE}|{_DICE}", words):
            self.inputs["hp_dice"] = words
        elif not re.fullmatch(r"[0-9]+((, ?|,? and )[0-9]+)*", words) or (
            each[1:] and int(count or len(each)) != len(each)
        ):
            self._ask("hp")
        else:
            self.inputs["hp"] = each[0]
            if each[1:]:
                self.questions.pop("count", None)
                self.inputs |= {"hp_each": ",".join(each), "count": str(len(each))}

    def _thac0(self) -> None:
        words = self._figure("thac0")
        if match := re.fullmatch(r"(-? ?[0-9]+)(?: ?\([^()]*[a-z][^()]*\)| ?\[[^\[\]]*\])?", words):
            self.inputs["thac0"] = match[1]
        elif not re.fullmatch(_NOTHING, words):
            self._ask("thac0")

    def _damage(self) -> None:
        words, attacks = self._figure("damage"), self._figure("attacks")
        if words and re.fullmatch(_NOTHING, words):
            return None
        written = self._written.get("damage", "")
        # What a hit does besides damage, and the attacks' names, come after the figures.
        rider = re.search(r" ?(?:\+|plus|and) ?(?!.*weapon)([a-z][a-z ]{2,})$", words)
        words = words[: rider.start()] if rider else words
        names = re.search(r" ?\(([a-z ]+(?:/[a-z ]+)+)\)$", words)
        words = words[: names.start()] if names else words
        if re.fullmatch(rf"{_NAMED}(?: ?[,/] ?{_NAMED})*", words):
            called, dice = zip(*re.findall(_NAMED, words), strict=True)
            words, names = "/".join(dice), re.match("(.*)", "/".join(called))
        routine = [attack for part in re.split(r"/+", words) for attack in _attacks(part.strip())]
        if not words or not all(routine) or len(routine) > MOST_IN_A_ROUTINE:
            return self._ask("routine", written)
        number = re.fullmatch(r"([0-9]+)(?: ?\+ ?special| ?\([a-z /,]+\)| [a-z]+)?", attacks)
        if number and len(routine) == 1 and 1 < int(number[1]) <= MOST_IN_A_ROUTINE:
            routine *= int(number[1])
        if attacks and not (number and int(number[1]) == len(routine)):
            return self._ask("routine", written, f"attacks: {self._written['attacks']}")
        self.inputs["routine"] = "/".join(routine)
        if names and names[1].count("/") + 1 == len(routine):
            self.inputs["routine_names"] = names[1]
        if "weapon" in words:
            self.inputs["armed"] = "1"
        if rider:
            self.inputs["notes"] = f"Damage: {written}"[:LONGEST_INPUT]
        return None

    def _size(self) -> None:
        words = self._figure("size")
        if match := re.fullmatch(rf"({_SIZES}){_ASIDE}", words):
            self.inputs["size"] = match[1]
        elif words:
            self._ask("size")


def _attacks(words: str) -> list[str]:
    """The dice of one part of a routine, as often as it is made. A blank among them means that it cannot be read."""
    match = re.fullmatch(
        rf"(?:([0-9]+) ?[x×] ?)?({_DICE}|{_RANGE}|[0-9]+)(?: ?\(({_DICE})\))?"
        r"(?: ?\(?[x×] ?([0-9]+)\)?)?(?: ?\((?!or )[a-z ]+\)| each)?",
        words,
    )
    if not match or (match[1] and match[4]):
        return [""]
    try:
        # Where a block gives both, the dice say more than the range.
        dice = str(read_dice(match[3] or match[2]))
    except ValueError:
        return [""]
    return [dice] * min(int(match[1] or match[4] or 1), MOST_IN_A_ROUTINE + 1) or [""]
