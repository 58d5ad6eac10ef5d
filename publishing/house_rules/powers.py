"""A DM's changes to the spells and powers. A row may gain any column, and the table any row."""

import re
from collections.abc import Iterable
from functools import partial

from calculators.formats.cards.sheet import CHANGES
from calculators.game.dice import read_dice
from calculators.game.frozen import FrozenDict
from calculators.game.powers import POWER_COLUMNS, Extra
from calculators.rules.files import standard_book
from publishing.house_rules.conditions import list_of
from publishing.house_rules.overlay import Overlay, Table
from publishing.house_rules.values import Kind, kind_of, one_of, text

_LONGEST_NOTE = 200
_EXTRAS = 'a list such as [{ condition = "prone", chance = 50 }], with rounds, rounds_per_level, always or only'


def columns(conditions: Iterable[str] = ()) -> dict[str, Kind]:
    """Return the kind of value that each column takes."""
    changed = one_of([*CHANGES, "morale"])
    condition = one_of([*conditions, "none"])._replace(expected='the key of a condition, such as "helpless"')
    special = {
        "save": one_of([*standard_book().names("save"), "paralysation", "none"]),
        "condition": condition,
        "dispels": condition,
        "also": list_of(Kind("", partial(_extra, condition)), _EXTRAS),
        "changes": list_of(changed, f'a list in square brackets, such as ["hit"], of {changed.expected}'),
        "note": text(_LONGEST_NOTE),
    }
    return {column: special.get(column) or kind_of(f"powers.row.{column}") for column in POWER_COLUMNS}


def merge_powers(overlay: Overlay, given: object, conditions: Iterable[str] = ()) -> None:
    rows, kinds = overlay.data["powers"], columns([*overlay.data["conditions"], *conditions])
    for key, cells in overlay.table("powers", given).items():
        path = f"powers.{key}"
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", key) or len(key) > 40:
            overlay.mistakes.append(
                f'{path}: expected a short key of small letters, digits and hyphens, such as "ice-knife".'
            )
            continue
        for column, cell in overlay.cells("powers", key, cells, kinds):
            value = "" if cell == "none" and column in ("save", "condition", "dispels") else cell
            if value != (was := rows[key].get(column)):
                overlay.originals[f"{path}.{column}"], rows[key][column] = was, value
        overlay.misfits += [f"{path}.{misfit}" for misfit in _misfits(rows[key])]


def _extra(condition: Kind, value: object) -> object:
    if not (isinstance(value, dict) and {"condition"} <= value.keys() <= {*Extra._fields}):
        raise ValueError
    kinds = {"condition": condition, "always": kind_of("powers.row.half"), "chance": kind_of("classic.sap.cap")}
    return FrozenDict({key: (kinds.get(key) or kind_of(f"powers.row.{key}")).read(value[key]) for key in value})


def _misfits(row: Table) -> list[str]:
    base, step = (read_dice(row.get(column, "0")) for column in ("damage", "damage_step"))
    checks = {
        "damage_step: expected dice with as many sides as those of damage.": base.count
        and step.count
        and base.sides != step.sides,
        "bonus: it also needs changes, to say what it is added to.": row.get("bonus") and not row.get("changes"),
        "half: it also needs save.": row.get("half") and row.get("save") is None,
    }
    return [sentence for sentence, is_so in checks.items() if is_so]
