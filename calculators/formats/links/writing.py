"""Writing the address of an answer, which gives the same answer on a device that has none of its cards."""

import json
import re

from calculators.formats.cards.reading import read_card
from calculators.formats.fields import ON, UNKNOWN, Field, Flag
from calculators.formats.inputs import usual_value
from calculators.formats.links.question import Asked, Form, Question
from calculators.formats.links.reading import bears_on_an_answer, is_initiative
from calculators.formats.links.sides import Side, bonuses_of
from calculators.formats.traits import BONUSES, key_for, trait_fields
from calculators.game.combatant import Combatant
from calculators.game.creature import CHARGE, HASTED, SLOWED
from calculators.game.rates import SPECIALISED
from calculators.game.rolls import FOE, YOU
from calculators.game.wielding import LIGHT_ARMOUR
from calculators.rules.book import Rulebook

_OF_A_WEAPON = re.compile(
    r"(?:weapon_magic|skill|silver|strength_bow|bonus|damage|damage_large|damage_bonus|rate)([1-4])"
)
_SPEEDS = {key_for(side, key) for side in (YOU, FOE) for key in (HASTED, SLOWED)}


def write_link(form: Form, asked: Asked, question: Question, book: Rulebook) -> dict[str, str]:
    """Return the link's keys. The changes that `asked` has for a trait with no field on the form are all written."""
    inputs, link = question.inputs, dict[str, str]()
    for field in inputs.applied:
        side, text = asked.sides.get(field.owner, Side()), inputs[field.key]
        if field.owner in asked.sides and field.fact in BONUSES:
            text = _whole_bonus(question, field)
        # What is in plain view is spelled out, so that a link does not rest on its default.
        is_stated = text != usual_value(field, inputs.texts) or (field.key in form.in_view and text)
        is_typed = field.fact in side.changes
        if (
            is_typed
            if side.card or (field.owner == FOE and not question.knows_foe)
            else is_stated or (is_typed and text)
        ):
            link[field.key] = _written(field, text)
    for owner, side in asked.sides.items():
        shown = {field.fact for field in inputs.applied if field.owner == owner}
        for trait, text in side.changes.items():
            if trait not in shown and (other := trait_fields(book, owner).get(trait)) and other.key not in link:
                link[other.key] = _whole_bonus(question, other) if trait in BONUSES else _written(other, text)
        link |= {f"{owner}.{key}": text for key, text in _card_keys(side, question.combatants[owner], book).items()}
    if not question.knows_foe:
        link["target_ac"] = UNKNOWN
    if question.you.has(CHARGE) and not question.situation.charging:
        link["charging"] = "0"
    if link.get("skill") in SPECIALISED:
        link["specialist"] = ON
    return link | ({"unhasted": ON} if is_initiative(inputs) and link.keys() & _SPEEDS else {})


def _written(field: Field, text: str) -> str:
    return text or "0" if isinstance(field, Flag) else text


def _whole_bonus(question: Question, field: Field) -> str:
    return str(bonuses_of(question.you if field.owner == YOU else question.foe)[field.fact].whole)


def _card_keys(side: Side, combatant: Combatant, book: Rulebook) -> dict[str, str]:
    if not side.card:
        return {}
    texts, held = read_card(side.card, book).texts, (combatant.hands.main, combatant.hands.off)
    keys = {
        key: text
        for key, text in texts.items()
        if bears_on_an_answer(key) and not ((weapon := _OF_A_WEAPON.fullmatch(key)) and weapon[1] not in held)
    }
    # A blank cannot be typed in a link, so a figure that was cleared is left off the card.
    keys = {key: text for key, text in keys.items() if side.changes.get(key) != "" or key == "two_weapons"}
    state = json.loads(side.card.get("state") or "{}") | (
        {"active": combatant.active} if side.changes.keys() & {*combatant.sheet.modifiers, LIGHT_ARMOUR} else {}
    )
    further = {
        "undead": combatant.sheet.undead,
        "slot": side.slot,
        "wounds": side.card.get("wounds", ""),
        "state": json.dumps(state, separators=(",", ":")) if state else "",
    }
    return {"group": "fighter", **keys, **{key: text for key, text in further.items() if text}}
