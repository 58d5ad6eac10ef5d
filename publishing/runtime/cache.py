"""Downloads and compiled archives, kept between builds in `AC_ZERO_CACHE` or the platform's usual place."""

import os
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path


def cached(name: str, make: Callable[[], bytes], sound: Callable[[bytes], bool]) -> bytes:
    """Return a cached file's contents, making it afresh if it is missing or fails the check `sound`."""
    path = Path(os.environ.get("AC_ZERO_CACHE") or user_cache_path("ac-zero", appauthor=False), name)
    if path.is_file() and sound(content := path.read_bytes()):
        return content
    content = make()
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renamed into place, so that a build running beside this one never reads half a file.
    partial = path.with_name(f"{name}.{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(path)
    return content
