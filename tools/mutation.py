"""How many of Cosmic Ray's small changes to `calculators/game/` the tests in `tests/rules/` notice.

With `--data`, the changes are to the TOML files in `calculators/rules/`: a number is made one more or one less, even
within dice or a fraction, a flag is flipped, or an item is dropped from a list.

Cosmic Ray's own runner cannot take a sample, and changes the checkout in place. This one works on a copy. It collects
the tests once, notes which lines each reaches, and tries each mutant in a fork, on those tests first. A mutant survives
only when every test has passed, unless `--quick` is given. It needs `fork` and Python 3.12, so not Windows.
"""

import argparse
import gc
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import time
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir
from difflib import unified_diff
from functools import lru_cache
from importlib.util import cache_from_source
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import pytest
from _pytest.runner import runtestprotocol
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

assert sys.version_info >= (3, 12)

ROOT = Path(__file__).parent.parent
# Cosmic Ray swaps each operator for every other. Most of those, such as `+` for `<<`, only raise a TypeError.
SWAPS = (
    "Add_Sub Sub_Add Mul_Add Mul_FloorDiv Div_Mul FloorDiv_Mul Mod_FloorDiv BitAnd_BitOr BitXor_BitOr "
    "Eq_NotEq NotEq_Eq Lt_LtE LtE_Lt Gt_GtE GtE_Gt Is_IsNot IsNot_Is Delete_USub Delete_Not"
)
OTHERS = "AddNot ReplaceTrueWithFalse ReplaceFalseWithTrue ReplaceAndWithOr ReplaceOrWithAnd NumberReplacer"
_PYTEST = ["-x", "-qq", "--tb=no", "--assert=plain", "--capture=no", "-p", "no:cacheprovider"]
_NOTES = Path("reached.pickle")
_WATCHER = sys.monitoring.COVERAGE_ID
_mutated: Callable[[str, Any, int], str] = lru_cache(maxsize=1)(mutate_code)
_DECLARATION = re.compile(r"(?ms)^\[(?:\S+\.)?kinds\].*?(?=^\[|\Z)|^(?:kinds|rows|in_order|usually_at_least)\b[^\n]*")
_TOKEN = re.compile(
    r"""(?mx) \#.* | ^\[.* | (?:[\w.-]+|"[^"\n]*")\ *=  # A comment, a heading or a key
    | (?P<text>"(?:[^"\\\n]|\\.)*") | (?P<flag>true|false) | (?P<number>-?\d+) | (?P<mark>[][{},])"""
)
_FIGURES_IN_QUOTES = re.compile(r'"\d+(?:/\d+|d\d+(?:[+-]\d+)?)?"')


class Mutant(NamedTuple):
    path: Path
    line: int
    operator: Any
    occurrence: int

    def source(self) -> str:
        return _mutated(self.path.read_text("utf-8"), self.operator, self.occurrence)


class DataMutant(NamedTuple):
    path: Path
    start: int
    end: int
    replacement: str

    def source(self) -> str:
        text = self.path.read_text("utf-8")
        return text[: self.start] + self.replacement + text[self.end :]


def data_mutants(paths: list[Path]) -> Iterator[DataMutant]:
    """All but the declarations of what a DM may change, which `tests/build` checks."""
    for path in paths:
        text = _DECLARATION.sub(lambda found: re.sub(".", " ", found[0]), path.read_text("utf-8"))
        yield from (DataMutant(path, *change) for change in _changes(text))


