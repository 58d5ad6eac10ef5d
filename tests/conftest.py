import pytest
from hypothesis import Phase, settings

from publishing.house_rules.loading import load_house_rules
from publishing.site import build_site
from tests.asking import SITE_URL

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("seeded")

HOUSE_RULES = """
title = "Zoë's <b>night</b> {{ 7 * 7 }}"
default_rules = "tactics"

[rulings]
paralysation = "death"

[classic.sap]
cap = 40

[classic.thac0.fighter]
7 = 12

[weapons.katana]
name = "<img src=x onerror=alert(1)> *K|a*"
size = "medium"
phase = "fast"
knockdown = "d12"
damage = "1d10"

[notes]
sap = '''
<script>alert(1)</script> {{ 7 * 7 }} {% raw %} {#x}

# **Not** [a link](x.md) </aside></div>
'''
"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The standard site, built for another address than the one that the tests serve it at."""
    out = tmp_path_factory.mktemp("site")
    build_site(out, load_house_rules(None), SITE_URL)
    return out


@pytest.fixture(scope="session")
def house_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    (folder / "house-rules.toml").write_text(HOUSE_RULES, "utf-8")
    build_site(folder / "site", load_house_rules(folder / "house-rules.toml"))
    return folder / "site"


@pytest.fixture
def house(tmp_path):
    """Load house rules from text or bytes."""

    def load(content):
        path = tmp_path / "house-rules.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_house_rules(path)

    return load
