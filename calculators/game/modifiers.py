"""One kind of modifier, for conditions, spells and a card's own."""

from collections.abc import Iterable
from typing import NamedTuple

from calculators.game.terms import Term
from calculators.rules.book import Rulebook

TO_HIT, TO_BE_HIT, AC, SAVES, DAMAGE, INITIATIVE, MORALE = FIGURES = (
    *("to_hit", "to_be_hit", "ac", "saves", "damage", "initiative", "morale"),
)
MELEE, MISSILE = "melee", "missile"


class Modifier(NamedTuple):
    """A number that is added to one of a creature's `FIGURES`. For AC and initiative, a negative one is better."""

    to: str
    by: int
    test: frozenset[str] = frozenset()
    """What must all be true of a roll for it to count, such as `missile`, `front`, `evil` or `reflex_save`."""
    name: str = ""
    """Its name, or blank for a bonus that was typed with none."""
    condition: str = ""
    """This is the key of the condition that brings it, if one does."""
    source: str = ""
    """The path of its number in the rule data. A card's own modifier has none."""
    only_in: str = ""

    @property
    def term(self) -> Term:
        return Term("modifier" if self.name else "bonus", self.by, self.source, (self,))


def bonus_to(changes: Iterable[str], amount: int, like: Modifier) -> list[Modifier]:
    """Return the modifiers for a bonus as cards and spells give it, where a plus is better even for AC.

    Each takes its name, test and source from `like`.
    """
    return [
        like._replace(to=TO_HIT if each == "hit" else each, by=-amount if each == AC else amount) for each in changes
    ]


def only_save(save: str) -> str:
    """Return the test that holds for one of the six saves alone."""
    return f"{save}_save"


def modifier_of(term: Term) -> Modifier | None:
    """Return the modifier that a term stands for, if it stands for one."""
    return next((each for each in term.about if isinstance(each, Modifier)), None)


def every_test(book: Rulebook) -> list[str]:
    """Return all that a modifier may be limited to."""
    against = (*book.names("kind"), *book.names("element"), "magic", *map(only_save, book.names("save")))
    return [MELEE, MISSILE, *book.names("facing"), *book.names("light"), *against]
