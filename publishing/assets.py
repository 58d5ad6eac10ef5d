"""The site's own styles, scripts and pictures."""

import json
from dataclasses import dataclass

from rcssmin import cssmin
from rjsmin import jsmin

from publishing.files import SOURCE, Files, fingerprint, read_tree, under
from publishing.scripts import joined_modules
from publishing.search.libraries import library_modules

_ASSETS = SOURCE / "docs" / "assets"
_HEADER_COLOUR = "#1d2329"


@dataclass(frozen=True)
class Assets:
    files: Files
    theme: dict[str, object]
    """The addresses that the theme links to."""


def site_assets(title: str) -> Assets:
    sources = joined_modules(read_tree(_ASSETS / "js", "*.js")) | under("search/libraries", library_modules())
    scripts = {name: jsmin(source) for name, source in sources.items()}
    styles = cssmin(b"\n".join(read_tree(_ASSETS / "css", "*.css").values()))
    # The modules import one another by plain relative names, so it is their folder that bears the hash.
    folder, sheet = f"assets/js-{fingerprint(scripts)}", f"assets/site-{fingerprint({'': styles})}.css"
    files = {
        **under(folder, scripts),
        **under("assets/icons", read_tree(_ASSETS / "icons")),
        sheet: styles,
        **fight_styles(),
        "manifest.webmanifest": _web_manifest(title),
    }
    return Assets(files, {"scripts": folder, "sheet": sheet, "colour": _HEADER_COLOUR})


def fight_styles() -> Files:
    """Return the fight's style sheet, which is kept separate so that no other page waits for it."""
    styles = cssmin((_ASSETS / "fight" / "fight.css").read_bytes())
    return {f"assets/fight-{fingerprint({'': styles})}.css": styles}


def _web_manifest(title: str) -> bytes:
    icons = [
        {"src": f"assets/icons/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    manifest = {
        "name": title,
        "short_name": title,
        "description": "AD&D 2nd edition combat rules, with exact odds",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _HEADER_COLOUR,
        "theme_color": _HEADER_COLOUR,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()
