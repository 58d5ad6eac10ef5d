"""The notes, which keep all else that a block says."""

import re

from calculators.formats.cards.fields import LONGEST_NOTES
from calculators.formats.stat_blocks.reading import NOTHING, Reading
from calculators.text import tidy

_SPECIALS = ("special_attacks", "special_defences", "special", "shared")
_LABELS = {"ac": "AC", "ascending_ac": "AC", "hd": "Hit Dice", "hp": "Hit points", "thac0": "THAC0", "xp": "XP"}
_LABELS |= {"shared": "Special, for one or all of its table"}


def write_notes(reading: Reading) -> None:
    """Write the card's notes. What bears on a fight comes first."""
    kept = ["damage" if key == "routine" else key for key in (*_SPECIALS, *reading.kept, *reading.questions)]
    kept = [key for key in dict.fromkeys(kept) if key not in ("name", "count")]
    lines = [
        f"{label_of(key)}: {reading.written(key)}" for key in kept if not re.fullmatch(NOTHING, reading.figure(key))
    ]
    labelled = [
        f"{label} {words}"
        for key, label, words in reading.block.figures
        if key in ("other", "attack_bonus", "gear", "intelligence", "count") and not re.fullmatch(NOTHING, tidy(words))
    ]
    if others := [*labelled, *reading.rest, *reading.prose]:
        lines.append(f"Also: {'; '.join(others)}")
    room = LONGEST_NOTES - len(reading.from_the_list.get("notes", "")) - 1
    if len(notes := ". ".join(lines)) > room:
        notes = f"{notes[: room - 1]}…"
        reading.remarks.append(f"Notes hold {LONGEST_NOTES:,} characters, so the end of this text is not on the card.")
    reading.asides |= {"notes": notes} if notes else {}


def label_of(key: str) -> str:
    return _LABELS.get(key) or key.replace("_", " ").capitalize()
