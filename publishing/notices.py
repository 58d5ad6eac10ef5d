"""The licences of all that the site carries."""

from importlib.metadata import distribution
from importlib.resources import files

from publishing.files import PACKAGE, Files, read_tree, under
from publishing.search.libraries import library_licences


def notices() -> Files:
    """Return the licence files for the site. The theme's own come from the version that is installed."""
    theme = distribution("mkdocs-material").read_text("licenses/LICENSE")
    assert theme
    icons = (files("material") / "templates" / ".icons" / "material" / "LICENSE").read_bytes()
    kept = read_tree(PACKAGE / "licences") | library_licences()
    return under("licences", {**kept, "material.txt": theme.encode(), "material-design-icons.txt": icons})
