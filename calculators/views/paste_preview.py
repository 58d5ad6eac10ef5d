"""What was read from pasted text, beside its source and open to correction, before anything is saved."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypedDict

from calculators.formats.cards.fields import fields_for_card
from calculators.formats.fields import Choice, Field, Flag
from calculators.formats.inputs import InputError, read_given
from calculators.formats.stat_blocks import readings_of
from calculators.formats.stat_blocks.figures import descending
from calculators.formats.stat_blocks.labels import Block
from calculators.formats.stat_blocks.reading import Reading
from calculators.game.creature import MONSTER
from calculators.rules.book import Rulebook
from calculators.text import figure
from calculators.views.render import escape
from calculators.views.words.monsters import figures_in_words, specials_in_words

_MUST_ANSWER = ("name", "count", "ac", "hd", "size")
"""The keys whose questions the DM must answer. Any other can be left open without anything being assumed."""
_ALWAYS = ("name", "count", "ac", "hd", "hp", "thac0", "routine", "move", "size")
_HIT_POINTS = ("hp_each", "hp", "hp_dice")
_UNSHOWN = ("camp", "hp_each", "hp_dice", "armed", "routine_names")
_LABELS = {
    "count": "Number",
    "routine": "Damage",
    "move": "Move",
    "weapon1": "Weapon",
    **{key: key.capitalize() for key in ("str", "dex", "con", "int", "wis")},
    "magic_resistance": "Magic res. %",
}
_LEFT_OPEN = {"routine": "If you leave this open, you give the damage of each hit, and a forecast counts none."}
_ASCENDING, _QUICK, _LEFT_OUT, _WITH_THE_LIST = "ascending", "quick", "out", "listed"
_NONE_FOUND = (
    "No monster was found. Type names, such as 4 gnolls and an ogre, or a stat block with at least two labelled "
    "figures, such as Orc: AC 6; HD 1; Dmg 1-8"
)


class Preview(TypedDict):
    html: str
    cards: list[dict[str, str]]
    """The cards to save. There are none until every question that must be answered has been."""


def preview(book: Rulebook, text: str, answers: Mapping[str, str]) -> Preview:
    """Return the preview of a paste, and its cards. `answers` holds each field that the DM has changed, by name."""
    try:
        readings = _readings(text, book)
    except InputError as error:
        return Preview(html=_notice(error.fields["text"]), cards=[])
    readings = [*readings, *[_quick_foe()] * bool(answers.get(_QUICK))]
    if not readings:
        return Preview(html=_notice(_NONE_FOUND) if text.strip() else "", cards=[])
    shown = [_creature(number, each, answers, book) for number, each in enumerate(readings)]
    wanted = [card for number, (_, card) in enumerate(shown) if not answers.get(f"{number}.{_LEFT_OUT}")]
    html = _ascending_question(readings, answers) + "".join(html for html, _ in shown)
    return Preview(html=html, cards=wanted if all(wanted) else [])


_readings = lru_cache(maxsize=1)(readings_of)


def _quick_foe() -> Reading:
    """Return a foe with no figures yet."""
    reading = Reading(Block("", ""))
    reading.inputs = {"name": "Foe", "group": MONSTER}
    reading.questions = {"ac": "AC", "hd": "Hit Dice", "routine": "Damage, such as 1d8 or 1d3/1d3/1d6", "size": "Size"}
    return reading


def _notice(words: str) -> str:
    return f'<p class="problem" role="alert">{escape(words)}</p>'


def _ascending_question(readings: list[Reading], answers: Mapping[str, str]) -> str:
    """Return the question of whether to convert ascending ACs, which is asked once for the whole paste."""
    if (converted := next((int(each.offers["ac"][-1]) for each in readings if each.is_ascending), None)) is None:
        return ""
    written = figure(descending(converted))
    options = {"convert": f"Convert: AC {written} becomes {figure(converted)}", "keep": "Keep as written"}
    chips = "".join(
        _tick("radio", _ASCENDING, value, label, answers.get(_ASCENDING) == value) for value, label in options.items()
    )
    asked = f"AC {written} looks like an ascending AC, where higher is better. Here lower is better."
    return f'<div class="question" role="radiogroup" aria-label="Ascending AC"><p>{asked}</p>{chips}</div>'


def _tick(kind: str, name: str, value: str, label: str, checked: bool) -> str:
    control = f'<input type="{kind}" name="{name}" value="{value}"{" checked" * checked}>'
    return f'<label class="chip">{control}<span>{escape(label)}</span></label>'


def _box_texts(number: int, reading: Reading, answers: Mapping[str, str], book: Rulebook) -> dict[str, str]:
    """Return the text of each of a creature's boxes. The `hp` box takes hit points in any of their forms."""
    read = reading.inputs | reading.further_keys(_takes_the_list(number, reading, answers))
    read |= {key: book.names("power").get(text, text) for key, text in read.items() if re.fullmatch(r"power\d+", key)}
    read["hp"] = next((read[key].replace(",", ", ") for key in _HIT_POINTS if key in read), "")
    if reading.is_ascending and (choice := answers.get(_ASCENDING)):
        converted = reading.offers["ac"][-1]
        read["ac"] = converted if choice == "convert" else str(descending(int(converted)))
    unused = {"hd"} if "level" in read else set()
    unused |= {"routine"} if "weapon1" in read and "routine" not in read else set()
    keys = [
        key
        for key in dict.fromkeys([*_ALWAYS, *reading.inputs, *reading.questions, *reading.wishes, *read])
        if key not in unused
    ]
    return {key: answers.get(f"{number}.{key}", read.get(key, "")) for key in keys}


