"""What keeps a DM's fork publishing."""

import os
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

    def skips(passed, run=2, before="HEAD~1", gh_status=0):
        script = f'gh() {{ echo "{passed}"; return {gh_status}; }}; source "$0"'
        settings = os.environ | {"GITHUB_RUN_NUMBER": str(run), "BEFORE": before}
        command = ["bash", "-c", script, SOURCE / ".ci/only-house-rules"]
        return subprocess.run(command, cwd=tmp_path, env=settings).returncode == 0

    git("init")
    for name in ("README.md", "code.py", "house-rules.toml"):
        (tmp_path / name).write_text(name)
        git("add", ".")
        git("commit", "-m", name)
    assert [skips(passed) for passed in ("HEAD~1", "HEAD~2", "HEAD", "0" * 40)] == [True, False, False, False]
    assert not skips(""), "no run has passed"
    assert not skips("HEAD~1", gh_status=1), "GitHub could not be asked"
    assert [skips("", run=1, before=before) for before in ("HEAD~1", "HEAD~2", "0" * 40)] == [True, False, False]
