"""npm packages, fetched by npm and checked against a pinned hash."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from publishing.errors import BuildError
from publishing.files import Files
from publishing.runtime.cache import cached

# Left to itself, npm waits over a minute before it says that there is no connection.
_NPM_OPTIONS = ("--loglevel=error", "--fetch-retry-mintimeout=500", "--fetch-retry-factor=2")


@dataclass(frozen=True)
class Package:
    title: str
    version: str
    sha512: str

    @property
    def name(self) -> str:
        return self.title.lower()

    @property
    def file(self) -> str:
        return f"{self.name}-{self.version}.tgz"

    def is_genuine(self, tarball: bytes) -> bool:
        return base64.b64encode(hashlib.sha512(tarball).digest()).decode() == self.sha512


PYODIDE = Package(
    "Pyodide", "0.29.5", "TkYrUv9m8QmfImADKRmpwZulL48E0uUaBSO+dvRQKyAJc0qh9gu7jn8btyHPh3NZm1r2IH2YrJhIr7Q2B9urAw=="
)


def pyodide_package() -> Files:
    return unpacked(PYODIDE)


def tarball_of(package: Package) -> bytes:
    return cached(package.file, lambda: _download(package), package.is_genuine)


def unpacked(package: Package) -> Files:
    """Return a package's files as they were published."""
    with tarfile.open(fileobj=io.BytesIO(tarball_of(package))) as tarball:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in tarball
            if (file := tarball.extractfile(member))
        }


def _download(package: Package) -> bytes:
    print(f"Downloading {package.title} {package.version}.", file=sys.stderr, flush=True)
    try:
        tarball = _with_npm(package)
    except BuildError as error:
        # The manual offers this variable in place of npm, and it may name a mirror that holds only the file.
        if not (registry := os.environ.get("npm_config_registry") or os.environ.get("NPM_CONFIG_REGISTRY")):  # noqa: SIM112
            raise
        try:
            with urlopen(f"{registry.rstrip('/')}/{package.name}/-/{package.file}", timeout=60) as response:
                tarball = response.read()
        except (OSError, HTTPException, ValueError) as failure:
            raise (error if shutil.which("npm") else _failed(package, str(failure))) from None
    if not package.is_genuine(tarball):
        raise BuildError(f"The download of {package.file} does not match its pinned hash, so it was not used.")
    return tarball


def _with_npm(package: Package) -> bytes:
    """Download a package by running npm, so that npm's own registry, login, proxy and certificates apply."""
    if not (npm := shutil.which("npm")):
        raise BuildError(f"{package.title} comes from the npm registry: install Node.js, or set NPM_CONFIG_REGISTRY.")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"{package.name}@{package.version}", *_NPM_OPTIONS, "--pack-destination", folder]
        run = subprocess.run(command, capture_output=True, text=True)
        if run.returncode:
            raise _failed(package, "; ".join(run.stderr.splitlines()[:2]))
        return Path(folder, package.file).read_bytes()


def _failed(package: Package, reason: str) -> BuildError:
    advice = "Check the connection, and npm's registry and login."
    return BuildError(f"Could not download {package.title} ({reason}). {advice}")