def _card(texts: Mapping[str, str], fields: Mapping[str, Field]) -> tuple[dict[str, str], dict[str, str]]:
    """Return the card and its errors. Default values are left out, as they are when the editor saves a card."""
    points = texts["hp"].strip()
    key = "hp_each" if re.search(r"[0-9][, ]+[0-9]", points) else "hp_dice" if re.search("[0-9] ?-|d", points) else "hp"
    given = {name: text for name, text in texts.items() if name not in _HIT_POINTS} | {key: points}
    card, errors = read_given(fields.values(), given)
    card |= {"hp": card["hp_each"].partition(",")[0]} if "hp_each" in card else {}
    errors |= {"hp": errors.pop(key)} if key in errors else {}
    return {name: text for name, text in card.items() if text != fields[name].default}, errors


def _creature(number: int, reading: Reading, answers: Mapping[str, str], book: Rulebook) -> tuple[str, dict[str, str]]:
    """Return one creature's HTML and its card. The card is empty while something must still be answered."""
    if reading.is_only_named and (reading.rewordings or not reading.listed):
        return _rewordings(reading), {}
    texts = _box_texts(number, reading, answers, book)
    fields = {field.key: field for field in fields_for_card(dict.fromkeys(_HIT_POINTS, "") | texts, book)}
    card, errors = _card(texts, fields)
    needed = [key for key in _MUST_ANSWER if key in reading.questions or key == "name"]
    errors = {key: "Needs an answer." for key in needed if not texts[key].strip()} | errors
    asked = reading.questions | reading.wishes
    asked = {key: words for key, words in asked.items() if not (key == "ac" and reading.is_ascending)}
    if not texts["size"] or f"{number}.size" in answers:
        asked.setdefault("size", "Size: not given. It counts as Medium until you choose.")

    def box(key: str) -> str:
        label = asked.get(key) or _LABELS.get(key, fields[key].label)
        note = errors.get(key) or _LEFT_OPEN.get(key, "You can leave this open.") * (key in asked and not texts[key])
        offers = reading.offers.get(key, []) if key in asked else []
        kind = "question" if key in asked else "power" if key.startswith(("power", "modifier")) else key
        return _box(f"{number}.{key}", fields[key], label, texts[key], note, offers, kind)

    hidden = (*_UNSHOWN, *asked, *reading.from_the_list.keys() - {*_ALWAYS, "notes"})
    shown = [key for key in texts if key not in hidden and (key != "group" or "level" in texts)]
    boxes = "".join(map(box, sorted(shown, key=lambda key: key == "notes")))
    if reading.is_only_named:
        about = " ".join([figures_in_words(card), *specials_in_words(card, book)])
        fold = f'<details class="group" id="figures-{number}"><summary>Change it</summary>'
        boxes = f'{fold}<div class="read">{boxes}</div></details>'
        source = f'<p class="about">{escape(about)}</p>'
    else:
        source = reading.block.source.strip()
        source = source and f'<blockquote tabindex="0">{escape(source)}</blockquote>'
    left_out = bool(answers.get(f"{number}.{_LEFT_OUT}"))
    count = f" ×{card['count']}" if "count" in card else ""
    not_applied = f"Not applied, and only in the notes: {'; '.join(reading.not_applied)}" * bool(reading.not_applied)
    parts = (
        f"<p><b>{escape(card.get('name', 'Unnamed'))}{count}</b>",
        _tick("checkbox", f"{number}.{_LEFT_OUT}", "1", "Leave out", left_out),
        f'</p>{source}<div class="read">',
        *map(box, asked),
        *(f'<p class="remark">{escape(each)}</p>' for each in (not_applied, *reading.remarks) if each),
        _from_the_list(number, reading, answers, book),
        boxes,
    )
    return f'<div class="stat-block{" out" * left_out}">{"".join(parts)}</div></div>', {} if errors else card


