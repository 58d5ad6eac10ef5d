"""Pyodide with zeros in place of four tables that the site never reads. Zeros cost nothing once they are packed.

No address moves. Every way in to those tables is closed, so that a use is an error and never a wrong answer.
"""

import hashlib
import re

from publishing.errors import BuildError
from publishing.runtime.wasm import (
    CODE,
    DATA,
    EXPORTS,
    FUNCTION,
    assembled,
    bodies_in,
    code_section,
    exports_in,
    sections_of,
)

_STOCK_SHA256 = "54309a5a2cfd757b1f0fdbc9093c92503f7b341500110329d932487183912718"
"""The numbers below hold for this file alone, which is `pyodide.asm.wasm` of Pyodide 0.29.5."""
_IMPORTED_FUNCTIONS = 253
_DATA_HEADER = 9
TABLES = {
    "the CJK codecs": (604_400, 1_195_104),
    "unicodedata": (1_195_104, 1_858_832),
    "musl's iconv": (2_463_824, 2_603_182),
    "libc++'s to_chars": (2_646_368, 2_761_688),
}
"""Where each starts and ends in the one data segment."""
_RETURN_NULL, _TRAP = b"\x00\x41\x00\x0b", b"\x00\x00\x0b"
_WAYS_IN = {
    # Importing one of these modules then raises SystemError.
    r"^PyInit_(unicodedata|_multibytecodec|_codecs_\w+)$": _RETURN_NULL,
    r"^iconv|to_chars|__[df]2(fixed|exp|s)_buffered": _TRAP,
}


def without_unread_tables(wasm: bytes) -> bytes:
    if hashlib.sha256(wasm).hexdigest() != _STOCK_SHA256:
        raise BuildError(
            "This is not the Pyodide whose unread tables have been located. See “To upgrade Pyodide” in the manual."
        )
    sections = sections_of(wasm)
    data, bodies = bytearray(sections[DATA]), bodies_in(sections[CODE])
    for start, end in TABLES.values():
        data[_DATA_HEADER + start : _DATA_HEADER + end] = bytes(end - start)
    for name, kind, number in exports_in(sections[EXPORTS]):
        for pattern, body in _WAYS_IN.items():
            if kind == FUNCTION and re.search(pattern, name):
                bodies[number - _IMPORTED_FUNCTIONS] = body
    return assembled(sections | {DATA: bytes(data), CODE: code_section(bodies)})
