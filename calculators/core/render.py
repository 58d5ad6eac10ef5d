"""An answer as HTML, at build time and in the browser. Every piece of text is escaped here."""

from collections.abc import Iterable
from fractions import Fraction

from calculators.core.answer import Answer, Bars, Block, Facts, Grid, Line, Result, Step, Strip, Tiles
from calculators.core.text import figure, percent

_LONG_HEADLINE = 15
_MANY_TILES = 20


def render_summary(answer: Answer, topics: str) -> str:
    """The part that stays in view. `topics` is the address of the folder of rule pages."""
    chance = figures = ""
    leading = "after_roll" if "after_roll" in answer.values else "chance"
    spoken = [result for result in answer.results if f"{{{result.key}}}" in answer.headline]
    for result in answer.results:
        if result in spoken:
            continue
        value = _result(result)
        if not result.label:
            figures += f"<li hidden>{value}</li>"
        elif result.key == leading:
            chance = f'<p class="chance">{value} <small>{_escape(result.label)}</small></p>'
        else:
            figures += f"<li><small>{_escape(result.label)}</small> {value}</li>"
    headline = _escape(answer.headline).format_map({result.key: _result(result) for result in spoken})
    said = answer.headline.format_map({result.key: _shown(result) for result in spoken})
    return (
        f'<p class="headline{" long" * (len(said) > _LONG_HEADLINE)}">{headline}</p>{chance}'
        f'<p class="caption">{_escape(answer.caption)}</p>'
        + (_strip(answer.strip) if answer.strip else "")
        + (f'<p class="offer">{_label(answer.offer, topics)}</p>' if answer.offer else "")
        + (f'<ul class="figures">{figures}</ul>' if figures else "")
    )


def render_working(answer: Answer, topics: str) -> str:
    return "".join(
        f'<section><p class="title">{_escape(block.title)}</p>{_block(block, topics)}</section>'
        for block in answer.working
    )


def link_address(link: str, topics: str) -> str:
    """Where a line's link leads."""
    topic = link.partition("#")[0].partition("?")[0]
    return f"{topics}{topic}/{link.removeprefix(topic)}"


def _escape(text: str) -> str:
    """`html.escape` would bring a table of 2,000 entities to the phone. Attributes here are in double quotes."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _shown(result: Result) -> str:
    if result.shown or isinstance(result.value, str):
        return result.shown or str(result.value)
    return percent(result.value) if isinstance(result.value, Fraction) else figure(result.value)


def _result(result: Result) -> str:
    exact = _escape(str(result.value))
    return f'<b data-value="{_escape(result.key)}" data-exact="{exact}">{_escape(_shown(result))}</b>'


def _strip(strip: Strip) -> str:
    faces = "".join(
        f'<i class="{"good" * (face in strip.faces)}{" rolled" * (face == strip.rolled)}">{face}</i>'
        for face in range(1, strip.sides + 1)
    )
    return f'<p class="strip" role="img" aria-label="{len(strip.faces)} of {strip.sides} faces succeed">{faces}</p>'


def _label(line: Line, topics: str) -> str:
    label = _escape(line.label)
    if line.link:
        label = f'<a href="{_escape(link_address(line.link, topics))}">{label}</a>'
    return label + (f' <small class="origin">{_escape(line.origin)}</small>' if line.origin else "")


def _pairs(kind: str, lines: Iterable[Line], topics: str, current: int | None = None) -> str:
    pairs = "".join(
        f"<li{_current(index == current)}><span>{_label(line, topics)}</span> <b>{_escape(line.amount)}</b></li>"
        for index, line in enumerate(lines)
    )
    return f'<ul class="{kind}">{pairs}</ul>'


def _current(is_current: bool) -> str:
    return ' class="current"' * is_current


def _block(block: Block, topics: str) -> str:
    match block:
        case Step(total=None):
            return _pairs("sum", block.lines, topics)
        case Step(total=Line() as total):
            return _pairs("sum", [*block.lines, total], topics, len(block.lines))
        case Facts():
            return _pairs("facts", block.lines, topics)
        case Tiles():
            kind = "tiles many" if len(block.lines) > _MANY_TILES else "tiles"
            return _pairs(kind, block.lines, topics, block.current)
        case Grid():
            return _grid(block)
        case Bars():
            return _bars(block, topics)
    raise TypeError(block)


def _grid(grid: Grid) -> str:
    headings = "".join(f'<th scope="col">{_escape(heading)}</th>' for heading in grid.headings)
    rows = "".join(
        f'<tr{_current(index == grid.current)}><th scope="row">{_escape(row[0])}</th>'
        + "".join(f"<td>{_escape(cell)}</td>" for cell in row[1:])
        + "</tr>"
        for index, row in enumerate(grid.rows)
    )
    return f'<table class="figures-table"><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>'


def _bars(chart: Bars, topics: str) -> str:
    bars = "".join(
        f"<li>{_label(Line(bar.label, link=bar.link), topics)} <b>{_escape(percent(bar.chance))}</b>"
        f'<i style="width:{float(bar.chance):.1%}"></i><small>{_escape(bar.detail)}</small></li>'
        for bar in chart.bars
    )
    return f'<ul class="bars">{bars}</ul>'
