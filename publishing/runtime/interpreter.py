"""Pyodide, cut down and packed, with the library that unpacks it."""

import json
import zipfile
from pathlib import Path

from publishing.files import Files, fingerprint, read_tree
from publishing.runtime.archives import is_sound_zip, packed, unzipped, zipped
from publishing.runtime.cache import cached
from publishing.runtime.download import Package, pyodide_package, unpacked
from publishing.runtime.linkage import unlinked
from publishing.runtime.stdlib import cut_down
from publishing.runtime.unread_tables import without_unread_tables

XZ = Package(
    "xz-decompress", "0.2.3", "O8v6HG8T0PrKBcpyWA13GkSYWFvncwzuzcLx5A7++l3HsE3atmoetXjIxrZ/JV/nbvSZ7WS4+3XvREZuVn+rEA=="
)
# The library is not a module, and expects these two of its surroundings.
_AS_A_MODULE = b'const exports={},require=()=>self;%b;export const{XzReadableStream}=exports["xz-decompress"];'


def interpreter() -> Files:
    """Return the runtime's own files, `lock.json`, and under `stdlib/` the sources of the standard library.

    This takes seconds, so it is kept for as long as the code in this folder is the same.
    """
    recipe = fingerprint(read_tree(Path(__file__).parent, "*.py") | read_tree(Path(__file__).parent, "*.txt"))
    return unzipped(cached(f"interpreter-{recipe}.zip", lambda: zipped(_made(), zipfile.ZIP_STORED), is_sound_zip))


def _made() -> Files:
    package = pyodide_package()
    files = unlinked(package | {"pyodide.asm.wasm": without_unread_tables(package["pyodide.asm.wasm"])})
    files["pyodide.asm.wasm.xz"] = packed(files.pop("pyodide.asm.wasm"))
    files["xz.mjs"] = _AS_A_MODULE % unpacked(XZ)["dist/package/xz-decompress.min.js"]
    files["lock.json"] = json.dumps({"info": json.loads(package["pyodide-lock.json"])["info"], "packages": {}}).encode()
    return files | {f"stdlib/{name}": code for name, code in cut_down(unzipped(package["python_stdlib.zip"])).items()}
