"""The folder that MkDocs builds from: rendered pages, assets, the theme's overrides and this site's settings."""

import json
import re
import shutil
from pathlib import Path

from markupsafe import escape
from rjsmin import jsmin

from publishing.assets import site_assets
from publishing.files import PACKAGE, Files, read_tree, write_tree
from publishing.house_rules.loading import HouseRules
from publishing.notices import notices
from publishing.output import MARKER, marker
from publishing.pages import render_pages
from publishing.runtime.bundle import python_bundle
from publishing.search.corpus import search_corpus
from publishing.tiles import unlisted_pages


def with_links_shielded(pages: Files) -> Files:
    """Return the pages with a made-up scheme on each relative link in raw HTML. The theme's `main.html` takes it off.

    These links start from the page's address. Zensical would take them to start from its source, and rewrite them.
    """
    return {
        name: re.sub(rb'( href=")(?![#/]|\w+:)', rb"\1x-as-written:", page) if name.endswith(".md") else page
        for name, page in pages.items()
    }


def stage(folder: Path, house: HouseRules, site_url: str = "", offline: bool = False) -> None:
    python = python_bundle(house.book)
    assets = site_assets(house.title)
    pages = render_pages(house, site_url)
    corpus = search_corpus(pages, house.book.names("rules"))
    settings = {
        # The theme writes the name into pages as it is, so it is escaped here.
        "site_name": str(escape(house.title)),
        "site_url": site_url or None,
        "extra": {
            **assets.theme,
            "plan": python.plan,
            "default_rules": house.book.default_rules,
            "offline": offline,
            "unlisted": unlisted_pages(pages),
        },
    }
    for part in ("docs", "theme"):
        shutil.rmtree(folder / part, ignore_errors=True)
    pages = with_links_shielded(pages)
    write_tree(folder / "docs", {**pages, **corpus, **assets.files, **python.files, **notices(), MARKER: marker([])})
    theme = read_tree(PACKAGE / "theme")
    write_tree(folder / "theme", {name: jsmin(each) if name.endswith(".js") else each for name, each in theme.items()})
    (folder / "settings.yml").write_text(json.dumps(settings, ensure_ascii=False, indent=2), "utf-8")
