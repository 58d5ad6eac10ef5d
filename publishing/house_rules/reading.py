"""From the bytes of a file, as any editor may have saved them, to TOML tables."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

import webencodings

from calculators.core.text import tidy
from publishing.errors import BuildError
from publishing.house_rules.keys import as_toml

MOST_BYTES = 200_000
_MOST_BAD_LINES = 20
_CAUSES = {
    r"=\s*[“”„‘’«»]|^[“”„‘’«»]|[“”»]$": 'it has curly quotes. Retype them as straight ones ("), in a plain text editor',
    r"=\s*[−–—]": "it has a long dash or a typeset minus. Retype it as a plain hyphen (-)",
    "[\u00a0\u202f\u200b]": "it has a no-break or invisible space. Retype the spaces",
    r"=\s*[0-9]+\s*%": "a number takes no % sign",
    r"(?i)=\s*(true|false)\b": "true and false are written in lower case",
    r"(?i)=\s*(yes|no|on|off)$": "write true or false",
    r"=$": "its value is missing",
    r"=\s*[+-]?0[0-9]": "a number takes no zero in front",
    r"=\s*\".*\\": "a backslash in quotes has to be doubled",
    r"=\s*(\".*\".*\"|'.*'.*')": 'text with a quote inside it takes three quotes (""") at each end',
    r"^\w+(\.\S+)+$": "a heading goes in square brackets, as in [classic.sap]",
    r"^[^=]*$": "if this is a remark, start the line with #",
    r"^\w+[ –—−]\w[^=]*=": "the words of a key are joined by a plain hyphen (-) or by _, as in normal-fire",
    r"^\s*[0-9]+\+|\.[0-9]+\+": 'a key with a plus needs quotes, as in "17+"',
    r"=\s*([A-Za-z]|[0-9]+[/d])": 'words, dice and fractions need straight quotes, as in "1d6"',
}
_LEFT_OPEN = ("Illegal character '\\n'", "Found invalid character '\\n'")
"""How the parser says that a line ended within quotes."""
_HOW_TO_QUOTE = (
    'its closing quote is missing. Write text on one line, as in sap = "No helmets.", '
    'or over several with three quotes (""") at each end'
)
_HOW_TO_WRITE = "a line is one key and one value, with no comma or other mark after it, as in cap = 40"


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BuildError(f"{path}: cannot be read ({error.strerror}).") from None
    if len(content) > MOST_BYTES:
        raise BuildError(f"{path}: larger than the limit of {MOST_BYTES // 1000} KB.")
    try:
        text = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise BuildError(f"{path}: its accents are not in UTF-8. Save it again, with UTF-8 as the encoding.") from None
    if "\0" in text or text.startswith("{\\rtf"):
        raise BuildError(f"{path}: not plain text. Save it as plain text, in UTF-8.")
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text).replace("\ufeff", ""))


def parse(text: str) -> tuple[dict[str, Any], list[str]]:
    """The tables, and a sentence for each line that is not TOML. Such lines are skipped, to find the rest."""
    lines = text.split("\n")
    mistakes: list[str] = []
    runs_on = 0
    while True:
        try:
            # With no further single quote to find, the parser would not say which line had left one open.
            return tomllib.loads("\n".join([*lines, "# '"])), mistakes
        except tomllib.TOMLDecodeError as error:
            reason, _, place = str(error).partition(" (at ")
        except (RecursionError, ValueError):
            return {}, [*mistakes, "a value is far too long or too deeply nested."]
        if not (found := re.match(r"line ([0-9]+)", place)):
            return {}, [*mistakes, f"at the end of the file: {reason.lower()}. Look for a quote or bracket left open."]
        number = int(found[1])
        line, lines[number - 1] = lines[number - 1].strip(" \t"), ""
        # The rest of a note whose first line has been reported.
        if runs_on and not any(lines[runs_on : number - 1]) and not re.match(r"\[|[\w.-]+\s*=", line):
            continue
        runs_on = number if reason in _LEFT_OPEN else 0
        mistakes.append(f"line {number}, {line[:60]!r}: {_cause(line, reason)}.")
        # Without its heading, the keys below would all be reported as unknown.
        if line.startswith("[") or len(mistakes) == _MOST_BAD_LINES:
            return {}, mistakes


def _cause(line: str, reason: str) -> str:
    if reason.startswith(("Cannot declare", "Cannot overwrite", "Duplicate")):
        return "this is in the file twice. Give each heading and each key once"
    if line.startswith("["):
        return _how_to_head(line)
    if reason in _LEFT_OPEN and not line.endswith(("”", "“")):
        return _HOW_TO_QUOTE
    if reason.startswith("Expected newline") and line.partition("#")[0].rstrip().endswith((",", ";", ".")):
        return _HOW_TO_WRITE
    usual = f"it cannot be read ({reason}). In this file {_HOW_TO_WRITE}"
    return next((cause for pattern, cause in _CAUSES.items() if re.search(pattern, line)), usual)


def _how_to_head(line: str) -> str:
    keys = tidy(re.sub("[\\[\"'“”‘’]", "", line.partition("]")[0])).split(".")
    mended = as_toml(".".join(re.sub("[ -]+", "-", key.strip()) for key in keys))
    return (
        "a heading has a line to itself, in square brackets, with plain hyphens (-) and no spaces. "
        f"A part with a plus needs quotes. Write it as [{mended}]"
    )
