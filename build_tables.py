"""Render the rule data and docs/ into build/, where `mkdocs build` finds its pages.

`ac-zero build` takes the same steps in a temporary folder, runs MkDocs, and makes the site work offline.
"""

from pathlib import Path

from publishing.errors import BuildError
from publishing.house_rules.loading import find_house_rules, load_house_rules
from publishing.staging import stage

HERE = Path(__file__).parent

if __name__ == "__main__":
    try:
        house_rules = load_house_rules(find_house_rules(HERE))
        stage(HERE / "build", house_rules)
    except BuildError as error:
        raise SystemExit(error) from None
    print(*house_rules.warnings, "Rendered the pages into build/docs.", sep="\n")
