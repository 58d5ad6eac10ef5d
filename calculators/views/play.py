"""A procedure as an answer: how far it has got, what is to be thrown next, and how it ended."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import takewhile

from calculators.formats.inputs import InputError, Inputs
from calculators.formats.traits import key_for
from calculators.game.creature import PRONE
from calculators.game.effects import Damage, Flung, Gain
from calculators.game.procedure import Course, Outcome, Procedure, Throw, chance, follow, odds, one_of_each, succeeds
from calculators.game.rolls import YOU
from calculators.game.strike import ac_hit
from calculators.rules.book import Rules
from calculators.text import capitalised, exactly, from_to, percent
from calculators.views.answer import Answer, Block, DicePad, Line, Result, Sum, ThrowLabel
from calculators.views.words import outcomes, throws
from calculators.views.words.calls import ATTACKS

_LATER_ROLLS_NAMED = 2


class ThrowError(InputError):
    """The error for a later throw that does not fit. `opening` and `thrown` are as in `Answer`, up to that throw."""

    def __init__(self, sentence: str, opening: str, thrown: Sequence[ThrowLabel]) -> None:
        super().__init__({"then": sentence})
        self.opening, self.thrown = opening, thrown


class Play:
    """A procedure, followed through the dice entered so far."""

    def __init__(self, procedure: Procedure, inputs: Inputs, rules: Rules) -> None:
        self.procedure, self.rules, self.has_hit = procedure, rules, bool(inputs.texts.get("has_hit"))
        self.opening = procedure if isinstance(procedure, Throw) and procedure.dice.count else None
        self.first = key_for(self.opening.who if self.opening else YOU, "roll")
        """The key of the input that takes the opening die."""
        self.rolled = inputs.optional(self.first) if self.opening else None
        self.kind = throws.kind_of(self.opening) if self.opening else ""
        entered = list(filter(None, inputs["then"].split(",")))
        later = list(map(int, takewhile(str.isdigit, entered)))
        if later and self.opening and self.rolled is None:
            raise ThrowError("Later throws follow the first die, which is missing.", self.kind, ())
        self.course = course = follow(procedure, later if self.rolled is None else [self.rolled, *later])
        self.thrown = [
            ThrowLabel(throws.throw_tag(throw), throws.kind_of(throw))
            for throw, _ in course.thrown[1 if self.opening else 0 :]
        ]
        if course.left_over:
            raise ThrowError(self._misfit_message(course.left_over[0]), self.kind, self.thrown)
        if words := entered[len(later) :]:
            raise ThrowError(f"Later throws: {words[0]} is only for a foe of unknown AC.", self.kind, self.thrown)
        self.due = course.now if isinstance(course.now, Throw) else None
        self.begun = bool(course.thrown)
        self.chance, self.from_here = chance(procedure), chance(course.now)
        self.settled = self.from_here in (0, 1)

    def answer(
        self, goal: str, caption: str = "", results: Sequence[Result] = (), working: Sequence[Block] = ()
    ) -> Answer:
        """Return the answer as far as the dice have got.

        `goal` says what the chance is of, such as "to hit". The `caption` and the labels of the `results` are shown
        only until the first die is thrown.
        """
        figures = [*results, Result("chance", goal if self.opening or not self.settled else "", self.chance)]
        if self.begun:
            figures = [result._replace(label="") for result in figures]
            figures.append(Result("after_roll", "" if self.settled else goal, self.from_here))
        roll = self.opening and self.opening.roll
        return Answer(
            self._headline(),
            self._progress_caption() if self.begun or not (self.opening or caption) else caption or self.ahead(),
            list({result.key: result for result in [*figures, *self._progress()]}.values()),
            [*self._steps(), *working],
            self._pad(),
            modifiers=throws.modifiers(roll) if roll else {},
            thrown=self.thrown,
            opening=self.kind,
            is_said=self.begun,
        )

    def need(self, key: str = "need", label: str = "Needs") -> list[Result]:
        """Return the number that the opening die needs, or nothing if that die is not rolled."""
        roll = self.opening and self.opening.roll
        return [Result(key, label, roll.need)] if roll and roll.need is not None else []

    def factors(self) -> list[Result]:
        """Return the chance of hitting, and the chance of success once hit."""
        throw = self.procedure
        assert isinstance(throw, Throw) and throw.roll and throw.passed
        hit = throw.roll.chance
        return [
            Result("hit", "Hit", hit),
            Result("on_hit", "Once hit", self.chance / hit if hit else chance(throw.passed)),
        ]

    def endings(self, goal: str) -> Sum:
        chances: dict[str, Fraction] = {}
        for outcome, probability in odds(self.procedure).items():
            chances[outcome.key] = chances.get(outcome.key, 0) + probability
        lines = [Line(outcomes.outcome_name(key), percent(probability)) for key, probability in chances.items()]
        return Sum("How it can end, before any die", lines, Line(f"Chance {goal}", exactly(self.chance)))

    def _misfit_message(self, total: int) -> str:
        now = self.course.now
        if isinstance(now, Outcome):
            return f"Later throws: the {total} is one too many, as nothing is left to throw."
        span = from_to(now.dice.totals[0], now.dice.totals[-1], " to ")
        return f"Later throws: {throws.without_bonus(now.dice)} is due, which shows {span}, not {total}."

    def _progress(self) -> list[Result]:
        results = progress_of(self.course)
        if self.settled:
            results.append(Result("result", "", "success" if self.from_here else "failure"))
        if self.opening and self.opening.key in ATTACKS and self.opening.roll and self.rolled:
            results.append(Result("hits_ac", "", ac_hit(self.opening.roll, self.rolled)))
        return results

    def _headline(self) -> str:
        effects = self.course.effects
        if not (self.opening or self.begun or self.has_hit) and self.course.steps:
            return "Automatic hit"
        ends = {outcome.key for outcome in odds(self.course.now)}
        if self.due and (len(ends) > 1 or not self.begun):
            return self._roll_headline(self.due)
        (key,) = ends
        you_fall = ", and you fall" * all(Gain(YOU, PRONE) in each.effects for each in odds(self.course.now))
        points = [
            f": {effect.points} damage" for effect in effects if isinstance(effect, Damage) and key in outcomes.BLOWS
        ]
        return outcomes.outcome_name(key) + outcomes.duration_phrase(effects) + "".join(points) + you_fall

    def _roll_headline(self, due: Throw) -> str:
        if not due.roll:
            return f"Roll {throws.as_spoken(due.dice)}"
        said = throws.needs(due.roll, due.good)
        if due.tie and not due.good:
            return f"Only {due.tie} ties"
        is_uncertain = 0 < len(due.good) < due.roll.sides
        if due.who != YOU:
            return f"Foe needs {said.removeprefix('only ')}" if is_uncertain else f"Foe {said}"
        if due is self.opening and not self.begun and throws.is_plain(due.roll):
            return "Roll {need} or more"
        return f"Roll {said}" if said[0].isdigit() else capitalised(said)

    def ahead(self) -> str:
        """Return a sentence that names the rolls that a success leads to, or blank if there are none."""
        later = [throw for throw in one_of_each(self.procedure)[1:] if throw.roll][:_LATER_ROLLS_NAMED]
        rolls = [
            f"{throws.mid_sentence_name(each, self.rules)}, {throws.needs(each.roll)}" for each in later if each.roll
        ]
        return f"Then {'; then '.join(rolls)}." if rolls else ""

    def _progress_caption(self) -> str:
        now = self.course.now
        # The headline has the damage of a plain blow, and the word for losing a weapon or being pinned.
        told = [
            each
            for each in self.course.effects
            if not (isinstance(each, Damage) and isinstance(now, Outcome) and now.key in outcomes.BLOWS)
        ]
        said = list(filter(None, map(outcomes.sentence, told)))
        rolls = [step for step in self.course.thrown if step.throw.roll]
        if self.due and self.due.roll and self.due.roll.faces and not (self.due.good or self.due.tie):
            return " ".join([*said, self._describe_throw(self.due, 0)])
        if rolls and (not said or (self.due and rolls[-1] is self.course.steps[-1])):
            said.append(self._describe_throw(*rolls[-1]))
        if self.due and self.due.roll and self.settled and len(self.due.branches) == 1:
            said.append(f"It is settled, whatever {throws.mid_sentence_name(self.due, self.rules)} shows.")
        elif self.due:
            said.append(f"Next: {throws.mid_sentence_name(self.due, self.rules)}.")
        return " ".join(said)

    def _describe_throw(self, throw: Throw, total: int) -> str:
        assert throw.roll
        if any(step.throw is self.due for step in self.course.steps):
            return f"A tie on {total}, so both roll again."
        name, wanted = throws.throw_name(throw, self.rules), throws.needs(throw.roll)
        if throw.roll.faces and not (throw.good or throw.tie):
            return f"{name} cannot win, whatever it shows."
        if not succeeds(throw.roll, total):
            return f"{name} fails with {total}" + (
                f", needing {wanted.removeprefix('only ')}." if throw.roll.faces else "."
            )
        if total not in throw.good:
            return f"{name} succeeds with {total}, but is beaten."
        return f"{name} {'hits' if throw.key in ('attack', 'attempt') else 'succeeds'} with {total}."

    def _pad(self) -> DicePad | None:
        if self.due:
            return throws.pad(
                self.due,
                throws.prompt(self.due, self.rules),
                self.first if self.due is self.opening and not self.begun else "then",
            )
        if self.opening:
            again = f"Again? {throws.prompt(self.opening, self.rules)}"
            return throws.pad(self.opening, again, self.first, self.rolled)
        return None

    def _steps(self) -> list[Sum]:
        """Return the working, with one sum for each kind of throw.

        A throw that has come up, or still may, stands for the others of its kind.
        """
        shown = one_of_each(self.procedure)
        if self.begun:
            actual = [*(step.throw for step in self.course.steps), *one_of_each(self.course.now)]
            latest = {(throw.who, throw.key): throw for throw in actual}
            shown = [latest.get((throw.who, throw.key), throw) for throw in shown]
        shown = [throw for throw in shown if throw.terms or (throw.roll and throw.key != "knockout")]
        return [throws.working(throw, self.rules, number if shown[1:] else 0) for number, throw in enumerate(shown, 1)]


def progress_of(course: Course) -> list[Result]:
    """Return the dice that are due, and each amount that has been thrown."""
    results = [Result("next", "", throws.without_bonus(course.now.dice))] if isinstance(course.now, Throw) else []
    for effect in course.effects:
        if isinstance(effect, Damage):
            results.append(Result("damage", "", effect.points))
        elif isinstance(effect, Gain | Flung) and effect.dice:
            results.append(Result("rounds" if isinstance(effect, Gain) else "feet", "", effect.dice.bonus))
    return results
