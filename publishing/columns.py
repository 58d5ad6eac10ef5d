"""A check of the project's own rows of rule data, in which a misspelt column would otherwise do nothing."""

from calculators.game.conditions import LOSSES, MOMENTS, SHORTHAND, TESTS, WAYS_OUT, ConditionRule
from calculators.game.modifiers import FIGURES, every_test
from calculators.game.powers import POWER_COLUMNS, Extra
from calculators.rules.book import Rulebook
from calculators.text import listed
from publishing.errors import BuildError


def check_columns(book: Rulebook) -> None:
    """Raise a `BuildError` that names each column that no rule reads, and each reference to an unknown name."""
    conditions = book.find("conditions")
    weapons = book.find("weapons").values()
    known = {
        "conditions": {*ConditionRule._fields, *SHORTHAND},
        "powers": set(POWER_COLUMNS),
        "weapons": set.intersection(*map(set, weapons)),
    }
    mistakes = [
        f"{table}.{key}.{column}"
        for table in known
        for key, row in book.find(table).items()
        for column in row.keys() - known[table]
    ]
    names = {
        "loses": LOSSES,
        "cancels": conditions,
        "ends": conditions,
        "leaves": conditions,
        "like": conditions,
        "spell": book.find("powers"),
        "ends_on": MOMENTS,
        "out": WAYS_OUT,
    }
    for key, row in conditions.items():
        for column in row.keys() & names:
            given = [row[column]] if isinstance(row[column], str) else row[column]
            mistakes += [f"conditions.{key}.{column}: {each}" for each in given if each not in names[column]]
        for each in row.get("modifiers", ()):
            mistakes += [
                f"conditions.{key}.modifiers: {column}" for column in each.keys() - {"to", "by", "only_in", *TESTS}
            ]
            tests = {each[test] for test in TESTS if test in each} - {*every_test(book)}
            mistakes += [f"conditions.{key}.modifiers: {test}" for test in tests]
            mistakes += [f"conditions.{key}.modifiers: {each.get('to')}"] if each.get("to") not in FIGURES else []
        gives = {each.get("gives", key) for each in row.get("each_round", ())}
        mistakes += [f"conditions.{key}.each_round: {each}" for each in gives - conditions.keys()]
    for key, row in book.find("powers").items():
        extras = row.get("also", ())
        mistakes += [f"powers.{key}.also: {column}" for each in extras for column in each.keys() - {*Extra._fields}]
    if mistakes:
        raise BuildError(f"The rule data has names that nothing reads: {listed(sorted(mistakes), 'and')}.")
