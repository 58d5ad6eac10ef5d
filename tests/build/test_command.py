"""The `ac-zero` command, run as a DM runs it."""

import gzip
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.request import urlopen

import pytest

from publishing import cli
from publishing.files import SOURCE, read_tree, write_tree
from publishing.output import publish
from publishing.runtime import download
from publishing.runtime.interpreter import XZ
from publishing.search.libraries import LIBRARIES
from tests.asking import SITE_URL
from tools.host import Host

COMMAND = [sys.executable, "-m", "publishing"]


def run(folder, *arguments, **settings):
    done = subprocess.run([*COMMAND, *arguments], cwd=folder, env=os.environ | settings, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture(scope="module")
def tarball():
    return download.tarball_of(download.PYODIDE)


@pytest.fixture
def registry(tmp_path, tarball):
    """A registry that wants a token, and a folder whose npm settings lead to it."""
    state = SimpleNamespace(tarball=tarball, sent=0)
    packages = {each.name: each for each in (download.PYODIDE, XZ, *(library.package for library in LIBRARIES))}

    class Registry(BaseHTTPRequestHandler):
        def do_GET(self):
            package = packages[self.path.strip("/").removesuffix(".tgz")]
            name, number = package.name, package.version
            version = {"name": name, "version": number, "dist": {"tarball": f"{address}{name}.tgz"}}
            listing = json.dumps({"name": name, "versions": {number: version}}).encode()
            content = state.tarball if package is download.PYODIDE else download.tarball_of(package)
            allowed = self.headers["Authorization"] == "Bearer open-sesame"
            state.sent += allowed and self.path.endswith(".tgz")
            self.send_response(200 if allowed else 401)
            self.end_headers()
            self.wfile.write((content if self.path.endswith(".tgz") else listing) if allowed else b"{}")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Registry) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        state.login = tmp_path / "npmrc"
        state.login.write_text(f"{address.removeprefix('http:')}:_authToken=open-sesame\n")
        folders = {"AC_ZERO_CACHE": tmp_path / "cache", "npm_config_cache": tmp_path / "npm"}
        settings = {**folders, "npm_config_userconfig": state.login, "npm_config_registry": address}
        yield state, {key: str(value) for key, value in settings.items()} | {"npm_config_noproxy": "127.0.0.1"}
        server.shutdown()


def test_help_and_version(tmp_path):
    assert "serve" in run(tmp_path, "--help").stdout
    assert re.fullmatch(r"ac-zero \d+\.\d+\.\d+\n", run(tmp_path, "--version").stdout)
    assert "takes a full address" in run(tmp_path, "build", "--site-url", "example.org").stderr
    assert "nope.toml: cannot be read" in run(tmp_path, "build", "--house-rules", "nope.toml").stderr


def test_a_build_from_an_empty_cache_on_another_day_is_byte_identical(tmp_path, site, registry):
    state, settings = registry
    first = run(tmp_path, "build", "--site-url", SITE_URL.rstrip("/"), SOURCE_DATE_EPOCH="86400", **settings)
    assert "Downloading Pyodide" in first.stderr
    assert read_tree(tmp_path / "site") == read_tree(site)
    again = [sys.executable, "-c", "from publishing.runtime.download import *; pyodide_package()"]
    subprocess.run(again, env=os.environ | settings, check=True)
    assert state.sent == len([download.PYODIDE, XZ, *LIBRARIES])


@pytest.mark.parametrize(
    "message", ["does not match its pinned hash", "Could not download Pyodide (npm error code E401"]
)
def test_a_bad_download_is_refused(tmp_path, registry, message):
    state, settings = registry
    state.tarball = gzip.compress(gzip.decompress(state.tarball), 1)
    if "E401" in message:
        state.login.write_text("")
    done = run(tmp_path, "build", **settings)
    assert (done.returncode, message in done.stderr.replace("ERR!", "error")) == (1, True), done.stderr
    assert not (tmp_path / "site").exists()


