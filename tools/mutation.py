"""How many of Cosmic Ray's small changes to `calculators/game/` the tests in `tests/rules/` notice.

Cosmic Ray's own runner cannot take a sample, and changes the checkout in place. This one works on a copy, and tries
first the test files that have killed the most for their time. It needs `fork`, so it does not run on Windows.
"""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from difflib import unified_diff
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

ROOT = Path(__file__).parent.parent
# Cosmic Ray swaps each operator for every other. Most of those, such as `+` for `<<`, only raise a TypeError.
SWAPS = (
    "Add_Sub Sub_Add Mul_Add Mul_FloorDiv Div_Mul FloorDiv_Mul Mod_FloorDiv BitAnd_BitOr BitXor_BitOr "
    "Eq_NotEq NotEq_Eq Lt_LtE LtE_Lt Gt_GtE GtE_Gt Is_IsNot IsNot_Is Delete_USub Delete_Not"
)
OTHERS = "AddNot ReplaceTrueWithFalse ReplaceFalseWithTrue ReplaceAndWithOr ReplaceOrWithAnd NumberReplacer"
_SECONDS_A_FILE = 60


class Mutant(NamedTuple):
    path: Path
    operator: Any
    occurrence: int


def mutants(paths: list[Path]) -> Iterator[Mutant]:
    """All but the sizes of caches, which no test should notice."""
    wanted = [
        name for name in sorted(operator_names()) if re.split("/|Operator_", name)[-1] in f"{SWAPS} {OTHERS}".split()
    ]
    operators = [get_operator(name)() for name in wanted]
    for path in paths:
        source = path.read_text("utf-8")
        nodes, lines = list(ast_nodes(get_ast(source))), source.splitlines()
        for operator in operators:
            starts = [start for node in nodes for start, _ in operator.mutation_positions(node)]
            for occurrence, (line, _) in enumerate(starts):
                if "maxsize" not in lines[line - 1]:
                    yield Mutant(path, operator, occurrence)


class Suite:
    def __init__(self, files: list[Path]) -> None:
        self.seconds: dict[Path, float] = {}
        self.tries, self.kills = Counter[tuple[Path, Path]](), Counter[tuple[Path, Path]]()
        for file in files:
            start = time.monotonic()
            if not passes(file, _SECONDS_A_FILE):
                sys.exit(f"{file} fails with no mutation.")
            self.seconds[file] = time.monotonic() - start
            print(f"{file} passes in {self.seconds[file]:.1f} s", flush=True)

    def notices(self, module: Path) -> bool:
        def promise(file: Path) -> float:
            return (self.kills[module.parent, file] + 0.3) / (self.tries[module.parent, file] + 1) / self.seconds[file]

        for file in sorted(self.seconds, key=promise, reverse=True):
            self.tries[module.parent, file] += 1
            if not passes(file, 5 + int(4 * self.seconds[file])):
                self.kills[module.parent, file] += 1
                return True
        return False


def passes(file: Path, seconds: int) -> bool:
    """A test that never ends has failed."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        signal.alarm(seconds)
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        os._exit(pytest.main(["-x", "--tb=no", "-p", "no:cacheprovider", str(file)]))
    finally:
        os._exit(1)


def survives(mutant: Mutant, suite: Suite) -> bool:
    """If so, its diff is printed."""
    source = mutant.path.read_text("utf-8")
    mutated = mutate_code(source, mutant.operator, mutant.occurrence)
    _write(mutant.path, mutated)
    noticed = suite.notices(mutant.path)
    _write(mutant.path, source)
    if not noticed:
        name = str(mutant.path)
        print(*unified_diff(source.splitlines(), mutated.splitlines(), name, name, n=0, lineterm=""), sep="\n")
    return not noticed


def _write(path: Path, source: str) -> None:
    """Python would trust the old bytecode after a change of the same length in the same second."""
    path.write_text(source, "utf-8")
    Path(cache_from_source(str(path))).unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, help="how many mutants to try (default: all)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=int, help="start no more mutants after this long")
    parser.add_argument("--only", default="**/*.py", help="a pattern within calculators/game")
    parser.add_argument("--tests", nargs="+", default=["*"], help="`fight` for tests/rules/test_fight.py, and so on")
    options, start = parser.parse_args(), time.monotonic()
    listed = subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, text=True)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for library in ("hypothesis.stateful", "jinja2", "markdown", "mkdocs.commands.build"):
        import_module(library)  # Once, and not in every fork.
    with TemporaryDirectory() as copy, chdir(copy):
        for name in listed.split("\0"):
            if (ROOT / name).is_file():
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, name)
        sys.path.insert(0, copy)
        every = list(mutants(sorted(Path("calculators/game").glob(options.only))))
        files = sorted({file for name in options.tests for file in Path("tests/rules").glob(f"test_{name}.py")})
        if not (every and files):
            sys.exit("There is nothing to mutate, or there are no such tests.")
        Random(options.seed).shuffle(every)
        suite, tried, killed = Suite(files), 0, 0
        for mutant in every[: options.sample]:
            tried, killed = tried + 1, killed + (not survives(mutant, suite))
            print(f"Killed {killed} of {tried} ({killed / tried:.0%}), from {len(every)} mutants", flush=True)
            if options.seconds and time.monotonic() - start > options.seconds:
                break


if __name__ == "__main__":
    main()
