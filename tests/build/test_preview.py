"""The server behind `ac-zero serve`, which may have a table of phones to serve."""

import gzip
import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from publishing.preview import addresses, open_server


@pytest.fixture
def server(tmp_path):
    with open_server("127.0.0.1", 0, str(tmp_path)) as opened:
        yield opened


def test_five_phones_can_connect_before_any_is_answered(server):
    with ExitStack() as connections:
        for _ in range(5 * 6):
            connections.enter_context(socket.create_connection(server.server_address, timeout=5))


def test_a_file_is_sent_packed_and_not_again_until_its_content_changes(server, tmp_path):
    def get(content, held=""):
        (tmp_path / "index.html").write_bytes(content)
        threading.Thread(target=server.handle_request).start()
        with closing(HTTPConnection(*server.server_address)) as connection:
            connection.request("GET", "/?rules=classic", headers={"Accept-Encoding": "gzip", "If-None-Match": held})
            reply = connection.getresponse()
            return reply.status, gzip.decompress(reply.read()), reply.headers["ETag"]

    status, content, tag = get(b"old")
    assert (status, content) == (200, b"old")
    assert get(b"old", tag) == (304, b"", tag)
    assert get(b"new", tag)[:2] == (200, b"new")


@pytest.mark.parametrize(
    ("host", "numbers", "shown"),
    [
        ("127.0.0.1", ["192.0.2.7"], ["127.0.0.1"]),
        ("0.0.0.0", ["127.0.1.1", "192.0.2.7"], ["127.0.0.1", "192.0.2.7"]),
        ("0.0.0.0", ["127.0.1.1"], ["127.0.0.1", "laptop.local"]),
    ],
)
def test_the_addresses_shown_are_ones_that_a_browser_can_open(monkeypatch, host, numbers, shown):
    monkeypatch.setattr(socket, "gethostname", lambda: "laptop.home")
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], numbers))
    assert addresses(host, 8000) == [f"http://{each}:8000/" for each in shown]
