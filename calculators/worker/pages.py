"""The reply to a calculator's page: its answer, its address, and the titles and chips around the answer."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, TypedDict

from calculators.formats.cards.reading import read_card
from calculators.formats.cards.sheet import Texts
from calculators.formats.inputs import InputError, read_given
from calculators.formats.links.page_state import KeptSide, read_state, side_of_link
from calculators.formats.links.question import Asked, Question, question_of
from calculators.formats.links.reading import read_leniently
from calculators.formats.links.sides import Side
from calculators.formats.links.writing import write_link
from calculators.formats.traits import trait_fields
from calculators.game.frozen import FrozenDict
from calculators.rules.book import Rulebook, Rules
from calculators.views.answer import Answer
from calculators.views.calculator import Calculator
from calculators.views.catalogue import find
from calculators.views.in_force import Chip, InForce, SideView, left_out, someone_new
from calculators.views.play import ThrowError
from calculators.views.render import pad_of, render_section, render_summary
from calculators.views.sources import sources

_NONE: Mapping[Any, Any] = FrozenDict()


class PendingLink(TypedDict):
    """A link that has yet to be read, and which of the link's sides a creature was on."""

    page: str
    query: Texts
    side: str


class Reply(TypedDict, total=False):
    """See `Reply` in the site's `types.d.ts`."""

    summary: str
    working: list[str]
    unfolded: int
    errors: Texts
    read: Texts
    notes: Texts
    labels: Texts
    consulted: list[str]
    pad: dict[str, object] | None
    throws: list[str] | None
    address: Texts | None
    kept: Mapping[str, KeptSide]
    sides: Mapping[str, SideView]
    chips: list[Chip]
    remarks: list[Chip]
    thrown: list[Chip]


def respond(
    book: Rulebook,
    name: str,
    rules: str,
    topics: str,
    sides: Mapping[str, KeptSide] = _NONE,
    facts: Mapping[str, Texts] = _NONE,
    links: Mapping[str, PendingLink] = _NONE,
    linked: Texts = _NONE,
) -> Reply:
    """Return the reply for a calculator, given the state that its page keeps.

    `topics` is the address of the folder of rule pages. `links` has each side that still waits to be read from a link,
    and `linked` is the page's query if that came from outside.
    """
    calculator, in_force = find(name), Rules(book, rules)
    form = calculator.form(book)
    from_links = {owner: _read_linked_side(links[owner], sides[owner], book) for owner in form.sides if owner in links}
    sides, reply = {**sides, **from_links}, Reply(summary="", working=[], consulted=[], pad=None, throws=None)
    try:
        state = read_state(form, sides, facts, in_force.aside())
        question = question_of(form, state.asked, in_force)
    except InputError as error:
        return {**reply, "errors": error.fields, "read": {}, "kept": from_links}
    kept = {owner: from_links.get(owner, KeptSide()) | side for owner, side in state.sides.items()}
    errors, answer = {**(read_leniently(form, linked, book)[1] if linked else {}), **state.errors}, Answer("")
    try:
        if not errors:
            answer = calculator.explain(question, in_force)
            reply |= rendered(answer, in_force, topics)
    except InputError as error:
        errors = error.fields
        reply["throws"] = (
            [error.opening, *(each.kind for each in error.thrown)] if isinstance(error, ThrowError) else None
        )
    keeps_all = errors or calculator.weighs_everything
    asked = state.asked if keeps_all else _without_irrelevant(calculator, state.asked, question, answer, in_force)
    card = InForce(form, asked, question, answer, in_force.aside())
    remarks = [chip for owner in form.sides for chip in _someone_new(owner, sides.get(owner, {}), book)]
    remarks += [*(Chip(text=each) for each in state.problems), *left_out(form, state.asked, question.inputs, in_force)]
    return reply | Reply(
        errors=errors,
        read=state.read,
        kept=kept,
        sides={owner: card.side(owner) for owner in form.sides},
        chips=card.chips(),
        remarks=remarks,
        thrown=card.throws() if answer.results else [],
        address=None if errors else write_link(form, asked, question, book),
    )


