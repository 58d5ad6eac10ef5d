"""A stand-in for GitHub Pages on loopback: sites under sub-paths, gzip, a 404 page, and ten minutes of caching."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from publishing.preview import SiteHandler, SiteServer

_PACKET = 32_768


class Host:
    """A local server for some sites.

    `sites` maps a first path segment to a folder. `tamper` may change a file as it is served, or withhold it by
    returning None.
    """

    def __init__(self, sites: dict[str, Path]) -> None:
        self.sites = sites
        self.tamper: Callable[[str, bytes], bytes | None] = lambda path, content: content
        self.sent: list[tuple[str, int]] = []
        """The path and the bytes on the wire of each file served."""
        self.bits_per_second = 0
        """The speed of the simulated line, or 0 for no limit."""
        self._line, self._free_at = threading.Lock(), 0.0
        self.port = 0
        self._server: SiteServer | None = None

    def url(self, path: str = "") -> str:
        return f"http://127.0.0.1:{self.port}/{path}"

    def start(self) -> Self:
        """Start serving, on the same port as before if this host has run before."""
        self._server = SiteServer(("127.0.0.1", self.port), self._handler())
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def wait_for_the_line(self, size: int) -> None:
        """Wait as long as this many bytes take on the simulated line, which all downloads use together."""
        if self.bits_per_second:
            with self._line:
                self._free_at = max(self._free_at, time.monotonic()) + size * 8 / self.bits_per_second
                wait = self._free_at - time.monotonic()
            time.sleep(max(wait, 0))

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _handler(self) -> type[SiteHandler]:
        host = self

        class Handler(SiteHandler):
            cache_control = "max-age=600"

            def translate_path(self, path: str) -> str:
                site, slash, rest = urlsplit(path).path.lstrip("/").partition("/")
                self.directory = str(host.sites.get(site, Path(__file__)))
                return super().translate_path(slash + rest)

            def do_GET(self) -> None:
                path, file = urlsplit(self.path).path, self.requested_file()
                lost = Path(self.directory, "404.html")
                if not file.exists() and lost.is_file():
                    self.send_file(path, lost, lost.read_bytes(), 404)
                elif not file.is_file():
                    super().do_GET()
                elif (content := host.tamper(path, file.read_bytes())) is None:
                    self.cache_control = "no-store"
                    self.send_error(503)
                else:
                    self.send_file(path, file, content)

            def send_file(self, path: str, file: Path, content: bytes, status: int = 200) -> None:
                self.send_response(status)
                content = self.end_headers_for(file, content)
                host.sent.append((path, len(content)))
                for start in range(0, len(content), _PACKET):
                    host.wait_for_the_line(len(packet := content[start : start + _PACKET]))
                    self.wfile.write(packet)

        return Handler
