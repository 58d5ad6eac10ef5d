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
        """The effect whose amount this throw decides, if any."""
        self.terms = terms
        """The working of that amount."""
        self.passed: Procedure | None = None
        """What follows a success, even where no face can succeed."""
        self.failed: Procedure | None = None
        """What follows a failure, even where no face can fail."""
        self._branches: list[tuple[int, Procedure]] = []
        self._ways: Ways | None = None

    @property
    def branches(self) -> list[tuple[int, "Procedure"]]:
        """Return, for each band of totals, how many ways it can fall and what follows it."""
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
"""How many ways lead to each end. These are whole numbers, as fractions would take most of a calculation's time."""


def roll_throw(roll: Roll, then: Callable[[int], Procedure], cuts: Iterable[int] = ()) -> Throw:
    """Return the throw for a roll whose face matters beyond success. An automatic roll has no die, and a face of 0."""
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
    """Return the throw for a roll that leads to `passed` or to `failed`.

    In a contest only some of the faces that succeed are enough to pass, and `good` gives those.
    """
    faces = roll.faces if good is None else good
    throw = roll_throw(roll, lambda face: passed if face in faces or roll.need is None else failed)
    throw.good, throw.passed, throw.failed = faces, passed, failed
    # Most throws are of this kind, and their two bands are known without looking for them.
    throw._branches = [band for band in ((len(faces), passed), (roll.sides - len(faces), failed)) if band[0]]
    return throw


def succeeds(roll: Roll, face: int) -> bool:
    return roll.need is None or face in roll.faces


def amount_throw(who: str, key: str, effect: Amount, then: Procedure, terms: tuple[Term, ...] = ()) -> Throw:
    """Return a throw that decides the amount of an effect and nothing else, and goes on to `then`."""
    return Throw(who, key, effect.dice or Dice(0, 1), lambda _: then, effect=effect, terms=terms)


def odds(procedure: Procedure) -> dict[Outcome, Fraction]:
    """Return the chance of each outcome of the procedure. Amounts that are still to be thrown stay as dice."""
    ways = _ways(procedure, ())
    whole = sum(ways.values())
    return {outcome: Fraction(count, whole) for outcome, count in ways.items() if isinstance(outcome, Outcome)}


def chance(procedure: Procedure) -> Fraction:
    ways = _ways(procedure, ())
    successes = sum([count for outcome, count in ways.items() if isinstance(outcome, Outcome) and outcome.success])
    return Fraction(successes, sum(ways.values()))


def _ways(procedure: Procedure, under_way: tuple[Throw, ...]) -> Ways:
    """Count the ways that lead to each end of the procedure.

    A throw in `under_way` is one that a tie leads back to. It counts as an end, until its own count divides it out.
    """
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
        ways = {_with_effect(effect, end): count for end, count in ways.items()}
    if ways.keys().isdisjoint(under_way):
        procedure._ways = ways
    return ways


def _with_effect(effect: Effect, end: Procedure) -> Procedure:
    return end if isinstance(end, Throw) else Outcome(end.key, end.success, (effect, *end.effects))


def every_throw(procedure: Procedure) -> list[Throw]:
    """Return each throw that can come up, in the order of play. The branches of a success come first."""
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
    """Return the first throw of each kind that each side may make."""
    kinds: dict[tuple[str, str], Throw] = {}
    for throw in every_throw(procedure):
        kinds.setdefault((throw.who, throw.key), throw)
    return list(kinds.values())


class Step(NamedTuple):
    throw: Throw
    total: int


class Course:
    """How far a procedure has got. It caches each course that follows from it, as a fight meets those repeatedly."""

    __slots__ = ("_following", "effects", "left_over", "now", "steps", "totals")

    def __init__(self, steps: tuple[Step, ...], now: Procedure, left_over: tuple[int, ...] = ()) -> None:
        self.steps = steps
        """The steps so far, including those that needed no dice."""
        self.now = now
        self.left_over = left_over
        """The first total given that did not fit the dice due, and all the totals after it."""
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
    """Play the procedure with these totals, as far as they go, and return the course that it took."""
    steps, waiting = list(earlier), list(thrown)
    while isinstance(procedure, Throw):
        if procedure.dice.count and not (waiting and waiting[0] in procedure.dice.totals):
            break
        total = waiting.pop(0) if procedure.dice.count else 0
        steps.append(Step(procedure, total))
        procedure = procedure.then(total)
    return Course(tuple(steps), procedure, tuple(waiting))
