"""What was read from pasted text, shown before anything is saved, with a field for each question."""

import re
from collections.abc import Mapping
from typing import TypedDict

from calculators.core.fields import Choice, Field
from calculators.core.form import InputError, read_given
from calculators.core.render import escape
from calculators.core.text import figure
from calculators.rules.book import Rulebook
from calculators.sheets.fields import all_fields
from calculators.stat_blocks import StatBlock, read_stat_blocks

_MUST_ANSWER = ("name", "count", "ac", "hd", "size")
"""The rest can be left open without anything being assumed."""
_SHOWN = {"hd": "HD {}", "ac": "AC {}", "thac0": "THAC0 {}", "routine": "damage {}", "move": "move {}"}
_NONE_FOUND = (
    "No stat block was found. One needs at least two figures with their labels, such as: Orc: AC 6; HD 1; Dmg 1-8"
)


class Preview(TypedDict):
    html: str
    cards: list[dict[str, str]]
    """Empty until every question that must be answered has been."""


def preview(book: Rulebook, text: str, answers: Mapping[str, str]) -> Preview:
    """`answers` is by the name of each question's field."""
    try:
        blocks = read_stat_blocks(text, book)
    except InputError as error:
        return Preview(html=_notice(error.fields["text"]), cards=[])
    if not blocks:
        return Preview(html=_notice(_NONE_FOUND) if text.strip() else "", cards=[])
    shown = [_block(number, block, answers, book) for number, block in enumerate(blocks)]
    cards = [card for _, card in shown if card]
    return Preview(html="".join(html for html, _ in shown), cards=cards if len(cards) == len(blocks) else [])


def _notice(words: str) -> str:
    return f'<p class="problem" role="alert">{escape(words)}</p>'


def _block(
    number: int, block: StatBlock, answers: Mapping[str, str], book: Rulebook
) -> tuple[str, dict[str, str] | None]:
    fields = {field.key: field for field in all_fields(book) if field.key in block.questions}
    read, errors = read_given(fields.values(), {key: answers.get(f"{number}.{key}", "") for key in fields})
    card = {**({"count": str(block.count)} if block.count > 1 else {}), **block.inputs, **block.asides, **read}
    open_questions = [key for key in fields if key in errors or (key in _MUST_ANSWER and key not in read)]
    figures = [words.format(re.sub("^-", "−", card[key])) for key, words in _SHOWN.items() if key in card]
    if points := card.get("hp_each") or card.get("hp") or card.get("hp_dice"):
        figures.insert(1, f"{points.replace(',', ', ')} hp")
    if "size" in card or "size" not in fields:
        figures.append(book.names("size")[card["size"]] if "size" in card else "no size given, so Medium")
    figures += [*(["mindless"] if "mindless" in card else []), *([card["notes"]] if "notes" in card else [])]
    count = f" ×{figure(int(card['count']))}" if "count" in card else ""
    questions = "".join(
        _question(f"{number}.{key}", fields[key], words, answers, errors.get(key, ""), key in open_questions)
        for key, words in block.questions.items()
    )
    html = f"<p><b>{escape(card.get('name', 'Unnamed'))}{count}</b> {escape(' · '.join(figures))}</p>{questions}"
    return f'<div class="stat-block">{html}</div>', None if open_questions else card


def _question(name: str, field: Field, words: str, answers: Mapping[str, str], error: str, is_open: bool) -> str:
    answer = answers.get(name, "")
    if isinstance(field, Choice):
        options = "".join(
            f'<option value="{key}"{" selected" if key == answer else ""}>{escape(label)}</option>'
            for key, label in {"": "Choose", **field.options}.items()
        )
        control = f'<select name="{name}">{options}</select>'
    else:
        control = f'<input name="{name}" value="{escape(answer)}" autocomplete="off">'
    need = "Needs an answer." if is_open else "" if answer else "You can leave this open."
    return f'<label class="question">{escape(words)} {control}<small>{escape(error or need)}</small></label>'
