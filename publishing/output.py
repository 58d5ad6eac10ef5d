"""Putting a finished site in its folder. Only files that an earlier build wrote there are ever removed."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from publishing.errors import BuildError
from publishing.files import Files, write_tree

MARKER = "ac-zero-site.json"
_NO_CONTENT = {".git", ".DS_Store", "Thumbs.db", "desktop.ini"}
"""The names to ignore in deciding whether a folder is empty."""


def marker(names: Iterable[str]) -> bytes:
    return json.dumps({"generator": "ac-zero", "files": sorted(names)}, indent=0).encode()


def earlier_files(out: Path) -> list[Path]:
    """Return the files that the last build put in `out`, or raise `BuildError` if the folder holds something else."""
    if not out.exists() or (out.is_dir() and {path.name for path in out.iterdir()} <= _NO_CONTENT):
        return []
    try:
        paths = [out / name for name in json.loads((out / MARKER).read_bytes())["files"]]
    except (OSError, ValueError, LookupError, TypeError):
        raise BuildError(
            f"{out} is not an AC Zero site, so it was left alone. Give --out a new or empty folder."
        ) from None
    return [path for path in paths if path.resolve().is_relative_to(out.resolve())]


def publish(site: Files, out: Path) -> None:
    stale = set(earlier_files(out)) - {out / name for name in site}
    # The marker goes first, so that a build which is cut short can be run again.
    write_tree(out, {MARKER: marker(site)} | {name: content for name, content in site.items() if name != MARKER})
    for path in stale:
        path.unlink(missing_ok=True)
        # This stops at the first folder that is not empty, so it never removes `out`.
        with suppress(OSError):
            os.removedirs(path.parent)
