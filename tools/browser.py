"""Finding a Chromium, or installing one when run as `python -m tools.browser`."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Playwright, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def find_chromium(playwright: Playwright) -> str | None:
    """Return the path of the Chromium on PATH, or else of Playwright's own, or None if there is neither."""
    paths = [*map(shutil.which, _NAMES), playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).exists()), None)


def launch(playwright: Playwright, bare: bool = False, flags: Sequence[str] = ()) -> Browser:
    """Launch Chromium.

    `bare` prefers its headless shell, which has no browser around its pages and opens one sooner.
    """
    if not (path := (bare and shutil.which("chromium-headless-shell")) or find_chromium(playwright)):
        raise SystemExit("No Chromium found. Run: uv run python -m tools.browser")
    return playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])


def _install_from_playwright() -> bool:
    command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    return subprocess.run(command, capture_output=True).returncode == 0


def _install_from_the_system() -> bool:
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    commands = (["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "chromium"])
    settings = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return all(subprocess.run(command, env=settings, stdout=subprocess.DEVNULL).returncode == 0 for command in commands)


def main() -> None:
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
    print("Installing Chromium for the tests.", flush=True)
    if not (_install_from_playwright() or _install_from_the_system()):
        raise SystemExit("The tests need Chromium, and it could not be installed. Install it and put it on PATH.")


if __name__ == "__main__":
    main()
