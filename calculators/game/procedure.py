"""Throws that lead to an outcome. The odds of an attempt, its working and its result all come from one of these."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from calculators.game.dice import Dice
from calculators.game.effects import Amount, Effect
from calculators.game.rolls import Roll
from calculators.game.terms import Term


class Outcome(NamedTuple):
    key: str
    success: bool
    """Whether the one who acts got what they tried for."""
    effects: tuple[Effect, ...] = ()


class Throw:
    """Dice to be thrown, and what comes of each total. A total is the sum of the faces, before any bonus."""

    __slots__ = (
        "_branches",
        "_ways",
        "cuts",
        "dice",
        "effect",
        "failed",
        "good",
        "key",
        "passed",
        "roll",
        "terms",
        "then",
        "tie",
        "who",
    )

    def __init__(
        self,
        who: str,
        key: str,
        dice: Dice,
        then: Callable[[int], "Procedure"],
        cuts: Iterable[int] = (),
        roll: Roll | None = None,
        effect: Amount | None = None,
        terms: tuple[Term, ...] = (),
    ) -> None:
        self.who, self.key, self.dice, self.then = who, key, dice, then
        self.cuts = cuts
        """The totals at which `then` may change. Odds are worked out for each band between them, not for each face."""
        self.roll = roll
        self.good = roll.faces if roll else range(0)
        """The totals that the thrower hopes for."""
        self.tie: int | None = None
        """The total that has both sides roll again."""
        self.effect = effect
        """What it gives the amount of."""
        self.terms = terms
        """The working of that amount."""
        self.passed: Procedure | None = None
        """What follows a success, even where no face can succeed."""
        self.failed: Procedure | None = None
        """Likewise, what follows a failure."""
        self._branches: list[tuple[int, Procedure]] = []
        self._ways: Ways | None = None

    @property
    def branches(self) -> list[tuple[int, "Procedure"]]:
        """For each band, how many ways it can fall and what follows."""
        if not self._branches:
            totals = self.dice.totals
            low, below = totals.start, 0
            for cut in [*sorted({cut for cut in self.cuts if totals.start < cut < totals.stop}), totals.stop]:
                ways = self.dice.ways_up_to(cut - 1)
                self._branches.append((ways - below, self.then(low)))
                low, below = cut, ways
        return self._branches


Procedure = Throw | Outcome
Ways = dict[Procedure, int]
"""In whole numbers, since arithmetic on fractions would be most of the time that an answer takes."""


def rolled(roll: Roll, then: Callable[[int], Procedure], cuts: Iterable[int] = ()) -> Throw:
    """A roll whose face matters beyond success. An automatic one has no die, and its face is 0."""
    return Throw(
        roll.who,
        roll.key,
        roll.dice or _die(0 if roll.need is None else roll.sides),
        then,
        (roll.faces.start, roll.faces.stop, *cuts),
        roll,
    )


@cache
def _die(sides: int) -> Dice:
    return Dice(1, sides) if sides else Dice(0, 1)


def either(roll: Roll, passed: Procedure, failed: Procedure, good: range | None = None) -> Throw:
    """In a contest, only some of the faces that succeed are `good` enough."""
    faces = roll.faces if good is None else good
    throw = rolled(roll, lambda face: passed if face in faces or roll.need is None else failed)
    throw.good, throw.passed, throw.failed = faces, passed, failed
    # Most throws are of this kind, and their two bands are known without looking for them.
    throw._branches = [band for band in ((len(faces), passed), (roll.sides - len(faces), failed)) if band[0]]
    return throw


def succeeds(roll: Roll, face: int) -> bool:
    return roll.need is None or face in roll.faces


def amount(who: str, key: str, effect: Amount, then: Procedure, terms: tuple[Term, ...] = ()) -> Throw:
    """A throw that decides how much, and nothing else."""
    return Throw(who, key, effect.dice or Dice(0, 1), lambda _: then, effect=effect, terms=terms)


def odds(procedure: Procedure) -> dict[Outcome, Fraction]:
    """Every way that it can end. Amounts that are still to be thrown stay as dice."""
    ways = _ways(procedure, ())
    whole = sum(ways.values())
    return {outcome: Fraction(count, whole) for outcome, count in ways.items() if isinstance(outcome, Outcome)}


def chance(procedure: Procedure) -> Fraction:
    ways = _ways(procedure, ())
    successes = sum([count for outcome, count in ways.items() if isinstance(outcome, Outcome) and outcome.success])
    return Fraction(successes, sum(ways.values()))


def _ways(procedure: Procedure, under_way: tuple[Throw, ...]) -> Ways:
    """A throw that is `under_way` is one that a tie leads back to. It counts as an end, until it is divided out."""
    if not isinstance(procedure, Throw) or procedure in under_way:
        return {procedure: 1}
    if procedure._ways:
        return procedure._ways
    under_way = (*under_way, procedure)
    ways: Ways = {}
    scale = 1
    for count, following in procedure.branches:
        if not isinstance(following, Throw):
            ways[following] = ways.get(following, 0) + count * scale
            continue
        ends = _ways(following, under_way)
        whole = sum(ends.values())
        if scale % whole:
            finer = lcm(scale, whole) // scale
            ways, scale = {end: each * finer for end, each in ways.items()}, scale * finer
        for end, each in ends.items():
            ways[end] = ways.get(end, 0) + each * count * scale // whole
    ways.pop(procedure, None)
    if effect := procedure.effect:
        ways = {_with(effect, end): count for end, count in ways.items()}
    if ways.keys().isdisjoint(under_way):
        procedure._ways = ways
    return ways


def _with(effect: Effect, end: Procedure) -> Procedure:
    return end if isinstance(end, Throw) else Outcome(end.key, end.success, (effect, *end.effects))


def every_throw(procedure: Procedure) -> list[Throw]:
    """Each throw that can come up, in the order of play. The branches of a success come first."""
    found: dict[Throw, None] = {}

    def visit(each: Procedure | None) -> None:
        if isinstance(each, Throw) and each not in found:
            found[each] = None
            visit(each.passed)
            for _, following in each.branches:
                visit(following)

    visit(procedure)
    return list(found)


def one_of_each(procedure: Procedure) -> list[Throw]:
    """The first of each kind that each side may make."""
    kinds: dict[tuple[str, str], Throw] = {}
    for throw in every_throw(procedure):
        kinds.setdefault((throw.who, throw.key), throw)
    return list(kinds.values())


class Step(NamedTuple):
    throw: Throw
    total: int


class Course:
    """How far a procedure has got. It keeps each course that follows from it, which a fight meets again and again."""

    __slots__ = ("_following", "effects", "left_over", "now", "steps", "totals")

    def __init__(self, steps: tuple[Step, ...], now: Procedure, left_over: tuple[int, ...] = ()) -> None:
        self.steps = steps
        """With those that needed no dice."""
        self.now = now
        self.left_over = left_over
        """The first number that did not fit, and all after it."""
        self.totals = tuple([step.total for step in self.thrown])
        amounts = [
            throw.effect._replace(dice=Dice(0, 1, total + throw.dice.bonus)) for throw, total in steps if throw.effect
        ]
        self.effects: tuple[Effect, ...] = (*amounts, *(now.effects if isinstance(now, Outcome) else ()))
        """What has happened so far."""
        self._following: dict[int, Course] = {}

    def after(self, total: int) -> "Course":
        if total not in self._following:
            self._following[total] = follow(self.now, [total], self.steps)
        return self._following[total]

    @property
    def thrown(self) -> list[Step]:
        return [step for step in self.steps if step.throw.dice.count]


def follow(procedure: Procedure, thrown: Sequence[int], earlier: tuple[Step, ...] = ()) -> Course:
    steps, waiting = list(earlier), list(thrown)
    while isinstance(procedure, Throw):
        if procedure.dice.count and not (waiting and waiting[0] in procedure.dice.totals):
            break
        total = waiting.pop(0) if procedure.dice.count else 0
        steps.append(Step(procedure, total))
        procedure = procedure.then(total)
    return Course(tuple(steps), procedure, tuple(waiting))
