"""The `ac-zero` command."""

import argparse
import re
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from publishing.errors import BuildError


def _site_url(text: str) -> str:
    if text and not re.fullmatch(r"https?://[^\s/?#<>\"'\[\]]+(/[^\s?#<>\"']*)?", text):
        raise argparse.ArgumentTypeError("takes a full address, such as https://example.org/ac-zero/")
    return text and text.rstrip("/") + "/"


def _port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > 65535:
        raise argparse.ArgumentTypeError("takes a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ac-zero", description="Make an AD&D 2nd edition combat reference site.")
    parser.add_argument("--version", action="version", version=f"ac-zero {version('ac-zero')}")
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="write the finished site")
    build.add_argument("--out", type=Path, default=Path("site"), metavar="DIR", help="where to (default: site)")
    build.add_argument("--site-url", type=_site_url, default="", metavar="URL", help="its address, for the QR code")
    build.add_argument("--no-offline", action="store_true", help="leave out the offline copy")
    build.add_argument("--quiet", action="store_true", help="do not announce success")
    preview = commands.add_parser("serve", help="build, serve, and rebuild on change")
    preview.add_argument("--port", type=_port, default=8000, metavar="N", help="default: 8000; 0 picks a free one")
    preview.add_argument("--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1, this computer only")
    preview.add_argument("--open", action="store_true", help="open the site in a browser")
    for command in (build, preview):
        command.add_argument("--house-rules", type=Path, metavar="FILE", help="default: house-rules.toml, if here")
    return parser


def _run(options: argparse.Namespace) -> None:
    # These are slow to import, so they are imported here, where Ctrl-C is already handled.
    from publishing.house_rules.loading import find_house_rules, load_house_rules
    from publishing.preview import serve
    from publishing.site import build_site

    if options.command == "serve":
        serve(options.host, options.port, options.house_rules, options.open)
        return
    house = load_house_rules(options.house_rules or find_house_rules(Path()))
    for warning in house.warnings:
        print(warning, file=sys.stderr)
    build_site(options.out, house, options.site_url, offline=not options.no_offline)
    if not options.quiet:
        print(f"Built the site in {options.out}")


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # So that temporary folders are also removed when the process is told to stop.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(options)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"Cannot write to {error.filename or 'the disk'}: {error.strerror or error}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped." if options.command == "serve" else "Stopped before the site was built.", file=sys.stderr)
        return 0 if options.command == "serve" else 130
    return 0
