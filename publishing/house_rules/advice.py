"""What a DM may have meant by a heading, a key or a value, likeliest first. These are guesses, still to be checked."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from typing import Any

from calculators.formats.cards.fields import fields_by_key
from calculators.game.powers import Power
from calculators.rules.files import declarations, standard_book
from calculators.text import plain, tidy
from publishing.house_rules.conditions import columns
from publishing.house_rules.keys import SECTIONS, SETTINGS, as_toml, leaves, topics
from publishing.house_rules.values import kind_of

QUOTES = "\"'“”„‘’«»"
_ALIKE = 0.72
_SWITCHES = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}


def path_of(written: str) -> str:
    """Return a heading or a key in the spelling that the rule data uses."""
    parts = re.sub(rf"[\[\]{QUOTES}]", "", tidy(written)).split(".")
    return ".".join(re.sub("[ -]+", "-", part.strip()) for part in parts)


def headings(written: str, keys: list[str], rule_set: str) -> Iterator[str]:
    """Yield the headings that may have been meant by this one, which has these keys under it."""
    words = [
        _resolve_group_alias(word)
        for word in re.split(r"[\s./:,>]+", path_of(re.sub(r"(?<=\w) (?=\w)", ".", written)))
        if word
    ]
    joined = ".".join(words)
    if joined in ("", "weapons"):
        return
    if condition := re.match(r"conditions?[._-](.+)", joined):
        yield f"conditions.{_slug(condition[1]).replace('-', '_')}"
        return
    if power := re.match(r"(?:powers?|spells?)[._-](.+)", joined):
        yield f"powers.{_slug(power[1])}"
        return
    if monster := re.match(r"monsters?[._-](?!sav)(.+)", joined):
        standard = (
            [] if "name" in keys else get_close_matches(_slug(monster[1]), standard_book().data["monsters"], 1, 0.8)
        )
        yield from (f"monsters.{key}" for key in [*standard, _slug(monster[1])])
        return
    if "name" in keys or re.search(r"\bweapons?\b", joined):
        weapon = _slug(re.sub(r"^((classic|tactics|weapons?)[._-])+", "", joined))
        standard = [] if "name" in keys else get_close_matches(weapon, standard_book().names("weapon"), 1, 0.8)
        yield from (f"weapons.{key}" for key in [*standard, weapon])
    if (literal := path_of(written)).rpartition(".")[0] in declarations().rows:
        yield from _row_guesses(literal, keys)
    likeness = {path: _likeness(joined, path) for path in _tables() if path}

    def rank(path: str) -> tuple[float, bool]:
        return likeness[path] + _fraction_found(keys, path) / 5, path.startswith(rule_set)

    alike = sorted((path for path in likeness if likeness[path] >= _ALIKE), key=rank, reverse=True)
    if words and re.match(r"[0-9]", words[-1]):
        table = max(declarations().rows, key=lambda path: _likeness(".".join(words[:-1]), path))
        yield from _row_guesses(f"{table}.{words[-1]}", keys)
    yield from alike[:3]
    if len(words) <= 3 and keys and _fraction_found(keys, "weapons.club") == 1:
        yield f"weapons.{_slug(joined)}"


def places(heading: str, written: str, beside: Mapping[str, str], rule_set: str) -> Iterator[tuple[str, str]]:
    """Yield each heading that a key may belong under, with its spelling there.

    `beside` holds the other entries under the same heading.
    """
    key, here = path_of(written), _keys_under(heading)
    yield heading, key
    yield from (
        (heading, each)
        for each in here
        if _without_separators(each) == _without_separators(".".join(map(_resolve_group_alias, key.split("."))))
    )
    if heading.startswith(("conditions.", "powers.", "monsters.")):
        yield from ((heading, each) for each in get_close_matches(key, here, 1))
        return
    if key in SETTINGS:
        yield "", key
    if key in _tables()["weapons.club"] and "name" in beside:
        yield f"weapons.{_slug(beside['name'])}", key
    fit = {
        path: (_fraction_found(beside, path), _likeness(heading, path) >= _ALIKE, path.startswith(rule_set))
        for path in homes(key)
        if not path.startswith("weapons.")
    }
    if len(best := [path for path in fit if fit[path] == max(fit.values())]) == 1:
        yield best[0], key
    table, _, last = key.rpartition(".")
    if heading and table in _tables() and table:
        yield table, last
    as_deep = [each for each in here if each.count(".") == key.count(".") and not homes(key)]
    yield from ((heading, each) for each in get_close_matches(key, as_deep, 1, 0.85 if table else 0.6))


def homes(key: str) -> list[str]:
    """Return the headings that have exactly this key. One weapon stands for all the weapons."""
    tables = (path for path in _tables() if not path.startswith("weapons.") or path == "weapons.club")
    return [path for path in tables if key in _tables()[path] and "." not in key]


def values(path: str, written: str) -> Iterator[str]:
    """Yield, as TOML, the values that may have been meant at a path."""
    yield written
    quoted = re.fullmatch(rf"(?s)[{QUOTES}]+(.*?)[{QUOTES}]+[\s,;.]*(#.*)?", written)
    words = quoted[1] if quoted else written.partition(" #")[0].strip(QUOTES + " ")
    if path == "title" or path.startswith("notes.") or path.endswith(".name"):
        if not written.startswith(("[", "{")) and not written.lstrip("+-").isdigit():
            yield json.dumps(words, ensure_ascii=False)
        return
    if written.startswith("{"):
        yield re.sub(r",\s*}", " }", re.sub(f"[{QUOTES}]", '"', plain(written)).replace(":", " =")).rstrip(",;")
    if written.startswith("["):
        yield json.dumps(re.findall(r"[\w-]+", tidy(written.partition("#")[0])))
    word = tidy(words).rstrip(",;.% ")
    # The letters O, I and l are easily typed for the digits that they look like.
    digits = word.translate(str.maketrans("oil", "011")) if re.search("[0-9]", word) else word
    if number := re.fullmatch(r"([+-]?) ?([0-9]{1,9})(\.0+)?", digits):
        yield str(int(number[1] + number[2]))
    if (switch := _SWITCHES.get(word, word)) in ("true", "false"):
        yield switch
    options = tuple(standard_book().names("rules")) if path == "default_rules" else kind_of(path).options
    meant = [each[word] for each in _aliases() if each.get(word) in options] + get_close_matches(word, options, 1)
    yield from map(json.dumps, meant if options else [word])


def is_known(path: str) -> bool:
    heading, _, key = path.rpartition(".")
    return key in _keys_under(heading)


def entry(key: str, value: str) -> str:
    return f"{as_toml(key)} = {value}"


def _row_guesses(path: str, keys: list[str]) -> Iterator[str]:
    """Yield the standard row that holds a level, unless every column of a new row is given, and then the path."""
    table, _, row = path.rpartition(".")
    standard = standard_book().find(table)
    if row.isascii() and row.isdigit() and len(row) < 4 and _fraction_found(_keys_under(path), keys) < 1:
        starts = [band for band in standard if int(re.split("[-+]", band)[0]) <= int(row)]
        yield from (f"{table}.{band}" for band in starts[-1:])
    yield path


def _aliases() -> Iterable[Mapping[str, str]]:
    families: dict[str, Mapping[str, str]] = standard_book().find("names.aliases")
    return families.values()


def _resolve_group_alias(word: str) -> str:
    return standard_book().aliases("group").get(word, word)


def _slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", tidy(name)))


def _without_separators(path: str) -> str:
    return re.sub("[ ._-]", "", path)


def _likeness(written: str, path: str) -> float:
    """Return how like a path the text is, from 0 to 1, allowing that the path's first part may be left out."""
    one = _without_separators(written)[:80]
    whole, tail = (
        SequenceMatcher(None, one, _without_separators(each)).ratio() for each in (path, path.partition(".")[2])
    )
    return max(whole, tail * 0.99)


