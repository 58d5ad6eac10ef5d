"""Finding a spell by its name: among the presets, which have figures, or else in the list of the Player's Handbook."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from calculators.formats.likeness import ALIKE_ENOUGH, likeness
from calculators.game.initiative import A_ROUND
from calculators.game.powers import SPELLS, TURNING, Power, preset
from calculators.rules.book import Rulebook
from calculators.text import tidy

_SPELLINGS = {"our": "or", "ise": "ize", "&": "and", "feet": "", "foot": "", "ft": ""}


def lists_of(card: Mapping[str, str]) -> tuple[str, ...]:
    """Return the lists of spells that the card's classes cast from, with that of its first class first."""
    groups = [card.get(f"group{place}", "") for place in ("", "2", "3")]
    found = [source for group in groups for source, caster in SPELLS.items() if group == caster]
    # A paladin or a ranger casts a priest's spells, and a bard a wizard's.
    others = {"": "priest", "fighter": "priest", "rogue": "wizard"}
    return tuple(found) or tuple(filter(None, [others.get(groups[0])]))


def spell_named(name: str, lists: Sequence[str], book: Rulebook) -> Power | None:
    """Return the power that a card means by a key or a name, or None if it is not known.

    The card's own `lists` come first. A monster has none, and knows only the presets.
    """
    is_a_key = name in book.find("powers")
    plain, _, named_list = (book.find(f"powers.{name}.name") if is_a_key else name).partition(" (")
    lists = [each for each in SPELLS if each in tidy(named_list)] or lists
    presets = [preset(key, book) for key in ([name] if is_a_key else _presets(book).get(_key(plain), ()))]
    if own := [each for source in lists for each in presets if each.source == source or each.source not in SPELLS]:
        return own[0]
    listed = _listed(book).get(_key(plain), {}) if lists else {}
    found = [*(listed[source] for source in lists if source in listed), *presets, *listed.values()]
    if not found and lists and (whole := _spelt_out(plain, book)):
        return spell_named(whole, lists, book)
    return found[0] if found else None


def _spelt_out(name: str, book: Rulebook) -> str:
    """Return the one spell whose words begin with these two or more, as in `prot. from evil`, or else a blank."""
    starts = re.findall("[a-z0-9]+", tidy(name))
    pattern = re.compile("[^ ]* ".join(starts) + "[^,]*")
    names = {spell.name for each in _listed(book).values() for spell in each.values()}
    found = [each for each in names if starts[1:] and pattern.fullmatch(each.lower())]
    return found[0] if len(found) == 1 and _key(found[0]) != _key(name) else ""


def nearest_name(name: str, book: Rulebook) -> str:
    """Return the name of the spell that is spelt most like this, or a blank if none is close."""
    best = max(_listed(book), key=partial(likeness, _key(name)))
    return next(iter(_listed(book)[best].values())).name if likeness(_key(name), best) >= ALIKE_ENOUGH else ""


def power_names(book: Rulebook, card: Mapping[str, str]) -> list[str]:
    """Return the names to suggest for a card's spells and powers."""
    lists = lists_of(card)
    spells = [each[source].name for each in _listed(book).values() for source in lists if source in each]
    rows = [row for key, row in book.find("powers").items() if key != TURNING]
    own = [row["name"].partition(" (")[0] for row in rows if row.get("source") in lists]
    others = [row["name"] for row in rows if not lists or row.get("source") not in SPELLS]
    return sorted({*spells, *own, *others})


def _key(name: str) -> str:
    """Return a key that is the same for the usual ways of writing one name."""
    spelt = re.sub(r"our|ise|&|(?<![a-z])(?:feet|foot|ft)\b", lambda found: _SPELLINGS[found[0]], tidy(name))
    return re.sub("[^a-z0-9]", "", spelt)


@lru_cache(maxsize=4)
def _presets(book: Rulebook) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for key, row in book.find("powers").items():
        found.setdefault(_key(row["name"].partition(" (")[0]), []).extend([key] * (key != TURNING))
    return found


@lru_cache(maxsize=4)
def _listed(book: Rulebook) -> dict[str, dict[str, Power]]:
    """Return every listed spell and its reverse, by the key of its name and then by its list."""
    spells, found = book.long_list("spells"), dict[str, dict[str, Power]]()
    for source in SPELLS:
        for level, times in spells[source].items():
            for name, time in times.items():
                for each in filter(None, (name, spells["reversed"][source].get(name))):
                    spell = Power(name=each, source=source, level=int(level), uses=1, targets="many")
                    spell = _timed(spell, time)
                    found.setdefault(_key(each), {}).setdefault(source, spell)
    return found


def _timed(spell: Power, time: int | str) -> Power:
    """Return the spell with its casting time. One that is neither a number nor a round is kept in words."""
    if isinstance(time, int):
        return spell._replace(casting_time=time)
    return spell._replace(casting_time=A_ROUND, other_time=time * (time != "1 round"))
