"""What a DM types or ticks in a fight, read and checked."""

from collections.abc import Mapping

from calculators.formats.cards.sheet import CHANGES
from calculators.formats.fields import DiceField, Field, Number
from calculators.formats.inputs import read_given
from calculators.game.conditions import OWN, Condition
from calculators.game.fight.state import FOES, PARTY, Fight, PendingEffect, RefusalError

Form = Mapping[str, str]

POINTS = Number("points", "Hit points", low=0, high=9999)
TOTALS = {
    "set": Number("points", "Hit points", low=-999, high=9999),
    "maximum": Number("points", "Hit points", low=1, high=9999),
}
OWN_NAME = Field("own", "Or your own")
ROUNDS = Number("rounds", "Rounds", low=1, high=9999)
AMOUNT = Number("amount", "Plus or minus", low=-30, high=30)
SURPRISE_DICE = (
    Number(PARTY, "The party's die", low=-20, high=120),
    Number(FOES, "The foes' die", low=-20, high=120),
)
DAMAGE = DiceField("damage", "Damage")
SAVE_MODIFIER = Number("modifier", "Save modifier", low=-30, high=30)


def typed(field: Field, form: Form) -> str:
    """Return a field's checked text, or blank if it was left empty. Bad text raises `RefusalError`."""
    read, errors = read_given([field], form)
    if errors:
        raise RefusalError("said", errors[field.key])
    return read.get(field.key, "")


def points(field: Field, form: Form) -> int:
    if not (text := typed(field, form)):
        raise RefusalError("said", "Tap a number, or type one.")
    return int(text)


def conditions(form: Form, fight: Fight) -> tuple[Condition, ...]:
    """Return the condition chosen from the menu and the one that the DM named, whichever were given."""
    rounds, amount = int(typed(ROUNDS, form) or 0), int(typed(AMOUNT, form) or 0)
    name, changes = typed(OWN_NAME, form), tuple([key for key in CHANGES if f"changes_{key}" in form])
    if amount and not (name and changes):
        raise RefusalError("changes_nothing" if name else "unnamed")
    chosen = [Condition(form["condition"])] if form.get("condition") else []
    own = [Condition(OWN, 0, name, amount, changes if amount else ())] if name else []
    return tuple([fight.timed(each, rounds) for each in (*chosen, *own)])


def targets(form: Form, fight: Fight) -> tuple[int, ...]:
    """Return the ids of the ticked targets. The party comes first, since players roll their own saves."""
    ticked = [each for each in fight.present if f"target_{each.id}" in form]
    return tuple([each.id for each in sorted(ticked, key=lambda each: each.side != PARTY)])


def pending(form: Form, fight: Fight) -> PendingEffect:
    """Return the effect that the "Many at once" form describes, or raise `RefusalError` if it is incomplete."""
    found = PendingEffect(
        targets=targets(form, fight),
        kind=form.get("kind", ""),
        magic="magic" in form,
        save=form.get("save", ""),
        modifier=int(typed(SAVE_MODIFIER, form) or 0),
        damage=typed(DAMAGE, form),
        halved=form.get("saved") != "none",
        conditions=conditions(form, fight),
    )
    if not found.targets or not (found.save or found.damage or found.conditions):
        raise RefusalError("no_effect" if found.targets else "no_targets")
    return found
