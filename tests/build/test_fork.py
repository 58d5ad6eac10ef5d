"""What keeps a DM's fork publishing."""

import re
import shutil
import subprocess
import tomllib
from importlib.metadata import distributions

import pytest

from publishing.files import SOURCE


def test_every_installed_package_is_pinned():
    project = tomllib.loads((SOURCE / "pyproject.toml").read_text("utf-8"))
    lines = [*project["project"]["dependencies"], *project["dependency-groups"]["dev"]]
    pinned = {line.partition(";")[0] for line in lines}
    installed = {f"{re.sub('[_.]', '-', each.name.lower())}=={each.version}" for each in distributions()}
    assert {each for each in installed - pinned if not each.startswith(("ac-zero==", "pip=="))} == set()


@pytest.mark.skipif(not (shutil.which("bash") and shutil.which("git")), reason="This test needs bash and git.")
def test_only_a_change_to_the_house_rules_alone_skips_the_tests(tmp_path):
    def git(*words):
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
        subprocess.run(["git", *author, *words], cwd=tmp_path, check=True, capture_output=True)

    def skips(since):
        return subprocess.run(["bash", SOURCE / ".ci/only-house-rules", since], cwd=tmp_path).returncode == 0

    git("init")
    for name in ("README.md", "code.py", "house-rules.toml"):
        (tmp_path / name).write_text(name)
        git("add", ".")
        git("commit", "-m", name)
    assert [skips(since) for since in ("HEAD~1", "HEAD~2", "HEAD", "0" * 40, "")] == [True, False, False, False, False]