def test_without_npm_the_file_comes_from_the_registry_that_is_named(tmp_path, tarball, monkeypatch):
    write_tree(tmp_path, {f"pyodide/-/{download.PYODIDE.file}": tarball})
    with Host({"npm": tmp_path}) as host:
        for key, value in {"PATH": "", "AC_ZERO_CACHE": str(tmp_path), "npm_config_registry": host.url("npm/")}.items():
            monkeypatch.setenv(key, value)
        assert "pyodide.mjs" in download.pyodide_package() and len(host.sent) == 1


def test_a_mistake_leaves_the_last_good_site_whole(tmp_path, site):
    shutil.copytree(site, tmp_path / "site")
    (tmp_path / "house-rules.toml").write_text("classic.sap.cap = 400")
    done = run(tmp_path, "build")
    assert (done.returncode, "house-rules.toml: classic.sap.cap" in done.stderr) == (1, True)
    assert read_tree(tmp_path / "site") == read_tree(site)


@pytest.mark.parametrize("out", ["photos", "photos/index.html", "."])
def test_out_never_touches_what_is_not_ours(tmp_path, out):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos/index.html").write_text("mine")
    assert "is not an AC Zero site" in run(tmp_path, "build", "--out", out).stderr
    assert read_tree(tmp_path) == {"photos/index.html": b"mine"}


def test_a_rebuild_removes_only_its_own_stale_files(tmp_path):
    publish({"old/older/page.html": b"", "kept.html": b"1"}, tmp_path)
    (tmp_path / "CNAME").write_text("mine")
    publish({"kept.html": b"2"}, tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"CNAME", "kept.html", "ac-zero-site.json"}
    assert (tmp_path / "kept.html").read_bytes() == b"2"


def test_build_tables_then_mkdocs(tmp_path):
    for name in ("build_tables.py", "mkdocs.yml"):
        shutil.copy(SOURCE / name, tmp_path)
    subprocess.run([sys.executable, "build_tables.py"], cwd=tmp_path, check=True)
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "-q"], cwd=tmp_path, check=True)
    assert 'data-calculator="sap"' in (tmp_path / "site/rules/sap/index.html").read_text("utf-8")


def test_serve_rebuilds_and_survives_a_mistake(tmp_path):
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            for text, news in (("classic.sap.cap = 45", "Rebuilt"), ("classic.sap.cap = 450", "last good site")):
                (tmp_path / "house-rules.toml").write_text(text)
                assert news in server.stdout.readline()
                with urlopen(f"{address}rules/sap/") as response:
                    assert response.headers["Cache-Control"] == "no-cache"
                    assert "45% <small>(normally 60%)" in response.read().decode()
            with urlopen(f"{address}sw.js") as response:
                assert b"unregister" in response.read()
        finally:
            server.terminate()
    # Windows ends a process without telling it.
    assert server.returncode == (1 if sys.platform == "win32" else 0)


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(tmp_path, "serve", "--port", str(taken.getsockname()[1]))
    assert (done.returncode, done.stderr.count("\n"), "Try another --port" in done.stderr) == (1, 1, True)


def test_out_may_be_a_checkout_that_is_otherwise_empty(tmp_path):
    write_tree(tmp_path, theirs := {".git/HEAD": b"mine", ".DS_Store": b"mine"})
    publish({"index.html": b""}, tmp_path)
    publish({"other.html": b""}, tmp_path)
    assert {name: (tmp_path / name).read_bytes() for name in theirs} == theirs


@pytest.mark.parametrize(
    ("fault", "code", "line"),
    [
        (PermissionError(13, "Permission denied", "site/sw.js"), 1, "Cannot write to site/sw.js: Permission denied.\n"),
        (KeyboardInterrupt(), 130, "Stopped before the site was built.\n"),
    ],
)
def test_a_read_only_folder_and_ctrl_c_get_one_line(tmp_path, monkeypatch, capsys, fault, code, line):
    def build_site(*_, **__):
        raise fault

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("publishing.site.build_site", build_site)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert (cli.main(["build"]), capsys.readouterr().err) == (code, line)
