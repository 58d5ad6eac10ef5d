"""The part of Pyodide's standard library that ships."""

from pathlib import Path

from publishing.files import Files

# As it starts, Pyodide sets up an event loop and a package installer, and for them imports half of all the modules
# that it loads. The calculators use neither, so these hold only the names that Pyodide's start-up looks for.
# A snapshot expects the two imports from `pyodide_js` to have been made.
_STAND_INS = {
    "asyncio/__init__.py": "def get_event_loop(): raise RuntimeError('This runtime has no event loop')",
    "importlib/resources/__init__.py": "abc = None",
    "pyodide/webloop.py": "from pyodide_js._api import scheduleCallback\ndef _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": """
from pyodide_js import loadedPackages
class Folder:
    def __str__(self): return '/usr/lib'
SITE_PACKAGES = DSO_DIR = Folder()
def init_loaded_packages(): pass
""",
}
# Starting makes objects that all stay alive, so there is no use in looking for garbage among them meanwhile.
_SETTINGS = {"sitecustomize.py": "import gc; gc.set_threshold(30_000)"}


def kept_files() -> list[str]:
    lines = Path(__file__).with_name("stdlib.txt").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def cut_down(stdlib: Files) -> Files:
    ours = {name: code.encode() for name, code in (_STAND_INS | _SETTINGS).items()}
    return {name: stdlib[name] for name in kept_files()} | ours
