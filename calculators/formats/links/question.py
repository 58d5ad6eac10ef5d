"""From a form's two sides and its other facts to the values that a rule takes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from calculators.formats.cards.sheet import Texts
from calculators.formats.fields import UNKNOWN, Field
from calculators.formats.inputs import InputError, Inputs, applies, settle
from calculators.formats.links.sides import Side, bonuses_of, combatant_on, figures_on
from calculators.formats.traits import ACS, BONUSES, DESCRIBING, key_for
from calculators.game.combatant import Combatant, creature_of
from calculators.game.creature import CHARGE, Creature, LevelZeroError, meeting
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.rolls import FOE, YOU
from calculators.game.situation import Situation
from calculators.rules.book import Rules


class Form(NamedTuple):
    """The part of a calculator that is needed to read its inputs."""

    fields: tuple[Field, ...]
    in_view: frozenset[str]
    """These are the keys that are not folded away."""
    sides: tuple[str, ...]
    manoeuvre: Manoeuvre | None
    """The manoeuvre that you roll for, if it is not made with the weapon as that is held."""

    def creature(self, owner: str, combatant: Combatant, rules: Rules) -> Creature:
        """Return one side as it makes or meets this form's roll."""
        if not self.manoeuvre:
            return creature_of(combatant, rules)
        return (self.manoeuvre.made_by if owner == YOU else self.manoeuvre.met_by)(combatant, rules)


class Asked(NamedTuple):
    """A question whose inputs have all been checked, before anything is worked out."""

    sides: Mapping[str, Side]
    facts: Texts
    """These are the inputs that belong to neither side, by key."""


class Question(NamedTuple):
    inputs: Inputs
    """This is what the form shows: what was typed, or else each creature's own figures."""
    combatants: Mapping[str, Combatant]
    you: Creature
    foe: Creature
    situation: Situation
    figures: Mapping[str, Texts]
    """These are each side's own figures, by trait."""
    knows_foe: bool = True
    """Whether a foe has been entered. If not, `foe` is only a stand-in."""
    knows_size: bool = True


def question_of(form: Form, asked: Asked, rules: Rules) -> Question:
    """Work out both creatures. All that is known of one reaches the rule, even if the form has no field for it."""
    aside = rules.aside()
    combatants, creatures, figures, values = {}, dict.fromkeys((YOU, FOE), Creature()), {}, {}
    for owner in form.sides:
        side = with_usual_weapon(form, asked, owner)
        with naming_the_side(owner):
            combatants[owner] = combatant = combatant_on(side, aside)
            creatures[owner] = form.creature(owner, combatant, aside)
            boxes = {trait: str(bonus.rest) for trait, bonus in bonuses_of(creatures[owner]).items()}
            figures[owner] = figures_on(side, combatant, aside) | boxes
        values[owner] = {**figures[owner], **_changes_without_bonuses(side)}
    inputs = settle(
        form.fields, asked.facts, lambda field: values[field.owner].get(field.fact) if field.owner in values else None
    )
    entered = asked.sides.get(FOE, Side())
    if not (knows_foe := FOE not in form.sides or _is_entered(entered, inputs)):
        figures[FOE] |= dict.fromkeys(ACS, "")
        inputs = replace(inputs, texts={**inputs.texts, "target_ac": ""})
    you, foe = meeting(creatures[YOU], creatures[FOE])
    situation = _situation(inputs, Situation(charging=you.has(CHARGE) and "charging" not in asked.facts))
    knows_size = bool(entered.card) or "size" in entered.changes or "target_size" in form.in_view
    return Question(inputs, combatants, you, foe, situation, figures, knows_foe, knows_size)


def _is_entered(foe: Side, inputs: Inputs) -> bool:
    """Say whether a foe has been entered. That takes a card, an AC, or on a form with no AC, any figure."""
    if UNKNOWN in foe.changes.values():
        return False
    asks_for_ac = any(field.key == "target_ac" for field in inputs.applied)
    return bool(foe.card) or any(foe.changes.get(trait) for trait in (*ACS, *(() if asks_for_ac else DESCRIBING)))


def with_usual_weapon(form: Form, asked: Asked, owner: str) -> Side:
    """Return a side with the weapon that the form takes for granted, if it has no card and names no other."""
    side = asked.sides[owner]
    field = next((each for each in form.fields if each.trait == f"{owner}.weapon" and each.default), None)
    if side.card or side.changes.get("weapon") or not field:
        return side
    typed = {
        each.key: side.changes.get(each.fact) if each.owner == owner else asked.facts.get(each.key)
        for each in form.fields
    }
    is_asked_for = applies(field, {key: text or "" for key, text in typed.items()} | {"has_hit": ""})
    return side._replace(changes={**side.changes, "weapon": field.default}) if is_asked_for else side


@contextmanager
def naming_the_side(owner: str) -> Iterator[None]:
    """Turn a mistake in one side's card or class into an `InputError` that names its key in a link."""
    try:
        yield
    except LevelZeroError:
        raise level_zero(owner) from None
    except InputError as error:
        raise InputError({f"{owner}.{key}": sentence for key, sentence in error.fields.items()}) from None


def level_zero(owner: str) -> InputError:
    label = "Level" if owner == YOU else "Foe's level"
    return InputError({key_for(owner, "level"): f"{label} takes 1 or more: level 0 is for fighters only."})


def with_circumstance(situation: Situation, key: str, text: str) -> Situation:
    """Return the situation with one field set from its text. Its usual value says what type that field is."""
    value: Any = type(Situation._field_defaults[key])(text)
    return situation._replace(**{key: value})


def _changes_without_bonuses(side: Side) -> Texts:
    """Return the side's changes without the bonuses, which its figures already include."""
    return {trait: text for trait, text in side.changes.items() if trait not in BONUSES}


def _situation(inputs: Inputs, found: Situation) -> Situation:
    for field in inputs.applied:
        if field.key in Situation._fields and inputs[field.key] != "":
            found = with_circumstance(found, field.key, inputs[field.key])
    return found
