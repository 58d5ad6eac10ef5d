"""The controls of the fight's screen. All text is escaped here; a function that takes `html` takes it as it is."""

from collections.abc import Iterable, Mapping

from calculators.formats.fields import Field
from calculators.views.render import escape

_TAPPED_NUMBERS = range(1, 21)


def button(label: str, do: str = "", detail: str = "", pressed: bool | None = None, kind: str = "", **data: str) -> str:
    """Return a button.

    `do` is the name and arguments of the tap that it sends to Python. In `data`, `view` opens a panel, and `own` names
    an action that the browser handles by itself.
    """
    attributes = "".join(
        [f' data-{key}="{escape(text)}"' for key, text in ({"do": do, **data} if do else data).items()]
    )
    attributes += f' class="{kind}"' if kind else ""
    attributes += "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    small = f" <small>{escape(detail)}</small>" if detail else ""
    return f'<button type="button"{attributes}>{escape(label)}{small}</button>'


def badge(icon: str, name: str, time_left: str = "") -> str:
    left = f' <b title="Time left">{time_left}</b>' if time_left else ""
    return f'<em class="badge"><span aria-hidden="true">{icon}</span> {escape(name)}{left}</em>'


def row(html: Iterable[str], kind: str = "choices-row") -> str:
    inner = "".join(html)
    return f'<div class="{kind}">{inner}</div>' if inner else ""


def text(words: str, kind: str = "aside") -> str:
    return f'<p class="{kind}">{escape(words)}</p>' if words else ""


def heading(words: str) -> str:
    return f"<h3>{escape(words)}</h3>"


def fold(title: str, html: str, name: str = "") -> str:
    """Return a closed fold. One with a `name` stays open from tap to tap, once it has been opened."""
    named = f' id="{name}"' * bool(name)
    return f'<details class="group"{named}><summary>{escape(title)}</summary>{html}</details>' if html else ""


def form(submit: str, html: str) -> str:
    """Return a form around the HTML. `submit` is the tap that the Enter key sends."""
    return f'<form data-submit="{submit}">{html}<button type="submit" hidden></button></form>'


def tick(
    name: str, label: str, value: str = "1", kind: str = "checkbox", checked: bool = False, group: str = ""
) -> str:
    attributes = (" checked" if checked else "") + (f' data-group="{group}"' if group else "")
    control = f'<input type="{kind}" name="{name}" value="{value}"{attributes}>'
    return f'<label class="chip">{control}<span>{escape(label)}</span></label>'


def radios(name: str, options: Mapping[str, str], chosen: str) -> str:
    return row([tick(name, label, value, "radio", value == chosen) for value, label in options.items()])


def menu(name: str, label: str, options: Mapping[str, str]) -> str:
    items = "".join([f'<option value="{value}">{escape(words)}</option>' for value, words in options.items()])
    return f'<label class="entry">{escape(label)}<select name="{name}">{items}</select></label>'


def entry(field: Field, example: str = "", digits: bool = False) -> str:
    mode = ' inputmode="numeric"' if digits else ""
    control = (
        f'<input name="{field.key}" placeholder="{escape(example)}" autocomplete="off" autocapitalize="off"{mode}>'
    )
    return f'<label class="entry">{escape(field.label)}{control}</label>'


def numbers(do: str, field: Field, first: str = "") -> str:
    """Return a button for each of the usual amounts, and a box for any other."""
    keys = row([first, *(button(str(number), f"{do} {number}") for number in _TAPPED_NUMBERS)], "pad")
    return keys + row([entry(field, "Another number"), button("Apply", do)], "entries")
