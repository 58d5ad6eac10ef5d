"""Every rule value is shown on a page. This holds that some rule reads it too, so that no page states one in vain."""

import ast
import re
from fnmatch import fnmatch

from calculators.rules.files import standard_book
from publishing.files import SOURCE
from publishing.house_rules.keys import SECTIONS, leaves

BOOK = standard_book()
ONLY_FOR_READING = {
    "There is no map, so the DM measures distances.": (
        *("published.ranges.*", "published.movement.feet", "published.movement.with_attack"),
        "published.movement.withdraw",
    ),
    "These help a DM to choose a figure for a card.": (*("published.morale.ratings.*", "published.morale.usual.*"),),
    "These happen outside a fight's rounds, or between its characters.": (
        *("published.drain.days", "published.dying.wakes_after", "published.turning.against_paladins"),
    ),
}
OPTIONS = {key for family, names in BOOK.find("names").items() if family != "aliases" for key in names}


def templates(module):
    """Yield each text in a module that may be the path of a value, with `*` for each part that is filled in."""
    cited = {
        id(text)
        for call in ast.walk(module)
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "cite"
        for text in ast.walk(call)
    }
    for node in ast.walk(module):
        if isinstance(node, ast.JoinedStr) and id(node) not in cited:
            yield "".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in cited:
            yield node.value


def is_read(path, texts, all_words):
    """A module reads a value if it names the value's table, and each key below that is a row or is named too.

    The column of a row may be named in any module.
    """
    keys, words = path.split("."), {word for text in texts for word in text.split(".") if re.search("[a-z]{2}", word)}
    patterns = [text for text in texts if "." in text and re.search("[a-z]", text) and " " not in text]
    if not any(fnmatch(".".join(keys[:depth]), each) for each in patterns for depth in range(2, len(keys) + 1)):
        return False
    return all(
        is_a_row(key) or any(fnmatch(key, word) for word in words) or (len(keys) > 3 and key in all_words)
        for key in keys[2:]
    )


def is_a_row(key):
    return key in OPTIONS or key in BOOK.find("conditions") or key[0].isdigit()


def unread(paths):
    sources = [ast.parse(file.read_text("utf-8")) for file in (SOURCE / "calculators").rglob("*.py")]
    modules = [set(templates(each)) for each in sources]
    for data in ("conditions", "monsters"):
        modules.append(
            set(re.findall(r'"([a-z_.-]+)"', (SOURCE / f"calculators/rules/{data}.toml").read_text("utf-8")))
        )
    # One row of a table stands for all.
    alike = {re.sub(r"\.[0-9][^.]*|(?<=^weapons)\.[^.]*", "", path): path for path in paths}
    all_words = {word for texts in modules for text in texts for word in text.split(".")}
    return {path for path in alike.values() if not any(is_read(path, texts, all_words) for texts in modules)}


def test_every_value_is_read_by_a_rule_or_is_only_for_reading():
    found = unread([path for section in SECTIONS for path, _ in leaves(BOOK.find(section), section)])
    patterns = [pattern for listed in ONLY_FOR_READING.values() for pattern in listed]
    assert {path for path in found if not any(fnmatch(path, pattern) for pattern in patterns)} == set()
    assert [pattern for pattern in patterns if not any(fnmatch(path, pattern) for path in found)] == []


def test_a_value_that_nothing_reads_would_be_found():
    invented = {"published.charge.stumble", "published.fatigue.rounds", "classic.sap.weight"}
    assert unread({*invented, "published.charge.ac", "classic.sap.cap"}) == invented
