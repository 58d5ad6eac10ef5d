"""The surprise roll."""

from calculators.game.rolls import YOU, Roll
from calculators.game.sheet import Sheet, dexterity_terms
from calculators.game.terms import Term, total, without_zeros
from calculators.rules.book import Rules


def surprise_roll(sheet: Sheet, rules: Rules, *modifiers: Term) -> Roll:
    """Return the roll that keeps this creature from being surprised. Its reaction figure adds to the die."""
    sides, path = rules.number("published.surprise.die"), "published.surprise.up_to"
    start = Term("not_surprised", rules.number(path) + 1, path)
    terms = without_zeros([*dexterity_terms(sheet._replace(scores_count=True), "reaction", rules), *modifiers])
    need = start.amount - total(terms)
    return Roll(YOU, "surprise", need, range(min(max(need, 1), sides + 1), sides + 1), (start, *terms), sides=sides)
