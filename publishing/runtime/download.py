"""Pyodide's npm package, fetched by npm and checked against a pinned hash."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from publishing.errors import BuildError
from publishing.files import Files
from publishing.runtime.cache import cached

VERSION = "0.29.5"
SHA512 = "TkYrUv9m8QmfImADKRmpwZulL48E0uUaBSO+dvRQKyAJc0qh9gu7jn8btyHPh3NZm1r2IH2YrJhIr7Q2B9urAw=="
_TARBALL = f"pyodide-{VERSION}.tgz"
# Left to itself, npm waits over a minute before it says that there is no connection.
_NPM_PACK = ("pack", f"pyodide@{VERSION}", "--loglevel=error", "--fetch-retry-mintimeout=500", "--fetch-retry-factor=2")


def pyodide_package() -> Files:
    """The files of Pyodide as shipped."""
    with tarfile.open(fileobj=io.BytesIO(cached(_TARBALL, _download, _genuine))) as tarball:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in tarball
            if (file := tarball.extractfile(member))
        }


def _genuine(tarball: bytes) -> bool:
    return base64.b64encode(hashlib.sha512(tarball).digest()).decode() == SHA512


def _download() -> bytes:
    print(f"Downloading Pyodide {VERSION}.", file=sys.stderr, flush=True)
    try:
        tarball = _with_npm()
    except BuildError as error:
        # The manual offers this variable in place of npm, and it may name a mirror that holds only the file.
        if not (registry := os.environ.get("npm_config_registry") or os.environ.get("NPM_CONFIG_REGISTRY")):  # noqa: SIM112
            raise
        try:
            with urlopen(f"{registry.rstrip('/')}/pyodide/-/{_TARBALL}", timeout=60) as response:
                tarball = response.read()
        except (OSError, HTTPException, ValueError) as failure:
            raise (error if shutil.which("npm") else _failed(str(failure))) from None
    if not _genuine(tarball):
        raise BuildError(f"The download of Pyodide {VERSION} does not match its pinned hash, so it was not used.")
    return tarball


def _with_npm() -> bytes:
    """So that npm's own registry, login, proxy and certificates apply."""
    if not (npm := shutil.which("npm")):
        raise BuildError("Pyodide comes from the npm registry: install Node.js, or set NPM_CONFIG_REGISTRY.")
    with tempfile.TemporaryDirectory() as folder:
        run = subprocess.run([npm, *_NPM_PACK, "--pack-destination", folder], capture_output=True, text=True)
        if run.returncode:
            raise _failed("; ".join(run.stderr.splitlines()[:2]))
        return Path(folder, _TARBALL).read_bytes()


def _failed(reason: str) -> BuildError:
    return BuildError(f"Could not download Pyodide ({reason}). Check the connection, and npm's registry and login.")