def rendered(answer: Answer, rules: Rules, topics: str) -> Reply:
    return Reply(
        summary=render_summary(answer, topics),
        working=[render_section(block, topics) for block in answer.working],
        unfolded=answer.unfolded,
        consulted=list(rules.consulted),
        pad=answer.strip and pad_of(answer.strip),
        throws=[answer.opening, *(each.kind for each in answer.thrown)] if answer.results else None,
    )


def show_card(book: Rulebook, rules: str, topics: str, card: Texts) -> Reply:
    """Return the reply for a card that is being edited."""
    # Imported here, so that a player with no card does not wait for it.
    from calculators.formats.cards.powers import power_notes
    from calculators.views.card.figures import card_answer

    in_force, fields = Rules(book, rules), find("character").form(book).fields
    (read, errors), names = read_given(fields, card), book.names("power")
    reply = Reply(
        summary="",
        working=[],
        consulted=[],
        errors=errors,
        read={key: text for key, text in read.items() if text != card[key]},
        notes=power_notes(read_card(card, book).texts, book),
        labels={
            key: names[text]
            for key, text in card.items()
            if key.startswith("power") and key[5:].isdigit() and text in names
        },
    )
    try:
        answer = card_answer(Side({"group": "", **card}), in_force)
    except InputError as error:
        return reply | Reply(errors=error.fields)
    answer = answer._replace(working=[*answer.working, *sources(in_force)])
    return reply | rendered(answer, in_force, topics)


def _read_linked_side(link: PendingLink, kept: KeptSide, book: Rulebook) -> KeptSide:
    """Return a side as its link gives it, with anything typed since laid over it."""
    found, since = (
        side_of_link(find(link["page"]).form(book), link["query"], link["side"], book),
        kept.get("changes", {}),
    )
    over = {trait: text for trait, text in found["over"].items() if trait not in since}
    return found | KeptSide(changes={**found["changes"], **since}, over=over)


def _someone_new(owner: str, kept: KeptSide, book: Rulebook) -> list[Chip]:
    card, group = kept.get("card", {}), kept.get("changes", {}).get("group")
    if "brought" not in kept or group in (None, card and read_card(card, book).texts.get("group", "fighter")):
        return []
    brought = {trait: text for trait, text in kept.get("changes", {}).items() if trait in kept["brought"]}
    return someone_new(owner, card.get("name", ""), brought, book)


def _without_irrelevant(
    calculator: Calculator, asked: Asked, question: Question, answer: Answer, rules: Rules
) -> Asked:
    """Return what was asked, less each change that has no field on this form and does not affect the answer."""
    form, shown = calculator.form(rules.book), {field.trait for field in question.inputs.applied}
    unseen = [
        (owner, trait)
        for owner, side in asked.sides.items()
        for trait in side.changes
        if f"{owner}.{trait}" not in shown and trait in trait_fields(rules.book, owner)
    ]

    def is_the_same_without(dropped: Collection[tuple[str, str]]) -> bool:
        aside = Rules(rules.book, rules.set)
        with suppress(InputError):
            trial = question_of(form, _without_changes(asked, dropped), aside)
            return (
                trial.inputs.texts == question.inputs.texts and calculator.explain(trial, aside).values == answer.values
            )
        return False

    irrelevant: list[tuple[str, str]] = []

    def sift(changes: list[tuple[str, str]], one_matters: bool = False) -> bool:
        """Say whether all of these are irrelevant, and note any that are. Few matter, so they are tried by halves."""
        if not one_matters and is_the_same_without([*irrelevant, *changes]):
            irrelevant.extend(changes)
            return True
        if half := len(changes) // 2:
            sift(changes[half:], one_matters=sift(changes[:half]))
        return False

    if unseen:
        sift(unseen)
    return _without_changes(asked, irrelevant)


def _without_changes(asked: Asked, dropped: Collection[tuple[str, str]]) -> Asked:
    sides = {
        owner: side._replace(
            changes={trait: text for trait, text in side.changes.items() if (owner, trait) not in dropped}
        )
        for owner, side in asked.sides.items()
    }
    return asked._replace(sides=sides)
