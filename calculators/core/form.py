"""A form: groups of fields, and the reading of a player's inputs against them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from calculators.core.fields import FILLED, Clause, Field

LONGEST_INPUT = 100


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
    """What was asked, read and checked. A field that was left out, or does not apply, holds its default."""

    texts: Mapping[str, str]
    applied: tuple[Field, ...] = ()
    unused: tuple[Field, ...] = ()
    """Fields that were filled in but do not apply."""

    def __getitem__(self, key: str) -> str:
        return self.texts[key]

    def number(self, key: str) -> int:
        return int(self.texts[key])

    def optional(self, key: str) -> int | None:
        """A number that may be blank, or not on this form at all."""
        return int(text.partition("/")[0]) if (text := self.texts.get(key)) else None

    def on(self, key: str) -> bool:
        """Whether a flag is on. One that this form lacks is off."""
        return bool(self.texts.get(key))


def shown_if(clause: Clause, *fields: Field) -> tuple[Field, ...]:
    """These fields, applying only while `clause` holds."""
    return tuple(replace(field, when=(*field.when, clause)) for field in fields)


def applies(field: Field, texts: Mapping[str, str]) -> bool:
    for clause in field.when:
        for key, values in clause.items():
            if texts[key] in values or (FILLED in values and texts[key]):
                break
        else:
            return False
    return True


def read_field(field: Field, text: str) -> str:
    """The field's value for this text. A ValueError holds a sentence that names the field."""
    try:
        if len(text) > LONGEST_INPUT:
            raise ValueError(f"at most {LONGEST_INPUT} characters")
        return field.read(text) if text.strip() else field.default
    except ValueError as expected:
        raise ValueError(f"{field.label} takes {expected}.") from None


def read_inputs(fields: Iterable[Field], given: Mapping[str, str]) -> Inputs:
    """Read every field, and report every bad one at once. Keys that no field has are ignored.

    Two fields may share a key if they never apply together.
    """
    texts: dict[str, str] = {}
    applied: dict[str, Field] = {}
    unused: dict[str, Field] = {}
    errors: dict[str, str] = {}
    for field in fields:
        if field.key in applied:
            continue
        try:
            text = read_field(field, given[field.key]) if field.key in given else field.default
        except ValueError as error:
            errors[field.key] = str(error)
            text = field.default
        if applies(field, texts):
            applied[field.key] = field
            unused.pop(field.key, None)
        elif text != field.default:
            unused[field.key] = field
            text = field.default
        texts[field.key] = text
    if errors:
        raise InputError(errors)
    return Inputs(texts, tuple(applied.values()), tuple(unused.values()))
