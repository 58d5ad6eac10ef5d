"""`ac-zero serve`: a local server that rebuilds the site when a source changes."""

import subprocess
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socket import socket
from typing import ClassVar

import calculators
from publishing.errors import BuildError
from publishing.files import PACKAGE, SOURCE
from publishing.house_rules.loading import FILE_NAME

_POLL_SECONDS = 0.5


class SiteHandler(SimpleHTTPRequestHandler):
    # The system's own table may be wrong about these, and Pyodide does not start if it is.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }
    cache_control = "no-store"

    def end_headers(self) -> None:
        self.send_header("Cache-Control", self.cache_control)
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, since requests are of no interest to an author."""


def serve(host: str, port: int, house_rules: Path | None, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="ac-zero-") as folder, _open_server(host, port, folder) as server:
        watched = house_rules or Path(FILE_NAME)
        seen = _modification_times(watched)
        if not _build(folder, house_rules):
            raise BuildError("There is no site to serve until that is put right.")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://{host}:{server.server_port}/"
        print(f"Serving at {address} (Ctrl+C stops)", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        _on_change(seen, watched, lambda: _build(folder, house_rules))


def _open_server(host: str, port: int, folder: str) -> ThreadingHTTPServer:
    def handler(request: socket, client: tuple[str, int], server: ThreadingHTTPServer) -> SiteHandler:
        return SiteHandler(request, client, server, directory=folder)

    try:
        return ThreadingHTTPServer((host, port), handler)
    except OSError as error:
        raise BuildError(f"Cannot serve on {host}:{port} ({error.strerror}). Try another --port or --host.") from None


def _build(out: str, house_rules: Path | None) -> bool:
    """Build the site, and return whether that worked.

    It runs in a new process, so that a change to the Python or the rule data is picked up too.
    """
    command = [sys.executable, "-P", "-m", "publishing", "build", "--out", out, "--no-offline", "--quiet"]
    return subprocess.run(command + (["--house-rules", str(house_rules)] if house_rules else [])).returncode == 0


def _on_change(seen: dict[Path, int], house_rules: Path, rebuild: Callable[[], bool]) -> None:
    while True:
        time.sleep(_POLL_SECONDS)
        if (now := _modification_times(house_rules)) != seen:
            seen = now
            print("Rebuilt. Reload the page." if rebuild() else "Still serving the last good site.", flush=True)


def _modification_times(house_rules: Path) -> dict[Path, int]:
    """Return the time at which each source file last changed."""
    folders = (SOURCE / "docs", PACKAGE, Path(calculators.__file__).parent)
    times = {}
    for path in (house_rules, SOURCE / "mkdocs.yml", *(path for folder in folders for path in folder.rglob("*.*"))):
        with suppress(OSError):
            if "__pycache__" not in path.parts:
                times[path] = path.stat().st_mtime_ns
    return times
