"""A roll of the d20: which faces succeed, and the sum that says why."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from calculators.core.answer import Line, Step, Strip
from calculators.core.text import figure, percent, signed
from calculators.rules.book import Rules

SIDES = 20
FACES = frozenset(range(1, SIDES + 1))


class Term(NamedTuple):
    """A number with its name and the topic of its rule."""

    label: str
    amount: int
    link: str = ""
    origin: str = ""

    def start(self) -> Line:
        """As the first line of a sum."""
        return Line(self.label, figure(self.amount), self.link, self.origin)

    def added(self) -> Line:
        return Line(self.label, signed(self.amount), self.link, self.origin)

    def subtracted(self) -> Line:
        """A modifier to the die moves the number needed the other way, so the line shows both."""
        return Line(f"{self.label} ({signed(self.amount)})", signed(-self.amount), self.link, self.origin)


class Roll(NamedTuple):
    title: str
    need: int | None
    """The number on the die, however far past its faces. None when no die is rolled."""
    faces: frozenset[int]
    said: str
    """What the die must show: `12 or more`."""
    lines: Sequence[Line]

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.faces), SIDES)

    @property
    def fails(self) -> Fraction:
        return Fraction(SIDES - len(self.faces), SIDES)

    def step(self, number: int | None = None) -> Step:
        title = f"{number}. {self.title}" if number else self.title
        amount = "No roll" if self.need is None else figure(self.need)
        return Step(title, self.lines, Line(f"{self.said[:1].upper()}{self.said[1:]}: {percent(self.chance)}", amount))

    def strip(self, rolled: int | None) -> Strip | None:
        return None if self.need is None else Strip(SIDES, self.faces, rolled)


def total(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms)


def counting(terms: Iterable[Term]) -> list[Term]:
    """The terms that change anything."""
    return [term for term in terms if term.amount]


def added_up(first: Term, *rest: Term) -> list[Line]:
    """The lines of a sum: where it starts, then each term that changes it."""
    return [first.start(), *(term.added() for term in counting(rest))]


def roll_high(title: str, need: int, lines: Sequence[Line], naturals: str, rules: Rules) -> Roll:
    """A roll of `need` or more. `naturals` is the ruling on whether the top and bottom faces are special."""
    faces = frozenset(range(max(need, 1), SIDES + 1))
    said = {0: "cannot succeed", 1: f"only a {SIDES}", SIDES: "cannot fail"}.get(len(faces), f"{need} or more")
    if len(faces) in (0, SIDES):
        rules.cite(naturals)
        if rules.book.find(naturals):
            said = "anything but a 1" if faces else f"only a natural {SIDES}"
            faces = (faces | {SIDES}) - {1}
    return Roll(title, need, faces, said, lines)


def roll_low(title: str, score: int, lines: Sequence[Line]) -> Roll:
    faces = frozenset(range(1, min(score, SIDES) + 1))
    said = {0: "cannot succeed", 1: "only a 1", SIDES: "cannot fail"}.get(len(faces), f"{score} or less")
    return Roll(title, score, faces, said, lines)


def certain(title: str, reason: Line) -> Roll:
    return Roll(title, None, FACES, "automatic", [reason])


def headline(roll: Roll, rolled: int | None, success: str = "Hit", failure: str = "Miss") -> str:
    """What is said aloud: the roll needed, or how the die fell. `{need}` stands for the number."""
    if roll.need is None:
        return f"Automatic {success.lower()}"
    if rolled is not None:
        return success if rolled in roll.faces else failure
    if roll.said.endswith("or more"):
        return "Roll {need} or more"
    return roll.said.capitalize()
