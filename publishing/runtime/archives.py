"""Zips of Python, compiled for Pyodide where this Python can do that."""

import gzip
import io
import os
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from publishing.errors import BuildError
from publishing.files import Files, fingerprint
from publishing.runtime.cache import cached


def can_compile() -> bool:
    """Return whether this Python can compile for Pyodide. Compiled Python runs only on the version that made it."""
    return sys.version_info[:2] == (3, 13) and find_spec("pyodide_build") is not None


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """Return a zip of the files. The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method, compresslevel=9)
    return buffer.getvalue()


def importable(sources: Mapping[str, bytes]) -> bytes:
    """Return a zip to put on Pyodide's path. Docstrings and assertions are left out of it."""
    if not can_compile():
        return zipped(sources)
    return cached(f"lean-2-{fingerprint(sources)}.zip", lambda: _compile(sources), _is_intact)


def packed_whole(archive: bytes) -> bytes:
    """Return a zip that is compressed as one, for the browser to unpack. That is far smaller than file by file."""
    return gzip.compress(zipped(unzipped(archive), zipfile.ZIP_STORED), mtime=0)


def _is_intact(archive: bytes) -> bool:
    try:
        return bool(unzipped(archive))
    except (zipfile.BadZipFile, zlib.error):
        return False


def _compile(sources: Mapping[str, bytes]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "python.zip")
        archive.write_bytes(zipped(sources))
        command = [sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", archive.name]
        settings = {"PYTHONOPTIMIZE": "2", "SOURCE_DATE_EPOCH": "315532800", "PYTHONHASHSEED": "0"}
        # Column numbers for tracebacks would be an eighth of the download.
        settings["PYTHONNODEBUGRANGES"] = "1"
        run = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True, text=True)
        if run.returncode:
            raise BuildError(f"pyodide py-compile failed:\n{run.stderr}")
        return zipped(unzipped(archive.read_bytes()))
