"""What a DM probably meant by a key that is not there. The answers come from the rule data's own names."""

from functools import cache

from calculators.core.text import listed, tidy
from calculators.rules.files import standard_book
from publishing.files import SOURCE
from publishing.house_rules.keys import SECTIONS, as_toml, leaves
from publishing.house_rules.values import nearest

_MOST_HEADINGS = 3
_A_WEAPON = "[weapons.katana]"
"""As in the example in the file itself."""


def topics() -> list[str]:
    return sorted(page.stem for page in (SOURCE / "docs" / "rules").glob("*.md"))


def meant(path: str, key: str, value: object, valid: list[str]) -> str:
    """A sentence, with a space before it. `valid` is the keys that `path` does have."""
    if path and key in ("format", "title", "default_rules"):
        return " It belongs at the top of the file, above every [heading]."
    aliases = standard_book().find("names.aliases").values()
    if usual := next((each[tidy(key)] for each in aliases if each.get(tidy(key)) in valid), None):
        return f" Here {key} is read as {usual}, so write {usual}."
    in_full = [f"[{section}.{key}]" for section in SECTIONS if key in standard_book().find(section)]
    if in_full and isinstance(value, dict):
        return f" Write the heading as {listed(in_full)}."
    headings = [] if isinstance(value, dict) else _headings().get(key, [])
    if isinstance(value, str) and key in topics() and not headings:
        headings = ["[notes]"]
    if not headings:
        return nearest(key, valid) + (f" Expected {listed(valid)}." if len(valid) <= 10 else "")
    some = f"a heading such as {listed(headings[:_MOST_HEADINGS])}"
    where = some if headings[_MOST_HEADINGS:] else f"the heading {listed(headings)}"
    if headings[0] == _A_WEAPON:
        where = f"a weapon's heading, such as {_A_WEAPON}" + (f", or else {headings[1]}" if headings[1:] else "")
    return f" It belongs under {where}. Is that line missing, or does it still start with #?"


@cache
def _headings() -> dict[str, list[str]]:
    """For each key of a value, the headings that have one."""
    found = {key: [_A_WEAPON] for key in next(iter(standard_book().find("weapons").values()))}
    for section in SECTIONS:
        for path, _ in leaves(standard_book().find(section), section) if section != "weapons" else ():
            heading, _, key = path.rpartition(".")
            found.setdefault(key, []).append(f"[{as_toml(heading)}]")
    return found
