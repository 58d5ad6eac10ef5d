"""The three things that the browser's Python needs, each under a name that changes only when it does."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import calculators
from calculators.rules.book import LISTS, Rulebook
from publishing.files import Files, fingerprint, read_tree, under
from publishing.runtime.archives import can_compile, packed_code
from publishing.runtime.interpreter import interpreter

ON_DEMAND = {
    "reader": (
        "calculators/formats/stat_blocks/",
        "calculators/views/paste_preview.py",
        "calculators/views/choosing.py",
    ),
    "fight": (
        "calculators/game/fight/",
        "calculators/formats/fights/",
        "calculators/views/tracker/",
        "calculators/views/at_the_table/",
        "calculators/worker/rehearsal.py",
    ),
    "forecast": ("calculators/game/forecast/", "calculators/views/forecast/"),
}
"""The Python that no calculator needs, in parts.

Each part is fetched by the pages that want it, and the forecast is fetched with the fight.
"""


@dataclass(frozen=True)
class Bundle:
    files: Files
    plan: dict[str, object]
    """What the worker is told: see `Plan` in the site's `types.d.ts`."""


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def python_bundle(book: Rulebook) -> Bundle:
    if not can_compile():
        print("Not on Python 3.13, so the calculators are left uncompiled and will start more slowly.", file=sys.stderr)
    runtime = interpreter()
    lock = json.loads(runtime.pop("lock.json"))
    stdlib = {name.removeprefix("stdlib/"): runtime.pop(name) for name in list(runtime) if name.startswith("stdlib/")}
    runtime["python_stdlib.zip.xz"] = packed_code(stdlib)
    sources = under("calculators", read_tree(Path(calculators.__file__).parent, "*.py"))
    extras = {
        part: packed_code({name: sources.pop(name) for name in list(sources) if name.startswith(paths)})
        for part, paths in ON_DEMAND.items()
    }
    code = packed_code(sources)
    data = {name: table for name, table in book.data.items() if name not in LISTS}
    rules_json = _as_json({"data": data, "default_rules": book.default_rules, "originals": book.originals})

    folder = f"assets/pyodide-{fingerprint(runtime)}"
    paths = {
        "wasm": f"{folder}/pyodide.asm.wasm.xz",
        "stdlib": f"{folder}/python_stdlib.zip.xz",
        "code": f"assets/calculators-{fingerprint({'': code})}.zip.xz",
        "book": f"assets/rules-{fingerprint({'': rules_json})}.json",
    }
    files = {**under(folder, runtime), paths["code"]: code, paths["book"]: rules_json}
    extra_paths = {
        part: f"assets/extras-{part}-{fingerprint({'': content})}.zip.xz" for part, content in extras.items()
    }
    files |= {extra_paths[part]: content for part, content in extras.items()}
    lists = {name: _as_json(book.long_list(name)) for name in LISTS}
    list_paths = {name: f"assets/list-{name}-{fingerprint({'': content})}.json" for name, content in lists.items()}
    files |= {list_paths[name]: content for name, content in lists.items()}
    plan: dict[str, object] = {
        "build": fingerprint(files),
        "runtime": f"{folder}/",
        "downloads": {role: {"path": path, "size": len(files[path])} for role, path in paths.items()},
        "extras": extra_paths,
        "lists": list_paths,
        "lock": lock,
    }
    files["assets/python.json"] = json.dumps(plan).encode()
    return Bundle(files, plan)
