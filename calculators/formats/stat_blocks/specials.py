"""A block's special attacks and defences, clause by clause. A clause that does not become data is not applied."""

import re
from collections.abc import Iterator

from calculators.formats.cards.fields import LONGEST_NOTES
from calculators.formats.cards.spells import lists_of, spell_named
from calculators.formats.stat_blocks.headings import NUMBERS
from calculators.formats.stat_blocks.notes import label_of
from calculators.formats.stat_blocks.powers import KINDS, Proposal, proposal_for
from calculators.formats.stat_blocks.reading import ELSEWHERE, NOTHING, Reading
from calculators.formats.stat_blocks.routines import OUTSIDE_BRACKETS
from calculators.game.turning import BY_HIT_DICE
from calculators.rules.book import Rulebook
from calculators.text import tidy

_GOES_ON = r"or |[0-9]|[-+] ?[0-9] (?:to|on) (?:the )?sav|sav|onset|dam|for |type|class|once"
_GOES_ON += r"|silver|(?<=silver, )(?:\+|mag)"
_BREAK = re.compile(rf"(?:; |\. |,? and (?!\+)|, (?!{_GOES_ON})){OUTSIDE_BRACKETS}")
_LISTS = {
    "immune": r"(?:immun\w*|impervious|invulnerable|unaffected|not affected|no damage) (?:to|by|from) ",
    "half_from": r"(?:half|1/2) damage from ",
    "spells": r"spells[a-z ]{0,10}[:(] ?",
}
_A_SPELL = re.compile(r"(?:[^:-]*[0-9][^:-]*[:-] ?)?([a-z][a-z' ]*?)(?: ?\(? ?[x×]? ?([0-9])\)?)?\)?\.?")
_FILLER = r"\b(?:all|any|magical and normal|spells?|attacks?|weapons?|effects?|damage|types?|or)\b|-? ?based"
_HARM = r"(?:hit|harm|hurt|struck|strike|damage|wound|affect)[a-z]*"
_NEEDS = re.compile(
    rf"only (?:be )?{_HARM} (?:by|with)|{_HARM} only (?:by|with)|only .*{_HARM}|\bto (?:be )?(?:hit|harm)\b"
    r"|(?:needed|required)$|requires|needs|(?:immun|cannot|can't|not |impervious|unharmed).* (?:less than|below|under)"
)
_A_GRADE = re.compile(
    r"\+ ?([1-5])(?! to hit| bonus)(?=.*(?:weapon|better|greater|magic|enchant)|$)|(silver)|(magic\w* weapon)"
)
_ORDINARY = re.compile(rf"{_LISTS['immune']}(?:all )?(?:normal|non-?magical|mundane) (?:weapons|attacks|damage)$")
_NUMBERED = {
    "magic_resistance": r"([0-9]{1,3}) ?% magic resist\w*|magic resist\w*:? \(?([0-9]{1,3}) ?%\)?",
    "regeneration": r"regen\w*\.?:? (?:at the rate )?(?:of |at )?\(?([0-9]{1,2}) ?(?:hps?|hit points?|points?|pts?)?"
    r"(?: of damage)?(?: ?(?:/|per|a|each|every) ?(?:melee )?(?:round|rnd|rd|r))?\)?",
}
_LIMITED = re.compile(r"except|unless|\bwhen|while|chance|%|on an? (?:roll|natural|[0-9])|if both")
"""The words of a special that holds only at times, which a card cannot say."""


def read_specials(reading: Reading, book: Rulebook) -> list[Proposal]:
    """Put the defences among the inputs, and return the powers."""
    powers: list[Proposal] = []
    for key, words in _places(reading):
        listing = ""
        for clause in _BREAK.split(words):
            clause = re.sub(r"[a-z]+", lambda word: str(NUMBERS.get(word[0], word[0])), clause[:300]).strip(" .")
            start = next(((name, found) for name, each in _LISTS.items() if (found := re.search(each, clause))), None)
            listing, item = (start[0], clause[start[1].end() :]) if start else (listing, clause)
            if re.fullmatch(NOTHING, clause) or _defence(reading, clause) or _kinds(reading, listing, item):
                continue
            may_attack = not (listing or key in ("special_defences", "") or _LIMITED.search(clause))
            power = _spell(item, reading, book) if listing == "spells" else may_attack and proposal_for(clause, book)
            if power:
                powers.append(power)
            elif not re.fullmatch(ELSEWHERE, clause):
                reading.not_applied.append(clause)
            elif not reading.is_as_listed:
                reading.not_applied.append(f"{label_of(key)}: {clause}")
    reading.not_applied += filter(None, [reading.written("shared")])
    if not reading.block.is_of_the_manual:
        reading.not_applied += [each[:200] for each in reading.block.prose if re.search("[0-9]", each[:200])]
    return powers


def _places(reading: Reading) -> Iterator[tuple[str, str]]:
    """Yield each text that may name a special, with its key."""
    for key, label, words in reading.block.figures:
        if key.startswith("special"):
            yield key, tidy(f"{label}: {words}" if tidy(label).startswith("spells") else words)[:LONGEST_NOTES]
    yield from (("damage", rider) for rider in reading.riders)
    yield from (("", tidy(words)[:LONGEST_NOTES]) for words in reading.rest)


def _defence(reading: Reading, clause: str) -> bool:
    inputs, halved = reading.inputs, re.search(r"silver\w*(?: weapons?)? \((?:half|1/2)[a-z ]*\)", clause)
    for key, pattern in _NUMBERED.items():
        if match := re.fullmatch(pattern, clause):
            inputs.setdefault(key, "".join(match.groups("")))
            return True
    if re.fullmatch(r"regen[a-z]*", clause):
        reading.wishes["regeneration"] = "How many points does it regenerate in a round?"
    elif clause == "undead" and not reading.is_as_listed:
        reading.asides.setdefault("undead", BY_HIT_DICE)
    elif _LIMITED.search(clause) or (re.search("half|1/2", clause) and not halved):
        return False
    elif (grades := _A_GRADE.findall(clause) if _NEEDS.search(clause) else []) or _ORDINARY.search(clause):
        plus = min((plus for plus, _, _ in grades if plus), default="1")
        inputs.setdefault("hit_only_by", "silver" if "silver" in clause else f"+{plus}")
        return _kinds(reading, "half_from", "silver") if halved else not re.search("iron|wood|blunt|fire|bless", clause)
    else:
        return clause == "undead"
    return True


def _kinds(reading: Reading, key: str, item: str) -> bool:
    """Add an item to a list of immunities or of what does half damage, if it is nothing but kinds that a card knows."""
    known = KINDS | ({"edged": r"edged|piercing|sharp|slashing", "silver": "silver"} if key == "half_from" else {})
    words = re.sub(_FILLER, " ", item).replace("/", " ").split()
    found = [next((kind for kind, said in known.items() if re.fullmatch(said, word)), "") for word in words]
    if key not in ("immune", "half_from") or not (found and all(found)):
        return False
    reading.inputs[key] = ",".join(dict.fromkeys(filter(None, [*reading.inputs.get(key, "").split(","), *found])))
    return True


def _spell(item: str, reading: Reading, book: Rulebook) -> Proposal | None:
    match = _A_SPELL.fullmatch(item)
    spell = match and spell_named(match[1], lists_of(reading.inputs), book)
    return {"": spell.preset or spell.name, "uses": match[2] or ""} if match and spell else None
