"""What a page keeps of a question: who is chosen, and what was typed as it was typed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from calculators.formats.cards.reading import read_card
from calculators.formats.cards.sheet import Texts
from calculators.formats.cards.standing import as_it_stands
from calculators.formats.fields import UNKNOWN, Flag
from calculators.formats.inputs import read_field, read_given
from calculators.formats.links.question import Asked, Form, naming_the_side
from calculators.formats.links.reading import as_a_page_reads, link_fields, read_leniently
from calculators.formats.links.sides import Side, bonuses_of, combatant_on, figures_on
from calculators.formats.stored import DamagedError, Record
from calculators.formats.traits import ACS, BONUSES, DESCRIBING, trait_fields
from calculators.game.rolls import YOU
from calculators.rules.book import Rulebook, Rules


class KeptSide(TypedDict, total=False):
    """See `SideQuestion` in the site's `types.d.ts`."""

    card: Texts
    stored: Record
    """This is the card's creature in the stored fight, if it has one."""
    slot: str
    changes: Texts
    over: Texts
    """For each change, the card's own figure at the time that the change was made."""
    brought: Sequence[str]


class PageState(NamedTuple):
    """A page's state, read as far as it can be."""

    asked: Asked
    sides: dict[str, KeptSide]
    """The sides as the page should now keep them."""
    errors: dict[str, str]
    read: dict[str, str]
    """The standard spelling of each input that was typed differently."""
    problems: list[str]
    """These are mistakes that no field of this form can mend."""


def side_of_link(form: Form, link: Texts, owner: str, book: Rulebook) -> KeptSide:
    """Return one side of a link as a page keeps it. What cannot be read is kept too, for the player to mend."""
    asked, errors = read_leniently(form, as_a_page_reads(link), book)
    card, slot, changes = asked.sides[owner]
    typed = {
        field.fact: link[key]
        for key, field in link_fields(form, book).items()
        if field.owner == owner
        and key in link
        and (key in errors or (field.fact in changes and field.control == "text"))
    }
    changes = {
        trait: text
        for trait, text in changes.items()
        if trait != "specialist" and (trait not in BONUSES or text != "0")
    }
    if not card and changes.keys().isdisjoint(DESCRIBING):
        # An empty box says the same.
        changes, typed = ({trait: text for trait, text in each.items() if text != UNKNOWN} for each in (changes, typed))
    extras = [trait for trait in changes if trait in BONUSES]
    typed = {trait: text for trait, text in typed.items() if trait not in extras}
    return KeptSide(card=card, slot=slot, changes={**changes, **typed}, over=dict.fromkeys(extras, "0"))


def read_state(form: Form, sides: Mapping[str, KeptSide], facts: Mapping[str, Texts], rules: Rules) -> PageState:
    """Read what a page keeps of a question, as far as it can be read.

    `facts` has what was typed for each owner other than the sides, with `page` for the form's own fields.
    """
    own = [field for field in form.fields if field.owner not in form.sides]
    typed = {
        field.key: text for field in own if (text := facts.get(field.owner or "page", {}).get(field.fact)) is not None
    }
    read, errors = read_given(own, typed)
    read |= {field.key: "" for field in own if isinstance(field, Flag) and typed.get(field.key) == ""}
    found = PageState(
        Asked({}, {**read, "rules": rules.set}),
        {},
        errors,
        {key: text for key, text in read.items() if text != typed[key]},
        [],
    )
    for owner in form.sides:
        # A number that was typed in place of dice has been thrown, and is kept with the dice.
        thrown = {
            each.fact: facts["dice"][each.key]
            for each in form.fields
            if each.owner == owner and each.key in facts.get("dice", {})
        }
        with naming_the_side(owner):
            side = _read_side(form, owner, sides.get(owner, {}), thrown, found, rules)
        found = found._replace(asked=found.asked._replace(sides={**found.asked.sides, owner: side}))
    return found


def _read_side(form: Form, owner: str, kept: KeptSide, thrown: Texts, state: PageState, rules: Rules) -> Side:
    side = Side(_card(kept, state, rules), kept.get("slot", ""))
    typed, over = dict(kept.get("changes", {})), dict(kept.get("over", {}))
    if side.card and typed:
        figures = figures_on(side, combatant_on(side, rules), rules)
        for trait in [each for each in typed if each not in BONUSES]:
            if over.setdefault(trait, figures.get(trait, "")) != figures.get(trait, ""):
                # The card has been edited since this was typed, so the card's figure wins.
                del typed[trait]
    changes = _checked_changes(form, owner, {**typed, **thrown}, state, rules.book)
    side = side._replace(changes={trait: text for trait, text in changes.items() if trait not in BONUSES})
    usual = bonuses_of(form.creature(owner, combatant_on(side, rules), rules)) if changes.keys() & BONUSES else {}
    for trait in changes.keys() & BONUSES:
        # A change to a bonus is kept as a difference, whatever the card's own becomes and whichever weapon is held.
        rest = usual[trait].rest
        extra = int(changes[trait]) - int(over.get(trait, rest))
        typed[trait] = typed[trait] if int(changes[trait]) == rest + extra else str(rest + extra)
        changes[trait], over[trait] = str(extra), str(rest)
    state.sides[owner] = KeptSide(changes=typed, over={trait: text for trait, text in over.items() if trait in typed})
    return side._replace(changes=changes)


def _card(kept: KeptSide, state: PageState, rules: Rules) -> Texts:
    if not (card := kept.get("card", {})):
        return card
    _, sheet, errors = read_card(card, rules.book)
    gone = [each.name for each in sheet.weapons.values() if not (each.key or each.of_routine)]
    state.problems.extend([*errors.values(), *(f"{name} is no longer in the weapons table." for name in gone)])
    try:
        return as_it_stands(card, kept["stored"], rules) if kept.get("stored") else card
    except DamagedError as error:
        state.problems.append(
            f"The stored fight {error.problem}, so its wounds and conditions are left out. Open Fight."
        )
        return card


def _checked_changes(form: Form, owner: str, typed: Texts, state: PageState, book: Rulebook) -> dict[str, str]:
    """Return the changes that can be read, each in its standard spelling. An emptied box goes back to its default."""
    on_the_form = {field.fact: field for field in form.fields if field.owner == owner}
    changes = {}
    for trait, text in typed.items():
        # One of a card's own switches has no field.
        field = on_the_form.get(trait) or trait_fields(book, owner).get(trait) or Flag(trait, trait)
        if owner == YOU and trait in ACS and text.strip() in (UNKNOWN, "?"):
            # This side was the foe, before a swap.
            continue
        try:
            read = read_field(field, text) if text.strip() else ""
        except ValueError as error:
            if trait in on_the_form:
                state.errors[field.key] = str(error)
            else:
                state.problems.append(f"Left out: {error}")
            continue
        if read or not field.default:
            changes[trait] = read
        if trait in on_the_form and read and read != text:
            state.read[field.key] = read
    return changes
