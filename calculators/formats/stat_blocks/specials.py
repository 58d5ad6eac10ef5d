"""Morale, experience and special defences, and the notes that keep all else that a block says."""

import re

from calculators.formats.cards.fields import LONGEST_NOTES
from calculators.formats.fields import ON
from calculators.formats.stat_blocks.headings import NUMBERS
from calculators.formats.stat_blocks.reading import NOTHING, Reading
from calculators.text import tidy

_SPECIALS = {"special_attacks": "Special attacks", "special_defences": "Special defences", "special": "Special"}
_KEPT = {"ac": "AC", "ascending_ac": "AC", "hd": "Hit Dice", "hp": "Hit points", "thac0": "THAC0", "xp": "XP"}
_HARM = r"(?:hit|harm|hurt|struck|strike|damage|wound|affect)[a-z]*"
_NEEDS = re.compile(
    rf"only (?:be )?{_HARM} (?:by|with)|{_HARM} only (?:by|with)|only .*{_HARM}|\bto (?:be )?(?:hit|harm)\b"
    r"|needed|required|requires|needs|immun.* (?:less than|below|under)"
)
_A_GRADE = re.compile(
    r"\+ ?([1-5])(?! to hit| bonus)(?=.*(?:weapon|better|greater|magic|enchant))|(silver)|(magic\w* weapon)"
)
_IMMUNE = re.compile(
    r"immun\w* to (?:all )?(?:normal|non-?magical|mundane) (?:weapons|attacks|damage)|mundane damage immunity"
)
_A_ROUND = (
    r"(?:hps?|hit points?|points?|pts?)?(?: of damage)?(?: ?(?:/|per|a|each|every) ?(?:melee )?(?:round|rnd|rd|r)\b)"
)


def read_specials(reading: Reading) -> None:
    inputs = reading.inputs
    if match := re.fullmatch(r"(?:[a-z ]+)?\(?([0-9]{1,2})(?: ?- ?[0-9]+)?\)?( ?\(.*\))?", reading.figure("morale")):
        inputs["morale"] = match[1]
        if "feet" in " ".join(reading.remarks):
            reading.remarks.append(f"Its morale of {match[1]} may be for 2d6. Here it is checked on 2d10.")
    if match := re.fullmatch(
        r"(?:[a-z0-9]+ ?/ ?)?([0-9]{1,3}(?:[, ]?[0-9]{3})*)(?: each| ea| apiece| xp)?( ?\(.*\))?", reading.figure("xp")
    ):
        inputs["xp"] = re.sub("[, ]", "", match[1])
    if match := re.fullmatch(r"([0-9]{1,3}) ?%?", reading.figure("magic_resistance")):
        inputs["magic_resistance"] = match[1]
    for key in ("morale", "xp", "magic_resistance"):
        if key not in inputs and not re.fullmatch(NOTHING, reading.figure(key)):
            reading.assume(key, f"{_label(key)} is not one number, so it is only in the notes.")
    if re.match(r"non\b|0$", reading.figure("intelligence")):
        reading.asides["mindless"] = ON
    words = tidy("; ".join([*map(reading.written, _SPECIALS), *reading.rest]))[:LONGEST_NOTES]
    for clause in re.split(r";|\. |,(?! or| and| \+| silver| magic\w* w)", words):
        _defence(reading, clause[:200])


def _defence(reading: Reading, clause: str) -> None:
    inputs = reading.inputs
    grades = _A_GRADE.findall(clause) if _NEEDS.search(clause) and "half" not in clause else []
    if grades or _IMMUNE.search(clause):
        plus = min((plus for plus, _, _ in grades if plus), default="1")
        inputs.setdefault("hit_only_by", "silver" if "silver" in clause else f"+{plus}")
    if match := re.search(r"([0-9]{1,3}) ?% magic resist|magic resist\w*:? \(?([0-9]{1,3}) ?%", clause):
        inputs.setdefault("magic_resistance", match[1] or match[2])
    if "regen" in clause:
        clause = re.sub(r"[a-z]+", lambda word: str(NUMBERS.get(word[0], word[0])), clause)
        if match := re.search(
            rf"regen\w*\.?:? (?:at the rate )?(?:of |at )?\(?([0-9]{{1,2}})(?: ?{_A_ROUND}| ?(?:hps?)?\)?$)", clause
        ):
            inputs.setdefault("regeneration", match[1])
        elif "regeneration" not in inputs:
            inputs["regeneration"] = ""
            reading.remarks.append("It regenerates, but the block gives no points a round.")


def write_notes(reading: Reading) -> None:
    """Write the card's notes from all else that the block says. What bears on a fight comes first."""
    kept = [
        key for key in dict.fromkeys([*_SPECIALS, *reading.kept, *reading.questions]) if key not in ("name", "count")
    ]
    kept = ["damage" if key == "routine" else key for key in kept]
    lines = [f"{_label(key)}: {reading.written(key)}" for key in kept if not re.fullmatch(NOTHING, reading.figure(key))]
    labelled = [
        f"{label} {words}"
        for key, label, words in reading.block.figures
        if key in ("other", "attack_bonus", "gear", "intelligence", "count") and not re.fullmatch(NOTHING, tidy(words))
    ]
    if others := [*labelled, *reading.rest]:
        lines.append(f"Also: {'; '.join(others)}")
    if len(notes := ". ".join(lines)) > LONGEST_NOTES:
        notes = f"{notes[: LONGEST_NOTES - 1]}…"
        reading.remarks.append(f"Notes hold {LONGEST_NOTES:,} characters, so the end of this text is not on the card.")
    reading.asides |= {"notes": notes} if notes else {}


def _label(key: str) -> str:
    return (_SPECIALS | _KEPT).get(key) or key.replace("_", " ").capitalize()
