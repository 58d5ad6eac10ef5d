"""A DM's changes to the list of monsters. A row takes the keys of a card, which the card's own fields check."""

import re
from collections.abc import Mapping

from calculators.formats.cards.fields import fields_by_key
from calculators.formats.cards.monsters import card_text, monsters, spellings
from calculators.formats.cards.reading import read_card
from calculators.formats.fields import Field
from calculators.formats.inputs import read_field
from calculators.rules.book import Rulebook
from calculators.text import listed
from publishing.house_rules.conditions import list_of
from publishing.house_rules.overlay import Overlay, Table, nearest_row
from publishing.house_rules.values import text

_NEEDED = ("name", "ac", "hd")
_OF_A_CHARACTER = ("group", "level", "camp", "count")
_OTHER_NAMES = list_of(text(40), 'a list in square brackets, such as ["Bog sprite"]')


def merge_monsters(overlay: Overlay, given: object) -> None:
    """Lay the DM's monsters over the list. This comes last, as a monster may have the DM's own weapons and powers."""
    if not (changed := overlay.table("monsters", given)):
        return
    book = Rulebook(overlay.data)
    fields = {key: field for key, field in fields_by_key(book).items() if key not in _OF_A_CHARACTER}
    for key, cells in changed.items():
        path, rows = f"monsters.{key}", overlay.data["monsters"]
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", key) or len(key) > 40:
            overlay.mistakes.append(
                f'{path}: expected a short key of small letters, digits and hyphens, such as "bog-imp".'
            )
            continue
        cells = overlay.table(path, cells)
        if key not in rows and (missing := [each for each in _NEEDED if each not in cells]):
            overlay.misfits.append(
                f"{path}: this is new, so it also needs {listed(missing, 'and')}.{nearest_row(key, rows)}"
            )
        _merge_row(overlay, path, rows.setdefault(key, {"name": key}), cells, fields, book)
    if not (overlay.mistakes or overlay.misfits):
        overlay.misfits += _misfits(changed, book)


def _merge_row(
    overlay: Overlay, path: str, row: Table, cells: Table, fields: Mapping[str, Field], book: Rulebook
) -> None:
    choices = row.get("choices", {})
    for column, cell in cells.items():
        where = f"{path}.{column}"
        if column == "choices" and choices:
            for label, own in overlay.table(where, cell).items():
                if label in choices:
                    _merge_row(
                        overlay,
                        f"{where}.{label}",
                        choices[label],
                        overlay.table(f"{where}.{label}", own),
                        fields,
                        book,
                    )
                else:
                    overlay.unknown(where, label, list(choices))
        elif column not in (*fields, "also"):
            overlay.unknown(path, column, [*fields, "also"])
        elif holders := [label for label, own in choices.items() if column in own]:
            overlay.mistakes.append(
                f'{where}: this differs by choice. Put it under [{path}.choices."{holders[0]}"] and the like.'
            )
        elif column == "also":
            row[column] = overlay.read(where, cell, _OTHER_NAMES) or []
        else:
            try:
                value, was = _read(fields[column], cell, book), card_text(row.get(column, ""), book)
            except ValueError as error:
                overlay.mistakes.append(f"{where}: {error}")
                continue
            if value != was:
                overlay.originals[where], row[column] = was or None, value


def _read(field: Field, cell: object, book: Rulebook) -> str:
    """Return a value as a card has it. A blank takes the figure away."""
    if isinstance(cell, dict) or (isinstance(cell, list) and not all(isinstance(each, str) for each in cell)):
        raise ValueError(f"{field.label} takes text, a number, true or false, or a list of words.")
    written = card_text(cell, book).strip()
    if not written and field.key in _NEEDED:
        raise ValueError(f"{field.label} cannot be blank.")
    return written and read_field(field, written)


def _misfits(changed: Table, book: Rulebook) -> list[str]:
    """Return the faults of whole cards, and any name that two monsters have."""
    found = []
    for monster in [each for each in monsters(book) if each.key in changed]:
        found += [
            f"monsters.{monster.key}.{key}: {error}"
            for each in monster.forms
            for key, error in read_card(each.card, book).errors.items()
        ]
        twins = [
            each.key
            for each in monsters(book)
            if each is not monster and spellings(each.name)[1] == spellings(monster.name)[1]
        ]
        found += [f"monsters.{monster.key}.name: monsters.{twin} has this name too." for twin in twins]
    return list(dict.fromkeys(found))