def _rewordings(reading: Reading) -> str:
    """Return the question about a name, with a button for each answer, which puts that into the text."""
    asked = next(iter(reading.questions.values())).partition(" Did you mean")[0]
    buttons = "".join(
        f'<button type="button" data-rewords value="{escape(text)}">{escape(label)}</button> '
        for label, text in reading.rewordings.items()
    )
    asked = "Which monster?" if buttons and not reading.listed else asked
    return f'<div class="question"><p><b>{escape(reading.block.source[:80])}</b>: {escape(asked)}</p>{buttons}</div>'


def _from_the_list(number: int, reading: Reading, answers: Mapping[str, str], book: Rulebook) -> str:
    """Return what the list adds to a block, with a box to tick for it."""
    offered, name = reading.from_the_list, f"{number}.{_WITH_THE_LIST}"
    added = " ".join([figures_in_words(offered), *specials_in_words(offered, book)]).strip()
    if not (added and reading.listed):
        return ""
    said = f"The list's {reading.listed.name.lower()} also has: {added}"
    take = _tick("checkbox", name, "1", "Included", _takes_the_list(number, reading, answers))
    return f'<div class="remark"><p>{escape(said)}</p>{take}</div>'


def _takes_the_list(number: int, reading: Reading, answers: Mapping[str, str]) -> bool:
    return bool(answers.get(f"{number}.{_WITH_THE_LIST}", reading.is_as_listed))


def _box(name: str, field: Field, label: str, text: str, note: str, offers: list[str], kind: str) -> str:
    if isinstance(field, Flag):
        return _tick("checkbox", name, "1", label, bool(text))
    if isinstance(field, Choice) and field.control in ("chips", "menu"):
        labels = {"": "Choose", **field.options} if kind == "question" else field.options
        chosen = text or field.default * (kind != "question")
        options = "".join(
            f'<option value="{key}"{" selected" * (key == chosen)}>{escape(words)}</option>'
            for key, words in labels.items()
        )
        control = f'<select name="{name}">{options}</select>'
    elif field.key == "notes":
        control = f'<textarea name="{name}" rows="{min(len(text) // 36 + 1, 5)}">{escape(text)}</textarea>'
    else:
        usual = "" if kind == "question" else field.default or "–"
        control = f'<input name="{name}" value="{escape(text)}" placeholder="{usual}" autocomplete="off">'
    take = "".join(
        f'<button type="button" data-fills="{name}" value="{escape(each)}">Use {escape(each)}</button> '
        for each in offers
    )
    labelled = f"<label>{escape(label)} {control}</label>"
    hint = ' class="hint"' * (not text)
    return f'<div class="{kind}">{labelled}{take}<small{hint}>{escape(note)}</small></div>'
