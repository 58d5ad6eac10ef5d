"""Kinds of input. Each reads its own text, and raises a ValueError that says what it takes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from calculators.game.dice import read_dice
from calculators.rules.book import Rulebook
from calculators.text import figure, listed, signed, tidy

Clause = Mapping[str, tuple[str, ...]]
"""A test on a form's values. It holds when any one of its keys has one of the values listed for it."""


LONGEST_INPUT = 100
ON = "1"
UNKNOWN = "unknown"
MISSED, CRITICAL = "miss", "critical"
"""Among the later throws, these stand for what the DM has said of the attack die."""
FILLED = "*"
"""In a clause, this stands for any value but a blank."""


@dataclass(frozen=True)
class Field:
    """A field of free text, and the base class of every other kind of field."""

    key: str
    label: str
    default: str = ""
    hint: str = ""
    blank: str = ""
    """What leaving it empty means, shown in the empty box."""
    when: tuple[tuple[Clause, ...], ...] = ((),)
    """The cases in which the field applies. It applies while all the clauses of any one case hold."""
    trait: str = ""
    """The owner and the fact that it holds, as in `foe.level`. If blank, its value belongs to this form alone."""
    implied: tuple[str, Clause] | None = None
    """Another default, and the clause under which it holds."""
    brief: str = ""
    """How its value is named on the card, with `{}` for the value. By default the value follows the label."""
    ladder: tuple[str, ...] = ()
    """Usual values of a text field, in order, for its stepper to walk through."""

    short_label: str = ""
    """The label to show, where the fields around it already say what it belongs to."""
    in_links: str = ""
    """What a link that leaves it out means, if that is not the default with which a page opens."""
    longest: int = LONGEST_INPUT
    """The most characters that it takes."""

    clears: tuple[str, ...] = ()
    """An edit forgets what was typed for these other traits of its owner."""
    pins: tuple[str, ...] = ()
    """An edit holds these other traits at the figures that the form shows."""
    ends: str = ""
    """What a change to it ends: the `attempt`, or only the `creature` that its owner was. Either clears the dice."""
    in_title: bool = False
    """Whether its owner's title shows its value, so that it needs no chip."""
    passing: bool = False
    """Whether an example may set it on a creature without replacing that creature."""
    may_be_thrown: bool = False
    """Whether a plain number in it is a total that has been thrown already, and so is kept with the dice."""

    control = "text"

    @cached_property
    def owner(self) -> str:
        return self.trait.partition(".")[0]

    @cached_property
    def fact(self) -> str:
        """Return its trait without the owner, or its key if it has none."""
        return self.trait.partition(".")[2] or self.key

    def read(self, text: str) -> str:
        """Return the standard spelling of what `text` means."""
        return " ".join(text.split())

    def shown(self, text: str) -> str:
        return text

    def named(self, text: str) -> str:
        return (self.brief or f"{self.label} {{}}").replace("{}", self.shown(text) or "none")


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    low: int
    high: int
    start: int | None = None
    """Where the first tap on a stepper lands when the field is blank."""
    picks: tuple[int, int] | None = None
    """The first and last of the usual values, each of which can be picked with a tap."""

    control = "stepper"

    def read(self, text: str) -> str:
        match = re.fullmatch(r"([+-]?) ?([0-9]+)", tidy(text))
        if not match or not self.low <= (number := int(match[1] + match[2])) <= self.high:
            raise ValueError(f"a whole number from {figure(self.low)} to {figure(self.high)}")
        return str(number)

    def shown(self, text: str) -> str:
        return text.replace("-", "−")


class SignedNumber(Number):
    def shown(self, text: str) -> str:
        return text and signed(int(text))


class ArmourClass(Number):
    """An AC, which may be said to be unknown."""

    def read(self, text: str) -> str:
        return UNKNOWN if tidy(text) in (UNKNOWN, "?") else super().read(text)


class DieRoll(Number):
    """A die as it fell, from 1 to `high`."""

    control = "die"


class Throws(Field):
    """Totals as they fell, in order."""

    control = "throws"

    def read(self, text: str) -> str:
        totals = re.findall(r"[^ ,;]+", tidy(text))
        if not all(re.fullmatch(rf"[0-9]{{1,5}}|{MISSED}|{CRITICAL}", total) for total in totals):
            raise ValueError("whole numbers with commas between them, such as 6,22")
        # Percentile dice show 100 as 00.
        return ",".join("100" if total == "00" else str(int(total)) if total.isdigit() else total for total in totals)


