"""Home's tiles, which follow the menu's groups."""

import re
from collections.abc import Iterator
from typing import NamedTuple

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
    menu = yaml.safe_load((SOURCE / "mkdocs.yml").read_text("utf-8"))["nav"]
    groups = {title: names for entry in menu if isinstance(entry, dict) for title, names in entry.items()}
    return {
        title: sorted(_tiles(pages, names, rule_set), key=lambda tile: not tile.has_house_rule)
        for title, names in groups.items()
        if isinstance(names, list) and names[0].startswith("rules/")
    }


def _tiles(pages: Files, names: list[str], rule_set: str) -> Iterator[Tile]:
    for name in names:
        source, matter = get_data(pages[name].decode())
        if matter.get("status", rule_set) == rule_set:
            title = matter.get("title") or re.findall(r"(?m)^# (.*)", source)[0]
            has_house_rule = re.search(rf'class="house-rule (only {rule_set}|\w+)"', source)
            yield Tile(name.removesuffix(".md"), Markup(title), bool(has_house_rule))
