"""Home's tiles, which follow the menu's groups, and the pages that the menu leaves out."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml
from markupsafe import Markup
from mkdocs.utils.meta import get_data

from publishing.files import SOURCE, Files


class Tile(NamedTuple):
    address: str
    title: Markup
    has_house_rule: bool


def menu_groups(pages: Files, rule_set: str) -> dict[str, list[Tile]]:
    """Return a rule set's tiles by group. In each, the pages that have a house rule come first."""
    groups = {title: names for entry in _menu() if isinstance(entry, dict) for title, names in entry.items()}
    return {
        title: sorted(_tiles(pages, names, rule_set), key=lambda tile: not tile.has_house_rule)
        for title, names in groups.items()
        if isinstance(names, list) and names[0].startswith("rules/")
    }


def unlisted_pages(pages: Files) -> list[dict[str, object]]:
    """Return an item for the foot of the menu for each rule page that `nav` leaves out."""
    listed = set(_names_in(_menu()))
    names = sorted(name for name in pages.keys() - listed if name.startswith("rules/") and name.endswith(".md"))
    sources = {name: get_data(pages[name].decode()) for name in names}
    return [
        {"url": f"{name[:-3]}/", "title": _title(name, source, matter), "meta": {"status": matter.get("status", "")}}
        for name, (source, matter) in sources.items()
    ]


def _menu() -> Any:
    return yaml.safe_load((SOURCE / "mkdocs.yml").read_text("utf-8"))["nav"]


def _names_in(entry: Any) -> Iterator[str]:
    if isinstance(entry, str):
        yield entry
    else:
        for each in entry.values() if isinstance(entry, dict) else entry:
            yield from _names_in(each)


def _title(name: str, source: str, matter: dict[str, Any]) -> str:
    return str(matter.get("title") or [*re.findall(r"(?m)^# (.*)", source), name][0])


def _tiles(pages: Files, names: list[str], rule_set: str) -> Iterator[Tile]:
    for name in names:
        source, matter = get_data(pages[name].decode())
        if matter.get("status", rule_set) == rule_set:
            has_house_rule = re.search(rf'class="house-rule (only {rule_set}|\w+)"', source)
            yield Tile(name.removesuffix(".md"), Markup(_title(name, source, matter)), bool(has_house_rule))