def _fraction_found(keys: Iterable[str], among: str | list[str]) -> float:
    """Return the fraction of the keys that a table or a list has, from 0 to 1."""
    has = [key in (_tables()[among] if isinstance(among, str) else among) for key in keys]
    return sum(has) / (len(has) or 1)


def _keys_under(heading: str) -> list[str]:
    """Return the keys under a heading, dotted ones too. A new weapon or row has those of a standard one."""
    parent = heading.rpartition(".")[0]
    if parent == "conditions":
        return list(columns())
    if parent == "powers":
        return list(Power._fields[1:])
    if heading.startswith("monsters."):
        return list(fields_by_key(standard_book()))
    if heading not in _tables() and (parent == "weapons" or parent in declarations().rows):
        heading = f"{parent}.{next(iter(standard_book().find(parent)))}"
    return _tables().get(heading, [])


@cache
def _tables() -> dict[str, list[str]]:
    """Return, for each table's path, the relative paths of all the values within it."""
    data: dict[str, Any] = {section: standard_book().find(section) for section in SECTIONS}
    paths = [path for section in data for path, _ in leaves(data[section], section)]
    found: dict[str, list[str]] = {}
    for path in [*SETTINGS, *paths, *(f"notes.{topic}" for topic in topics())]:
        keys = path.split(".")
        for depth in range(len(keys)):
            found.setdefault(".".join(keys[:depth]), []).append(".".join(keys[depth:]))
    return found
