"""`ac-zero serve`: a local server that rebuilds the site when a source changes."""

import gzip
import hashlib
import socket
import subprocess
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar
from urllib.parse import urlsplit

import calculators
from publishing.errors import BuildError
from publishing.files import PACKAGE, SOURCE
from publishing.house_rules.loading import FILE_NAME

_POLL_SECONDS = 0.5
_ALREADY_PACKED = (".xz", ".png")


@lru_cache(maxsize=512)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class SiteServer(ThreadingHTTPServer):
    # Each phone opens six connections at once, and one that finds the queue full waits a second or more.
    request_queue_size = 128


class SiteHandler(SimpleHTTPRequestHandler):
    # The system's own table may be wrong about these, and Pyodide does not start if it is.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }
    cache_control = "no-cache"

    def do_GET(self) -> None:
        """Send a file, unless the browser has it. A rebuild changes every file's time, so its content is compared."""
        if not (file := self.requested_file()).is_file():
            super().do_GET()
            return
        content = file.read_bytes()
        tag = f'W/"{hashlib.sha256(content).hexdigest()}"'
        is_held = self.headers.get("If-None-Match") == tag
        self.send_response(304 if is_held else 200)
        self.send_header("ETag", tag)
        if is_held:
            self.end_headers()
        else:
            self.wfile.write(self.end_headers_for(file, content))

    def requested_file(self) -> Path:
        file = Path(self.translate_path(self.path))
        return file / "index.html" if urlsplit(self.path).path.endswith("/") else file

    def end_headers_for(self, file: Path, content: bytes) -> bytes:
        """Send the last of a file's headers, and return the body that is to follow them."""
        self.send_header("Content-Type", self.guess_type(file))
        if file.suffix not in _ALREADY_PACKED and "gzip" in self.headers.get("Accept-Encoding", ""):
            content = _gzipped(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def end_headers(self) -> None:
        self.send_header("Cache-Control", self.cache_control)
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, since requests are of no interest to an author."""


def serve(host: str, port: int, house_rules: Path | None, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="ac-zero-") as folder, open_server(host, port, folder) as server:
        watched = house_rules or Path(FILE_NAME)
        seen = _modification_times(watched)
        if not _build(folder, house_rules):
            raise BuildError("There is no site to serve until that is put right.")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, *for_phones = addresses(host, server.server_port)
        print(f"Serving at {address} (Ctrl+C stops)", flush=True)
        if for_phones:
            print(f"On a phone on the same network, open {' or '.join(for_phones)}", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        _on_change(seen, watched, lambda: _build(folder, house_rules))


def addresses(host: str, port: int) -> list[str]:
    """Return the site's address on this computer, and then any others that a phone can use."""
    if host not in ("0.0.0.0", ""):
        return [f"http://{host}:{port}/"]
    name, numbers = socket.gethostname(), []
    with suppress(OSError):
        numbers = [each for each in socket.gethostbyname_ex(name)[2] if not each.startswith("127.")]
    return [f"http://{each}:{port}/" for each in ("127.0.0.1", *(numbers or [f"{name.partition('.')[0]}.local"]))]


def open_server(host: str, port: int, folder: str) -> SiteServer:
    def handler(request: socket.socket, client: tuple[str, int], server: ThreadingHTTPServer) -> SiteHandler:
        return SiteHandler(request, client, server, directory=folder)

    try:
        return SiteServer((host, port), handler)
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
