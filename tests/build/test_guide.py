"""The manual's guide to adding a calculator, followed to the letter."""

import re
import sys
from fractions import Fraction
from types import ModuleType

from calculators.rules.book import Rulebook, Rules
from calculators.rules.files import standard_book
from calculators.words import effects, terms
from publishing.files import SOURCE

GUIDE = (SOURCE / "docs/manual/adding-a-calculator.md").read_text("utf-8")


def test_the_guides_kick_is_rolled_to_its_end(monkeypatch):
    names = ("calculators.game.manoeuvres.kick", "calculators.kick")
    for name, code in zip(names, re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL), strict=True):
        monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
        exec(code, vars(module))
    monkeypatch.setitem(terms._TERMS, "kick", ("Kick", "kick"))
    monkeypatch.setitem(effects._EFFECTS, "kick", "The foe falls prone.")
    data = standard_book().data
    book = Rulebook({**data, "classic": {**data["classic"], "kick": {"attack": -2}}})
    inputs = module.CALCULATOR.read({"level": "7", "target_ac": "5", "roll": "11", "then": "16"}, book)
    answer = module.CALCULATOR.explain(inputs, Rules(book, "classic"))
    assert (answer.headline, answer.values["chance"]) == ("Knocked down", Fraction(2, 5))
