"""The power that a clause describes, and the powers of a block as the keys of a card."""

import re

from calculators.formats.cards.powers import POWER_SLOTS
from calculators.formats.fields import ON
from calculators.formats.stat_blocks.figures import DICE, RANGE
from calculators.formats.stat_blocks.reading import Reading
from calculators.game.dice import read_dice
from calculators.rules.book import Rulebook

Proposal = dict[str, str]
"""The keys of one power, without `power_` and its slot. Its name is under a blank key."""

KINDS = {
    "fire": r"fire|flames?",
    "acid": "acid",
    "cold": "cold|frost",
    "lightning": r"lightning|electric\w*",
    "poison": r"poison\w*|venom\w*",
    "paralysis": r"paraly\w*",
    "drain": r"drain\w*",
    "petrification": r"petrif\w*|to stone",
    **{kind: kind for kind in ("sleep", "hold", "charm", "fear")},
}
_CONDITIONS = {"dead": r"\bdie\b|death|deadly|fatal|lethal|kills", "petrified": "petrif|to stone", "helpless": "paraly"}
_AMOUNT = rf"({DICE}|{RANGE}|[0-9]{{1,3}})"
_TIME = r"rounds?|rds?|turns?|hours?|min|days?"
_DRAIN = r"(?:energy|level) drain|drains? (?:[0-9a] |an )?(?:energy |life )?(?:level|energy)"
_TO_THE_SAVE = r"(?:save\w*|saving throw)[^+;-]{0,24}([+-] ?[0-9])|([+-][0-9]) (?:to |on )?(?:the )?sav"


def proposal_for(clause: str, book: Rulebook) -> Proposal | None:
    """Return the drain, breath, gaze, poison, paralysis or petrification that a clause names, if any."""
    modifier = re.search(_TO_THE_SAVE, clause)
    usual = {"said": clause, "save_modifier": "".join(modifier.groups("")) if modifier else ""}
    kind = next((key for key, words in KINDS.items() if re.search(rf"\b(?:{words})", clause)), "")
    effect = re.sub(r"vs?\.? \w+", "", clause)
    condition = next((key for key, words in _CONDITIONS.items() if re.search(words, effect)), "")
    action = "".join(re.findall("breath|gaze", clause)[:1])
    if re.search(_DRAIN, clause) and not (action or re.search("[3-9]|[0-9][-d]", clause)):
        return {"": "greater-energy-drain" if "2" in clause else "energy-drain", "kind": kind, "said": clause}
    if kind == "poison" and (letter := re.search(r"(?:type|class) ([a-p])\b", clause)):
        return usual | {"": f"poison-{letter[1]}", "kind": kind}
    if not (action == "breath" or (action and condition) or kind in ("poison", "paralysis", "petrification")):
        return None
    if re.search(r"spit|cloud|aura|stench|spore|\bray|gas\b", clause) and not action:
        return None
    onset = _amount(rf"(?:onset|after|in) {_AMOUNT} (?:rounds?|rds?)\b", clause)
    turns = _amount(rf"{_AMOUNT} turns?\b", clause)
    damage = _amount(rf"({DICE}|{RANGE})(?![0-9+]| ?(?:{_TIME}|times|x|'|ft|feet))", clause)
    damage = damage or _amount(r"([0-9]{1,3}) (?:hp|points?|damage|dmg)", clause)
    uses = re.search(r"([0-9]+) ?(?:x|times)? ?(?:/|per|a) ?day", clause)
    every = re.search(r"(?:every|once in|once per) ([0-9]+) rounds", clause)
    is_a_blast = action == "breath" and not condition
    save = "death" if kind == "poison" or condition == "dead" else book.find("rulings.paralysation")
    return usual | {
        "": (action or kind).capitalize(),
        "when": "action" if action else "hit",
        "source": "breath" * (action == "breath"),
        "kind": "ghoul" if kind == "paralysis" and "elves" in clause and "even" not in clause else kind,
        "save": "reflex" if is_a_blast else "resist" if condition == "petrified" else save,
        "damage": damage,
        "half": ON * is_a_blast,
        "condition": condition,
        "rounds": "" if onset or every or turns else _amount(rf"{_AMOUNT} (?:rounds?|rds?)\b(?! ?\)? onset)", clause),
        "onset": onset,
        "uses": uses[1] if uses else "",
        "wait": str(int(every[1]) - 1 or "") if every else "",
    }


def _amount(pattern: str, clause: str) -> str:
    try:
        return str(read_dice(match[1])) if (match := re.search(pattern, clause)) else ""
    except ValueError:
        return ""


def add_powers(reading: Reading, powers: list[Proposal]) -> None:
    """Put the powers among the inputs, and ask for what they lack."""
    for slot, power in zip(POWER_SLOTS, powers, strict=False):
        if power.get("kind") == "poison" and power.get("when") != "action" and "attack" not in power:
            power["attack"] = _attack_that_carries(power.get("said", ""), slot, reading)
        reading.inputs |= card_keys(power, slot)
        if "when" in power and not (power.get("damage") or power.get("condition")):
            asked = f"{power['']}: the block does not say what a failed save brings."
            reading.wishes[f"power_damage{slot}"] = f"{asked} Give its damage, or a condition below."
            reading.wishes[f"power_condition{slot}"] = "Its condition"
        elif power.get("condition") == "helpless" and not power.get("rounds"):
            reading.wishes[f"power_rounds{slot}"] = f"{power['']}: for how many rounds? With none, the DM ends it."


def card_keys(power: Proposal, slot: str) -> dict[str, str]:
    return {f"power{'_' * bool(key)}{key}{slot}": text for key, text in power.items() if text and key != "said"}


def _attack_that_carries(clause: str, slot: str, reading: Reading) -> str:
    """Return the number of the attack that carries a poison, or a blank for all. Ask if the block does not say."""
    attacks, names = (reading.inputs.get(key, "").split("/") for key in ("routine", "routine_names"))
    named = [str(place) for place, name in enumerate(names, 1) if name and name.lower() in clause]
    if not attacks[1:] or re.search(r"\b(?:all|each|any|every)\b", clause):
        return ""
    if len(named) == 1 and names[1:]:
        return named[0]
    # Blocks list a sting last, and a bite after claws that are alike.
    if re.search("sting|tail", clause) or ("bite" in clause and attacks[2:] and len({*attacks[:-1]}) == 1):
        return str(len(attacks))
    asked = "Which of its attacks carries the poison? Give its number, from 1. If all do, leave this open."
    reading.questions[f"power_attack{slot}"] = asked
    return ""
