"""What the six saves are for, and the fields of a foe who has to make one."""

from calculators.combat import fields
from calculators.core.fields import Field
from calculators.game.rolls import FOE
from calculators.rules.book import Rulebook

KNOCKDOWN_SAVE = "tactics.knockdown.save"


def save_words(book: Rulebook, family: str) -> dict[str, str]:
    """`save_purpose` or `save_examples`, with paralysis wherever the ruling puts it."""
    words = dict(book.names(family))
    words[book.find("rulings.paralysation")] += ", paralysis"
    return words


def save_ability(book: Rulebook, path: str = "rulings.paralysation") -> str:
    """The ability behind the save that is named at `path`, or `none`."""
    return str(book.find(f"classic.save_abilities.{book.find(path)}"))


def foes_save(book: Rulebook, path: str = "rulings.paralysation") -> tuple[Field, ...]:
    """All that bears on the foe's save besides its class and level."""
    ability = fields.abilities(book, FOE, [save_ability(book, path)])
    bonuses = (fields.save_bonus(FOE), *fields.bonuses_to_one_save(book, FOE, [book.find(path)]))
    return (*ability, *bonuses, *fields.mindless(FOE), *fields.further_classes(book, FOE))
