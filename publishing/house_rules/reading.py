"""From the bytes of a file, as any editor may have saved them, to TOML tables."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

import webencodings

from publishing.errors import BuildError

MOST_BYTES = 200_000
_CAUSES = {
    r"=\s*[“”„‘’«»]|^[“”„‘’«»]|[“”»]$": 'it has curly quotes. Retype them as straight ones ("), in a plain text editor',
    r"=\s*[−–—]": "it has a long dash or a typeset minus. Retype it as a plain hyphen (-)",
    "[\u00a0\u202f\u200b]": "it has a no-break or invisible space. Retype the spaces",
    r"=\s*[0-9]+\s*%": "a number takes no % sign",
    r"=\s*\[(.*,)?\s*[A-Za-z“‘]": 'each word in a list needs straight quotes, as in ["one", "two"]',
    r"=\s*\[": 'a list is in square brackets, with commas between its parts, as in ["one", "two"]',
    r"=\s*[+-]?(?=\w*[0-9])[0-9]*[OoIl][0-9OoIl]*\s*(#|$)": "a number has a letter in place of a 0 or a 1",
    r"=\s*[+-]?[0-9]+ ?(?!d[0-9])[A-Za-z]": "a number takes no letters or words after it",
    r"(?i)=\s*(true|false)\b": "true and false are written in lower case",
    r"(?i)=\s*(yes|no|on|off)$": "write true or false",
    r"=$": "its value is missing",
    r"=\s*[+-]?0[0-9]": "a number takes no zero in front",
    r"=\s*\".*\\": "a backslash in quotes has to be doubled",
    r"=\s*(\".*\".*\"|'.*'.*')": 'text with a quote inside it takes three quotes (""") at each end',
    r"^[^=]*$": "a key and its value have = between them",
    r"^\w+[ –—−]\w[^=]*=": "the words of a key are joined by a plain hyphen (-) or by _",
    r"^\s*[0-9]+\+|\.[0-9]+\+": "a key with a plus needs quotes",
    r"=\s*([A-Za-z]|[0-9]+[/d])": "words, dice and fractions need straight quotes",
}
_LEFT_OPEN = ("Illegal character '\\n'", "Found invalid character '\\n'")
"""The parser's messages for a line that ends within quotes."""
_HOW_TO_QUOTE = 'its closing quote is missing. Text over several lines takes three quotes (""") at each end'
_HOW_TO_HEAD = "a heading has a line to itself, in square brackets, with dots between its parts and no spaces"
_HOW_TO_WRITE = "a line is one key and one value, with no comma or other mark after it"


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
    """Return the tables and no faults, or else no tables and a sentence on the first line that is not TOML."""
    try:
        # With no further single quote to find, the parser would not say which line had left one open.
        return tomllib.loads(f"{text}\n# '"), []
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).partition(" (at ")
    except (RecursionError, ValueError):
        return {}, ["a value is far too long or too deeply nested."]
    if not (found := re.match(r"line ([0-9]+)", place)):
        return {}, ["a quote or bracket is left open."]
    line = [*text.split("\n"), ""][int(found[1]) - 1].strip(" \t")
    return {}, [f"{_cause(line, reason)}."]


def _cause(line: str, reason: str) -> str:
    if reason.startswith(("Cannot declare", "Cannot overwrite", "Duplicate")):
        return f"{line[:60]!r} is in the file twice. Give each heading and each key once"
    if line.startswith(("[", "(")) or re.fullmatch(r"\w+(\.\S+)*[\]:]?", line):
        return _HOW_TO_HEAD
    if reason in _LEFT_OPEN and not line.endswith(("”", "“")):
        return _HOW_TO_QUOTE
    if reason.startswith("Expected newline") and line.partition("#")[0].rstrip().endswith((",", ";", ".")):
        return _HOW_TO_WRITE
    usual = f"it cannot be read ({reason}). In this file a line is one key and one value"
    return next((cause for pattern, cause in _CAUSES.items() if re.search(pattern, line)), usual)
