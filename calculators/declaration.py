"""What a calculator declares. Its form, validation, links, first answer and tests all follow from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from calculators.combat.conditions import with_conditions
from calculators.combat.fields import choice
from calculators.combat.reading import classes
from calculators.core.answer import Answer, Facts, Line
from calculators.core.fields import Field
from calculators.core.form import Group, InputError, Inputs, read_inputs
from calculators.core.text import listed
from calculators.game.creature import LevelZeroError
from calculators.game.rolls import YOU
from calculators.rules.book import Rulebook, Rules
from calculators.rules.sources import sources


@dataclass(frozen=True, eq=False)
class Calculator:
    name: str
    """Also the topic of its page."""
    title: str
    form: Callable[[Rulebook], Sequence[Group]]
    answer: Callable[[Inputs, Rules], Answer]
    examples: Mapping[str, str]
    """Situations, each with its query. They are links on the page, and tests."""
    only_in: str = ""
    """The rule set that has it, if the other does not."""
    takes_conditions: bool = True

    def groups(self, book: Rulebook) -> Sequence[Group]:
        """The form, with the conditions that bear on it."""
        return with_conditions(self.form(book), book) if self.takes_conditions else self.form(book)

    def fields(self, book: Rulebook) -> tuple[Field, ...]:
        return _fields(self, book)

    def defaults(self, book: Rulebook) -> Mapping[str, str]:
        return _defaults(self, book)

    def read(self, given: Mapping[str, str], book: Rulebook) -> Inputs:
        return read_inputs(self.fields(book), given)

    def explain(self, inputs: Inputs, rules: Rules) -> Answer:
        """The answer, with what it rests on and anything that was asked but does not apply."""
        if self.only_in and self.only_in != rules.set:
            chosen, other = rules.name("rules", rules.set), rules.name("rules", self.only_in)
            offer = Line(f"Switch to {other}", link=f"{self.name}?rules={self.only_in}")
            return Answer(f"{other} only", f"The switch is set to {chosen}.", offer=offer)
        try:
            answer = self.answer(inputs, rules)
        except LevelZeroError as error:
            mine = error.creature.classes == classes(inputs.facts(YOU))
            key, label = ("level", "Level") if mine else ("target_level", "Foe's level")
            raise InputError({key: f"{label} takes 1 or more: level 0 is for fighters only."}) from None
        working = [*answer.working, *sources(rules)]
        if inputs.unused:
            labels = listed([field.label for field in inputs.unused], "and")
            working.append(Facts("Not used", [Line(labels, "Kept, but of no effect in this case.")]))
        return answer._replace(working=working)


@lru_cache(maxsize=64)
def _fields(calculator: Calculator, book: Rulebook) -> tuple[Field, ...]:
    rule_set = choice(book, "rules", "Rule set", book.default_rules)
    return (rule_set, *(field for group in calculator.groups(book) for field in group.fields))


@lru_cache(maxsize=64)
def _defaults(calculator: Calculator, book: Rulebook) -> Mapping[str, str]:
    return calculator.read({}, book).texts
