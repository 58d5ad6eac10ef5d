"""Pyodide's npm package, fetched from the registry that npm is set to use and checked against a pinned hash."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
from http.client import HTTPException
from urllib.request import urlopen

from publishing.errors import BuildError
from publishing.files import Files
from publishing.runtime.cache import cached

VERSION = "0.29.5"
SHA512 = "TkYrUv9m8QmfImADKRmpwZulL48E0uUaBSO+dvRQKyAJc0qh9gu7jn8btyHPh3NZm1r2IH2YrJhIr7Q2B9urAw=="
_TARBALL = f"pyodide-{VERSION}.tgz"
_CHUNK = 1 << 20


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


def _registry() -> str:
    if registry := os.environ.get("npm_config_registry") or os.environ.get("NPM_CONFIG_REGISTRY"):  # noqa: SIM112
        return registry
    if not (npm := shutil.which("npm")):
        raise BuildError("Pyodide comes from the npm registry: install Node.js, or set NPM_CONFIG_REGISTRY.")
    return subprocess.run([npm, "config", "get", "registry"], capture_output=True, text=True).stdout.strip()


def _download() -> bytes:
    tarball = b""
    print(f"Downloading Pyodide {VERSION}:", end="", file=sys.stderr, flush=True)
    try:
        with urlopen(f"{_registry().rstrip('/')}/pyodide/-/{_TARBALL}", timeout=60) as response:
            size = int(response.headers.get("Content-Length", 0))
            while chunk := response.read(_CHUNK):
                tarball += chunk
                done = f"{len(tarball) / size:.0%}" if size else f"{len(tarball) / 1e6:.1f} MB"
                print(f" {done}", end="", file=sys.stderr, flush=True)
    except (OSError, HTTPException, ValueError) as error:
        raise BuildError(f"Could not download Pyodide from the npm registry ({error}). Check the connection.") from None
    finally:
        print(file=sys.stderr)
    if not _genuine(tarball):
        raise BuildError(f"The download of Pyodide {VERSION} does not match its pinned hash, so it was not used.")
    return tarball
