"""Pyodide without the names that it offers to compiled extensions, of which the site loads none.

Nearly 10,000 are linked one by one at every start. Its own scripts use a few hundred, and only those are kept.
"""

import re
from collections.abc import Iterator
from io import BytesIO

import leb128

from publishing.files import Files

_HEADER = 8
_IMPORTS, _EXPORTS = 2, 7
"""Section numbers, from the WebAssembly specification's binary format."""

_FROM_WASM = re.compile(r'var (\w+)=Module\["\1"\]=(?:wasmExports\["\w+"\]|\d+);')
_PUBLISHED = re.compile(r'(?<=[;}])Module\["(\w+)"\]=\1;')
_FOR_WASM = re.compile(r"(?<=var wasmImports=\{)[^}]*")
SPARED = {
    # It wraps every function in the table, so that an extension would get the same address for each.
    "updateTableMap(0,wasmTable.length)": "",
    # Each of 274 functions for graphics and sound would be given an address, by compiling a module for it.
    "if(entry.value==0)": "if(entry.value==0&&!/^emscripten_(gl|al)/.test(symName))",
}


def unlinked(package: Files) -> Files:
    """Return Pyodide's two scripts and its WebAssembly, without the names that the site never uses."""
    loader, wasm = package["pyodide.mjs"], package["pyodide.asm.wasm"]
    sections = list(_sections(wasm))
    script = _trimmed(package["pyodide.asm.js"].decode(), loader.decode(), dict(sections)[_IMPORTS])
    used = _words(script)
    sections = [(kind, _exports_among(body, used) if kind == _EXPORTS else body) for kind, body in sections]
    wasm = wasm[:_HEADER] + b"".join(bytes([kind]) + _length_prefixed(body) for kind, body in sections)
    return {"pyodide.mjs": loader, "pyodide.asm.js": script.encode(), "pyodide.asm.wasm": wasm}


def _trimmed(script: str, loader: str, imports: bytes) -> str:
    def imported(offered: re.Match[str]) -> str:
        return ",".join(pair for pair in offered[0].split(",") if pair.partition(":")[0].encode() in imports)

    for original, cheaper in SPARED.items():
        script = script.replace(original, cheaper)
    script = _FOR_WASM.sub(imported, script)
    rest = _PUBLISHED.sub("", _FROM_WASM.sub("", script)) + loader
    named, looked_up = _words(rest), set(re.findall(r'[."](\w+)', rest))
    script = _FROM_WASM.sub(lambda line: line[0] if line[1] in named else "", script)
    return _PUBLISHED.sub(lambda line: line[0] if line[1] in looked_up else ";", script)


def _words(script: str) -> set[str]:
    return set(re.findall(r"\w+", script))


def _sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    stream = BytesIO(wasm[_HEADER:])
    while kind := stream.read(1):
        yield kind[0], stream.read(_read_number(stream))


def _exports_among(section: bytes, names: set[str]) -> bytes:
    stream, kept = BytesIO(section), []
    for _ in range(_read_number(stream)):
        name, kind, index = stream.read(_read_number(stream)), stream.read(1), _read_number(stream)
        if name.decode() in names:
            kept.append(_length_prefixed(name) + kind + leb128.u.encode(index))
    return bytes(leb128.u.encode(len(kept))) + b"".join(kept)


def _read_number(stream: BytesIO) -> int:
    return leb128.u.decode_reader(stream)[0]


def _length_prefixed(content: bytes) -> bytes:
    return bytes(leb128.u.encode(len(content))) + content
