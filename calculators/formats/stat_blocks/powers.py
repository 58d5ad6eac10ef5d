"""The powers and immunities that a block's special lines suggest. They are proposed, for the DM to check."""

import re

from calculators.formats.cards.fields import LONGEST_NOTES
from calculators.formats.cards.kinds import suggested
from calculators.formats.cards.powers import POWER_SLOTS
from calculators.formats.fields import ON
from calculators.formats.stat_blocks.figures import DICE, RANGE
from calculators.formats.stat_blocks.headings import NUMBERS
from calculators.formats.stat_blocks.reading import Reading
from calculators.game.creature import MONSTER
from calculators.game.dice import read_dice
from calculators.game.kinds import EVIL
from calculators.game.powers import SPELLS
from calculators.game.turning import BY_HIT_DICE
from calculators.rules.book import Rulebook
from calculators.text import tidy

Proposal = dict[str, str]
"""The keys of one power, without `power_` and its slot. Its name is under a blank key."""

_AMOUNT = rf"({DICE}|{RANGE}|[0-9]{{1,3}})"
_KINDS = {
    "fire": "fire|flame",
    "acid": "acid",
    "cold": "cold|frost",
    "lightning": "lightning|electric",
    "poison": "poison|venom",
    "paralysis": "paraly",
    "drain": "drain",
    "petrification": "petrif",
    "sleep": "sleep",
    "hold": "hold",
    "charm": "charm",
    "fear": "fear",
}
_CLAUSE_BREAK = (
    r"[;.] |,(?![^()]*\))(?= (?:\w+ )?(?:poison|paraly|breath|gaze|drain|petrif|spell|immun|regen|hit only))"
)


def propose_powers(reading: Reading, book: Rulebook) -> None:
    name = tidy(reading.inputs.get("name", ""))
    on_a_hit = re.findall(r"[a-z]{3}.*", reading.figure("damage") or reading.figure("attacks"))
    attacks = tidy("; ".join([*map(reading.written, ("special_attacks", "special")), *on_a_hit]))[:LONGEST_NOTES]
    attacks = re.sub(r"\b(?:one|two|three|four)\b", lambda word: str(NUMBERS[word[0]]), attacks)
    found: dict[str, Proposal] = {}
    for clause in re.split(_CLAUSE_BREAK, attacks):
        if "immun" not in clause and (proposal := _proposal(clause[:300], name, book)):
            proposal |= _attack_number(clause, reading) if proposal.get("kind") == "poison" else {}
            found[proposal.get("kind") or proposal[""]] = proposal | found.get(proposal.get("kind") or proposal[""], {})
    proposals = [*found.values(), *_spells(reading, book)]
    for slot, proposal in zip(POWER_SLOTS, proposals, strict=False):
        reading.inputs |= {f"power{'_' * bool(key)}{key}{slot}": text for key, text in proposal.items() if text}
        if "when" in proposal and not (proposal.get("damage") or proposal.get("condition")):
            asked = f"{proposal['']}: the block does not say what a failed save brings."
            reading.wishes[f"power_damage{slot}"] = f"{asked} Give its damage, or a condition below."
            reading.wishes[f"power_condition{slot}"] = "Its condition"
        if proposal.get("attack") == "":
            asked = "Which of its attacks carries the poison? Give its number, from 1."
            reading.questions[f"power_attack{slot}"] = f"{asked} If all do, leave this open."
    _defences(reading, name, book)
    _suggest_kinds(reading, book)


def _attack_number(clause: str, reading: Reading) -> Proposal:
    """Return which attack of a routine carries a poison: the one that is named, or a blank if that is not clear."""
    attacks, names = reading.inputs.get("routine", "").split("/"), reading.inputs.get("routine_names", "").split("/")
    if not attacks[1:] or re.search(r"\b(?:all|each|any|every)\b", clause):
        return {}
    named = [str(place) for place, name in enumerate(names, 1) if name and name.lower() in clause]
    if len(named) == 1 and names[1:]:
        return {"attack": named[0]}
    # Blocks list a sting or a tail last, and a bite after claws that are alike.
    is_a_sting = re.search("sting|tail|scorpion|wyvern", f"{clause} {tidy(reading.inputs.get('name', ''))}")
    is_last = is_a_sting or ("bite" in clause and attacks[2:] and len({*attacks[:-1]}) == 1)
    return {"attack": str(len(attacks)) if is_last else ""}


