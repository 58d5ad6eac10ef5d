"""The singular of a creature's name."""

import re

# Each plural ending with its singular. The first that fits is used.
_PLURALS = (
    (r"\b(zombie|pixie|nixie|brownie|faerie|genie|selkie|kelpie)s$", r"\1"),
    (r"(wol|\bel|dwar|thie)ves$", r"\1f"),
    (r"(octop|pegas)i$", r"\1us"),
    (r"\b(mag)i$", r"\1e"),
    (r"(cyclop)es$", r"\1s"),
    (r"(medusa)e$", r"\1"),
    (r"ies$", "y"),
    (r"(?<!^a)men$", "man"),
    (r"(ch|sh|x|ss|us)es$", r"\1"),
    (r"(?<![sui])(?<!cyclop)s$", ""),
)


def singular(name: str) -> str:
    for plural, ending in _PLURALS:
        if re.search(plural, name, re.IGNORECASE):
            one = re.sub(plural, ending, name, flags=re.IGNORECASE)
            return one.upper() if name.isupper() else one
    return name