class DiceField(Field):
    def read(self, text: str) -> str:
        return str(read_dice(text))


class Ratio(Field):
    def read(self, text: str) -> str:
        match = re.fullmatch(r"([0-9]{1,2})(?: ?/ ?([1-9])|\.(5))?", tidy(text))
        if not match or not 0 < (ratio := Fraction(f"{match[1]}.{match[3] or 0}") / int(match[2] or 1)) <= 20:
            raise ValueError("a number or fraction up to 20, such as 2 or 3/2")
        return str(ratio)


class Flag(Field):
    control = "flag"

    def read(self, text: str) -> str:
        if tidy(text) in (ON, "on", "yes", "true"):
            return ON
        if tidy(text) in ("0", "off", "no", "false"):
            return ""
        raise ValueError("1 for on or 0 for off")

    def named(self, text: str) -> str:
        name = self.brief or self.label
        return name if text else f"Not: {name}"


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    options: Mapping[str, str]
    """Each value with its label."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    details: Mapping[str, str] = field(default_factory=dict)
    """A few words on what an option is for, shown with it."""
    offered_if: Mapping[str, Clause] = field(default_factory=dict)
    """Options that the form shows only while a clause holds."""

    control = "chips"

    @cached_property
    def _spellings(self) -> dict[str, str]:
        labels = {label: value for value, label in self.options.items()}
        known = {**labels, **self.aliases, **{value: value for value in self.options}}
        return {_spelling_key(spelling): value for spelling, value in known.items() if value in self.options}

    def read(self, text: str) -> str:
        if text in self.options:
            return text
        if _spelling_key(text) not in self._spellings:
            raise ValueError(listed([value for value in self.options if value]))
        return self._spellings[_spelling_key(text)]

    def shown(self, text: str) -> str:
        return self.options[text]

    def named(self, text: str) -> str:
        if not self.brief or not text:
            return f"{self.label}: {self.shown(text)}"
        return self.brief.replace("{}", self.shown(text) if self.brief.startswith("{}") else self.shown(text).lower())


class Menu(Choice):
    """A choice among too many options to lay out as chips."""

    control = "menu"

    def read(self, text: str) -> str:
        try:
            return super().read(text)
        except ValueError:
            example = next(value for value in self.options if value)
            raise ValueError(f"one from its list, such as {example}; there is no {' '.join(text.split())!r}") from None


@dataclass(frozen=True, kw_only=True)
class AnyName(Choice):
    """One of its options, or any other name."""

    control = "suggest"

    def read(self, text: str) -> str:
        try:
            return super().read(text)
        except ValueError:
            return " ".join(text.split())

    def shown(self, text: str) -> str:
        return self.options.get(text, text)


@dataclass(frozen=True, kw_only=True)
class Several(Choice):
    may_repeat: bool = False

    control = "text"

    def read(self, text: str) -> str:
        try:
            found = [super(Several, self).read(each) for each in re.split(r" ?(?:[,;]| and) ?", tidy(text)) if each]
        except ValueError:
            raise ValueError(f"names with commas between them, such as {listed(list(self.options)[:6])}") from None
        return ",".join(found if self.may_repeat else dict.fromkeys(found))

    def shown(self, text: str) -> str:
        return ", ".join(self.options[each].lower() for each in text.split(",") if each)


def choice(book: Rulebook, key: str, label: str, default: str = "", family: str = "", brief: str = "") -> Choice:
    """Return a choice among one family of names. The first is the default, unless another is given."""
    options, aliases = book.names(family or key), book.aliases(family or key)
    return Choice(key, label, default or next(iter(options)), brief=brief, options=options, aliases=aliases)


def modifier(key: str, label: str, hint: str = "", brief: str = "") -> Number:
    return SignedNumber(key, label, "0", hint, brief=brief, low=-30, high=30, picks=(-5, 7))


def _spelling_key(text: str) -> str:
    """Return a key that is the same for `Full moon`, `full-moon` and `full_moon`."""
    return re.sub(r"(?<=.)[ _,'’-](?=.)", "", tidy(text))
