"""Packed files for the browser. Python is compiled for Pyodide where this Python can do that."""

import io
import lzma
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


def packed(content: bytes) -> bytes:
    """Return a file in xz, for the browser to unpack. That is a quarter smaller than a host's gzip."""
    # The browser's unpacker knows only this check, and takes as much memory as the dictionary is large.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": max(min(len(content), 8 << 20), 4096), "pb": 0}]
    return lzma.compress(content, check=lzma.CHECK_CRC32, filters=filters)


def packed_code(sources: Mapping[str, bytes]) -> bytes:
    """Return a zip to put on Pyodide's path, packed as a whole. That is far smaller than file by file."""

    def make() -> bytes:
        return packed(zipped(_compiled(sources) if can_compile() else sources, zipfile.ZIP_STORED))

    return cached(f"code-{can_compile():d}-{fingerprint(sources)}.zip.xz", make, is_sound_xz)


def is_sound_xz(archive: bytes) -> bool:
    try:
        return bool(lzma.decompress(archive))
    except lzma.LZMAError:
        return False


def is_sound_zip(archive: bytes) -> bool:
    try:
        return bool(unzipped(archive))
    except (zipfile.BadZipFile, zlib.error):
        return False


def _compiled(sources: Mapping[str, bytes]) -> Files:
    """Return the sources compiled, with no docstrings or assertions."""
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
        return unzipped(archive.read_bytes())
