"""What an answer rests on besides the house rules as written."""

from calculators.rules.book import Rulebook, Rules
from calculators.text import figure
from calculators.views.answer import Facts, Line, Sum

_BARE_HANDS = "weapons.bare-hands."


def anchor(key: str) -> str:
    return key.replace("_", "-")


def describe(path: str) -> str:
    """Return a rule's path in words, such as `Classic › sap › per point`."""
    return path.replace("_", " ").replace(".", " › ").capitalize()


def written(value: object) -> str:
    """Return a rule value as the site shows it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(written, value)) or "none"
    if isinstance(value, dict):
        return " ".join(f"{key} {written(each)}" for key, each in value.items())
    return figure(value) if isinstance(value, int) else str(value)


def citation(book: Rulebook, section: str, key: str) -> Line:
    """Return the title of one of the `rulings` or `published` facts, linked to its entry."""
    if section == "rulings":
        return Line(book.names("ruling")[key], link=f"rulings#{anchor(key)}", origin="ruling")
    return Line(book.find(f"published.{key}.title"), link=f"published#{anchor(key)}", origin="published")


def origin(book: Rulebook, path: str) -> str:
    """Return where a rule comes from: `published`, `ruling`, or blank for a house rule or no rule at all."""
    section = _path_to_cite(book, path).partition(".")[0]
    if path.startswith(_BARE_HANDS):
        return "ruling"
    if section in ("weapons", "powers"):
        return "" if path in book.originals else "published"
    return {"rulings": "ruling", "published": "published"}.get(section, "")


def sources(rules: Rules) -> list[Facts | Sum]:
    """Return the DM's changes, the rulings and the published facts that a calculation consulted."""
    book = rules.book
    changes = [_change(book, path) for path in rules.consulted if path in book.originals]
    cited = dict.fromkeys(line for path in rules.consulted if (line := _source_of(book, path)))
    blocks = (
        Facts("Changed at this table", changes),
        Sum("Rulings and published facts used", sorted(cited, key=lambda line: line.origin != "ruling")),
    )
    return [block for block in blocks if block.lines]


def _path_to_cite(book: Rulebook, path: str) -> str:
    """Return the path to cite for a rule, which is usually its own.

    What a condition takes away is credited to the source of its row, unless the DM has changed it.
    """
    if path.startswith("conditions.") and path.endswith(".loses") and path not in book.originals:
        return str(book.find(path.removesuffix(".loses")).get("source", path))
    return path


def _change(book: Rulebook, path: str) -> Line:
    original = book.originals[path]
    was = "added by the DM" if original is None else f"normally {written(original)}"
    return Line(describe(path), f"{written(book.find(path))} ({was})", "house-rules")


def _source_of(book: Rulebook, path: str) -> Line | None:
    section, key, *_ = _path_to_cite(book, path).split(".")
    if section == "weapons" and path not in book.originals:
        section, key = ("rulings", "bare_hands") if path.startswith(_BARE_HANDS) else ("published", "weapons")
    return citation(book, section, key) if section in ("rulings", "published") else None
