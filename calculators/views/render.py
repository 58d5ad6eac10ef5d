"""An answer as HTML, at build time and in the browser. Every piece of text is escaped here."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from calculators.text import figure, percent
from calculators.views.answer import Answer, Bars, Block, Columns, DicePad, Facts, Grid, Line, Result, Sum, Tiles

_LONG_HEADLINE = 15
_MANY_TILES = 20


def render_summary(answer: Answer, topics: str) -> str:
    """Return the HTML of the part that stays in view. `topics` is the address of the folder of rule pages."""
    chance = figures = ""
    leading = answer.lead or ("after_roll" if "after_roll" in answer.values else "chance")
    in_headline = []
    for result in answer.results:
        if f"{{{result.key}}}" in answer.headline:
            in_headline.append(result)
        elif not result.label:
            figures += f"<li hidden {_data_attributes(result)}></li>"
        elif result.key == leading:
            chance = f'<p class="chance">{_result(result)} <small>{escape(result.label)}</small></p>'
        else:
            figures += f"<li><small>{escape(result.label)}</small> {_result(result)}</li>"
    headline = escape(answer.headline).format_map({result.key: _result(result) for result in in_headline})
    said = answer.headline.format_map({result.key: _shown(result) for result in in_headline})
    is_long = len(said.partition(". ")[0]) > _LONG_HEADLINE
    return (
        f'<p class="headline{" long" * is_long}"{" data-say" * answer.is_said}>'
        f"{largest_first(headline)}</p>{chance}"
        f'<p class="caption">{escape(answer.caption)}</p>'
        + (f'<p class="offer">{_label(answer.offer, topics)}</p>' if answer.offer else "")
        + (f'<ul class="figures">{figures}</ul>' if figures else "")
    )


def largest_first(html: str) -> str:
    """Return sentences with all but the first set apart, to be shown in smaller type."""
    first, _, rest = html.partition(". ")
    return f"{first}. <span>{rest}</span>" if rest else first.removesuffix(".")


def render_working(blocks: Iterable[Block], topics: str) -> str:
    return "".join(f"<section>{render_section(block, topics)}</section>" for block in blocks)


def render_section(block: Block, topics: str) -> str:
    return f'<p class="title">{escape(block.title)}</p>{_block(block, topics)}'


def link_address(link: str, topics: str) -> str:
    """Return the address that a line's link leads to."""
    topic = link.partition("#")[0].partition("?")[0]
    return f"{topics}{topic}/{link.removeprefix(topic)}"


def escape(text: str) -> str:
    """Escape text for HTML, or for an attribute in double quotes, which all of them here are.

    `html.escape` would bring a table of 2,000 entities to the phone.
    """
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _shown(result: Result) -> str:
    if result.shown or isinstance(result.value, str):
        return result.shown or str(result.value)
    return percent(result.value) if isinstance(result.value, Fraction) else figure(result.value)


def _data_attributes(result: Result) -> str:
    return f'data-value="{escape(result.key)}" data-exact="{escape(str(result.value))}"'


def _result(result: Result) -> str:
    return f"<b {_data_attributes(result)}>{escape(_shown(result))}</b>"


def _label(line: Line, topics: str) -> str:
    label = escape(line.label)
    if not (line.link or line.origin):
        return label
    if line.link:
        label = f'<a href="{escape(link_address(line.link, topics))}">{label}</a>'
    return label + (f' <small class="origin">{escape(line.origin)}</small>' if line.origin else "")


def _pairs(kind: str, lines: Iterable[Line], topics: str, current: int | None = None) -> str:
    pairs = "".join([_pair(line, topics, index == current) for index, line in enumerate(lines)])
    return f'<ul class="{kind}">{pairs}</ul>'


# A tap changes one input, so most lines have been written before.
@lru_cache(maxsize=512)
def _pair(line: Line, topics: str, is_current: bool) -> str:
    return f"<li{_current(is_current)}><span>{_label(line, topics)}</span> <b>{escape(line.amount)}</b></li>"


def _current(is_current: bool) -> str:
    return ' class="current"' if is_current else ""


def _block(block: Block, topics: str) -> str:
    match block:
        case Sum(total=None):
            return _pairs("sum", block.lines, topics)
        case Sum(total=Line() as total):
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
        case Columns():
            return _columns(block)
    raise TypeError(block)


def _grid(grid: Grid) -> str:
    headings = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in grid.headings)
    rows = "".join(
        f'<tr{_current(index == grid.current)}><th scope="row">{escape(row[0])}</th>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in row[1:])
        + "</tr>"
        for index, row in enumerate(grid.rows)
    )
    return f'<table class="figures-table"><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>'


def _bars(chart: Bars, topics: str) -> str:
    bars = "".join(
        f"<li>{_label(Line(bar.label, link=bar.link), topics)} <b>{escape(percent(bar.chance))}</b>"
        f'<i style="width:{float(bar.chance):.1%}"></i><small>{escape(bar.detail)}</small></li>'
        for bar in chart.bars
    )
    return f'<ul class="bars">{bars}</ul>'


def _columns(chart: Columns) -> str:
    tallest = float(max(column.chance for column in chart.columns))
    columns = "".join(
        f'<li{_current(column.marked)}><i role="img" aria-label="{escape(percent(column.chance))}" '
        f'style="height:{float(column.chance) / tallest:.0%}"></i><small>{escape(column.label)}</small></li>'
        for column in chart.columns
    )
    return f'<ul class="columns">{columns}</ul><p class="legend">{escape(chart.legend)}</p>'


def pad_of(strip: DicePad) -> dict[str, object]:
    """Return the dice that are due as the page takes them: see `Due` in the site's `types.d.ts`."""
    return {**strip._asdict(), "faces": sorted(strip.faces)}
