"""Finding each faulty line of a file, and the line to write instead. A guess is offered only once it passes."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from calculators.text import listed
from publishing.house_rules import advice
from publishing.house_rules.keys import as_toml
from publishing.house_rules.statements import Block, Statement, blocks

_MOST_FAULTS = 30
_TWICE = "this is in the file twice."


class Faults(NamedTuple):
    of_lines: list[str]
    of_the_whole: list[str]
    """The faults of no single line, such as a gap between rows, which other lines may put right."""


def proofread(text: str, check: Callable[[str], Faults]) -> list[str]:
    """Return a sentence for each faulty line, then for whatever would still be wrong with those corrected."""
    reader = _Proofreader(check, "tactics" if re.search(r"(?im)^\s*default.rules\W+tactics", text) else "classic")
    for block in blocks(text):
        reader.read(block)
    left = check(
        "\n".join(line for path, lines in reader.mended.items() for line in [_heading_line(path), *lines.values()])
    )
    # A line that has been passed over would seem to be missing too.
    return (reader.said + left.of_lines + ([] if reader.passed_over else left.of_the_whole))[:_MOST_FAULTS]


def _heading_line(path: str) -> str:
    return f"[{as_toml(path)}]" if path else ""


class _Proofreader:
    def __init__(self, check: Callable[[str], Faults], rule_set: str) -> None:
        self._check, self._rule_set = check, rule_set
        self._seen_headings: set[str] = set()
        self.mended: dict[str, dict[str, str]] = {"": {}}
        """The corrected file: under each heading, the line for each key."""
        self.said: list[str] = []
        self.passed_over = False

    def read(self, block: Block) -> None:
        beside = {advice.path_of(key): value for key, value in map(Statement.key_and_value, block.entries) if key}
        path = self._heading(block.heading, list(beside)) if block.heading and not self._is_full() else ""
        if path is None:
            return
        again = path in self._seen_headings
        self._seen_headings.add(path)
        self.mended.setdefault(path, {})
        sound = not self._is_full() and not self._fault(path, "\n".join(each.text for each in block.entries))
        for statement in block.entries:
            if not self._is_full():
                self._entry(statement, path, beside, "" if sound else self._fault(path, statement.text), again)

    def _is_full(self) -> bool:
        self.passed_over |= len(self.said) >= _MOST_FAULTS
        return len(self.said) >= _MOST_FAULTS

    def _fault(self, path: str, lines: str) -> str:
        return next(iter(self._check(f"{_heading_line(path)}\n{lines}").of_lines), "")

    def _report(self, statement: Statement, fault: str, correction: str = "") -> None:
        first, last, text = statement
        fault = re.sub(r"(?<=no such key\.) Expected [^.]*\.", "", fault) if correction else fault
        where = f"line {first}" if first == last else f"lines {first} to {last}"
        where, names_a_key = f"{where}, {text[:60]!r}", re.match(r"\S+: ", fault)
        sentence = f"{fault} See {where}." if names_a_key else f"{where}: {fault}"
        self.said.append(f"{sentence} {correction}".rstrip())
        self.passed_over |= not correction

    def _heading(self, heading: Statement, keys: list[str]) -> str | None:
        """Return the path of the table that a heading means, or None if there is no telling. Report any fault in it."""
        written = re.split(r"[\]#]", heading.text)[0].strip("()")
        path, alone = advice.path_of(written), self._check(heading.text)
        fault = next(iter(alone.of_lines), "")
        guesses = (each for each in advice.headings(written, keys, self._rule_set) if not self._fault(each, ""))
        if fault:
            if (path := next(guesses, "")) == "" or re.search(r"\][^#]*=", heading.text):
                self._report(heading, fault)
                return None
        elif alone.of_the_whole and "name" not in keys and (meant := next(guesses, path)) != path:
            # A new weapon or row that is unfinished may be a standard one by another name.
            fault, path = f"{path}: there is no such {'weapon' if path.startswith('weapons') else 'row'}.", meant
        if path in self._seen_headings:
            self._report(heading, fault or _TWICE, "Delete it.")
        elif fault:
            self._report(heading, fault + self._rule_set_note(path, written), f"Write: {_heading_line(path)}")
        return path

    def _rule_set_note(self, path: str, written: str) -> str:
        """Return a sentence that says which rule set a guess chose, or blank if it did not have to choose."""
        ours, _, table = path.partition(".")
        other = {"classic": "tactics", "tactics": "classic"}.get(ours)
        chosen = (
            other
            and table
            and not re.search("(?i)classic|tactics", written)
            and not self._fault(f"{other}.{table}", "")
        )
        return f" This is taken to be for {ours.capitalize()}; the other set has its own {table}." if chosen else ""

    def _entry(self, statement: Statement, path: str, beside: dict[str, str], fault: str, again: bool) -> None:
        key, value = statement.key_and_value()
        if fault and not key:
            self._report(
                statement,
                "this is no heading, and no key with a value. It is taken to be a remark.",
                f"Write: # {statement.text}",
            )
            return
        found = (path, advice.path_of(key), statement.text)
        if fault and not (found := next(self._passing_guesses(path, key, value, beside), ("", "", "")))[2]:
            homes = [] if advice.is_known(f"{path}.{key}") else advice.homes(advice.path_of(key))
            hint = f" It belongs under a heading such as {listed([*map(_heading_line, homes[:3])])}." if homes else ""
            self._report(statement, fault + hint)
            return
        home, key, line = found
        if home != path and any(each.startswith(f"{home}.") for each in self.mended[""]):
            # TOML allows no heading for a table that dotted keys have begun.
            home, key, line = "", f"{home}.{key}", f"{as_toml(home)}.{line}"
        if key in self.mended.setdefault(home, {}):
            self._report(statement, _TWICE, "Delete it.")
            return
        self.mended[home][key] = line
        if home != path or again:
            to = (
                f"under the heading {_heading_line(home)} (at the end, if that is new)"
                if home
                else "to the top of the file"
            )
            fault = fault + self._rule_set_note(home, path) if fault else "its heading is in the file twice."
            self._report(statement, fault, f"Move it {to} as: {line}")
        elif fault:
            self._report(statement, fault, f"Write: {line}")

    def _passing_guesses(
        self, path: str, written: str, value: str, beside: dict[str, str]
    ) -> Iterator[tuple[str, str, str]]:
        """Yield the heading, key and line of each guess that passes the check."""
        for home, key in advice.places(path, written, beside, self._rule_set):
            whole = f"{home}.{key}".lstrip(".")
            for each in advice.values(whole, value):
                if not self._fault(home, line := advice.entry(key, each)):
                    yield home, key, line
            # The key is right, so a guess at another would change a rule that the DM did not name.
            if advice.is_known(whole):
                return
