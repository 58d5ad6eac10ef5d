"""A house-rules file as a whole: its format, its settings, its notes and the rulebook that it comes to."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from calculators.rules.book import Rulebook
from calculators.rules.files import standard_book
from calculators.text import counted
from publishing.errors import BuildError
from publishing.house_rules.conditions import merge_conditions
from publishing.house_rules.keys import FORMAT, SECTIONS, SETTINGS, topics
from publishing.house_rules.mending import Faults, proofread
from publishing.house_rules.monsters import merge_monsters
from publishing.house_rules.overlay import Overlay
from publishing.house_rules.powers import merge_powers
from publishing.house_rules.reading import parse, read_text
from publishing.house_rules.values import one_of, text, whole

FILE_NAME = "house-rules.toml"


@dataclass(frozen=True)
class HouseRules:
    title: str
    book: Rulebook
    notes: Mapping[str, str]
    """The DM's notes, by the name of the page that each is for."""
    warnings: tuple[str, ...] = ()


def find_house_rules(folder: Path) -> Path | None:
    if (folder / FILE_NAME).exists():
        return folder / FILE_NAME
    if (misnamed := folder / f"{FILE_NAME}.txt").exists():
        raise BuildError(f"{misnamed}: the editor has added .txt to its name. Rename it to {FILE_NAME}.")
    return None


def load_house_rules(path: Path | None) -> HouseRules:
    """Return the standard rules with a file's changes, or raise a `BuildError` that lists all of its mistakes."""
    content = read_text(path) if path else ""
    given, unreadable = parse(content)
    if type(given.get("format")) is int and given["format"] > FORMAT:
        expected = f"expected {FORMAT}, not {given['format']}"
        raise BuildError(f"{path}: format: {expected}. The file is for a newer AC Zero; upgrade to build it.")
    overlay = Overlay()
    house = _apply(given, overlay)
    if faults := unreadable + overlay.mistakes + overlay.misfits:
        added = [*overlay.data["conditions"], *re.findall(r"conditions\.(\w+)", content)]
        mistakes = proofread(content, partial(_faults, conditions=added)) or faults
        heading = f"{path} has {counted(len(mistakes), 'mistake')}, so nothing was built:"
        raise BuildError("\n".join([heading, *(f"  {path}: {mistake}" for mistake in mistakes)]))
    return replace(house, warnings=tuple(f"{path}: warning: {warning}" for warning in overlay.warnings()))


def _faults(content: str, conditions: Sequence[str]) -> Faults:
    """Return the faults in a part of a file, which may name the `conditions` that the whole file adds."""
    given, unreadable = parse(content)
    _apply(given, overlay := Overlay(), conditions)
    return Faults(unreadable + overlay.mistakes, overlay.misfits)


def _apply(given: dict[str, Any], overlay: Overlay, conditions: Sequence[str] = ()) -> HouseRules:
    valid = [*SETTINGS, *SECTIONS, "conditions", "powers", "monsters", "notes"]
    for key in given:
        if key not in valid:
            overlay.unknown("", key, valid)
    settings = SETTINGS | given
    overlay.read("format", settings["format"], whole(1, FORMAT))
    title = overlay.read("title", settings["title"], text(60))
    default_rules = overlay.read("default_rules", settings["default_rules"], one_of(standard_book().names("rules")))
    for section in SECTIONS:
        overlay.merge(section, overlay.data[section], given.get(section, {}))
    merge_conditions(overlay, given.get("conditions", {}), conditions)
    merge_powers(overlay, given.get("powers", {}), conditions)
    merge_monsters(overlay, given.get("monsters", {}))
    overlay.check_order()
    notes, pages = {}, topics() if "notes" in given else []
    for topic, note in sorted(overlay.table("notes", given.get("notes", {})).items()):
        if topic not in pages:
            overlay.unknown("notes", topic, pages)
            continue
        notes[topic] = overlay.read(f"notes.{topic}", note, text(5000, lines=True))
    return HouseRules(title, Rulebook(overlay.data, default_rules, overlay.originals), notes)