def _suggest_kinds(reading: Reading, book: Rulebook) -> None:
    """Put what the name suggests on the card, where the DM sees it. Whatever is left open is asked in a fight."""
    nature, _ = suggested(reading.inputs.get("name", ""), book)
    if reading.inputs["group"] != MONSTER or "undead" in reading.inputs:
        return
    if nature.undead:
        reading.asides["undead"] = nature.undead
    alignment = tidy(" ".join(words for _, label, words in reading.block.figures if tidy(label).startswith("al")))
    is_evil, is_not = re.search(r"evil|\b[lnc]e\b", alignment), re.match(r"(?:[lnc]?[gn]|.*good|.*neutral)$", alignment)
    kinds = nature.kinds | {EVIL} if is_evil else nature.kinds - {EVIL} if is_not else nature.kinds
    if nature.kinds and (is_evil or is_not or not nature.unknown):
        reading.asides["kinds"] = ",".join([kind for kind in book.names("kind") if kind in kinds])


def _proposal(clause: str, name: str, book: Rulebook) -> Proposal | None:
    save_modifier = re.search(
        r"(?:save\w*|saving throw)[^+;-]{0,24}([+-] ?[0-9])|([+-][0-9]) (?:to |on )?(?:the )?sav", clause
    )
    usual = {"when": "hit", "save_modifier": (save_modifier[1] or save_modifier[2]) if save_modifier else ""}
    rounds, damage = _amount(rf"{_AMOUNT} (?:rounds?|rds?)\b(?! ?\)? onset)", clause), _damage(clause)
    held = {"save": book.find("rulings.paralysation"), "condition": "helpless", "rounds": rounds}
    kind = next((key for key, words in _KINDS.items() if re.search(words, clause)), "")
    if re.search("breath", clause):
        uses = re.search(r"([0-9]+) ?(?:x|times)? ?(?:/|per|a) ?day", clause)
        every = re.search(r"(?:every|once in|once per) ([0-9]+) rounds", clause)
        wait = int(every[1]) - 1 if every else book.find("published.powers.dragon_wait") * ("dragon" in name)
        figures = {"kind": kind, "damage": damage, "uses": uses[1] if uses else "", "wait": str(wait or "")}
        figures["keeps_attacks"] = ON * bool(re.search("hell ?hound|chimera", name))
        return {"": "Breath", **usual, "when": "action", "source": "breath", "save": "reflex", "half": ON, **figures}
    if re.search("petrif|to stone", clause):
        when = "action" if "gaze" in clause else "hit"
        stone = {"save": "resist", "kind": "petrification", "condition": "petrified"}
        return {"": "Gaze" if when == "action" else "Petrification", **usual, "when": when, **stone}
    if re.search(r"(?:energy|level) drain|drains? (?:[0-9a] |an )?(?:energy |life )?(?:level|energy)", clause):
        is_greater = re.search(r"\b2 (?:energy |life )?level", clause) or re.search("spect|vampire", name)
        return {"": "greater-energy-drain" if is_greater and " 1 " not in clause else "energy-drain"}
    if kind == "poison":
        if letter := re.search(r"(?:type|class) ([a-p])\b", clause):
            return {"": f"poison-{letter[1]}", "save_modifier": usual["save_modifier"], "kind": kind}
        condition = (
            "dead" if re.search(r"\bdie\b|death|deadly|fatal|lethal", clause) else "helpless" * ("paraly" in clause)
        )
        onset = _amount(rf"(?:onset|after|in) {_AMOUNT} (?:rounds?|rds?)\b", clause)
        figures = {"damage": damage, "condition": condition, "rounds": rounds * (not onset), "onset": onset}
        return {"": "Poison", **usual, "save": "death", "kind": kind, **figures}
    if kind == "paralysis":
        known = next((each for each in ("ghoul", "ghast") if each in name and not rounds), "")
        return {"": f"{known}-touch", "kind": ""} if known else {"": "Paralysis", **usual, "kind": kind, **held}
    return None


