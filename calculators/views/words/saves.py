"""What the six saves are for."""

from calculators.rules.book import Rulebook


def save_words(book: Rulebook, family: str) -> dict[str, str]:
    """Return each save's words from `save_purpose` or `save_examples`, with paralysis where the ruling puts it."""
    words = dict(book.names(family))
    words[book.find("rulings.paralysation")] += ", paralysis"
    return words
