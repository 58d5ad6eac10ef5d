"""The manual's guide to adding a calculator, followed to the letter in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from calculators.views.catalogue import names
from publishing.files import SOURCE

GUIDE = (SOURCE / "docs/manual/adding-a-calculator.md").read_text("utf-8")
STEPS = re.findall(r"(?s)\n## (?:[0-9]\.|A condition).*?`([\w/]+\.\w+)`.*?```\w+\n(.*?)```", GUIDE)
"""Each file, with what is added to it."""
CHECK = """
from fractions import Fraction
from calculators import calculate
from publishing.house_rules.loading import load_house_rules
from publishing.pages import render_pages
from tests.asking import ask, rendered, values
from tests.rules import test_kick
from tests.rules.dm import Dm, card

[test() for name, test in vars(test_kick).items() if name.startswith("test_")]
assert ask("kick", "level=7&target_ac=5&roll=11&then=16").headline == "Knocked down"
assert '<a href="kick/">Kick (−2)</a>' in rendered(ask("kick"))
assert values("kick", "is_dazzled=1")["need"] == "14"
assert values("initiative", "manoeuvre=kick&roll=5")["segment"] == "6"

you, foe = card("You", "level=7&hp=40"), card("Foe", "hp=9&dex=18&worn=chain-mail&shield=medium&camp=foe")
page, options = (calculate(name, {"facing": "rear"}, you=you, foe=foe) for name in ("kick", "options"))
dm = Dm().brings(you, foe).taps("announce {You} kick").rolls(You=1, Foe=9).taps("aim {Foe}", "circumstance facing rear")
assert page.values["need"] == dm.needs == 9
assert page.values["chance"] == options.values["kick"] == Fraction(12, 25) and "48%" in dm.text
assert "The foe falls prone. Initiative +1." in rendered(options)
assert dm.taps("throw 9", "throw 1")["Foe"].has("prone")

pages = render_pages(load_house_rules(None), "")
assert b'name="target_dex_adjustment"' in pages["rules/kick.md"] and b"Dazzled" in pages["rules/conditions.md"]
assert b'<option value="kick">Kick' in pages["rules/initiative.md"]
"""


def follow_the_guide(folder):
    for name, text in STEPS:
        path = folder / name
        before = path.read_text("utf-8") if path.exists() else ""
        if name.endswith("catalogue.py"):
            before, text = before.replace("\nATTACKS = (", f"\n{text}ATTACKS = (KICK,"), ""
        path.write_text(before + text, "utf-8")


@pytest.mark.skipif("kick" in names(), reason="The guide has been followed here already.")
def test_the_kick_has_the_same_numbers_on_its_page_on_what_to_try_and_in_the_fight(tmp_path):
    assert len(STEPS) == 5 + 1
    for folder in ("calculators", "publishing", "docs", "tests"):
        shutil.copytree(SOURCE / folder, tmp_path / folder)
    shutil.copy(SOURCE / "mkdocs.yml", tmp_path)
    follow_the_guide(tmp_path)
    settings = os.environ | {"PYTHONUTF8": "1"}
    run = subprocess.run([sys.executable, "-c", CHECK], cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
