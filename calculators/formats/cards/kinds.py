"""What a card says that its creature is, what its name settles or suggests, and what is left to ask."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from calculators.game.creature import MONSTER
from calculators.game.kinds import BODIES, EVIL, NO, PERSON, RACE, UNDEAD, YES
from calculators.game.turning import BY_HIT_DICE
from calculators.rules.book import Rulebook

_SPELLINGS = {
    "specter": "spectre",
    "mummies": "mummy",
    "wolves": "wolf",
    "elves": "elf",
    "dwarves": "dwarf",
    "harpies": "harpy",
}


class Nature(NamedTuple):
    kinds: frozenset[str] = frozenset()
    undead: str = ""
    """Its row of the turning table, if it is undead."""
    unknown: frozenset[str] = frozenset()
    race: str = ""
    named: str = ""
    """The word or phrase of its name that this follows from."""

    @property
    def as_answers(self) -> dict[str, str]:
        return {kind: self.undead if kind == UNDEAD else YES for kind in self.kinds}


def nature_of(given: Mapping[str, str], book: Rulebook) -> Nature:
    """Return what is known of a card's creature. Its name counts only if that leaves no doubt."""
    is_monster, listed = given.get("group") == MONSTER, frozenset(filter(None, given.get("kinds", "").split(",")))
    named, is_sure = suggested(given.get("name", ""), book) if is_monster else (Nature(), False)
    if listed or not is_monster:
        kinds = listed if is_monster or listed & {*BODIES} - {UNDEAD} else listed | {PERSON}
        found = Nature(kinds, (named.undead or BY_HIT_DICE) * (UNDEAD in kinds), frozenset([] if listed else [EVIL]))
    else:
        found = named if is_sure else Nature(unknown=frozenset([*BODIES, EVIL]))
    if row := given.get("undead"):
        kinds = found.kinds - {UNDEAD} if row == NO else found.kinds | {UNDEAD}
        unknown = found.unknown.difference([UNDEAD] if row == NO else BODIES)
        found = Nature(kinds, row * (row != NO), unknown)
    race = given.get("race") or found.race
    return found._replace(race=race, unknown=found.unknown if race or is_monster else found.unknown | {RACE})


def usual_keys(given: Mapping[str, str], book: Rulebook) -> Mapping[str, str]:
    """Return the keys that a monster has by its name alone, such as a zombie's `mindless`."""
    named, is_sure = suggested(given.get("name", ""), book) if given.get("group") == MONSTER else (Nature(), False)
    usual: Mapping[str, str] = book.find("creatures.usual").get(named.named, {})
    return usual if is_sure and given.get("undead") != NO else {}


def suggested(name: str, book: Rulebook) -> tuple[Nature, bool]:
    """Return what a monster's name suggests, and whether that is sure.

    The last word that is known decides. It is sure if it is the whole name, or ends the name of one of the undead.
    """
    known = _by_word(book)
    words = [_singular(word, known) for word in re.findall("[a-z]+(?:-[a-z]+)?", name.lower()) if len(word) > 2]
    for phrase, row in book.find("creatures.turned_as").items():
        if {*phrase.split()} <= {*words}:
            return Nature(frozenset([UNDEAD]), row, frozenset([EVIL]), named=phrase), True
    if not (last := next((word for word in reversed(words) if word in known), "")):
        return Nature(), False
    # A skeleton guard is undead, but a vampire bat or a shadow dragon is not.
    undead = [word for word in words if word in known and known[word].undead]
    word = undead[-1] if undead and PERSON in known[last].kinds else last
    return known[word]._replace(named=word), words == [word] or (words[-1] == word and bool(known[word].undead))


def _singular(word: str, known: Collection[str]) -> str:
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((_SPELLINGS.get(each, each) for each in forms if each in known or each in _SPELLINGS), word)


@lru_cache(maxsize=4)
def _by_word(book: Rulebook) -> dict[str, Nature]:
    found = {}
    for table, unknown in (("known", ()), ("of_any_alignment", (EVIL,))):
        for kinds, words in book.find(f"creatures.{table}").items():
            for word in words:
                race = word * (word in book.find("published.elves.resist"))
                found[word] = Nature(frozenset(kinds.split(",")), "", frozenset(unknown), race)
    for row in book.names("undead").keys() - {"special"}:
        is_evil = row not in book.find("creatures.undead_but_not_evil")
        found[row] = Nature(frozenset([UNDEAD, *[EVIL] * is_evil]), row)
    return found