def _amount(pattern: str, clause: str) -> str:
    try:
        return str(read_dice(match[1])) if (match := re.search(pattern, clause)) else ""
    except ValueError:
        return ""


def _damage(clause: str) -> str:
    rolled = rf"({DICE}|{RANGE})(?![0-9+]| ?(?:rounds?|rds?|turns?|hours?|min|days?|times|x|'|ft|feet))"
    return _amount(rolled, clause) or _amount(r"([0-9]{1,3}) (?:hp|points?|damage|dmg)", clause)


def _spells(reading: Reading, book: Rulebook) -> list[Proposal]:
    """Return the spells that the block names.

    Only a list of spells is searched, since "sleep" and "fear" are common words.
    """
    words = tidy("; ".join([*(f"{label} {said}" for _, label, said in reading.block.figures), *reading.rest]))
    listing = re.sub(r"immun[^;.]*", "", words.partition("spells")[2][:LONGEST_NOTES])
    own = next((source for source, group in SPELLS.items() if group == reading.inputs["group"]), "wizard")
    found: dict[str, Proposal] = {}
    for key, row in sorted(book.find("powers").items(), key=lambda each: each[1].get("source") != own):
        spell = row["name"].partition(" (")[0].lower()
        pattern = rf"(?:^|[,;:-]) ?{re.escape(spell)}(?: ?\(? ?[x×]? ?([0-9])\)?)?(?= ?(?:[,;.]|$))"
        if row.get("source") in SPELLS and (times := re.findall(pattern, listing)):
            uses = sum(int(each or 1) for each in times)
            found.setdefault(spell, {"": key, "uses": str(uses) if uses > 1 else ""})
    return list(found.values())


def _defences(reading: Reading, name: str, book: Rulebook) -> None:
    words = tidy("; ".join([*map(reading.written, ("special_defences", "special")), *reading.rest]))[:LONGEST_NOTES]
    clauses = " ".join(re.findall(r"immun\w* to ([^;.]*?)(?=half|[;.]|$|but |hit only|regen)", words))
    if kinds := [key for key, said in _KINDS.items() if re.search(rf"(?<!normal )(?<!magical )(?:{said})", clauses)]:
        reading.inputs["immune"] = ",".join(kinds)
    halved = " ".join(re.findall(r"(?:half|1/2|½) damage from ([^;.]*)", words))
    sources = {"edged": "edged|pierc|sharp|slash", "silver": "silver", **_KINDS}
    if kinds := [key for key, said in sources.items() if re.search(said, halved)]:
        reading.inputs["half_from"] = ",".join(kinds)
    if re.search(
        r"(?<!turn )(?<!turns )\bundead\b", tidy(reading.written("special_defences") + reading.written("special"))
    ):
        is_listed = any(kind in name for kind in book.names("undead"))
        reading.inputs |= {} if is_listed else {"undead": BY_HIT_DICE}
    if re.search(r"\btrolls?\b", name) and "regeneration" in reading.inputs:
        points, delay = (str(book.find(f"published.regeneration.troll_{key}")) for key in ("points", "delay"))
        reading.inputs |= {"regeneration": reading.inputs["regeneration"] or points, "regeneration_delay": delay}
        reading.remarks = [each for each in reading.remarks if "regenerates" not in each]
        reading.remarks.append(
            f"As a troll, it regenerates {reading.inputs['regeneration']} a round, after {delay} rounds."
        )
    elif "regeneration" in reading.inputs and not reading.inputs["regeneration"]:
        reading.wishes["regeneration"] = "How many points does it regenerate in a round?"
