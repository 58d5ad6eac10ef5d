"""How alike two spellings are. `difflib` would have to be sent to the phone."""

ALIKE_ENOUGH = 0.6


def likeness(one: str, other: str) -> float:
    """Return the share of their pairs of neighbouring letters that two texts have in common, from 0 to 1."""
    ours, theirs = ({text[place : place + 2] for place in range(len(text) - 1)} for text in (one, other))
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)
