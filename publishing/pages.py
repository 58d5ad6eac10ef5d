"""The pages in docs/, rendered through Jinja into the Markdown that MkDocs builds."""

import re
from collections.abc import Callable
from functools import partial
from importlib.resources import files

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from calculators.formats.cards.monsters import monsters
from calculators.game.conditions import condition_rules
from calculators.game.powers import preset
from calculators.rules.bands import band_of
from calculators.rules.book import Rulebook, Rules
from calculators.rules.files import standard_book
from calculators.text import figure, signed
from calculators.views.render import link_address
from calculators.views.sources import anchor, citation, describe
from calculators.views.words.monsters import figures_in_words, specials_in_words
from calculators.views.words.powers import described
from calculators.views.words.saves import save_words
from calculators.views.words.terms import limit_words
from publishing.assets import fight_styles
from publishing.columns import check_columns
from publishing.documents import Parts, beside, house_rule, on_its_document, read_parts
from publishing.example_round import example_round
from publishing.figures import STYLES, Figure
from publishing.files import PACKAGE, SOURCE, Files, read_tree
from publishing.forms import embed
from publishing.house_rules.conditions import columns
from publishing.house_rules.keys import key_list, topics
from publishing.house_rules.loading import HouseRules
from publishing.house_rules.powers import columns as power_columns
from publishing.tables import Tables
from publishing.tiles import menu_groups

_DOCS = SOURCE / "docs"
_BADGE = '<a class="origin" href="{}" title="{}" data-search-exclude>{}</a>'


def render_pages(house: HouseRules, site_url: str) -> Files:
    """Render every page. The manual is taken as it stands, so that it also reads well in the repository."""
    check_columns(standard_book())
    jinja = _environment(house, site_url)
    pages: Files = {}
    parts = {rule_set: read_parts(jinja, rule_set) for rule_set in house.book.names("rules")}
    jinja.globals |= {"parts": parts, "rule": partial(house_rule, parts), "menu_groups": partial(menu_groups, pages)}
    # Home comes last, since its tiles are made from the other pages.
    for name, content in sorted(read_tree(_DOCS).items(), key=lambda file: file[0] == "index.md"):
        if name.startswith(("assets/", "_")):
            continue
        if name.startswith("manual/") and not name.endswith(".jinja"):
            pages[name] = content
        else:
            pages[name.removesuffix(".jinja")] = _render(name, jinja, house, parts).encode()
    return pages


def _render(name: str, jinja: Environment, house: HouseRules, parts: Parts) -> str:
    book, topic = house.book, name.removeprefix("rules/").removesuffix(".md")
    root = "../" * (name.count("/") + (not name.endswith("index.md")))
    form = jinja.get_template("calculator.html.jinja")
    page = jinja.get_template(name).render(
        root=root,
        calculator=lambda which=topic, only=False: embed(which, book, form, root, only),
        ruling=partial(_badge, book, root, "rulings"),
        books=partial(_badge, book, root, "published"),
        from_the_books=partial(_whole_page_mark, book, root),
        part=partial(on_its_document, parts, topic),
        reading=partial(beside, book, "rulings"),
        addition=partial(beside, book, "published"),
    )
    if topic in house.notes:
        note = jinja.get_template("note.html.jinja").render(note=house.notes[topic])
        page = re.sub(r"^# .*\n", lambda heading: f"{heading[0]}\n{note}\n", page, count=1, flags=re.MULTILINE)
    return page


