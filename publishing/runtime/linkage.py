"""Pyodide without the names that it offers to compiled extensions, of which the site loads none.

Nearly 10,000 are linked one by one at every start. Its own scripts use a few hundred, and only those are kept.
"""

import re

from publishing.files import Files
from publishing.runtime.wasm import EXPORTS, IMPORTS, assembled, export_section, exports_in, sections_of

_FROM_WASM = re.compile(r'var (\w+)=Module\["\1"\]=(?:wasmExports\["\w+"\]|\d+);')
_PUBLISHED = re.compile(r'(?<=[;}])Module\["(\w+)"\]=\1;')
_FOR_WASM = re.compile(r"(?<=var wasmImports=\{)[^}]*")
_GRAPHICS = "emscripten_(gl|al)"
SPARED = {
    # It would copy a whole heap from a snapshot, half of which is zeros. The worker writes only the rest.
    "return Module.HEAP8.set(t),l": "return API.config.fillHeap(Module.HEAP8),l",
    # It wraps every function in the table, so that an extension would get the same address for each.
    "updateTableMap(0,wasmTable.length)": "",
    # Each of 274 functions for graphics and sound would be given an address, by compiling a module for it.
    "if(entry.value==0)": f"if(entry.value==0&&!/^{_GRAPHICS}/.test(symName))",
    # It runs five lines of Python from source, for which the browser would have to compile Python's whole compiler.
    '=API.rawRun("import _pyodide_core")': '=t?[]:API.rawRun("import _pyodide_core")',
    'API.runPythonInternal_dict=API._pyodide._base.eval_code("{}"),': "",
    'API.runPythonInternal("import importlib; importlib")': 'API._pyodide._base.import_module("importlib")',
    'API.runPythonInternal("import __main__; __main__.__dict__")': 'o("__main__").__dict__',
    'API.runPythonInternal("import builtins; builtins.__dict__")': 'o("builtins").__dict__',
    # It looks for installed packages, and there are none.
    ",API.package_loader.init_loaded_packages()": "",
}
CUT = {
    "var GLctx;": "var stringToNewUTF8=",
    "function _glGetString(": "function _emscripten_out(",
    "var JSEvents=": "var print=out;",
    "var webSockets=": "registerWasmPlugin();FS.createPreloadedFile",
    "for(let i=0;i<32;++i)tempFixedLengthArray": "{initMemory();",
}
"""Half of the script is for graphics, sound and input. Each stretch runs up to the words that follow it here.

A use of anything in them is a ReferenceError.
"""


def unlinked(package: Files) -> Files:
    """Return Pyodide's two scripts and its WebAssembly, without the names that the site never uses."""
    loader, sections = package["pyodide.mjs"], sections_of(package["pyodide.asm.wasm"])
    script = _trimmed(package["pyodide.asm.js"].decode(), loader.decode(), sections[IMPORTS])
    used = _words(script)
    sections[EXPORTS] = export_section(each for each in exports_in(sections[EXPORTS]) if each.name in used)
    return {"pyodide.mjs": loader, "pyodide.asm.js": script.encode(), "pyodide.asm.wasm": assembled(sections)}


def _trimmed(script: str, loader: str, imports: bytes) -> str:
    def imported(offered: re.Match[str]) -> str:
        pairs = [(pair.partition(":")[0], pair) for pair in offered[0].split(",")]
        return ",".join(
            pair
            for name, pair in pairs
            if bytes([len(name)]) + name.encode() in imports and not re.match(_GRAPHICS, name)
        )

    gone: set[str] = set()
    for start, end in CUT.items():
        gone.update(re.findall(r"(?:var|function) (\w+)", script[script.index(start) : script.index(end)]))
        script = script[: script.index(start)] + script[script.index(end) :]
    for original, cheaper in SPARED.items():
        script = script.replace(original, cheaper)
    script = _FOR_WASM.sub(imported, script)
    rest = _PUBLISHED.sub("", _FROM_WASM.sub("", script)) + loader
    named, looked_up = _words(rest), set(re.findall(r'[."](\w+)', rest))
    script = _FROM_WASM.sub(lambda line: line[0] if line[1] in named else "", script)
    looked_up -= gone - set(re.findall(r"(?:var|function) (\w+)", script))
    return re.sub(";{3,}", ";", _PUBLISHED.sub(lambda line: line[0] if line[1] in looked_up else ";", script))


def _words(script: str) -> set[str]:
    return set(re.findall(r"\w+", script))
