"""A slip in the project's own rule data stops the build, where it would otherwise do nothing."""

from copy import deepcopy

import pytest

from calculators.rules.book import Rulebook
from calculators.rules.files import standard_book
from publishing.errors import BuildError
from publishing.house_rules.loading import load_house_rules
from publishing.pages import render_pages


@pytest.mark.parametrize(
    ("table", "row", "cells", "named"),
    [
        ("conditions", "prone", {"to_hti": -4}, "conditions.prone.to_hti"),
        ("conditions", "stunned", {"loses": ["actions", "spel"]}, "conditions.stunned.loses: spel"),
        ("conditions", "hasted", {"cancels": ["slow"]}, "conditions.hasted.cancels: slow"),
        ("conditions", "prone", {"ends": ["riding"]}, "conditions.prone.ends: riding"),
        ("conditions", "dying", {"leaves": "floored"}, "conditions.dying.leaves: floored"),
        ("conditions", "stunned", {"like": "floored"}, "conditions.stunned.like: floored"),
        ("conditions", "blessed", {"spell": "blessing"}, "conditions.blessed.spell: blessing"),
        ("conditions", "stuck", {"modifiers": [{"to": "save", "by": 1}]}, "conditions.stuck.modifiers: save"),
        ("conditions", "stuck", {"modifiers": [{"to": "ac", "by": 1, "vs": "evil"}]}, "conditions.stuck.modifiers: vs"),
        ("powers", "fireball", {"halve": True}, "powers.fireball.halve"),
        ("weapons", "halberd", {"pole_arm": True}, "weapons.halberd.pole_arm"),
    ],
)
def test_a_misspelling_fails_the_build_and_is_named(monkeypatch, table, row, cells, named):
    data = deepcopy(standard_book().data)
    data[table][row] |= cells
    monkeypatch.setattr("publishing.pages.standard_book", lambda: Rulebook(data))
    with pytest.raises(BuildError, match="names that nothing reads") as error:
        render_pages(load_house_rules(None), "")
    assert named in str(error.value)
