"""The service worker, with the list of the files that it keeps."""

import hashlib
import json

from publishing.files import PACKAGE, Files
from publishing.output import MARKER

WORKER = "sw.js"
_NOT_FOR_PLAYERS = (MARKER, "404.html")


def service_worker(site: Files) -> bytes:
    """Return the service worker's script, with the list of the site's files and their hashes.

    The list is part of the script, so a change to any file is a change that browsers notice.
    """
    listed = {
        name: hashlib.sha256(content).hexdigest()
        for name, content in sorted(site.items())
        if name not in _NOT_FOR_PLAYERS
    }
    return (
        f"const FILES = {json.dumps(listed, indent=0)};\n".encode() + (PACKAGE / "workers" / "offline.js").read_bytes()
    )


def retiring_worker() -> bytes:
    """Return the script for a site that is not to work offline. It replaces any worker left at the same address."""
    return (PACKAGE / "workers" / "retire.js").read_bytes()
