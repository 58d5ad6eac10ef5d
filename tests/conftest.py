import json
import re
import tomllib

import pytest
from filelock import FileLock
from hypothesis import Phase, settings

from publishing.house_rules.loading import load_house_rules
from publishing.site import build_site
from tests.asking import MANUAL_EXAMPLES, SITE_URL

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

[weapons.long-sword]
name = "Longsword-of-the-Northern-Marches-Guard"
damage = "2d4"

[conditions.prone]
name = "Floored"

[conditions.helpless]
loses = ["actions"]
to_be_hit = 8

[notes]
sap = '''
<script>alert(1)</script> {{ 7 * 7 }} {% raw %} {#x}

# **Not** [a link](x.md) </aside></div>
'''
"""


def dotted(table, above=""):
    """Each value of a table as TOML, by its whole key."""
    found = {}
    for key, value in table.items():
        if isinstance(value, dict):
            found |= dotted(value, f'{above}"{key}".')
        else:
            found[f'{above}"{key}"'] = re.sub(r'(?<=[{ ])"(\w+)": ', r"\1 = ", json.dumps(value, ensure_ascii=False))
    return found


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Build a site from some house rules, once for all of pytest's workers."""
    run = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent

    def build(name, house_rules, *address):
        with FileLock(run / f"{name}.lock"):
            if not (run / name).exists():
                (run / f"{name}.toml").write_text(house_rules, "utf-8")
                build_site(run / name, load_house_rules(run / f"{name}.toml" if house_rules else None), *address)
        return run / name

    return build


@pytest.fixture(scope="session")
def site(built):
    """The standard site, built for another address than the one that the tests serve it at."""
    return built("site", "", SITE_URL)


@pytest.fixture(scope="session")
def next_build(built):
    """The standard site with one cell changed."""
    return built("next", "classic.thac0.fighter.7 = 12", SITE_URL)


@pytest.fixture(scope="session")
def house_site(built):
    """A site with every example of the manual, and over those, text that looks like markup."""
    given = {}
    for example in (*MANUAL_EXAMPLES, HOUSE_RULES):
        given |= dotted(tomllib.loads(example))
    return built("house", "\n".join(f"{key} = {value}" for key, value in given.items()))


@pytest.fixture
def house(tmp_path):
    """Load house rules from text or bytes."""

    def load(content):
        path = tmp_path / "house-rules.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_house_rules(path)

    return load
