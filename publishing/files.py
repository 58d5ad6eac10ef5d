"""Where the site's sources are, and how its files are read, named and written."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries docs/ and mkdocs.yml inside the package; a checkout has them beside it.
SOURCE = PACKAGE / "source" if (PACKAGE / "source").is_dir() else PACKAGE.parent

Files = dict[str, bytes]
"""The contents of some files, by relative path with forward slashes."""


def read_tree(folder: Path, pattern: str = "*") -> Files:
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob(pattern) if path.is_file()}
    return {name: found[name].read_bytes() for name in sorted(found) if not found[name].name.startswith(".")}


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def under(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def fingerprint(files: Mapping[str, bytes]) -> str:
    """Return a short hash of these files. A file with that in its name can be cached for ever."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:10]
