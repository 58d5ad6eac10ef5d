"""Reading a link. It is read here and nowhere else, and all that older links need happens here."""

import re
from collections.abc import Mapping
from functools import lru_cache

from calculators.formats.cards.reading import read_card
from calculators.formats.cards.sheet import Texts
from calculators.formats.fields import ON, UNKNOWN, Field, Flag
from calculators.formats.inputs import InputError, Inputs, read_given, settle
from calculators.formats.links.question import Asked, Form, naming_the_side, with_usual_weapon
from calculators.formats.links.sides import Side, bonuses_of, combatant_on
from calculators.formats.traits import ACS, BONUSES, condition_trait, trait_fields
from calculators.game.conditions import condition_rules
from calculators.game.creature import HASTED, SLOWED
from calculators.game.rates import SPECIALISED
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.text import tidy

_DERIVED = ("ac", "armour", "natural_ac", "parry")
"""A page works these out from other traits, but a link that leaves one out means its default."""
_ASIDES = re.compile(r"name|notes|camp|count|xp|hp_each|hp_dice|immune|routine_names|regeneration.*|power.*")
"""The keys of a card that no calculator's answer depends on."""


def read_link(form: Form, link: Texts, book: Rulebook) -> Asked:
    """Return what a link asks. An `InputError` has a sentence for each bad key."""
    asked, errors = read_leniently(form, link, book)
    if errors:
        raise InputError(errors)
    return asked


def read_leniently(form: Form, link: Texts, book: Rulebook) -> tuple[Asked, dict[str, str]]:
    """Return as much of a link as can be read, and a sentence for each key that cannot."""
    known = link_fields(form, book)
    left_out = {field.key: field.in_links for field in form.fields if field.in_links and not field.owner}
    link = left_out | {_usual_key(key, known, book): text for key, text in link.items() if text or key not in left_out}
    read, errors = read_given([known[key] for key in link if key in known], link)
    inputs = settle(form.fields, read)
    fields = {**known, **{field.key: field for field in inputs.applied}}
    facts = {key: text for key, text in read.items() if fields[key].owner not in form.sides} | {
        "rules": inputs["rules"]
    }
    if facts.get("called_shot") == "difficult" and inputs["rules"] != "tactics":
        if is_initiative(inputs):
            # Either kind of called shot costs the same time.
            facts["called_shot"] = "normal"
        else:
            errors["called_shot"] = "Called shot takes none or normal in Classic: only Tactics has difficult."
    sides, rules = {}, Rules(book, inputs["rules"])
    for owner in form.sides:
        card = {key.removeprefix(f"{owner}."): text for key, text in link.items() if key.startswith(f"{owner}.")}
        changes = {fields[key].fact: text for key, text in read.items() if fields[key].owner == owner}
        side = Side(card, card.pop("slot", ""), changes if card else _with_no_card(owner, changes, link, inputs, book))
        errors |= {f"{owner}.{key}": sentence for key, sentence in mistakes_on(card, book).items()}
        try:
            with naming_the_side(owner):
                sides[owner] = _with_bonuses_as_extras(form, Asked({owner: side}, facts), owner, rules)
        except InputError as error:
            sides[owner], errors = Side(), errors | error.fields
    return Asked(sides, facts), errors


def as_a_page_reads(link: Texts) -> Texts:
    """Return the link as a page takes it. A form has one control for skill, and never counts haste in advance."""
    flag = Flag("specialist", "")
    is_specialist = read_given([flag], link)[0].get(flag.key) and tidy(link.get("skill", "")) not in SPECIALISED
    return {**link, "unhasted": ON, **({"skill": SPECIALISED[0]} if is_specialist else {})}


@lru_cache(maxsize=64)
def _trait_fields_by_key(sides: tuple[str, ...], book: Rulebook) -> dict[str, Field]:
    return {field.key: field for owner in sides for field in trait_fields(book, owner).values()}


def link_fields(form: Form, book: Rulebook) -> dict[str, Field]:
    """Return the field for every key that the form's links may have. The form's own come before any trait's."""
    return _trait_fields_by_key(form.sides, book) | {field.key: field for field in reversed(form.fields)}


def is_initiative(inputs: Inputs) -> bool:
    return "target_casting_time" in inputs.texts


def bears_on_an_answer(key: str) -> bool:
    return not _ASIDES.fullmatch(key)


def mistakes_on(card: Texts, book: Rulebook) -> dict[str, str]:
    """Return a sentence for each key of a card that cannot be read, and that an answer may rest on."""
    return (
        {key: sentence for key, sentence in read_card(card, book).errors.items() if bears_on_an_answer(key)}
        if card
        else {}
    )


def _usual_key(key: str, known: Mapping[str, Field], book: Rulebook) -> str:
    """Turn `is_<key>`, which serves for any condition, into the key of that condition's flag.

    Leave other keys alone.
    """
    prefix, _, condition = key.partition("is_")
    if key in known or prefix not in ("", "target_") or condition not in condition_rules(book):
        return key
    return trait_fields(book, FOE if prefix else YOU)[condition_trait(condition)].key


def _with_no_card(owner: str, changes: Texts, link: Texts, inputs: Inputs, book: Rulebook) -> Texts:
    """Return the changes for a side that has no card, and so is described by the link's keys alone."""
    left_out = [field for field in inputs.applied if field.owner == owner and field.fact in (*_DERIVED, *BONUSES)]
    found = {each.fact: each.in_links or each.default for each in left_out if changes.keys().isdisjoint(each.clears)}
    found = {trait: text for trait, text in found.items() if not (trait in ACS and UNKNOWN in changes.values())}
    found |= changes
    if owner == FOE and found.keys().isdisjoint(ACS):
        # A link is about a foe unless it says otherwise, even on a form that does not ask for the AC.
        found["ac"] = trait_fields(book, FOE)["ac"].in_links
    # A specialist's rate and phase go by a flag of their own, and not by the skill.
    found.setdefault("specialist", "")
    says_unhasted = read_given([Flag("unhasted", "")], link)[0].get("unhasted")
    if is_initiative(inputs) and inputs["rules"] == "tactics" and not says_unhasted:
        # The link's movement rate and attacks already include the haste or slow.
        return {trait: text for trait, text in found.items() if trait not in (HASTED, SLOWED)}
    return found


def _with_bonuses_as_extras(form: Form, asked: Asked, owner: str, rules: Rules) -> Side:
    """Return the side with each bonus reduced to what it adds to the card, skill and magic.

    A link gives each bonus whole.
    """
    side = asked.sides[owner]
    wholes = {trait: int(text) for trait, text in side.changes.items() if trait in BONUSES}
    plain = side._replace(changes={trait: text for trait, text in side.changes.items() if trait not in wholes})
    combatant = combatant_on(with_usual_weapon(form, asked._replace(sides={owner: plain}), owner), rules)
    own = bonuses_of(form.creature(owner, combatant, rules))
    return plain._replace(
        changes={**plain.changes, **{trait: str(whole - own[trait].whole) for trait, whole in wholes.items()}}
    )
