"""The site's modules, joined into a few files. Each request costs a start some milliseconds, even offline.

A module may import only with `import { name } from "./path.js"` or `import "./path.js"`, and export only with `export`
before a function, class or const. No two modules may import each other.
"""

import posixpath
import re
from collections import Counter

from publishing.files import Files

APP = "app.js"
_ENTRIES = (
    *(APP, "worker/python.js", "home.js", "one-set.js", "search/results.js", "characters/chooser.js"),
    *("characters/page.js", "fight/page.js", "forecast/fight.js", "forecast/openings.js"),
)
"""The modules that are fetched by name."""
_IMPORT = re.compile(r'^import (?:(\{[\w\s,]+\}) from )?"(\.(?![^"]*/libraries/)[^"]+)";$', re.MULTILINE)
_STATEMENT = re.compile(r"^import .*$", re.MULTILINE)
_OTHER_PATH = re.compile(r'(?:(?<=import\(")|(?<=from "))\.[^"]+')
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)


def joined_modules(files: Files) -> Files:
    """Return each entry with the modules that are its alone. The app also takes those that it shares with others."""
    sources = {name: content.decode().replace("\r\n", "\n") for name, content in files.items()}
    needs = {name: [_resolved(name, path) for _, path in _IMPORT.findall(text)] for name, text in sources.items()}
    reached = {entry: _reached(entry, needs) for entry in _ENTRIES}
    users = Counter(name for names in reached.values() for name in names)
    homes = {name: entry for entry, names in reached.items() for name in names if users[name] == 1}
    homes = {name: name for name in sources} | homes | dict.fromkeys(reached[APP], APP)
    return {
        home: _joined(
            home, {name: sources[name] for name in _reached(home, needs) if homes[name] == home}, homes
        ).encode()
        for home in sorted(set(homes.values()))
    }


def _joined(home: str, modules: dict[str, str], homes: dict[str, str]) -> str:
    """Return one file, in which each module but the last runs inside a function that returns its exports."""
    texts = {name: _linked(name, text, homes) for name, text in modules.items()}
    parts = list(dict.fromkeys(line for text in texts.values() for line in _STATEMENT.findall(text)))
    for name, text in texts.items():
        body = _STATEMENT.sub("", text)
        returned = f"{_EXPORT.sub('', body)}\nreturn {{ {', '.join(_EXPORT.findall(body))} }};"
        parts.append(body if name == home else f"const {_alias(name)} = (() => {{\n{returned}\n}})();")
    listing = ", ".join(f'"{name}": {_alias(name)}' for name in modules if name != home)
    return "\n".join([*parts, *[f"export const modules = {{ {listing} }};"] * (home == APP)])


def _linked(name: str, text: str, homes: dict[str, str]) -> str:
    """Return a module whose imports work from the file that it is joined into."""
    home = homes[name]

    def link(statement: re.Match[str]) -> str:
        names, target = statement[1] or "{}", _resolved(name, statement[2])
        if homes[target] == home:
            return f"const {names} = {_alias(target)};"
        if homes[target] == APP:
            return f'import {{ modules as $ }} from "{_relative(name, APP)}";\nconst {names} = $["{target}"];'
        return f'import * as {_alias(target)} from "{statement[2]}";\nconst {names} = {_alias(target)};'

    return _OTHER_PATH.sub(lambda path: _relative(home, _resolved(name, path[0])), _IMPORT.sub(link, text))


def _reached(name: str, needs: dict[str, list[str]]) -> list[str]:
    """Return a module and all that it imports, in the order in which a browser would run them."""
    return list(dict.fromkeys([*(each for needed in needs[name] for each in _reached(needed, needs)), name]))


def _resolved(module: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), path))


def _relative(module: str, target: str) -> str:
    return "./" + posixpath.relpath(target, posixpath.dirname(module) or ".")


def _alias(name: str) -> str:
    return "$" + re.sub(r"\W", "_", name.removesuffix(".js"))
