"""The browser's Python has only a part of the standard library."""

import ast

from publishing.files import SOURCE
from publishing.runtime.stdlib import kept_files

BUILT_IN = {"_random", "time", "gc", "math", "os", "sys", "itertools", "collections.abc"}
NEVER_IN_THE_BROWSER = {"rules/files.py": {"tomllib", "importlib.resources"}}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_calculators_import_only_what_ships():
    shipped = {name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in kept_files()}
    folder, lacking = SOURCE / "calculators", {}
    for path in folder.rglob("*.py"):
        if names := {name for name in imports(path) if name.split(".")[0] != "calculators"} - shipped - BUILT_IN:
            lacking[path.relative_to(folder).as_posix()] = names
    assert lacking == NEVER_IN_THE_BROWSER
