"""What a calculator declares. Its form, validation, links, first answer and tests all follow from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from calculators.formats.fields import choice
from calculators.formats.inputs import Group
from calculators.formats.links.question import Form, Question, level_zero
from calculators.game.creature import LevelZeroError
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.text import listed
from calculators.views.answer import Answer, Facts, Line
from calculators.views.sources import sources


@dataclass(frozen=True, eq=False)
class Calculator:
    name: str
    """The calculator's name, which is also the name of its page under `rules/`."""
    title: str
    groups: Callable[[Rulebook], Sequence[Group]]
    answer: Callable[[Question, Rules], Answer]
    examples: Mapping[str, str]
    """The query of each example, by its description. They serve as links on the page, and as tests."""
    only_in: str = ""
    """The one rule set that has this calculator, or blank if both have it."""
    manoeuvre: Manoeuvre | None = None
    has_sides: bool = True
    """Whether the form is about you and a foe. A character's form is not: its fields are the card itself."""
    aloud: Callable[[Question, Rules], Answer] | None = None
    """The answer while no foe has been entered, if that is another."""
    weighs_everything: bool = False
    """Whether it rests on so much that all that was typed is named, with no trial of what makes a difference."""

    def form(self, book: Rulebook) -> Form:
        return _form(self, book)

    def explain(self, question: Question, rules: Rules) -> Answer:
        """Return the answer, with what it rests on and anything that was asked but does not apply."""
        if self.only_in and self.only_in != rules.set:
            chosen, other = rules.name("rules", rules.set), rules.name("rules", self.only_in)
            offer = Line(f"Switch to {other}", link=f"{self.name}?rules={self.only_in}")
            return Answer(f"{other} only", f"The switch is set to {chosen}.", offer=offer)
        try:
            answer = (self.answer if question.knows_foe else self.aloud or self.answer)(question, rules)
        except LevelZeroError as error:
            is_foe = error.creature.classes == question.foe.classes != question.you.classes
            raise level_zero(FOE if is_foe else YOU) from None
        working = [*answer.working, *sources(rules)]
        if unused := question.inputs.unused:
            labels = listed([field.label for field in unused], "and")
            working.append(Facts("Not used", [Line(labels, "Kept, but of no effect in this case.")]))
        return answer._replace(working=working)


@lru_cache(maxsize=64)
def _form(calculator: Calculator, book: Rulebook) -> Form:
    groups = calculator.groups(book)
    fields = (
        choice(book, "rules", "Rule set", book.default_rules),
        *(field for group in groups for field in group.fields),
    )
    in_view = frozenset(["rules", *(field.key for group in groups if not group.folded for field in group.fields)])
    sides = tuple([side for side in (YOU, FOE) if calculator.has_sides and any(each.owner == side for each in fields)])
    return Form(fields, in_view, sides, calculator.manoeuvre)
