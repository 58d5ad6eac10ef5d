"""The list of monsters: each as a card, and finding one by its name."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from calculators.formats.fields import ON
from calculators.formats.likeness import likeness
from calculators.formats.plurals import singular
from calculators.game.creature import MONSTER
from calculators.rules.book import Rulebook
from calculators.text import tidy

NOT_OF_A_CARD = ("also", "asks", "choices")
_NEAR_ENOUGH = 0.4
_HIT_DICE = r"\(?\b([0-9]+(?:\+[0-9]+)?) ?hd\b\)?"


class Monster(NamedTuple):
    key: str
    card: dict[str, str]
    asks: str = ""
    """What must be chosen before the card is whole: `age` or `hd`."""
    choices: tuple[tuple[str, "Monster"], ...] = ()
    """Each answer to that, with the monster that it gives."""

    @property
    def name(self) -> str:
        return self.card["name"]

    @property
    def forms(self) -> list["Monster"]:
        """Return every whole card that it stands for."""
        return [each for _, each in self.choices] or [self]

    def with_hit_dice(self, hit_dice: str | None) -> "Monster | None":
        return next((each for each in self.forms if each.card["hd"] == hit_dice), None)


def card_text(value: object, book: Rulebook) -> str:
    """Return a value of the list as a card has it. A table with a `rule` stands for the value of that rule."""
    if isinstance(value, dict):
        return str(book.find(value["rule"]))
    return ",".join(value) if isinstance(value, list) else ON * value if isinstance(value, bool) else str(value)


@lru_cache(maxsize=4)
def monsters(book: Rulebook) -> tuple[Monster, ...]:
    """Return the list in alphabetical order."""

    def card(row: Mapping[str, Any]) -> dict[str, str]:
        texts = {key: card_text(value, book) for key, value in row.items() if key not in NOT_OF_A_CARD}
        return {"group": MONSTER} | {key: text for key, text in texts.items() if text}

    def choices(key: str, row: Mapping[str, Any]) -> Iterator[tuple[str, Monster]]:
        for label, own in row.get("choices", {}).items():
            name = f"{row['name']} ({label})" if label[0].isdigit() else f"{label} {row['name'].lower()}"
            yield label, Monster(key, card({**row, **own, "name": name}))

    rows = book.long_list("monsters").items()
    found = [Monster(key, card(row), row.get("asks", ""), tuple(choices(key, row))) for key, row in rows]
    return tuple(sorted(found, key=lambda each: each.name.lower()))


def monster_named(name: str, book: Rulebook) -> Monster | None:
    """Return the monster that has this name, whatever the case, number and order of its words."""
    plain = tidy(name)
    found = next(filter(None, map(_by_spelling(book).get, spellings(re.sub(_HIT_DICE, "", plain)))), None)
    hit_dice = re.search(_HIT_DICE, plain)
    return found.with_hit_dice(hit_dice[1]) if found and hit_dice else found


def nearest_monsters(name: str, book: Rulebook, most: int) -> list[Monster]:
    """Return the monsters whose words begin with those of this name, or else those that are spelt most like it."""
    starts = _words(name)
    names = [(each, _words(other)) for each in monsters(book) for other in _names(each.key, book)]
    begun = [
        (not words[0].startswith(starts[0]), len(words), each)
        for each, words in names
        if starts and all(any(word.startswith(start) for word in words) for start in starts)
    ]
    # The spaces give the first and last letters their weight.
    alike = [(likeness(f" {' '.join(starts)} ", f" {' '.join(words)} "), each) for each, words in names]
    found = [each for *_, each in sorted(begun, key=lambda row: row[:2])]
    found = found or [each for score, each in sorted(alike, key=lambda row: -row[0]) if score >= _NEAR_ENOUGH]
    return list({each.key: each for each in found}.values())[:most]


def listed_experience(card: Mapping[str, str], book: Rulebook) -> int | None:
    """Return what the list's monster of this name and these Hit Dice is worth, if it has one."""
    named = monster_named(card.get("name", ""), book) if card.get("group") == MONSTER else None
    same = named and named.with_hit_dice(card.get("hd", "1"))
    return int(same.card["xp"]) if same and "xp" in same.card else None


def spellings(name: str) -> tuple[str, str]:
    """Return a name's words run together, and in alphabetical order: `hellhound` and `giant, hill` are both names."""
    return "".join(_words(name)), " ".join(sorted({*_words(name)}))


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    return tuple([singular(word) or word for word in re.findall(r"[^\W_]+", tidy(name)) if word not in ("the", "base")])


def _names(key: str, book: Rulebook) -> list[str]:
    row = book.long_list("monsters")[key]
    return [row["name"], *row.get("also", ())]


@lru_cache(maxsize=4)
def _by_spelling(book: Rulebook) -> dict[str, Monster]:
    named = [(name, each) for each in monsters(book) for name in _names(each.key, book)]
    named += [(f"{label} {name}", choice) for name, each in named for label, choice in each.choices]
    # A monster's own name comes last, so that it wins over another's further names.
    named += [(each.name, each) for each in monsters(book)]
    return {spelling: each for name, each in named for spelling in spellings(name)}
