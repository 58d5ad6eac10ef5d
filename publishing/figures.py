"""Rule values as the pages use them: `{{ classic.sap.cap | percent }}`."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from calculators.rules.book import DASH, Rulebook
from calculators.rules.files import standard_book
from calculators.text import better_or_worse, signed
from calculators.views.sources import written

Style = Callable[[Any], str]

_FRACTION_WORDS = {"1/3": "a third of", "1/2": "half", "3/2": "one and a half times"}
STYLES: dict[str, Style] = {
    "signed": signed,
    "percent": lambda value: f"{value}%",
    "better_or_worse": better_or_worse,
    "word": lambda value: str(value).replace("-", " ").capitalize(),
    "ability": lambda value: standard_book().names("ability").get(value, value),
    "yes_or_no": lambda value: written(value).capitalize(),
    "rate": lambda value: "{}/{}".format(*Fraction(value).as_integer_ratio()),
    "multiple": lambda value: "×" + {"1/2": "½", "3/2": "1½"}.get(str(value), str(value)),
    "times": lambda value: _FRACTION_WORDS.get(str(value), f"{value} times"),
    "multiplied": lambda value: {2: "doubled", 3: "tripled"}.get(value, f"multiplied by {value}"),
    "of_your_level": lambda value: "half your level" if value == 2 else f"your level ÷ {value}",
    "in_passing": lambda value: str(value).replace("-", " "),
    "capitals": lambda value: str(value).upper().replace(DASH, "–"),
    "dashed": lambda value: "–" if value == DASH else written(value),
}


class Figure:
    """A place in the rule data. On a page it shows as the value there, marked if the DM changed it."""

    def __init__(self, book: Rulebook, path: str, style: Style = written) -> None:
        self._book, self._style = book, style
        self.path = path
        self.value = book.find(path)

    def __getitem__(self, key: object) -> "Figure":
        """Return the figure under a key.

        Jinja falls back on this for `classic.sap`, and a missing key stops the build.
        """
        return Figure(self._book, f"{self.path}.{key}")

    def styled(self, style: Style) -> "Figure":
        return Figure(self._book, self.path, style)

    def __html__(self) -> Markup:
        if isinstance(self.value, dict):
            raise TypeError(f"{self.path} is a table, not a value")
        shown = self._style(self.value)
        if self.path not in self._book.originals:
            return Markup.escape(shown)
        original = self._book.originals[self.path]
        was = "added" if original is None else f"normally {self._style(original)}"
        return Markup('<mark class="changed">{} <small>({})</small></mark>').format(shown, was)
