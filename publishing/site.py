"""A whole build: stage the pages, run MkDocs, trim what it made, add the service worker, and put it in place."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path

from publishing.errors import BuildError
from publishing.files import SOURCE, Files, read_tree
from publishing.house_rules.loading import HouseRules
from publishing.offline import WORKER, retiring_worker, service_worker
from publishing.output import earlier_files, publish
from publishing.staging import stage
from publishing.theme_styles import trimmed_sheet

# MkDocs copies these in from the theme, and no page asks for them.
_UNUSED = (
    "*.map",
    "scripts/*",
    "sitemap.xml.gz",
    "assets/images/*",
    "assets/javascripts/lunr/*",
    "assets/javascripts/workers/*",
    "assets/stylesheets/palette.*",
)


def build_site(out: Path, house: HouseRules, site_url: str = "", offline: bool = True) -> None:
    """Build the site into `out`. Nothing there is touched until the whole site has been made."""
    earlier_files(out)
    with tempfile.TemporaryDirectory(prefix="ac-zero-") as temporary:
        folder = Path(temporary)
        stage(folder / "build", house, site_url, offline)
        site = _trimmed(_run_mkdocs(folder))
    site[WORKER] = service_worker(site) if offline else retiring_worker()
    publish(site, out)


def _run_mkdocs(folder: Path) -> Files:
    shutil.copy(SOURCE / "mkdocs.yml", folder)
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    settings = os.environ | {"NO_MKDOCS_2_WARNING": "1", "PYTHONUTF8": "1"}
    run = subprocess.run(command, cwd=folder, env=settings, capture_output=True, encoding="utf-8")
    if run.returncode:
        raise BuildError(f"MkDocs could not build the pages:\n{run.stderr}")
    return read_tree(folder / "site")


def _trimmed(site: Files) -> Files:
    kept = {name: content for name, content in site.items() if not any(fnmatchcase(name, each) for each in _UNUSED)}
    # With today's date in it, the same sources would give another site tomorrow.
    kept["sitemap.xml"] = re.sub(rb"\s*<lastmod>.*?</lastmod>", b"", kept["sitemap.xml"])
    return kept | {name: trimmed_sheet(kept[name]) for name in kept if name.startswith("assets/stylesheets/")}
