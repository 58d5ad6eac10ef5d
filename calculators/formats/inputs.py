"""A form: groups of fields, and the reading of a player's inputs against them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from calculators.formats.fields import FILLED, ON, Choice, Clause, Field

CLASSIC: Clause = {"rules": ("classic",)}
TACTICS: Clause = {"rules": ("tactics",)}


class InputError(ValueError):
    """Bad input. `fields` maps each bad key to a sentence."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        super().__init__(dict(fields))
        self.fields = dict(fields)

    def __str__(self) -> str:
        return " ".join(f"{key}: {sentence}" for key, sentence in self.fields.items())


@dataclass(frozen=True)
class Group:
    title: str
    fields: tuple[Field, ...]
    folded: bool = False


@dataclass(frozen=True)
class Inputs:
    """What was asked, read and checked. A field that was left out, or does not apply, holds its default.

    Asking for a key that the form does not have is a KeyError.
    """

    texts: Mapping[str, str]
    applied: tuple[Field, ...] = ()
    unused: tuple[Field, ...] = ()
    """Fields that were filled in but do not apply."""

    def __getitem__(self, key: str) -> str:
        return self.texts[key]

    def number(self, key: str) -> int:
        return int(self.texts[key])

    def optional(self, key: str) -> int | None:
        """Return a field's number, or None if the field is blank."""
        return int(text) if (text := self.texts[key]) else None

    def on(self, key: str) -> bool:
        return bool(self.texts[key])


def ticked(key: str) -> Clause:
    return {key: (ON,)}


def unticked(key: str) -> Clause:
    return {key: ("",)}


def shown_if(clause: Clause, *fields: Field) -> tuple[Field, ...]:
    """Return copies of these fields that apply only while `clause` holds."""
    return tuple(replace(field, when=tuple((*case, clause) for case in field.when)) for field in fields)


def if_given(field: Field) -> Field:
    """Return a copy of the field that is hidden until a link or a saved card fills it in."""
    return shown_if({field.key: (FILLED,)}, field)[0]


def holds(clause: Clause, texts: Mapping[str, str]) -> bool:
    for key, values in clause.items():  # noqa: SIM110 (a generator takes several times as long)
        if texts.get(key) in values or (FILLED in values and texts.get(key)):
            return True
    return False


def applies(field: Field, texts: Mapping[str, str]) -> bool:
    for case in field.when:
        for clause in case:
            if not holds(clause, texts):
                break
        else:
            return True
    return False


def read_field(field: Field, text: str) -> str:
    """Return the field's value for this text, or raise a ValueError with a sentence that names the field."""
    try:
        if len(text) > field.longest:
            raise ValueError(f"at most {field.longest} characters")
        return field.read(text) if text.strip() else field.default
    except ValueError as expected:
        raise ValueError(f"{field.label} takes {expected}.") from None


def read_given(fields: Iterable[Field], given: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Return the standard spelling of each input that is filled in, and a sentence for each bad one.

    Unknown keys are ignored.
    """
    read: dict[str, str] = {}
    errors: dict[str, str] = {}
    for field in fields:
        if field.key in given and (given[field.key].strip() or len(given[field.key]) > field.longest):
            try:
                read[field.key] = read_field(field, given[field.key])
            except ValueError as error:
                errors.setdefault(field.key, str(error))
    return read, errors


def read_inputs(fields: Sequence[Field], given: Mapping[str, str]) -> Inputs:
    """Read every field, and report every bad one at once."""
    read, errors = read_given(fields, given)
    if errors:
        raise InputError(errors)
    return settle(fields, read)


def settle(
    fields: Sequence[Field], read: Mapping[str, str], figure: Callable[[Field], str | None] = lambda _: None
) -> Inputs:
    """Decide in order which fields apply. Two may share a key if they never apply together.

    `figure` gives the value of a field that is not among those `read`, if it has one.
    """
    values = [read.get(field.key) if (text := figure(field)) is None else text for field in fields]
    texts = {field.key: field.default if text is None else text for field, text in zip(fields, values, strict=True)}
    applied: dict[str, Field] = {}
    unused: dict[str, Field] = {}
    for field, text in zip(fields, values, strict=True):
        if (key := field.key) in applied:
            continue
        if applies(field, texts):
            applied[key] = field
            unused.pop(key, None)
            texts[key] = usual_value(field, texts) if text is None or _is_withheld(field, text, texts) else text
        else:
            if read.get(key, field.default) != field.default:
                unused[key] = field
            texts[key] = field.default
    return Inputs(texts, tuple(applied.values()), tuple(unused.values()))


def _is_withheld(field: Field, text: str, texts: Mapping[str, str]) -> bool:
    return isinstance(field, Choice) and text in field.offered_if and not holds(field.offered_if[text], texts)


def usual_value(field: Field, texts: Mapping[str, str]) -> str:
    return field.implied[0] if field.implied and holds(field.implied[1], texts) else field.default
