"""Imports run one way, and the calculators import only what the browser's Python has."""

import ast
import sys

import pytest

from publishing.files import SOURCE
from publishing.runtime.bundle import ON_DEMAND
from publishing.runtime.stdlib import kept_files

LAYERS = (
    "calculators.core",
    "calculators.rules",
    "calculators.game",
    "calculators.words",
    "calculators.combat",
    "calculators",
    "publishing",
    "tools",
    "tests",
)
MODULES = sorted(
    path.relative_to(SOURCE) for name in ("calculators", "publishing") for path in (SOURCE / name).rglob("*.py")
)
BUILT_IN = {"_random", "time", "gc", "math", "os", "sys", "itertools", "collections.abc"}


def imports(path):
    for node in ast.walk(ast.parse((SOURCE / path).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def layer(module):
    return next((rank for rank, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}.")), None)


@pytest.mark.parametrize("path", MODULES, ids=str)
def test_imports_run_one_way(path):
    own = layer(".".join(path.parts))
    assert [name for name in imports(path) if (layer(name) or 0) > own] == []


def test_no_calculator_waits_for_what_is_fetched_on_demand():
    for paths in ON_DEMAND.values():
        packages = tuple(name.rstrip("/").removesuffix(".py").replace("/", ".") for name in paths)
        users = {path.as_posix() for path in MODULES if any(name.startswith(packages) for name in imports(path))}
        others = {path for path in users if path.startswith("calculators") and not path.startswith(paths)}
        above = {path for path in others if paths == ON_DEMAND["fight"] and path.startswith(ON_DEMAND["forecast"])}
        assert others - above <= {"calculators/__init__.py"}


def test_nothing_imports_what_is_kept_for_an_earlier_guide():
    kept = [path for path in MODULES if (SOURCE / path).read_text("utf-8").startswith('"""Kept for')]
    names = {".".join(path.with_suffix("").parts) for path in kept}
    assert len(names) == 8
    assert [path for path in MODULES if path not in kept and names & set(imports(path))] == []


def test_the_calculators_import_only_what_ships():
    shipped = {name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in kept_files()}
    needed = {
        path.as_posix(): {name for name in imports(path) if layer(name) is None}
        for path in MODULES
        if path.parts[0] == "calculators"
    }
    assert needed.pop("calculators/rules/files.py") <= {*sys.stdlib_module_names, "importlib.resources"}
    assert needed.pop("calculators/found.py") == {"pathlib"}
    assert set().union(*needed.values()) <= shipped | BUILT_IN


@pytest.mark.parametrize("path", [path for path in MODULES if "game" in path.parts], ids=str)
def test_the_game_knows_no_form_and_holds_no_sentence(path):
    outside = {name for name in imports(path) if name.startswith("calculators.") and ".game." not in name}
    assert outside <= {"calculators.core.dice", "calculators.rules.book"}
    nodes = list(ast.walk(ast.parse((SOURCE / path).read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    assert [text for text in texts if isinstance(text, str) and " " in text] == []
