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
from publishing.house_rules.loading import load_house_rules
from publishing.pages import render_pages
from tests.asking import ask, rendered, values
from tests.rules import test_kick

[test() for name, test in vars(test_kick).items() if name.startswith("test_")]
assert ask("kick", "level=7&target_ac=5&roll=11&then=16").headline == "Knocked down"
assert '<a href="kick/">Kick (−2)</a>' in rendered(ask("kick"))
assert values("kick", "is_dazzled=1")["need"] == "14"
pages = render_pages(load_house_rules(None), "")
assert b'data-calculator="kick"' in pages["rules/kick.md"] and b"Dazzled" in pages["rules/conditions.md"]
"""


@pytest.mark.skipif("kick" in names(), reason="The guide has been followed here already.")
def test_five_files_make_a_calculator_and_one_row_a_condition(tmp_path):
    assert len(STEPS) == 5 + 1
    for folder in ("calculators", "publishing", "docs", "tests"):
        shutil.copytree(SOURCE / folder, tmp_path / folder)
    shutil.copy(SOURCE / "mkdocs.yml", tmp_path)
    for name, text in STEPS:
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(text)
    settings = os.environ | {"PYTHONUTF8": "1"}
    run = subprocess.run([sys.executable, "-c", CHECK], cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