def _changes(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield the start and end of each part of some TOML that can be changed, and what takes its place."""
    # For each bracket that is open, this has where its present item starts, or None if it is a table's.
    items: list[int | None] = []
    for token in _TOKEN.finditer(text):
        mark = token["mark"]
        if mark in (",", "]") and (start := items[-1]) is not None:
            if text[start : token.start()].strip():
                yield start, token.end() if mark == "," else token.start(), ""
            items[-1] = token.end()
        if mark in ("[", "{"):
            items.append(token.end() if mark == "[" else None)
        elif mark in ("]", "}"):
            items.pop()
        elif token["flag"]:
            yield *token.span(), "false" if token["flag"] == "true" else "true"
        elif token["number"]:
            yield from ((*token.span(), str(int(token[0]) + step)) for step in (1, -1))
        elif token["text"] and _FIGURES_IN_QUOTES.fullmatch(token[0]):
            for number in re.compile(r"\d+").finditer(text, *token.span()):
                # No dice at all, or a fraction over 0, would only raise an error.
                yield from ((*number.span(), str(new)) for step in (1, -1) if (new := int(number[0]) + step) > 0)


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
                    yield Mutant(path, line, operator, occurrence)


class Trial:
    """A pytest plugin, which tries mutants in place of running the tests."""

    def __init__(self, chosen: Iterator[Mutant | DataMutant], quick: bool, deadline: float) -> None:
        self.chosen, self.quick, self.deadline = chosen, quick, deadline
        self.lines: set[tuple[str, int]] = set()
        self.reaching = defaultdict[tuple[str, int], set[int]](set)
        self.seconds: list[float] = []
        sys.monitoring.use_tool_id(_WATCHER, "mutation")
        sys.monitoring.register_callback(_WATCHER, sys.monitoring.events.LINE, self._reached)
        sys.monitoring.set_events(_WATCHER, sys.monitoring.events.LINE)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.tests = session.items
        if session.testsfailed or not _in_a_fork(self._note):
            pytest.exit("The tests fail with no mutation.", 1)
        sys.monitoring.set_events(_WATCHER, 0)
        self.reaching, self.seconds = pickle.loads(_NOTES.read_bytes())
        self.functions = [each for each in gc.get_objects() if type(each) is FunctionType and _is_ours(each.__code__)]
        gc.freeze()
        print(f"{len(self.tests)} tests pass in {sum(self.seconds):.0f} s", flush=True)
        killed, start = 0, time.monotonic()
        for tried, mutant in enumerate(self.chosen, 1):
            killed += not self._survives(mutant)
            each = (time.monotonic() - start) / tried
            print(f"Killed {killed} of {tried} ({killed / tried:.0%}), at {each:.1f} s each", flush=True)
            if time.monotonic() > self.deadline:
                break
        return True

    def _reached(self, code: CodeType, line: int) -> object:
        if _is_ours(code):
            self.lines.add((code.co_filename, line))
        return sys.monitoring.DISABLE

    def _note(self) -> bool:
        """The rules' caches are emptied for each test, or they would hide lines from all but the first."""
        modules = [each for name, each in sys.modules.items() if name.startswith("calculators.game")]
        caches = [each for module in modules for each in vars(module).values() if hasattr(each, "cache_clear")]
        for number, test in enumerate(self.tests):
            for cache in caches:
                cache.cache_clear()
            self.lines, start = set(), time.monotonic()
            sys.monitoring.restart_events()
            if not _passes(test, self.tests[number + 1 : number + 2]):
                return False
            self.seconds.append(time.monotonic() - start)
            for line in self.lines:
                self.reaching[line].add(number)
        return bool(_NOTES.write_bytes(pickle.dumps((self.reaching, self.seconds))))

    def _survives(self, mutant: Mutant | DataMutant) -> bool:
        """If so, its diff is printed."""
        source, name = mutant.path.read_text("utf-8"), str(mutant.path)
        mutated = mutant.source()
        _write(mutant.path, mutated)
        survives = _in_a_fork(lambda: self._all_pass(mutant, source, mutated))
        _write(mutant.path, source)
        if survives:
            print(*unified_diff(source.splitlines(), mutated.splitlines(), name, name, n=0, lineterm=""), sep="\n")
        return survives

    def _all_pass(self, mutant: Mutant | DataMutant, source: str, mutated: str) -> bool:
        """Functions are given their new code in place, unless the line may have run on import, as data is read."""
        file = str(mutant.path.resolve())
        if isinstance(mutant, DataMutant):
            return self._all_pass_afresh(file)
        near = self.reaching[file, mutant.line]
        order = sorted(range(len(self.tests)), key=lambda number: (number not in near, self.seconds[number]))
        was, now = (list(_within(compile(text, file, "exec", dont_inherit=True))) for text in (source, mutated))
        is_inside = any(line == mutant.line for code in was[1:] for *_, line in code.co_lines())
        if (file, mutant.line) in self.lines or not is_inside or len(was) != len(now):
            return self._all_pass_afresh(file)
        new = dict(zip(was, now, strict=True))
        for function in self.functions:
            if function.__code__.co_filename == file:
                function.__code__ = new[function.__code__]
        order = order[: len(near)] if self.quick else order
        for place, number in enumerate(order):
            signal.alarm(3 + int(5 * self.seconds[number]))
            if not _passes(self.tests[number], [self.tests[each] for each in order[place + 1 : place + 2]]):
                return False
        return True

    def _all_pass_afresh(self, file: str) -> bool:
        """First the tests that are named after the file, then those that reach most of it for their time."""
        seconds, lines = defaultdict[Path, float](float), defaultdict[Path, int](int)
        for test, taken in zip(self.tests, self.seconds, strict=True):
            seconds[test.path] += taken
        for numbers in [numbers for (name, _), numbers in self.reaching.items() if name == file]:
            for path in {self.tests[number].path for number in numbers}:
                lines[path] += 1
        for name in [name for name in sys.modules if name.split(".")[0] in ("calculators", "publishing", "tests")]:
            del sys.modules[name]
        own = f"test_{Path(file).stem}"
        for path in sorted(seconds, key=lambda path: (path.stem != own, (seconds[path] + 0.2) / (lines[path] + 0.1))):
            signal.alarm(10 + int(5 * seconds[path]))
            if (lines[path] or not self.quick or not any(lines.values())) and pytest.main([*_PYTEST, str(path)]):
                return False
        return True


def _compiles(mutant: Mutant | DataMutant) -> bool:
    """A `not` before a `:=` does not, and is no credit to the tests."""
    try:
        if isinstance(mutant, DataMutant):
            return bool(tomllib.loads(mutant.source()))
        return bool(compile(mutant.source(), mutant.path, "exec"))
    except (SyntaxError, tomllib.TOMLDecodeError):
        return False


def _is_ours(code: CodeType) -> bool:
    return "/calculators/game/" in code.co_filename


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _within(each)


def _passes(test: pytest.Item, following: list[pytest.Item]) -> bool:
    return not any(report.failed for report in runtestprotocol(test, False, next(iter(following), None)))


def _in_a_fork(check: Callable[[], bool]) -> bool:
    """A test that never ends has failed. A fault in this tool stops the run, or it would count as a kill."""
    if child := os.fork():
        if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) > 1:
            pytest.exit("A mutant could not be tried.", 1)
        return status == 0
    try:
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        os._exit(not check())
    finally:
        os._exit(2)


