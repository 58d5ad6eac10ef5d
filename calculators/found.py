"""The calculators that are on disk. The browser has no folder to look in, so the build sends it the finished list."""

from pathlib import Path

_MODULES = sorted(Path(__file__).parent.glob("*.py"))
FOUND = tuple(path.stem.replace("_", "-") for path in _MODULES if "\nCALCULATOR = " in path.read_text("utf-8"))
