"""As much of WebAssembly's binary format as it takes to cut Pyodide down."""

from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

import leb128

_HEADER = b"\0asm\1\0\0\0"
IMPORTS, EXPORTS, CODE, DATA = 2, 7, 10, 11
"""Section numbers, from the WebAssembly specification."""
FUNCTION = b"\0"

Sections = dict[int, bytes]


class Export(NamedTuple):
    name: str
    kind: bytes
    number: int


def sections_of(wasm: bytes) -> Sections:
    stream, found = BytesIO(wasm.removeprefix(_HEADER)), {}
    while kind := stream.read(1):
        found[kind[0]] = _read_bytes(stream)
    return found


def assembled(sections: Sections) -> bytes:
    return _HEADER + b"".join(bytes([kind]) + _length_prefixed(body) for kind, body in sections.items())


def exports_in(section: bytes) -> list[Export]:
    stream = BytesIO(section)
    count = _read_number(stream)
    return [Export(_read_bytes(stream).decode(), stream.read(1), _read_number(stream)) for _ in range(count)]


def export_section(exports: Iterable[Export]) -> bytes:
    return _counted(
        [_length_prefixed(name.encode()) + kind + leb128.u.encode(number) for name, kind, number in exports]
    )


def bodies_in(section: bytes) -> list[bytes]:
    stream = BytesIO(section)
    return [_read_bytes(stream) for _ in range(_read_number(stream))]


def code_section(bodies: Iterable[bytes]) -> bytes:
    return _counted([_length_prefixed(body) for body in bodies])


def _read_number(stream: BytesIO) -> int:
    return leb128.u.decode_reader(stream)[0]


def _read_bytes(stream: BytesIO) -> bytes:
    return stream.read(_read_number(stream))


def _length_prefixed(content: bytes) -> bytes:
    return bytes(leb128.u.encode(len(content))) + content


def _counted(entries: list[bytes]) -> bytes:
    return bytes(leb128.u.encode(len(entries))) + b"".join(entries)
