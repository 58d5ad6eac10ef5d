"""The package, installed away from the checkout, and the site that it builds there."""

import lzma
import os
import shutil
import subprocess
import sys

import pytest

from publishing.files import SOURCE, read_tree
from publishing.runtime.archives import unzipped
from tests.browser.visit import uses_every_part

UV = os.environ.get("UV") or shutil.which("uv")
SETTINGS = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, env=SETTINGS, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """The working tree as a wheel and as a git URL."""
    if not UV or not shutil.which("git"):
        lacking("uv and git")
    folder = tmp_path_factory.mktemp("package")
    for name in ("calculators", "publishing", "docs"):
        shutil.copytree(SOURCE / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", "mkdocs.yml", ".gitignore"):
        shutil.copy(SOURCE / name, folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), (*author, "commit", "-m", "Package")):
        run(folder, "git", *command)
    run(folder, UV, "build")
    return {"wheel": next(folder.glob("dist/*.whl")), "git": f"git+{folder.as_uri()}"}


@pytest.mark.parametrize(("python", "source"), [("3.11", "wheel"), ("3.13", "git")])
def test_it_builds_a_working_site_from_any_folder(tmp_path, site, sources, new_player, host, python, source):
    # The one that runs the tests may be known only to the checkout, through pyenv.
    wanted = sys.executable if sys.version.startswith(python) else python
    if subprocess.run([UV, "venv", "--quiet", "--python", wanted, "env"], cwd=tmp_path, env=SETTINGS).returncode:
        lacking(f"Python {python}")
    run(tmp_path, UV, "pip", "install", "--python", "env", sources[source])
    command = shutil.which("ac-zero", path=os.pathsep.join(str(tmp_path / "env" / name) for name in ("bin", "Scripts")))
    table = tmp_path / "Zoë's table"
    table.mkdir()
    (table / "house-rules.toml").write_text("classic.sap.cap = 45")

    built = run(table, command, "build")
    assert ("left uncompiled" in built.stderr) == (python == "3.11")
    assert read_tree(table / "site", "*.html").keys() == read_tree(site, "*.html").keys()
    assert "45% <small>(normally 60%)" in (table / "site/rules/sap/index.html").read_text("utf-8")
    assert {path.name for path in table.iterdir()} == {"house-rules.toml", "site"}
    library = unzipped(lzma.decompress(next(table.rglob("python_stdlib.zip.xz")).read_bytes()))
    assert ("json/__init__.py" in library) == (python == "3.11")

    host.sites["ac-zero"] = table / "site"
    uses_every_part(new_player(first_visit=True))
