"""What the six saves are for."""

from calculators.rules.book import Rulebook


def save_words(book: Rulebook, family: str) -> dict[str, str]:
    """`save_purpose` or `save_examples`, with paralysis wherever the ruling puts it."""
    words = dict(book.names(family))
    words[book.find("rulings.paralysation")] += ", paralysis"
    return words
