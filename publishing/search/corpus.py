"""The one file that search reads: `SearchPage[]` in the site's `search/types.d.ts`."""

import json
from collections.abc import Iterable
from typing import Any

from mkdocs.utils.meta import get_data

from publishing.files import Files
from publishing.search.passages import classes, sections, text_of
from publishing.search.tree import page_tree

CORPUS = "assets/search.json"
_NOT_FOR_PLAYERS = ("adding-a-calculator", "architecture", "credits", "interface", "keys", "maintaining", "speed")
_LEFT_OUT = {f"manual/{name}.md" for name in _NOT_FOR_PLAYERS}
_DIGESTS = {
    f"rules/{name}.md"
    for name in ("differences", "glossary", "house-rules", "monsters", "published", "round", "rulings")
}


def search_corpus(pages: Files, rule_sets: Iterable[str]) -> Files:
    sources = {name: get_data(page.decode()) for name, page in pages.items() if name.endswith(".md")}
    entries = [
        _entry(name, source, matter, rule_sets)
        for name, (source, matter) in sources.items()
        if name not in _LEFT_OUT and not matter.get("search", {}).get("exclude")
    ]
    return {CORPUS: json.dumps(entries, ensure_ascii=False, separators=(",", ":")).encode()}


def _entry(name: str, source: str, matter: dict[str, Any], rule_sets: Iterable[str]) -> dict[str, object]:
    page = page_tree(source)
    return {
        "address": name.removesuffix(".md") + "/",
        "title": next((text_of(each, "") for each in page.iter("h1")), matter.get("title", "")),
        "kind": "digest" if name in _DIGESTS else "rule" if name.startswith("rules/") else "manual",
        "tags": [str(tag) for tag in matter.get("tags", [])],
        "instead": next((text_of(each, "") for each in page.iter("p") if "instead" in classes(each)), ""),
        "sets": {rules: sections(page, rules) for rules in rule_sets if matter.get("status", rules) == rules},
    }