def _environment(house: HouseRules, site_url: str) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader([_DOCS, PACKAGE / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        # Jinja's usual comment, {# ... #}, would swallow Markdown's {#anchor}.
        comment_start_string="{##",
        comment_end_string="##}",
    )
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    book = house.book
    jinja.filters |= {name: partial(Figure.styled, style=style) for name, style in STYLES.items()}
    jinja.filters |= {
        "styled": lambda value, style: STYLES[style](value),
        "anchor": anchor,
        "describe": describe,
        "plus_or_minus": signed,
        "figure": figure,
        "figures": figures_in_words,
    }
    jinja.globals |= {origin: Figure(book, origin) for origin in ("classic", "tactics", "published", "rulings")}
    jinja.globals |= {
        "house": house,
        "names": book.names,
        "standard": standard_book(),
        "added_weapons": [key for key in book.names("weapon") if key not in standard_book().names("weapon")],
        "changed_weapons": _changed_rows(book, "weapons"),
        "changed_conditions": _changed_rows(book, "conditions"),
        "topics": topics(),
        "save_purposes": save_words(book, "save_purpose"),
        "banded": lambda table, number: book.find(table)[band_of(number, book.find(table))],
        "figure": partial(Figure, book),
        "tables": Tables(book, jinja.get_template("table.html.jinja")),
        "key_list": key_list,
        "condition_rules": condition_rules(book),
        "is_hit_automatically": lambda key: "senses" in condition_rules(book)[key].loses,
        "limit_words": lambda test: limit_words(test, book),
        "condition_columns": columns(),
        "power_columns": power_columns(),
        "powers": [preset(key, book) for key in book.names("power")],
        "described": lambda power: described(power, Rules(book, book.default_rules)),
        "monsters": monsters(book),
        "specials": partial(specials_in_words, book=book),
        "is_changed": lambda table: any(path.startswith(f"{table}.") for path in book.originals),
        "only": _only,
        "elsewhere": partial(_in_one_set, "elsewhere"),
        "instead": partial(_in_one_set, "instead only"),
        "example_round": partial(example_round, book),
        "set_name": _set_name,
        "icon": _icon,
        "fight_styles": next(iter(fight_styles())),
        "site_url": site_url,
        "qr_code": _qr_code,
    }
    return jinja


def _changed_rows(book: Rulebook, table: str) -> list[str]:
    """Return the keys of the rows that the DM has changed or added."""
    return list(dict.fromkeys(path.split(".")[1] for path in book.originals if path.startswith(f"{table}.")))


def _badge(book: Rulebook, root: str, section: str, key: str) -> Markup:
    """Return the mark for a statement that is a ruling or a published fact, linked to its entry."""
    cited = citation(book, section, key)
    address = link_address(cited.link, f"{root}rules/")
    return Markup(_BADGE).format(address, cited.label, cited.origin)


def _whole_page_mark(book: Rulebook, root: str, key: str) -> Markup:
    """Return the one mark that stands for a page on which neither document has anything to say."""
    words = "Neither set of house rules covers this. The page is from the books, except where it is marked as a ruling."
    return Markup('<p class="whose" data-search-exclude>{} {}</p>').format(words, _badge(book, root, "published", key))


def _set_name(rule_set: str) -> Markup:
    return Markup('<span class="set-name {}">{}</span>').format(rule_set, rule_set.capitalize())


def _only(rule_set: str, caller: Callable[[], Markup]) -> Markup:
    """Wrap a passage so that it shows only while a rule set is chosen. A page writes `{% call only("classic") %}`."""
    passage = caller().strip()
    name = "" if passage.startswith(("<", "- ", "| ")) else _set_name(rule_set) + " "
    return Markup('<div class="only {}" markdown>\n{}{}\n</div>\n').format(rule_set, name, passage)


def _in_one_set(kind: str, rule_set: str, words: str) -> Markup:
    """Return one line of Markdown on what `rule_set` does.

    The `kind` is `elsewhere` for a reader who has chosen the other set, and `instead` for one whose own set lacks the
    rule.
    """
    html = '<p class="{} {}" markdown>In {}, {}.</p>\n'
    return Markup(html).format(kind, rule_set, rule_set.capitalize(), words)


def _icon(name: str) -> Markup:
    drawing = (files("material") / "templates" / ".icons" / "material" / f"{name}.svg").read_text("utf-8")
    return Markup(drawing.strip().replace("<svg ", '<svg aria-hidden="true" '))


def _qr_code(address: str) -> Markup:
    return Markup(segno.make_qr(address).svg_inline(omitsize=True, light="#fff", title="QR code of the site's address"))