def _write(path: Path, source: str) -> None:
    """Python would trust the old bytecode after a change of the same length in the same second."""
    path.write_text(source, "utf-8")
    Path(cache_from_source(str(path))).unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, help="how many mutants to try (default: all)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=int, help="start no more mutants after this long")
    parser.add_argument("--data", action="store_true", help="change the rule data, and not the code")
    parser.add_argument("--only", help="a pattern within calculators/game, or with --data calculators/rules")
    parser.add_argument("--tests", nargs="+", default=["*"], help="`fight` for tests/rules/test_fight.py, and so on")
    parser.add_argument("--quick", action="store_true", help="try only the tests that reach the line")
    options = parser.parse_args()
    deadline = time.monotonic() + (options.seconds or float("inf"))
    listed = subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, text=True)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    with TemporaryDirectory() as copy, chdir(copy):
        for name in listed.split("\0"):
            if (ROOT / name).is_file():
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, name)
        sys.path.insert(0, copy)
        every: list[Mutant | DataMutant] = (
            [*data_mutants(sorted(Path("calculators/rules").glob(options.only or "*.toml")))]
            if options.data
            else [*mutants(sorted(Path("calculators/game").glob(options.only or "**/*.py")))]
        )
        files = sorted({file for name in options.tests for file in Path("tests/rules").glob(f"test_{name}.py")})
        if not (every and files):
            sys.exit("There is nothing to mutate, or there are no such tests.")
        Random(options.seed).shuffle(every)
        print(f"There are {len(every)} mutants", flush=True)
        trial = Trial(islice(filter(_compiles, every), options.sample), options.quick, deadline)
        sys.exit(pytest.main([*_PYTEST, *map(str, files)], [trial]))


if __name__ == "__main__":
    main()
